// The drawer of one student's work: the transcript, and beside it the mark and what a teacher can do.

import { concernBox } from "../common/concerns.js";
import { confirmed } from "../common/confirm.js";
import { badge, button, h, toggles } from "../common/dom.js";
import { call, open } from "../common/server.js";
import { transcript } from "../common/transcript.js";
import { t as common } from "../common/words.js";
import { argument } from "./argument.js";
import { correction } from "./correction.js";
import { givenMark, justMarked, markForm } from "./mark-form.js";
import { deliveryBadge, givesMarks, otherDeliveries } from "./marks.js";
import { act, attemptsOf, openWork, refresh, state } from "./store.js";
import { hasEnded, nameOf, progress } from "./students.js";
import { t } from "./words.js";

/**
 * @param {Attempt} attempt
 * @param {StudentRow | null} row Null for a try-out.
 * @param {() => void} close
 */
export function work(attempt, row, close) {
  const { work: loaded, previous } = state.opened ?? {};
  const failure = state.error || state.staleness;
  const canBeMarked = givesMarks() && attempt.student_messages > 0;
  return h(
    "article.work",
    { "data-key": attempt.session_id ?? attempt.student.id },
    h(
      "header",
      {},
      h(
        "div.line",
        {},
        h("h2", { id: "drawer-title", dir: "auto", tabindex: -1 }, nameOf(attempt)),
        progress(attempt),
        attempt === row && row.needs_help && badge("warning", t.filters.needs_help),
      ),
      button(state.group ? t.back : common.close, close),
    ),
    previous && justMarked(previous),
    failure && h("p.alert.bad", { role: "alert" }, failure),
    loaded?.[2].map((concern) =>
      concernBox(concern, (acknowledge) => act(() => acknowledge().then(refresh))),
    ),
    row && attempts(attempt, row),
    h(
      "div.columns",
      {},
      h(
        "div.beside",
        {},
        row && (canBeMarked ? markForm(attempt, row) : givenMark(attempt, row, false)),
        loaded?.[1].cognitive_model && argument(loaded[1].cognitive_model),
        attempt === row && steering(row),
        deliveries(otherDeliveries(attempt, row)),
      ),
      h(
        "div.reading",
        {},
        conversation(attempt, row),
        attempt.flags.length > 0 && h("p.faint", {}, t.flagsProveNothing),
      ),
    ),
  );
}

/**
 * @param {Attempt} attempt
 * @param {StudentRow | null} row
 */
function conversation(attempt, row) {
  const loaded = state.opened?.work;
  if (!attempt.session_id) return h("p.empty", {}, t.hasNotStarted);
  if (!loaded) return h("p.empty", {}, common.loading);
  const hasReadings = row && loaded[0].mode === "socratic";
  return transcript(...loaded, (turn) => hasReadings && correction(turn, loaded[1]));
}

/**
 * @param {Attempt} shown
 * @param {StudentRow} row
 */
function attempts(shown, row) {
  const all = attemptsOf(row);
  const labels = all.map((_, position) => t.attempt({ number: position + 1 }));
  /** @param {number} position */
  const show = (position) => openWork({ id: all[position]?.session_id ?? null, studentId: row.student.id });
  return all.length > 1 && toggles([...all.keys()], labels, all.indexOf(shown), show);
}

/** @param {Delivery[]} all */
function deliveries(all) {
  const items = all.map((one) =>
    h("li", {}, deliveryBadge(one), one.last_error && h("p.cause", {}, one.last_error.message)),
  );
  return items.length > 0 && h("ul.deliveries", { "aria-label": t.delivery }, items);
}

/** @param {StudentRow} row */
function steering(row) {
  const { id, is_closed } = state.activity ?? {};
  if (row.is_set_aside) return h("p.set-aside.faint", {}, t.wasSetAside);
  const hasWritten = row.student_messages > 0;
  if (!hasWritten && row.has_late_attempt) return h("p.set-aside.faint", {}, t.outcomes.late);
  if (!hasWritten && !is_closed) return null;
  const verb = hasWritten ? (hasEnded(row) ? "restart" : "finalize") : "late";
  const question = [
    verb !== "finalize" && row.answer_is_revealed && t.answerWasRevealed,
    t.questions[verb],
    verb === "restart" && is_closed && t.despiteClosing,
  ];
  const steer = async () => {
    if (!(await confirmed(question.filter(Boolean).join(" "), t.verbs[verb]))) return;
    await act(async () => {
      const body = { student_id: row.student.id };
      if (verb === "late") await open(`/v1/activities/${id}/late-attempts`, { body });
      else await call(`/v1/sessions/${row.session_id}/${verb}`, {});
      await refresh();
      return t.outcomes[verb];
    });
    document.getElementById("drawer-title")?.focus();
  };
  return h("div.tools", {}, button(t.verbs[verb], steer));
}
