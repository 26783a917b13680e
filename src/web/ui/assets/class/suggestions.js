// Questions that the AI suggests on the material. None is used until the teacher picks it.

import { confirmed } from "../common/confirm.js";
import { button, h } from "../common/dom.js";
import { follow } from "../common/events.js";
import { rendered } from "../common/rendered.js";
import { Refusal } from "../common/server.js";
import { fill } from "./editing.js";
import { failure, run, toggle } from "./tasks.js";
import { t } from "./words.js";

/** @param {PlanEditing} editing */
export function suggestions(editing) {
  const task = editing.suggesting;
  const { running, result } = task;
  const label = running ? t.stopWaiting : result ? t.suggestAgain : t.suggest;
  return h(
    "div.suggestions",
    {},
    h(
      "div.line",
      {},
      button(label, () => toggle(task, () => suggest(editing))),
      h("p.faint", { role: "status" }, running && t.suggesting),
    ),
    failure(task),
    result && [
      h("p.faint", {}, t.suggestionsAdvice),
      result.read_in_part && h("p.alert.warning", {}, t.readInPart),
      h(
        "ol",
        {},
        result.suggestions.map((one, position) => item(editing, one, `suggestion-${position}`)),
      ),
    ],
  );
}

/** @param {PlanEditing} editing */
function suggest({ plan: { chapter_text, guidance }, suggesting }) {
  run(suggesting, async (stop) => {
    if (!chapter_text?.trim()) throw Refusal.saying(t.suggestNeedsText);
    suggesting.result = await follow("/v1/suggestions", { chapter_text, guidance }, () => {}, stop);
    return t.suggestionsAreReady;
  });
}

/** @type {(editing: PlanEditing, suggestion: Suggestion, id: string) => Element} */
function item(editing, suggestion, id) {
  const { question, expected_answer, misconceptions } = suggestion;
  return h(
    "li.suggestion",
    {},
    h("div.asked", { id }, rendered(question, "typed")),
    h(
      "dl",
      {},
      h("dt", {}, t.fields.expected_answer),
      h("dd", {}, rendered(expected_answer, "typed")),
      misconceptions.length > 0 && h("dt", {}, t.fields.misconceptions),
      misconceptions.map((text) => h("dd", {}, rendered(text, "typed"))),
    ),
    h(
      "div.tools",
      {},
      button(t.useSuggestion, () => pick(editing, suggestion), { "aria-describedby": id }),
    ),
  );
}

/** @type {(editing: PlanEditing, suggestion: Suggestion) => Promise<void>} */
async function pick({ plan, hidesAnswer, suggesting }, { question, expected_answer, misconceptions }) {
  /** @param {Suggestion | Plan} one */
  const texts = (one) => [one.question, one.expected_answer, ...one.misconceptions].join("\n").trim();
  const isSuggested = suggesting.result?.suggestions.some((one) => texts(one) === texts(plan));
  const wouldLose = (texts(plan) || hidesAnswer) && !isSuggested;
  if (wouldLose && !(await confirmed(t.replaceQuestion, t.replaceThem))) return;
  fill({ question, expected_answer, misconceptions });
  document.getElementById("question")?.focus();
}
