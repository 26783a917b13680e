// What stands before the conversation: the question, the text to read, and who will read the answers.

import { button, h } from "../common/dom.js";
import { clock } from "../common/language.js";
import { rendered } from "../common/rendered.js";
import { access, returnToClass } from "../common/sign-in.js";
import { t as common } from "../common/words.js";
import { t } from "./words.js";

/** @param {Chat} chat */
export function opening(chat) {
  const { question, chapter, mode } = chat.session;
  return [
    chat.is_trial && trial(),
    h(
      "section.question.card",
      { "aria-labelledby": "question-title" },
      h("h2.faint", { id: "question-title" }, question?.text ? common.question : t.toBegin),
      rendered(question?.text ?? t.prompts[mode], "typed"),
      chapter?.content && h("details", {}, h("summary", {}, t.reading), rendered(chapter.content, "typed")),
    ),
    terms(chat),
    readers(chat),
  ];
}

function trial() {
  return h(
    "div.trial.alert.busy",
    {},
    h("p", {}, t.trial),
    access.parked && button(t.backToClass, returnToClass),
  );
}

/**
 * What a student should know before they write: by when, and how it is marked.
 * @param {Chat} chat
 */
function terms({ session, closes_at, marking, is_trial }) {
  if (!session.next_turn) return null;
  const isMarked = marking !== "none" && !is_trial;
  return (
    (closes_at || isMarked) &&
    h(
      "div.terms",
      {},
      closes_at &&
        h("p", {}, h("strong", {}, t.closesAt({ time: clock(closes_at, "deadline") })), ` ${t.handedInThen}`),
      isMarked && h("p", {}, t.markings[marking]),
    )
  );
}

/** @param {Chat} chat */
function readers({ session, readers: { provider, analyst, literature } }) {
  const model = provider ? t.readByProvider({ host: provider }) : t.readByModel;
  const others = [
    t.readByStaff,
    session.tutor === "external" ? t.readByOutsideTutor : model,
    analyst && t.readByAnalyst,
    literature && t.readBySearch,
  ];
  return h(
    "div.readers.faint",
    {},
    h("p", {}, t.readByTeacher),
    h(
      "details",
      {},
      h("summary", {}, t.whoElse),
      h(
        "ul",
        {},
        others.map((words) => words && h("li", {}, words)),
      ),
    ),
  );
}
