// The Observer's picture of a research student's argument.

import { badge, h } from "../common/dom.js";
import { named } from "../common/language.js";
import { rendered } from "../common/rendered.js";
import { t } from "./words.js";

/** @type {Record<string, Tone>} */
const SUPPORT_TONES = { assumed: "warning", argued: "busy", evidenced: "good" };

/** @param {CognitiveModel} model */
export function argument(model) {
  /** @param {string} text */
  const item = (text) => h("li", {}, rendered(text, "typed"));
  const propositions = model.propositions.map(({ text, support }) =>
    h(
      "li",
      {},
      rendered(text, "typed"),
      badge(SUPPORT_TONES[support] ?? "quiet", named(t.supports, support)),
    ),
  );
  /** @type {[keyof typeof t.argumentParts, Element[]][]} */
  const parts = [
    ["claim", model.claim ? [item(model.claim)] : []],
    ["propositions", propositions],
    ["contradictions", model.contradictions.map(item)],
    ["unexamined_assumptions", model.unexamined_assumptions.map(item)],
    ["open_questions", model.open_questions.map(item)],
    ["concepts", model.concepts.length ? [item(model.concepts.join(", "))] : []],
  ];
  return h(
    "details.argument",
    { open: true },
    h("summary", {}, t.argument),
    h("p.faint", {}, t.argumentIsAModels),
    parts.map(
      ([name, items]) => items.length > 0 && [h("h3.faint", {}, t.argumentParts[name]), h("ul", {}, items)],
    ),
  );
}
