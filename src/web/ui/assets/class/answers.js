// The students' own words: a quote, their first and last answers side by side, and their research.

import { badge, button, h } from "../common/dom.js";
import { named } from "../common/language.js";
import { rendered } from "../common/rendered.js";
import { t as common } from "../common/words.js";
import { isProjected, withoutNames } from "./projector.js";
import { changed, openWork } from "./store.js";
import { levelLabel, nameOf } from "./students.js";
import { t } from "./words.js";

const ROWS_AT_ONCE = 50;

/**
 * How many rows of each long list the teacher has asked for.
 * @type {Map<string, number>}
 */
const lengths = new Map();

/** @param {string} text */
export const said = (text) => rendered(withoutNames(text), "typed");

/**
 * A list that grows on request, so that a thousand students' formulas are not all rendered at once.
 * @type {<T>(name: string, all: T[], draw: (one: T) => Child) => Child}
 */
export function growingList(name, all, draw) {
  const length = lengths.get(name) ?? ROWS_AT_ONCE;
  const more = () => {
    lengths.set(name, length + ROWS_AT_ONCE);
    changed();
    /** @type {HTMLElement | null} */ (
      document.querySelector(`[data-list="${name}"] > :nth-child(${length + 1})`)
    )?.focus();
  };
  return [
    h("ul.rows", { "data-list": name }, all.slice(0, length).map(draw)),
    all.length > length && h("div.rest", {}, button(t.showMore({ count: all.length - length }), more)),
  ];
}

/**
 * Opens their work. On the projector there is none.
 * @param {{ student: Student, session_id?: string }} one
 * @param {string} place Where on the page it is, for an id that the focus can return to.
 */
export function nameButton(one, place) {
  const open = () => openWork({ id: one.session_id ?? null, studentId: one.student.id });
  const attributes = {
    id: `${place}-${one.student.id}`,
    class: "name",
    dir: "auto",
    "aria-haspopup": "dialog",
  };
  return !isProjected() && button(nameOf(one), open, attributes);
}

/**
 * Words of a student, which open their place in the transcript.
 * @param {StudentInsight} one
 * @param {Answer} answer
 * @param {{ place: string, label?: string, note?: Child }} caption
 */
export function quote(one, { text, turn_number }, { place, label, note }) {
  const id = `${place}-${one.session_id}-${turn_number}`;
  // The words act as their link does, unless some were being selected.
  const onclick = () => {
    if (getSelection()?.isCollapsed === false) return;
    document.getElementById(id)?.focus();
    document.getElementById(id)?.click();
  };
  const words = label || `${common.turn} ${turn_number}`;
  const link = isProjected()
    ? label && h("span.faint", {}, label)
    : button(words, () => openWork({ id: one.session_id, turn: turn_number }), {
        id,
        class: "link",
        dir: "auto",
        "aria-label": label === nameOf(one) ? null : `${words}: ${nameOf(one)}`,
        "aria-haspopup": "dialog",
      });
  return h(
    "div.quote",
    {},
    h("blockquote", { onclick: !isProjected() && onclick }, said(text)),
    h("div.line", {}, link, note),
  );
}

/**
 * @param {StudentInsight} one
 * @param {string} place
 */
export function studentRow(one, place) {
  const { first_answer, last_answer, understanding, research } = one;
  /** @type {(answer: Answer | null, label: string, level: Understanding | null, lack: string) => Element} */
  const cell = (answer, label, level, lack) =>
    answer ? quote(one, answer, { place, label, note: level && levelLabel(level) }) : h("p.faint", {}, lack);
  return h(
    "li",
    { "data-key": one.session_id, tabindex: -1 },
    nameButton(one, place),
    research
      ? researchCells(research)
      : [
          cell(first_answer, t.firstAnswer, understanding.first, t.notQuoted),
          cell(last_answer, t.lastAnswer, understanding.last, t.noLaterAnswer),
        ],
  );
}

/** @param {NonNullable<StudentInsight["research"]>} research */
function researchCells({ question, documents, article_lacks: lacks }) {
  const badges = documents.map(({ kind, version }) =>
    badge("quiet", `${named(common.kinds, kind)} · v${version}`),
  );
  const gaps = lacks?.length
    ? [
        h("p.faint", {}, t.articleLacks),
        h(
          "ul.gaps",
          {},
          lacks.map((gap) => h("li", {}, said(gap))),
        ),
      ]
    : h("p.faint", {}, lacks ? t.articleIsWhole : t.noArticle);
  return [
    h(
      "div.topic",
      {},
      question ? said(question) : h("p.faint", {}, t.noResearchQuestion),
      h("div.line", {}, badges),
    ),
    h("div.lacks", {}, gaps),
  ];
}
