// What an operator can do to the queue, and the buttons for one delivery.

import { badge, h } from "../common/dom.js";
import { named, number, relative } from "../common/language.js";
import { call, list, Refusal } from "../common/server.js";
import { t as common } from "../common/words.js";
import { actionButton } from "./aim.js";
import { outdated, tell } from "./store.js";
import { t } from "./words.js";

/** @type {Record<RowStatus, Tone>} */
const TONES = {
  pending: "quiet",
  processing: "busy",
  failed: "warning",
  dead: "bad",
  delivered: "good",
  cancelled: "quiet",
};

const CANCELLABLE = ["pending", "failed", "dead"];

/** As many requests as a browser sends to one server at a time. */
const AT_ONCE = 6;

/**
 * Says how `action` ended, and has the page load what it changed.
 * @param {() => Promise<string>} action
 */
export async function act(action) {
  try {
    tell(await action());
  } catch (error) {
    tell(Refusal.of(error).message, true);
  }
  outdated();
}

/** @typedef {Pick<Row, "session_id" | "destination" | "status">} Shown A row, as the operator saw it. */

/**
 * Replays the given-up rows that are on the screen. Where there are more, it asks first.
 * @param {Row[]} listed
 * @param {number} count Of the given-up rows, listed or not.
 */
export function replayAll(listed, count) {
  return act(async () => {
    let rows = listed.filter((row) => row.status === "dead");
    if (rows.length < count) {
      rows = await queueRows({ status: "dead" });
      if (!confirm(`${t.confirmReplay} ${number(rows.length)}`)) return t.nothingDone;
    }
    return forEach(rows, replay, t.requeued);
  });
}

/**
 * The rows are fixed before the question, so one that is queued while it is open stays.
 * @param {Destination} destination
 */
export function cancelAll(destination) {
  return act(async () => {
    /** @type {Row[]} */
    const rows = [];
    for (const status of CANCELLABLE) rows.push(...(await queueRows({ status, destination })));
    if (!confirm(`${t.confirmCancel} ${number(rows.length)}`)) return t.nothingDone;
    return forEach(rows, cancel, t.cancelled);
  });
}

/**
 * Says how many rows were changed. One that fails does not stop the others.
 * @param {Shown[]} rows
 * @param {(row: Shown) => Promise<number>} change
 * @param {string} label
 */
async function forEach(rows, change, label) {
  let [count, trouble] = [0, ""];
  for (let start = 0; start < rows.length; start += AT_ONCE) {
    for (const result of await Promise.allSettled(rows.slice(start, start + AT_ONCE).map(change))) {
      if (result.status === "fulfilled") count += result.value;
      else trouble ||= Refusal.of(result.reason).message;
    }
  }
  if (trouble) throw Refusal.saying(count ? `${label} ${number(count)}. ${trouble}` : trouble);
  return `${label} ${number(count)}`;
}

/**
 * The server replays a cancelled row too, so it looks first whether somebody has just cancelled it.
 * @param {Shown} row
 * @returns {Promise<number>}
 */
async function replay({ session_id, destination, status }) {
  const stored = (await storedSession(session_id)).exports.find((row) => row.destination === destination);
  if (stored?.status !== status) throw Refusal.saying(t.changedMeanwhile);
  return (await call("/v1/admin/queue/replay", { session_id, destination })).requeued;
}

/**
 * @param {Shown} row
 * @returns {Promise<number>}
 */
async function cancel({ session_id, destination }) {
  return (await call("/v1/admin/queue/cancel", { session_id, destination })).cancelled;
}

/**
 * @param {Shown} row
 * @returns {Promise<number>}
 */
async function retry({ session_id, destination }) {
  const payload = { session_id, destination };
  return (await call("/v1/actions", { action: "retry_export", payload })).result.requeued;
}

/**
 * One delivery: where it stands, its cause and remedy, and what can be done with it.
 * @param {string} session_id
 * @param {Delivery & Partial<Row>} delivery
 * @param {Child} title
 * @param {{ more?: Child, save?: () => Promise<boolean> }} options `more` are further buttons. `save`
 *   stores what a form beside the row shows, so that the delivery goes to whom the screen names.
 */
export function deliveryItem(session_id, delivery, title, { more, save }) {
  const { destination, status, retry_count, last_error, waiting_for } = delivery;
  const [row, subject] = [{ session_id, destination, status }, `${session_id} ${destination}`];
  /** @param {typeof replay} change */
  const send = (change) =>
    act(async () => forEach([row], change, (await save?.()) ? `${t.saved} ${t.requeued}` : t.requeued));
  const facts = [retry_count > 0 && `${t.failureCount} ${retry_count}`, outlook(delivery)].filter(Boolean);
  return h(
    "li.delivery",
    { "data-key": subject, "data-status": status },
    h(
      "div.what",
      {},
      h(
        "div.line",
        {},
        title,
        badge(TONES[status], t.rowStatuses[status]),
        h(
          "span.faint",
          {},
          facts.map((fact, n) => [n > 0 && " · ", fact]),
        ),
      ),
      // In a hold, its alert has the cause that all these rows share.
      last_error && waiting_for !== "recovery" && h("p.cause", {}, last_error.message),
    ),
    h(
      "div.tools",
      {},
      more,
      (status === "dead" || status === "cancelled") &&
        actionButton(t.replay, "replay", subject, () => send(replay)),
      status === "failed" && !waiting_for && actionButton(t.retry, "retry", subject, () => send(retry)),
      CANCELLABLE.includes(status) &&
        actionButton(common.cancel, "cancel", subject, () => act(() => forEach([row], cancel, t.cancelled))),
    ),
  );
}

/**
 * @param {Delivery & Partial<Row>} delivery
 * @returns {Child}
 */
function outlook({ waiting_for, next_retry_at }) {
  if (waiting_for) return named(t.obstacles, waiting_for);
  if (!next_retry_at) return null;
  return Date.parse(next_retry_at) > Date.now() ? [`${t.nextAttempt} `, relative(next_retry_at)] : t.dueNow;
}

/**
 * A session as it is now. It asks for no messages, so the timeline records no read.
 * @type {(session_id: string) => Promise<Session>}
 */
export async function storedSession(session_id) {
  const payload = { session_id, chapter_text: false };
  return (await call("/v1/actions", { action: "get_session_status", payload })).result;
}

/** @type {(filter: import("../common/server.js").Query) => Promise<Row[]>} */
const queueRows = (filter) => list("/v1/admin/queue", { ...filter, payload: "false" });
