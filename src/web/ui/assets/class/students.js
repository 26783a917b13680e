// What the list, the insights and the drawer all say of a student.

import { badge, h } from "../common/dom.js";
import { language } from "../common/language.js";
import { t as common } from "../common/words.js";
import { attemptsOf } from "./store.js";
import { t } from "./words.js";

/**
 * From the best to the worst.
 * @type {Understanding[]}
 */
export const LEVELS = ["correct", "partial", "misconception", "no_attempt"];

/** @type {Record<Understanding, Tone>} */
export const LEVEL_TONES = {
  correct: "good",
  partial: "busy",
  misconception: "warning",
  no_attempt: "quiet",
};

/** @param {{ student: Student }} one */
export const nameOf = ({ student }) =>
  student.name ?? `${common.student} ${student.external_id ?? student.id}`;

/**
 * @template {{ student: Student }} T
 * @param {T[]} all
 */
export function byName(all) {
  const { compare } = new Intl.Collator(language, { numeric: true });
  return all.toSorted((a, b) => compare(nameOf(a), nameOf(b)));
}

/** @param {Attempt} attempt */
export const hasEnded = ({ status }) => !["not_started", "active", "abandoned"].includes(status);

/**
 * Opening the page is not yet a start.
 * @param {StudentRow} row
 */
export function stageOf(row) {
  if (attemptsOf(row).every((one) => one.student_messages === 0)) return "not_started";
  return hasEnded(row) || row.status === "not_started" ? "finished" : "working";
}

/** @param {Attempt & Partial<StudentRow>} attempt */
export function progress(attempt) {
  const { status, student_messages: said, max_turns, ended_by, is_set_aside, has_late_attempt } = attempt;
  const notes = [
    said > 0 &&
      (max_turns
        ? t.turnsOf({ count: said, of: max_turns + attempt.extra_turns })
        : t.turnCount({ count: said })),
    said === 0 && status !== "not_started" && t.opened,
    ended_by && ended_by !== "last_turn" && t.endedBy[ended_by],
    is_set_aside ? t.mayStartAgain : has_late_attempt && !hasEnded(attempt) && t.mayWriteLate,
  ].filter(Boolean);
  return [stageBadge(attempt), notes.length > 0 && h("span.faint", {}, notes.join(" · "))];
}

/** @param {Attempt & Partial<StudentRow>} attempt */
function stageBadge(attempt) {
  if (attempt.student_messages === 0)
    return badge("quiet", attempt.earlier_attempts?.length ? t.newAttempt : t.filters.not_started);
  if (hasEnded(attempt)) return badge("good", t.finished);
  return attempt.status === "active" ? badge("busy", t.inProgress) : badge("quiet", t.leftUnfinished);
}

/** @param {Understanding} level */
export const levelLabel = (level) => h(`span.level.${LEVEL_TONES[level]}`, {}, t.levels[level]);
