// The mark and the comment beside a transcript, and what leads into and out of marking.

import { button, h, submitting } from "../common/dom.js";
import { outOf, points } from "../common/language.js";
import { wouldLoseText } from "../common/storage.js";
import { t as common } from "../common/words.js";
import { draftOf, setDraft } from "./mark-drafts.js";
import {
  acceptAll,
  fieldsOf,
  maxMark,
  nextToMark,
  openToMark,
  savedFields,
  saveMark,
  takeBack,
} from "./marking.js";
import { awaitsMark, markCause, markStanding } from "./marks.js";
import { changed, openedAttempt, state } from "./store.js";
import { hasEnded, nameOf, stageOf } from "./students.js";
import { t } from "./words.js";

const LONGEST_COMMENT = 5000;

/**
 * @param {Attempt} attempt
 * @param {StudentRow} row
 */
export function markForm(attempt, row) {
  const [next, { isBusy }] = [nextToMark(row), state];
  const onsubmit = submitting(() => saveMark(attempt, row));
  /** @param {Event} event */
  const onkeydown = (event) => {
    if (!(event instanceof KeyboardEvent) || event.key !== "Enter") return;
    // A key that is held down would go on to the next student's form.
    if (event.repeat && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
    else if (!event.repeat && (event.ctrlKey || event.metaKey)) onsubmit(event);
  };
  /** @type {(name: keyof MarkDraft) => (event: Event) => void} */
  const typing = (name) => (event) => {
    const { value } = /** @type {HTMLInputElement} */ (event.target);
    const draft = { ...draftOf(row), [name]: value };
    if (value === savedFields(row)[name]) delete draft[name];
    setDraft(row, draft);
    changed();
  };
  const field = { autocomplete: "off", readonly: isBusy, "aria-describedby": "mark-keys" };
  const most = points(maxMark());
  const label = hasEnded(attempt) ? (next ? t.saveAndNext : t.saveMark) : t.endAndMark;
  return h(
    "form.marking",
    { onsubmit, onkeydown, "aria-label": t.mark },
    row.mark_waits && h("p.why.faint", {}, t.whyItWaits),
    h(
      "div.line",
      {},
      h("label", { for: "points" }, t.mark),
      h("input", {
        ...field,
        id: "points",
        inputmode: "decimal",
        "aria-label": t.markOutOf({ most }),
        oninput: typing("points"),
      }),
      h("span.most", { "aria-hidden": "true" }, `/ ${most}`),
    ),
    h(
      "label",
      {},
      t.comment,
      h("textarea", {
        ...field,
        id: "comment",
        rows: 3,
        maxlength: LONGEST_COMMENT,
        dir: "auto",
        oninput: typing("comment"),
      }),
    ),
    h(
      "div.tools",
      {},
      h("button.primary", { "aria-disabled": `${isBusy}` }, label),
      next && button(t.skip, () => openToMark(next), { "data-key": "skip" }),
    ),
    h("p.keys.faint", { id: "mark-keys" }, hasEnded(attempt) ? t.markKeys : t.isUnfinished),
    draftOf(row)?.comment && h("p.unsaved.faint", {}, wouldLoseText() ? common.keepsNoDraft : t.draftIsKept),
    givenMark(attempt, row),
  );
}

/** A field's text is no attribute, so drawing does not set it. */
export function showMarkFields() {
  const row = openedAttempt()?.row;
  for (const [name, text] of Object.entries(row ? fieldsOf(row) : {})) {
    const field = /** @type {HTMLInputElement | null} */ (document.querySelector(`.marking #${name}`));
    if (field && field.value !== text) field.value = text;
  }
}

/**
 * @param {Attempt} attempt
 * @param {StudentRow} row
 * @param {boolean} canChange False while marks are off.
 */
export function givenMark(attempt, row, canChange = true) {
  const [{ mark }, cause] = [row, markCause(row)];
  if (!mark) return null;
  const origin = mark.session_id === attempt.session_id ? t.givenBy[mark.given_by] : t.givenForAnother;
  return h(
    "div.given",
    {},
    h("p", {}, h("strong", {}, outOf(mark)), " ", h("span.faint", {}, origin)),
    h(
      "div.line",
      {},
      markStanding(row),
      canChange && button(t.takeBack, () => takeBack(row), { class: "link" }),
    ),
    cause && h("p.cause", {}, cause),
  );
}

/**
 * Says what was just saved, with the way back to it after a slip.
 * @param {StudentRow} row
 */
export function justMarked(row) {
  return (
    row.mark &&
    h(
      "p.marked.line",
      {},
      h("span", { dir: "auto" }, t.markSaved({ name: nameOf(row), mark: outOf(row.mark) })),
      button(t.changeIt, () => openToMark(row), { class: "link" }),
    )
  );
}

/**
 * The drawer once nobody is left to mark.
 * @param {StudentRow} last
 * @param {() => void} close
 */
export function markingEnd(last, close) {
  const count = state.students?.filter((row) => stageOf(row) !== "finished").length ?? 0;
  return h(
    "article.done",
    {},
    h("h2", { id: "drawer-title", tabindex: -1 }, t.nobodyLeft),
    justMarked(last),
    h("p", {}, t.marksGoToMoodle, count > 0 && ` ${t.notFinishedYet({ count })}`),
    h("div.tools", {}, button(t.backToClass, close, { class: "primary" })),
  );
}

/** Beside the choice of view, while anybody awaits a mark. */
export function markButton() {
  const count = state.students?.filter(awaitsMark).length ?? 0;
  return (
    count > 0 &&
    state.activity?.plan?.marking === "teacher" &&
    button(t.markThem({ count }), markFirst, { class: "primary", "aria-haspopup": "dialog" })
  );
}

function markFirst() {
  const first = nextToMark();
  if (first) openToMark(first);
}

/** The marks for taking part that a model's reading has held back. */
export function waitingMarks() {
  const count = state.students?.filter((row) => row.mark_waits).length ?? 0;
  return (
    count > 0 &&
    h(
      "div.waiting.alert.busy",
      {},
      h("p", {}, h("strong", {}, t.marksWait({ count })), ` ${t.whyTheyWait}`),
      h(
        "div.tools",
        {},
        button(t.acceptAll, acceptAll, { class: "primary" }),
        button(t.readThem, markFirst, { "aria-haspopup": "dialog" }),
      ),
    )
  );
}
