// Both texts, after a save was refused because somebody else had saved first.

import { h } from "../common/dom.js";
import { differences, excerpt } from "./plan.js";
import { t } from "./words.js";

/** A long text is shown from this many characters before its first difference. */
const CONTEXT = 200;

/**
 * @param {PlanDraft} draft
 * @param {ActivityDetail} activity
 */
export function conflict(draft, activity) {
  /** @type {(whose: "theirs" | "yours", text: string, other: string) => Element} */
  const side = (whose, text, other) =>
    h(
      `div.${whose}`,
      {},
      h("dt", {}, t[whose]),
      h("dd.said", { dir: "auto" }, excerpt(text, beforeDifference(text, other))),
    );
  return h(
    "section.conflict.alert.warning",
    { "aria-labelledby": "conflict-title" },
    h("h2", { id: "conflict-title", tabindex: -1 }, t.conflict),
    h("p", {}, t.conflictAdvice),
    differences(draft, activity).map(({ name, mine, theirs }) => [
      h("h3", {}, t.fields[name]),
      h("dl.pair", {}, side("theirs", theirs, mine), side("yours", mine, theirs)),
    ]),
  );
}

/** @type {(text: string, other: string) => number} */
function beforeDifference(text, other) {
  let same = 0;
  while (same < text.length && text[same] === other[same]) same++;
  return Math.max(0, same - CONTEXT);
}
