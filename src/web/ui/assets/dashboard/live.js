// The websocket: it keeps the snapshot current, connects again by itself, and notices a silence.

import { language } from "../common/language.js";
import { get } from "../common/server.js";
import { changed, outdated, state } from "./store.js";

/** The server sends a snapshot at least every five seconds. */
const LONGEST_SILENCE_MS = 12_000;
const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 5000;
const FEED_LENGTH = 7;

/** @type {WebSocket | null} */
let socket = null;
let timer = 0;
let retryMs = FIRST_RETRY_MS;

export function connect() {
  disconnect();
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  socket = new WebSocket(`${scheme}://${location.host}/v1/admin/ws?locale=${language}`);
  socket.onmessage = (message) => receive(JSON.parse(message.data));
  socket.onclose = lose;
  timer = setTimeout(lose, LONGEST_SILENCE_MS);
}

export function disconnect() {
  clearTimeout(timer);
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
}

function lose() {
  disconnect();
  state.link = "lost";
  changed();
  // A browser never says why a websocket was refused. A plain request learns of an ended sign-in,
  // and keeps the figures moving behind a proxy that passes no websockets.
  /** @type {Promise<Snapshot>} */ (get("/v1/admin/snapshot")).then(show, () => {});
  timer = setTimeout(connect, retryMs);
  retryMs = Math.min(retryMs * 2, SLOWEST_RETRY_MS);
}

/** @param {Snapshot | LiveEvent | { type: "alert" }} frame */
function receive(frame) {
  clearTimeout(timer);
  timer = setTimeout(lose, LONGEST_SILENCE_MS);
  if (frame.type === "snapshot") {
    if (state.link !== "live") outdated();
    state.link = "live";
    retryMs = FIRST_RETRY_MS;
    show(frame);
  } else if (frame.type === "event") {
    const isWorthALine =
      ["session_created", "export_delivered", "export_failed", "export_cancelled"].includes(frame.event) ||
      frame.to === "completed";
    if (isWorthALine) state.feed = [frame, ...state.feed].slice(0, FEED_LENGTH);
    if (frame.event !== "message_saved" || frame.session_id === state.opened?.id) outdated();
    changed();
  }
}

/** @param {Snapshot} snapshot */
export function show(snapshot) {
  if (state.access === "signed-out") return;
  if (JSON.stringify(snapshot.destinations) !== JSON.stringify(state.snapshot?.destinations)) outdated();
  if (!snapshot.stale) state.freshAt = new Date();
  state.snapshot = snapshot;
  changed();
}
