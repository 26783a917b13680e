// Where the student writes. Enter makes a new line: with few turns, a slip would cost one.

import { button, h, submitting } from "../common/dom.js";
import { clock } from "../common/language.js";
import { rendered } from "../common/rendered.js";
import { wouldLoseText } from "../common/storage.js";
import { t as common } from "../common/words.js";
import { closingSoon } from "./closing.js";
import { changed, setDraft, state } from "./store.js";
import { deliver, sendDraft } from "./turns.js";
import { t } from "./words.js";

const HALF_MINUTE_MS = 30_000;

const field = () => /** @type {HTMLTextAreaElement | null} */ (document.getElementById("draft"));

/** @param {Chat} chat */
export function composer(chat) {
  const { session, has_model } = chat;
  const { error, unanswered, reply, draft, resumesAt } = state;
  const onsubmit = submitting(sendDraft);
  /** @param {Event} event */
  const onkeydown = (event) => {
    const isShortcut =
      event instanceof KeyboardEvent && event.key === "Enter" && (event.ctrlKey || event.metaKey);
    if (isShortcut) onsubmit(event);
  };
  const oninput = () => {
    const wasBlank = !state.draft.trim();
    setDraft(field()?.value ?? "");
    if (state.showsPreview || wasBlank !== !state.draft.trim()) changed();
  };
  const retry = () => {
    field()?.focus();
    deliver();
  };
  const togglePreview = () => {
    state.showsPreview = !state.showsPreview;
    changed();
  };
  const isLast = session.interactions_remaining === 1 && !unanswered;
  // The time is rounded to the nearest minute, and is in the zone of the student's own device.
  const pause =
    unanswered && resumesAt && t.overBudget({ time: clock(resumesAt + HALF_MINUTE_MS, "deadline") });
  const trouble = error || pause || (!has_model && session.tutor === "builtin" && t.noModel);
  return h(
    "form.composer",
    { onsubmit },
    trouble &&
      h(
        trouble === pause ? "div.alert.busy" : "div.alert.bad",
        { role: "alert" },
        h("p", {}, trouble),
        unanswered && !reply && button(t.tryAgain, retry),
      ),
    outOfTurnNote(),
    closingSoon(chat),
    wouldLoseText() && h("p.unkept.faint", {}, common.keepsNoDraft),
    state.showsPreview &&
      h(
        "div.preview",
        { role: "group", "aria-label": common.preview, tabindex: 0 },
        rendered(draft, "typed", { place: "draft" }),
        h("p.faint", {}, common.formulaHint),
      ),
    h("label", { for: "draft" }, isLast ? t.yourLastMessage : t.yourMessage),
    button(common.preview, togglePreview, { class: "plain", "aria-pressed": `${state.showsPreview}` }),
    h("textarea", { id: "draft", rows: 3, dir: "auto", "aria-describedby": "shortcut", oninput, onkeydown }),
    // A button that is really disabled would drop the keyboard's focus.
    h("button.send.primary", { "aria-disabled": `${!draft.trim()}` }, t.send),
    h(
      `p.hint.faint${unanswered ? "" : ".shortcut"}`,
      { id: "shortcut" },
      unanswered ? t.writeOn : t.shortcut,
    ),
  );
}

/** What became of a draft that was sent while another message had no reply. */
function outOfTurnNote() {
  const { outOfTurn, unanswered, draft } = state;
  // Beside the caring words, "send it again" would sound as if nobody had heard.
  if (!outOfTurn || !draft.trim() || (outOfTurn.gotCaringWords && unanswered)) return null;
  const words = outOfTurn.isOnItsWay ? t.stillSending : unanswered ? t.keptAsDraft : t.sendDraftNow;
  return h("p.kept.alert.quiet", { role: "status" }, words);
}

/** A field's text is no attribute, so drawing does not set it. */
export function showDraft() {
  const shown = field();
  if (shown && shown.value !== state.draft) shown.value = state.draft;
}

/**
 * Adds words for the student to send or change, in place of any of the others that were offered.
 * @param {string} words
 * @param {string[]} offered
 */
export function suggest(words, offered) {
  const own = state.draft
    .split("\n")
    .filter((line) => !offered.includes(line.trim()))
    .join("\n");
  // A choice to which the student has added words of their own is changed where it stands.
  const earlier = offered
    .toSorted((a, b) => b.length - a.length)
    .find((one) => own.startsWith(one) || own.includes(`\n${one}`));
  setDraft(earlier ? own.replace(earlier, () => words) : [own.trimEnd(), words].filter(Boolean).join("\n"));
  changed();
  field()?.focus();
}
