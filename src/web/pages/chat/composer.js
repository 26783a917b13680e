// Where the student writes. Enter makes a new line: with few turns, a slip would cost one.

import { button, h } from "../common/dom.js";
import { wouldLoseText } from "../common/storage.js";
import { common } from "../common/words.js";
import { changed, setDraft, state } from "./store.js";
import { deliver, sendDraft } from "./turns.js";
import { t } from "./words.js";

const field = () => /** @type {HTMLTextAreaElement | null} */ (document.getElementById("draft"));

/** @param {Chat} chat */
export function composer({ session, has_model }) {
  const { error, unanswered, reply, draft } = state;
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    sendDraft();
  };
  /** @param {Event} event */
  const onkeydown = (event) => {
    const isShortcut =
      event instanceof KeyboardEvent && event.key === "Enter" && (event.ctrlKey || event.metaKey);
    if (isShortcut) onsubmit(event);
  };
  const oninput = () => {
    const wasBlank = !state.draft.trim();
    setDraft(field()?.value ?? "");
    if (wasBlank !== !state.draft.trim()) changed();
  };
  const retry = () => {
    field()?.focus();
    deliver();
  };
  const isLast = session.interactions_remaining === 1 && !unanswered;
  const trouble = error || (!has_model && t.noModel);
  return h(
    "form.composer",
    { onsubmit },
    trouble &&
      h(
        "div.alert.bad",
        { role: "alert" },
        h("p", {}, trouble),
        unanswered && !reply && button(t.tryAgain, retry),
      ),
    wouldLoseText() && h("p.unkept.faint", {}, common.keepsNoDraft),
    h("label", { for: "draft" }, isLast ? t.yourLastMessage : t.yourMessage),
    h("textarea", { id: "draft", rows: 3, dir: "auto", "aria-describedby": "shortcut", oninput, onkeydown }),
    // A button that is really disabled would drop the keyboard's focus.
    h("button.primary", { "aria-disabled": `${Boolean(unanswered) || !draft.trim()}` }, t.send),
    h("p.shortcut.faint", { id: "shortcut" }, t.shortcut),
  );
}

/** A field's text is no attribute, so drawing does not set it. */
export function showDraft() {
  const shown = field();
  if (shown && shown.value !== state.draft) shown.value = state.draft;
}

/**
 * Adds words for the student to send or change.
 * @param {string} words
 */
export function suggest(words) {
  setDraft([state.draft.trimEnd(), words].filter(Boolean).join("\n"));
  changed();
  field()?.focus();
}
