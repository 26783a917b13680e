// What the drawer holds, and where the focus goes as that changes.

import { h, patch } from "../common/dom.js";
import { group } from "./group.js";
import { markingEnd, showMarkFields } from "./mark-form.js";
import { focusMark } from "./marking.js";
import { changed, openedAttempt, state } from "./store.js";
import { work } from "./work.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("drawer"));

/**
 * What was drawn last, the work whose quoted message has been shown, and the error that has.
 * @type {{ subject: object | null, quoted: OpenedWork | null, error: string }}
 */
const drawn = { subject: null, quoted: null, error: "" };

/**
 * In a group, what had the focus when a student's work was opened from it.
 * @type {string}
 */
let opener = "";

export function drawDrawer() {
  const { opened, lastMarked } = state;
  const shown = openedAttempt();
  const subject = (shown && opened) ?? lastMarked ?? state.group;
  const isNew = subject !== drawn.subject;
  if (isNew && !drawn.subject) opener = "";
  else if (isNew && drawn.subject === state.group) opener = document.activeElement?.id ?? "";
  drawn.subject = subject;

  const content = shown
    ? work(shown.attempt, shown.row, close)
    : lastMarked
      ? markingEnd(lastMarked, closeAll)
      : state.group && group(state.group, close);
  // What is behind an open drawer is inert, so the announcement goes with it.
  patch(dialog, content && [content, h("p.unseen", { role: "status" }, state.announcement)]);
  showMarkFields();
  if (content && !dialog.open) dialog.showModal();
  if (!content && dialog.open) {
    dialog.close();
    // What opened it may be gone, as the button to mark is once nobody is left.
    if (document.activeElement === document.body)
      document.querySelector("h1")?.focus({ preventScroll: true });
  }
  if (content && isNew) focusFirst();
  if (opened?.turn && opened.work && drawn.quoted !== opened) showQuoted(opened);
  if (state.error !== drawn.error) dialog.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
  drawn.error = state.error;
}

function focusFirst() {
  const { opened, activity, concerns } = state;
  dialog.scrollTo(0, 0);
  const back = drawn.subject === state.group && document.getElementById(opener);
  (back || document.getElementById("drawer-title"))?.focus();
  // A concern comes before a mark, and a phone's keyboard would cover what was opened to be read.
  const isForReading =
    opened?.turn ||
    concerns.some((one) => one.session_id === opened?.id) ||
    matchMedia("(pointer: coarse)").matches;
  const isMarked = activity?.plan?.marking === "teacher" || openedAttempt()?.row?.mark_waits;
  if (opened?.isMarking || (isMarked && !isForReading)) focusMark();
}

/** @param {OpenedWork} opened */
function showQuoted(opened) {
  /** @type {HTMLElement | null} */
  const message = dialog.querySelector(`[data-key="${opened.turn} student"]`);
  if (!message) return;
  drawn.quoted = opened;
  message.focus({ preventScroll: true });
  message.scrollIntoView({ block: "center" });
}

/** Work that was opened from a group leads back to that group. */
function close() {
  const kept = state.opened || state.lastMarked ? state.group : null;
  Object.assign(state, { opened: null, lastMarked: null, group: kept, error: "", announcement: "" });
  changed();
}

function closeAll() {
  state.group = null;
  close();
}

// Escape. A browser lets a page refuse that only once in a row, and then closes the drawer itself.
dialog.addEventListener("cancel", (event) => {
  if (!event.cancelable) return closeAll();
  event.preventDefault();
  close();
});
// A click beside the drawer.
dialog.addEventListener("mousedown", (event) => event.target === dialog && closeAll());
