// Buttons that act only on what the operator aimed at.
//
// The page redraws as the queue moves, so a button can slide under the pointer just before a click.
// A click counts only if no other action's button has just left its place.

import { h } from "../common/dom.js";
import { tell } from "./store.js";
import { t } from "./words.js";

/** About how long a person takes to notice a change, and hold back a click. */
const REACTION_MS = 800;

/** @typedef {{ subject?: string, verb?: string, isInDrawer: boolean, box: DOMRect, at: number }} Place */

/** @type {Place[]} */
let vacated = [];

/** What was last acted on. Its buttons are expected to change, as from Pause to Resume. */
let lastSubject = "";

/**
 * @param {string} label
 * @param {string} verb
 * @param {string} subject What it acts on, such as a session and a destination.
 * @param {() => void} action
 * @param {string} key Buttons that take each other's place share one, so that the focus stays.
 */
export function actionButton(label, verb, subject, action, key = verb) {
  /** @param {Event} event */
  const onclick = (event) => {
    const { detail: clicks, clientX: x, clientY: y, currentTarget } = /** @type {MouseEvent} */ (event);
    // The first click of a double click has done what was meant.
    if (clicks > 1) return;
    const { isInDrawer } = placeOf(/** @type {HTMLElement} */ (currentTarget));
    /** @param {Place} old */
    const wasAimedAt = (old) =>
      isRecent(old) &&
      old.isInDrawer === isInDrawer &&
      (old.subject !== subject || (old.verb !== verb && subject !== lastSubject)) &&
      holds(old.box, x, y);
    // A key press has no clicks, and goes to the focus, which follows its button.
    if (clicks === 1 && vacated.some(wasAimedAt)) return tell(t.movedMeanwhile, true);
    lastSubject = subject;
    action();
  };
  const marks = { "data-key": key, "data-verb": verb, "data-subject": subject };
  return h("button", { type: "button", onclick, ...marks }, label);
}

/**
 * Runs `draw`, and notes the places that action buttons have left by it.
 * @param {() => void} draw
 */
export function notingMoves(draw) {
  const before = places();
  draw();
  /** @param {Place} place */
  const name = ({ subject, verb, box }) => `${subject} ${verb} ${box.x} ${box.y}`;
  const after = new Set(places().map(name));
  vacated = [...vacated.filter(isRecent), ...before.filter((place) => !after.has(name(place)))];
}

function places() {
  const buttons = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-verb]"));
  return [...buttons].map(placeOf);
}

/**
 * @param {HTMLElement} button
 * @returns {Place}
 */
function placeOf(button) {
  const { subject, verb } = button.dataset;
  const isInDrawer = button.closest("dialog") !== null;
  return { subject, verb, isInDrawer, box: button.getBoundingClientRect(), at: performance.now() };
}

/** @param {Place} place */
function isRecent({ at }) {
  return performance.now() - at < REACTION_MS;
}

/** @type {(box: DOMRect, x: number, y: number) => boolean} */
function holds(box, x, y) {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}
