// Marks and comments that are typed and not yet saved. Each is kept under its student, so it lasts
// through updates, other students' work and a reload, and can reach nobody else's form.

import { guard, keep, recall, watch } from "../common/storage.js";
import { changed, state } from "./store.js";

/** @type {Map<string, MarkDraft>} */
let drafts = new Map();

/** False where the browser keeps nothing for this page. */
let isKept = true;

guard(() => !isKept && drafts.size > 0 && state.activity !== null);

/** Under the teacher's name, so the next person at this browser is not shown them. */
const name = () => `marks-${state.activity?.id}-${state.activity?.teacher.id}`;

/** Takes up what an earlier visit left, and shares the drafts with other tabs from now on. */
export function restoreMarkDrafts() {
  drafts = new Map(JSON.parse(recall(name()) ?? "[]"));
  watch(name(), (stored) => {
    drafts = new Map(JSON.parse(stored ?? "[]"));
    changed();
  });
}

/** @param {StudentRow} row */
export const draftOf = (row) => drafts.get(row.student.id);

/**
 * @param {StudentRow} row
 * @param {MarkDraft} draft An empty one is removed.
 */
export function setDraft(row, draft) {
  if (Object.keys(draft).length > 0) drafts.set(row.student.id, draft);
  else drafts.delete(row.student.id);
  isKept = keep(name(), drafts.size > 0 ? JSON.stringify([...drafts]) : null);
}
