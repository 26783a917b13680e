// A plan in words.

import { h } from "../common/dom.js";
import { clock, language, named, number } from "../common/language.js";
import { rendered } from "../common/rendered.js";
import { t } from "./words.js";

/** In characters. A chapter can be a book. */
const LONGEST_SHOWN = 2000;

/** @type {Plan} */
export const EMPTY_PLAN = {
  mode: "socratic",
  question: null,
  chapter_text: null,
  expected_answer: null,
  guidance: null,
  misconceptions: [],
  max_turns: null,
  persona: "friendly",
  marking: "none",
  max_mark: 100,
  closes_at: null,
  reveal: "never",
  assistants_see_all: false,
};

/**
 * Each field as a teacher reads it.
 * @param {Plan} plan
 * @param {boolean} hidesAnswer
 * @param {Setting["server"]} server
 * @returns {Record<keyof Plan, string>}
 */
export function inWords(plan, hidesAnswer, { usual_turns }) {
  return {
    mode: t.modes[plan.mode],
    question: plan.question ?? t.empty,
    chapter_text: plan.chapter_text ?? t.empty,
    expected_answer: plan.expected_answer ?? (hidesAnswer ? t.hidden : t.empty),
    guidance: plan.guidance ?? t.empty,
    misconceptions: plan.misconceptions.join("\n") || t.empty,
    max_turns: t.turnCount({ count: plan.max_turns ?? usual_turns }),
    persona: named(t.personas, plan.persona),
    marking: t.markings[plan.marking],
    max_mark: t.marksOutOf({ points: plan.max_mark.toLocaleString(language) }),
    closes_at: plan.closes_at ? t.closingTimeIs({ time: clock(plan.closes_at, "full") }) : t.hasNoClosingTime,
    reveal: t.revealSummaries[plan.reveal],
    assistants_see_all: plan.assistants_see_all ? t.assistantsSeeAll : t.assistantsSeeGroups,
  };
}

/** @param {string | null} time */
export const hasPassed = (time) => time !== null && Date.parse(time) <= Date.now();

/**
 * The text, or a part of a long one with its length.
 * @param {string} text
 */
export function excerpt(text, from = 0) {
  if (text.length <= LONGEST_SHOWN) return text;
  const part = `${from > 0 ? "… " : ""}${text.slice(from, from + LONGEST_SHOWN)}`;
  return t.longText({ part, characters: number(text.length) });
}

/**
 * The fields in which a draft is not what the activity has.
 * @param {PlanDraft} draft
 * @param {ActivityDetail} activity
 */
export function differences(draft, { plan, hides_answer, server }) {
  const mine = inWords(draft.plan, draft.hidesAnswer, server);
  const theirs = inWords(plan ?? EMPTY_PLAN, hides_answer, server);
  return /** @type {(keyof Plan)[]} */ (Object.keys(mine))
    .filter((name) => mine[name] !== theirs[name])
    .map((name) => ({ name, mine: mine[name], theirs: theirs[name] }));
}

/**
 * The question, and the settings on one line.
 * @param {Plan} plan
 * @param {Setting["server"]} server
 * @param {string[]} more
 */
export function outline(plan, server, ...more) {
  const { mode, max_turns, persona, marking, max_mark, reveal, assistants_see_all } = inWords(
    plan,
    false,
    server,
  );
  const facts = [
    mode,
    plan.mode === "socratic" && max_turns,
    persona,
    marking,
    plan.marking !== "none" && max_mark,
    plan.reveal !== "never" && reveal,
    plan.assistants_see_all && assistants_see_all,
  ];
  return [
    plan.question && h("div.asked", {}, rendered(plan.question, "typed")),
    h("p.faint", {}, [...facts, ...more].filter(Boolean).join(" · ")),
  ];
}
