// What the student gets back: their mark, the teacher's comment, and the expected answer.

import { h } from "../common/dom.js";
import { outOf } from "../common/language.js";
import { rendered } from "../common/rendered.js";
import { t } from "./words.js";

/** @param {Chat} chat */
export function result({ session: { mark, revealed_answer } }) {
  return (
    (mark || revealed_answer) &&
    h(
      "div.result.card",
      {},
      mark && markParts(mark, t.yourMark),
      revealed_answer && part("answer", t.expectedAnswer, rendered(revealed_answer, "typed")),
    )
  );
}

/** @param {Chat} chat */
export function earlierMark({ earlier_mark, session }) {
  return earlier_mark && !session.mark && h("div.earlier.card", {}, markParts(earlier_mark, t.earlierMark));
}

/** @type {(mark: GivenMark, title: string) => Child} */
const markParts = (mark, title) => [
  part("mark", title, h("p.points", {}, outOf(mark))),
  mark.comment && part("comment", t.teachersComment, rendered(mark.comment, "typed")),
];

/** @type {(name: string, title: string, content: Child) => Element} */
const part = (name, title, content) => h(`div.${name}`, {}, h("h2.faint", {}, title), content);
