// A plan in words.

import { h } from "../common/dom.js";
import { named } from "../common/language.js";
import { rendered } from "../common/rendered.js";
import { t } from "./words.js";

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
    marking: plan.marking === "none" ? t.notScored : t.scored,
    assistants_see_all: plan.assistants_see_all ? t.assistantsSeeAll : t.assistantsSeeGroups,
  };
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
  const { mode, max_turns, persona, marking, assistants_see_all } = inWords(plan, false, server);
  const facts = [
    mode,
    plan.mode === "socratic" && max_turns,
    persona,
    marking,
    plan.assistants_see_all && assistants_see_all,
  ];
  return [
    plan.question && h("div.asked", {}, rendered(plan.question, "typed")),
    h("p.faint", {}, [...facts, ...more].filter(Boolean).join(" · ")),
  ];
}
