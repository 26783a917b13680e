// What the student is told while a reply is on its way.

import { button, h } from "../common/dom.js";
import { retryNow } from "../common/retry.js";
import { t } from "./words.js";

/** In seconds. */
const A_WHILE = 8;
const LONG = 40;

/** @param {PendingReply} reply */
export function waiting({ agent, isCutOff, isInLine, isWithOutsideTutor, since }) {
  if (isCutOff) return [h("p.working.warning", {}, t.reconnecting), button(t.tryNow, retryNow)];
  if (isInLine) return [h("p.working.quiet", {}, t.inLine)];
  const seconds = Math.floor((Date.now() - since) / 1000);
  if (isWithOutsideTutor) {
    return [h("p.working.quiet", {}, t.withTutor), seconds >= LONG && h("p.faint", {}, t.takingLong)];
  }
  const step = /** @type {Record<string, string>} */ (t.working)[agent] ?? t.thinking;
  // The first step is told once the message is stored.
  const advice = agent ? (seconds < LONG ? t.stillWorking : t.takingLong) : t.stillSending;
  return [
    h("p.working.quiet", {}, step, seconds >= A_WHILE && ` ${seconds} s`),
    seconds >= A_WHILE && h("p.faint", {}, advice),
  ];
}
