// The plans that a copy may have come with, for a teacher to choose from.

import { badge, button, card, h } from "../common/dom.js";
import { clock } from "../common/language.js";
import { choose, edit } from "./editing.js";
import { excerpt, inWords, outline } from "./plan.js";
import { state } from "./store.js";
import { t } from "./words.js";

/** @param {ActivityDetail} activity */
export function choices({ choices, server, is_from_description }) {
  /** @type {(offer: OfferedPlan, position: number) => Element} */
  const item = (offer, position) => {
    const { id, title, course_title, saved_at, hides_answer } = offer.source;
    const origin = [title ?? t.fromSelectContent, course_title, saved_at && clock(saved_at, "full")];
    const words = inWords(offer, hides_answer, server);
    const names = /** @type {const} */ (["expected_answer", "guidance", "misconceptions", "chapter_text"]);
    const texts = names.map((name) => [
      h("dt", {}, t.fields[name]),
      h("dd.said", { dir: "auto" }, excerpt(words[name])),
    ]);
    const use = button(t.useThis, () => choose(offer), {
      class: position === 0 && "primary",
      "aria-describedby": `offer-${id}`,
      "aria-disabled": `${state.isBusy}`,
    });
    return h(
      "li.offer",
      { "data-key": id },
      h(
        "div.line",
        {},
        position === 0 && choices.length > 1 && badge("good", t.likeliest),
        h("h3.faint", { id: `offer-${id}`, dir: "auto" }, origin.filter(Boolean).join(" · ")),
      ),
      outline(offer, server),
      h("details", {}, h("summary", {}, t.more), h("dl", {}, texts)),
      h("div.tools", {}, use),
    );
  };
  return card(
    "choices",
    t.choose,
    null,
    h("p", {}, is_from_description ? `${t.fromDescription} ${t.untilChosen}` : t.whyChoose),
    h("ol.list", {}, choices.map(item)),
    h("footer", {}, button(is_from_description ? t.correctIt : t.writeNew, edit)),
  );
}
