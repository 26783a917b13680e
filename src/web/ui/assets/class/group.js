// The students behind a figure of the insights, in the drawer.

import { badge, button, h } from "../common/dom.js";
import { t as common } from "../common/words.js";
import { growingList, nameButton, quote, said, studentRow } from "./answers.js";
import { inOrder, isProjected } from "./projector.js";
import { changed, state } from "./store.js";
import { byName } from "./students.js";
import { t } from "./words.js";

/**
 * @param {string} title
 * @param {{ student: Student }[]} members
 * @param {Misconception} [misconception]
 */
export function openGroup(title, members, misconception) {
  state.group = { title, students: members.map((one) => one.student), misconception };
  changed();
}

/**
 * A button that opens the students whom it counts.
 * @param {Child} label
 * @param {string} title
 * @param {{ student: Student }[]} members
 * @param {string} classes
 */
export function figure(label, title, members, classes) {
  const isEmpty = members.length === 0;
  return button(label, () => isEmpty || openGroup(title, members), {
    class: classes,
    "aria-haspopup": "dialog",
    "aria-disabled": `${isEmpty}`,
  });
}

/**
 * @param {StudentGroup} group
 * @param {() => void} close
 */
export function group({ title, students, misconception }, close) {
  const ids = new Set(students.map((student) => student.id));
  const written = inOrder(state.insights?.students.filter((one) => ids.has(one.student.id)) ?? []);
  const silent = byName(state.students?.filter((row) => ids.has(row.student.id)) ?? []);
  /** @param {StudentInsight} one */
  const row = (one) => (misconception ? holder(one, misconception) : studentRow(one, "group"));
  return h(
    "article.group",
    { "data-key": title },
    h(
      "header",
      {},
      h(
        "div.what",
        {},
        h("h2", { id: "drawer-title", tabindex: -1 }, said(title)),
        h("p.faint", {}, t.studentCount({ count: students.length })),
      ),
      button(common.close, close),
    ),
    written.length > 0
      ? growingList("group", written, row)
      : isProjected()
        ? h("p.empty", {}, t.namesAreHidden)
        : h(
            "ul.rows",
            {},
            silent.map(({ student }) =>
              h("li", { "data-key": student.id }, nameButton({ student }, "group")),
            ),
          ),
  );
}

/**
 * @param {StudentInsight} one
 * @param {Misconception} misconception
 */
function holder(one, { students }) {
  const own = students.find(({ session_id }) => session_id === one.session_id);
  const note = own?.still_holds ? badge("warning", t.stillHolds) : badge("good", t.letItGo);
  return h(
    "li.single",
    { "data-key": one.session_id, tabindex: -1 },
    nameButton(one, "group"),
    own && quote(one, { text: own.quote ?? "", turn_number: own.turn_number }, { place: "group", note }),
  );
}
