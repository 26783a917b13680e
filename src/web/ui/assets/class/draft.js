// How the browser keeps an unsaved form.
//
// A browser's lasting storage holds about five million characters, for everybody who uses that
// computer. A few books would fill it, and then no student's message could be kept. So a long
// chapter goes into one slot of the tab's own storage, which ends with the tab.

import { keep, recall } from "../common/storage.js";

const LONGEST_KEPT = 100_000;
const SLOT = "organizer-long-chapter";

/** @type {{ name: string, text: string } | null} */
let inSlot = null;

/** @param {string | null} text */
export const isLong = (text) => (text ?? "").length > LONGEST_KEPT;

/**
 * Whether all of it could be kept.
 * @param {string} name
 * @param {PlanDraft | null} draft
 */
export function keepDraft(name, draft) {
  const text = draft?.plan.chapter_text ?? null;
  if (!draft || !text || !isLong(text)) {
    if (inSlot?.name === name) fillSlot(null);
    return keep(name, draft && JSON.stringify(draft));
  }
  const rest = { ...draft, plan: { ...draft.plan, chapter_text: null }, chapterLength: text.length };
  // It is not written again at each key that is pressed in another field.
  const isInSlot = (inSlot?.name === name && inSlot.text === text) || fillSlot({ name, text });
  return keep(name, JSON.stringify(rest)) && isInSlot;
}

/**
 * @param {string} name
 * @returns {(PlanDraft & { lacksMaterial: boolean }) | null}
 */
export function recallDraft(name) {
  const { chapterLength, ...draft } = JSON.parse(recall(name) ?? "{}");
  if (!draft.plan) return null;
  if (!chapterLength) return { ...draft, lacksMaterial: false };
  try {
    inSlot = JSON.parse(sessionStorage.getItem(SLOT) ?? "null");
  } catch {
    inSlot = null;
  }
  // Another tab may have gone on with the same draft.
  const chapter_text = inSlot?.name === name && inSlot.text.length === chapterLength ? inSlot.text : null;
  return { ...draft, plan: { ...draft.plan, chapter_text }, lacksMaterial: !chapter_text };
}

/** @param {typeof inSlot} chapter */
function fillSlot(chapter) {
  inSlot = null;
  try {
    sessionStorage.removeItem(SLOT);
    if (chapter) sessionStorage.setItem(SLOT, JSON.stringify(chapter));
    inSlot = chapter;
    return true;
  } catch {
    return false;
  }
}
