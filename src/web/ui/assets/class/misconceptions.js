// The commonest misconceptions, each with its count, its students and their own words.

import { button, card, h } from "../common/dom.js";
import { number } from "../common/language.js";
import { quote, said } from "./answers.js";
import { openGroup } from "./group.js";
import { isProjected } from "./projector.js";
import { changed } from "./store.js";
import { nameOf } from "./students.js";
import { t } from "./words.js";

const COMMONEST = 3;
const MORE_AT_ONCE = 20;

let length = COMMONEST;

/** @param {Insights} insights */
export function misconceptions({ misconceptions: all, students, is_grouping }) {
  const bySession = new Map(students.map((one) => [one.session_id, one]));
  const toggle = () => {
    length = length < all.length ? length + MORE_AT_ONCE : COMMONEST;
    changed();
  };
  const label = length < all.length ? t.showMore({ count: all.length - length }) : t.showFewer;
  return card(
    "misconceptions",
    t.misconceptions,
    all.length > COMMONEST && button(label, toggle, { class: "link" }),
    all.length > 0
      ? h(
          "ol",
          {},
          all.slice(0, length).map((one, position) => item(one, position, bySession)),
        )
      : h("p.empty", {}, t.noMisconceptions),
    is_grouping && h("p.grouping.faint", {}, t.isGrouping),
  );
}

/**
 * @param {Misconception} misconception
 * @param {number} position
 * @param {Map<string, StudentInsight>} bySession
 */
function item(misconception, position, bySession) {
  const { label, students } = misconception;
  const members = students.flatMap(({ session_id }) => bySession.get(session_id) ?? []);
  const open = () => openGroup(label, members, misconception);
  const holders = students.filter((one) => one.still_holds);
  const example = [...holders, ...students].find((one) => one.quote);
  const author = example && bySession.get(example.session_id);
  const rest = members.length > 1 ? `${t.andMore({ count: members.length - 1 })} · ` : "· ";
  const words = `${author && !isProjected() ? rest : ""}${t.stillHold({ count: holders.length })}`;
  const others = button(words, open, { class: "link", "data-key": "others", "aria-haspopup": "dialog" });
  const place = `idea-${position}`;
  return h(
    "li",
    { "data-key": label },
    button(number(students.length), open, {
      class: "count",
      "aria-label": t.studentCount({ count: students.length }),
      "aria-describedby": place,
      "aria-haspopup": "dialog",
    }),
    h(
      "div.what",
      {},
      h("div.idea", { id: place }, said(label)),
      example && author
        ? quote(
            author,
            { text: example.quote ?? "", turn_number: example.turn_number },
            { place, label: isProjected() ? "" : nameOf(author), note: others },
          )
        : others,
    ),
  );
}
