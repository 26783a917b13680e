// The projector view: the insights with nobody's name. Whatever they show of a student passes through here.

import { keep, recall } from "../common/storage.js";
import { changed, refresh, state } from "./store.js";
import { byName } from "./students.js";

const WORD = /\p{L}[\p{L}\p{M}]+/gu;

export const isProjected = () => state.view === "projector";

const name = () => `projector-${state.activity?.id}-${state.activity?.teacher.id}`;

/** It is remembered, so that a reload in front of the class shows no list of names. */
export const wasProjected = () => recall(name()) !== null;

/** @param {typeof state.view} view */
export function showView(view) {
  Object.assign(state, { view, error: "", announcement: "" });
  keep(name(), isProjected() ? "on" : null);
  changed();
  refresh();
}

/**
 * By name, or on the projector by the random end of their sessions' ids, which gives nobody away.
 * @param {StudentInsight[]} students
 */
export function inOrder(students) {
  if (!isProjected()) return byName(students);
  return students.toSorted((a, b) => a.session_id.slice(-8).localeCompare(b.session_id.slice(-8)));
}

/** @type {WeakMap<StudentRow[], Set<string>>} */
const namesByList = new WeakMap();

/**
 * On the projector, without the class's names. One that is also in the question, as "Sol" may be, stays.
 * @param {string} text
 */
export function withoutNames(text) {
  const { students, activity } = state;
  if (!isProjected() || !students) return text;
  if (!namesByList.has(students)) {
    const asked = new Set(activity?.plan?.question?.match(WORD));
    const words = students.flatMap((row) => row.student.name?.match(WORD) ?? []);
    namesByList.set(students, new Set(words.filter((word) => /^\p{Lu}/u.test(word) && !asked.has(word))));
  }
  return text.replace(WORD, (word) => (namesByList.get(students)?.has(word) ? "[…]" : word));
}
