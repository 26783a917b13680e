// Both texts, after a save was refused because somebody else had saved first.

import { h } from "../common/dom.js";
import { differences } from "./plan.js";
import { t } from "./words.js";

/**
 * @param {PlanDraft} draft
 * @param {ActivityDetail} activity
 */
export function conflict(draft, activity) {
  /** @type {(whose: "theirs" | "yours", text: string) => Element} */
  const side = (whose, text) =>
    h(`div.${whose}`, {}, h("dt", {}, t[whose]), h("dd.said", { dir: "auto" }, text));
  return h(
    "section.conflict.alert.warning",
    { "aria-labelledby": "conflict-title" },
    h("h2", { id: "conflict-title", tabindex: -1 }, t.conflict),
    h("p", {}, t.conflictAdvice),
    differences(draft, activity).map(({ name, mine, theirs }) => [
      h("h3", {}, t.fields[name]),
      h("dl.pair", {}, side("theirs", theirs), side("yours", mine)),
    ]),
  );
}
