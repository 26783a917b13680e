// Who awaits a mark, and where a mark or a transcript stands on its way to Moodle.

import { badge, button } from "../common/dom.js";
import { named, points } from "../common/language.js";
import { call } from "../common/server.js";
import { act, attemptsOf, refresh, state } from "./store.js";
import { hasEnded, nameOf } from "./students.js";
import { t } from "./words.js";

export const givesMarks = () => (state.activity?.plan?.marking ?? "none") !== "none";

/**
 * The attempt that a mark would be given for: the latest with a message.
 * @param {StudentRow} row
 */
export const attemptToMark = (row) => attemptsOf(row).findLast((one) => one.student_messages > 0);

/**
 * A mark for an earlier attempt does not count for one that was finished since.
 * @param {StudentRow} row
 */
export function awaitsMark(row) {
  if (state.activity?.plan?.marking !== "teacher") return row.mark_waits;
  const attempt = attemptToMark(row);
  return attempt !== undefined && hasEnded(attempt) && row.mark?.session_id !== attempt.session_id;
}

/**
 * Whether the gradebook should have this mark, and is not known to.
 * @param {Mark | null} mark
 */
export function isOwed(mark) {
  return givesMarks() && (mark?.gradebook === "unconfirmed" || mark?.gradebook === "missing");
}

/** @param {StudentRow} row */
function markDelivery(row) {
  const marked = attemptsOf(row).find((one) => one.session_id === row.mark?.session_id) ?? row;
  return marked.exports.find((one) => one.destination === "lti_score");
}

/**
 * Only what was read back from the gradebook is called delivered.
 * @param {StudentRow} row
 */
export function markStanding(row) {
  if (!row.mark) return null;
  const [{ gradebook, session_id }, delivery] = [row.mark, markDelivery(row)];
  const sending = gradebook === "unconfirmed" && delivery?.status !== "delivered" && delivery?.status;
  /** @type {Record<string, Tone>} */
  const tones = { confirmed: "good", missing: "warning", failed: "warning", dead: "bad" };
  const words = sending ? t.deliveries[sending] : t.marks[gradebook];
  const isOnItsWay = sending === "pending" || sending === "processing";
  const canBeSent = isOwed(row.mark) && !isOnItsWay && state.activity?.platform.has_gradebook_column;
  const send = async () => {
    await call(`/v1/sessions/${session_id}/mark/send`, {});
    await refresh();
    return t.markQueued;
  };
  return [
    badge(tones[sending || gradebook] ?? "quiet", `${t.mark}: ${words}`),
    canBeSent &&
      button(t.sendAgain, () => act(send), {
        class: "again",
        "aria-label": `${t.sendAgain}: ${nameOf(row)}`,
      }),
  ];
}

/**
 * Why the gradebook does not show this student's mark, where that is known.
 * @param {StudentRow} row
 */
export function markCause(row) {
  const entry = row.mark?.gradebook_entry;
  if (entry) return t.gradebookHas({ points: points(entry.points), of: points(entry.max_mark) });
  return row.mark?.gradebook === "unconfirmed" ? markDelivery(row)?.last_error?.message : null;
}

/** @param {Delivery} delivery */
const hasGoneWrong = ({ status }) => ["failed", "dead", "cancelled"].includes(status);

/**
 * A mark shows its own delivery. Once it is taken back, a failure to clear the gradebook shows here.
 * @param {Attempt} attempt
 * @param {StudentRow | null} row
 */
export const otherDeliveries = ({ exports }, row) =>
  exports.filter(
    (one) => one.destination !== "lti_score" || (!row?.mark && givesMarks() && hasGoneWrong(one)),
  );

/** @param {StudentRow} row */
export const troubles = (row) =>
  attemptsOf(row)
    .flatMap((one) => otherDeliveries(one, row))
    .filter(hasGoneWrong);

/** @param {StudentRow} row */
export function hasDeliveryTrouble(row) {
  const isOnItsWay = ["pending", "processing"].includes(markDelivery(row)?.status ?? "");
  return troubles(row).length > 0 || (isOwed(row.mark) && !isOnItsWay);
}

/** @param {Delivery} delivery */
export function deliveryBadge({ destination, status }) {
  /** @type {Partial<Record<RowStatus, Tone>>} */
  const tones = { failed: "warning", dead: "bad" };
  return badge(tones[status] ?? "quiet", `${named(t.destinations, destination)}: ${t.deliveries[status]}`);
}
