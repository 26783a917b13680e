// The closing time, as it comes near and passes while the page is open.

import { h } from "../common/dom.js";
import { clock } from "../common/language.js";
import { changed, state } from "./store.js";
import { catchUp } from "./turns.js";
import { t } from "./words.js";

const SOON_MS = 10 * 60_000;

/** A timer for the time itself would be late by however long the computer has slept. */
const CHECK_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;

/** @param {Chat | null} chat */
const timeLeft = (chat) =>
  chat?.closes_at && chat.session.next_turn ? Date.parse(chat.closes_at) - Date.now() : Infinity;

/** @param {Chat} chat */
export function closingSoon(chat) {
  const time = timeLeft(chat) < SOON_MS && chat.closes_at && clock(chat.closes_at, "minute");
  return time && h("p.soon", { role: "status" }, t.closesSoon({ time }));
}

/** The server's clock decides. This one only says when to ask, and ever more seldom if it is ahead. */
export function watchClosingTime() {
  let [wasSoon, nextAskAt] = [false, 0];
  setInterval(() => {
    const left = timeLeft(state.chat);
    if (wasSoon !== left < SOON_MS) changed();
    wasSoon = left < SOON_MS;
    if (left > 0 || Date.now() < nextAskAt) return;
    nextAskAt = Date.now() + Math.min(CHECK_MS - left, LONGEST_PAUSE_MS);
    catchUp();
  }, CHECK_MS);
}
