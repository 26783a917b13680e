// What an operator can do to the queue, and the buttons for one delivery.

import { badge, button, h } from "../common/dom.js";
import { named, number, relative } from "../common/language.js";
import { call, messageOf } from "./api.js";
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

/**
 * Says how `action` ended, and has the page load what it changed.
 * @param {() => Promise<string>} action
 */
export async function act(action) {
  try {
    tell(await action());
  } catch (error) {
    tell(messageOf(error), true);
  }
  outdated();
}

/** @typedef {{ session_id?: string, destination?: Destination }} Rows */

/** @param {Rows} rows */
export function replay(rows) {
  return act(async () => {
    /** @type {{ requeued: number }} */
    const { requeued } = await call("POST", "/v1/admin/queue/replay", rows);
    return `${t.requeued} ${number(requeued)}`;
  });
}

/** @param {Rows} rows */
export function cancel(rows) {
  return act(async () => {
    /** @type {{ cancelled: number }} */
    const { cancelled } = await call("POST", "/v1/admin/queue/cancel", rows);
    return `${t.cancelled} ${number(cancelled)}`;
  });
}

/**
 * @param {Destination} destination
 * @param {boolean} paused
 */
export function setPaused(destination, paused) {
  return act(async () => {
    await call("POST", `/v1/admin/queue/${paused ? "pause" : "resume"}`, { destination });
    return paused ? t.paused : t.resumed;
  });
}

/** @param {string} session_id */
function retry(session_id) {
  return act(async () => {
    /** @type {{ result: { requeued: number } }} */
    const { result } = await call("POST", "/v1/actions", { action: "retry_export", payload: { session_id } });
    return `${t.requeued} ${number(result.requeued)}`;
  });
}

/**
 * One delivery: where it stands, its cause and remedy, and what can be done with it.
 * @param {string} session_id
 * @param {Delivery & Partial<Row>} delivery
 * @param {Child} title
 * @param {Child} [more] Further buttons.
 */
export function deliveryItem(session_id, delivery, title, more) {
  const { destination, status, retry_count, last_error, waiting_for } = delivery;
  const rows = { session_id, destination };
  const facts = [retry_count > 0 && `${t.failureCount} ${retry_count}`, outlook(delivery)].filter(Boolean);
  return h(
    "li.delivery",
    { "data-key": `${session_id} ${destination}`, "data-status": status },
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
        button(t.replay, () => replay(rows), { "data-key": "replay" }),
      status === "failed" &&
        !waiting_for &&
        button(t.retry, () => retry(session_id), { "data-key": "retry" }),
      ["pending", "failed", "dead"].includes(status) &&
        button(t.cancel, () => cancel(rows), { "data-key": "cancel" }),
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
