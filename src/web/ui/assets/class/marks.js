// Where a student's mark stands in the gradebook.

import { badge, button } from "../common/dom.js";
import { number } from "../common/language.js";
import { call } from "../common/server.js";
import { act, refresh, state } from "./store.js";
import { t } from "./words.js";

/**
 * Whether the gradebook should have this mark, and is not known to.
 * @param {Mark | null} mark
 */
export function isOwed(mark) {
  const areOn = state.activity?.plan?.marking === "participation";
  return areOn && (mark?.gradebook === "unconfirmed" || mark?.gradebook === "missing");
}

/**
 * Only what was read back from the gradebook is called delivered.
 * @param {MarkWithDelivery} mark
 * @param {string} student
 */
export function markStanding(mark, student) {
  const { gradebook, delivery, session_id } = mark;
  const sending = gradebook === "unconfirmed" && delivery?.status !== "delivered" && delivery?.status;
  /** @type {Record<string, Tone>} */
  const tones = { confirmed: "good", missing: "warning", failed: "warning", dead: "bad" };
  const words = sending ? t.deliveries[sending] : t.marks[gradebook];
  const isOnItsWay = sending === "pending" || sending === "processing";
  const canBeSent = isOwed(mark) && !isOnItsWay && state.activity?.platform.has_gradebook_column;
  const send = async () => {
    await call(`/v1/sessions/${session_id}/mark/send`, {});
    await refresh();
    return t.markQueued;
  };
  return [
    badge(tones[sending || gradebook] ?? "quiet", `${t.mark}: ${words}`),
    canBeSent &&
      button(t.sendAgain, () => act(send), { class: "again", "aria-label": `${t.sendAgain}: ${student}` }),
  ];
}

/**
 * Why the gradebook does not show this mark, where that is known.
 * @param {MarkWithDelivery} mark
 */
export function markCause({ gradebook, gradebook_entry: entry, delivery }) {
  if (entry) return t.gradebookHas({ points: number(entry.points), of: number(entry.max_mark) });
  return gradebook === "unconfirmed" ? delivery?.last_error?.message : null;
}
