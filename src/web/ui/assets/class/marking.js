// Giving marks: saving one, going on to the next student, taking one back, and accepting all that wait.

import { confirmed } from "../common/confirm.js";
import { outOf, points } from "../common/language.js";
import { call } from "../common/server.js";
import { sorted } from "./listing.js";
import { draftOf, setDraft } from "./mark-drafts.js";
import { attemptToMark, awaitsMark } from "./marks.js";
import { act, changed, dropRefreshes, openWork, refresh, state } from "./store.js";
import { hasEnded, nameOf } from "./students.js";
import { t } from "./words.js";

export const maxMark = () => state.activity?.plan?.max_mark ?? 0;

/**
 * The saved mark, as the form's fields hold it. Points out of another maximum would mislead there.
 * @param {StudentRow} row
 */
export const savedFields = ({ mark }) => ({
  points: mark && mark.max_mark === maxMark() ? points(mark.points) : "",
  comment: mark?.comment ?? "",
});

/** @param {StudentRow} row */
export const fieldsOf = (row) => ({ ...savedFields(row), ...draftOf(row) });

/**
 * With a decimal point or comma. A third decimal is refused, since "1,000" could mean either.
 * @param {string} text
 */
function parsePoints(text) {
  const value = /^(\d+|\d*[.,]\d{1,2})$/.test(text.trim()) ? Number(text.replace(",", ".")) : NaN;
  return value <= maxMark() ? value : null;
}

/**
 * The next who awaits a mark in the list's order, beginning again at its top.
 * @param {StudentRow} [after]
 */
export function nextToMark(after) {
  const all = sorted(state.students ?? []);
  const position = all.findIndex((row) => row.student.id === after?.student.id);
  return [...all.slice(position + 1), ...all.slice(0, Math.max(position, 0))].find(awaitsMark);
}

/**
 * @param {StudentRow} row
 * @param {StudentRow} [previous]
 */
export function openToMark(row, previous) {
  const id = row.mark && !awaitsMark(row) ? row.mark.session_id : (attemptToMark(row)?.session_id ?? null);
  openWork({ id, isMarking: true, previous });
}

/**
 * @param {Attempt} attempt
 * @param {StudentRow} row
 */
export async function saveMark(attempt, row) {
  const [fields, { opened }] = [fieldsOf(row), state];
  const value = parsePoints(fields.points);
  if (state.isBusy) return;
  if (value === null) {
    state.error = t.takesAMark({ most: points(maxMark()) });
    changed();
    return focusMark();
  }
  const endsIt = !hasEnded(attempt);
  if (endsIt && !(await confirmed(t.endAndMarkQuestion({ name: nameOf(row) }), t.endAndMark))) return;
  const [path, next] = [`/v1/sessions/${attempt.session_id}`, nextToMark(row)];
  await act(async () => {
    if (endsIt) await call(`${path}/finalize`, {});
    /** @type {{ mark: GivenMark }} */
    const { mark } = await call(
      `${path}/mark`,
      { points: value, comment: fields.comment.trim() || null },
      "PUT",
    );
    setDraft(row, {});
    const marked = showSaved(row, attempt, mark);
    // A teacher who has meanwhile gone elsewhere stays there.
    if (state.opened === opened && next) openToMark(next, marked);
    else {
      if (state.opened === opened) Object.assign(state, { opened: null, lastMarked: marked });
      refresh();
    }
    return t.markSaved({ name: nameOf(row), mark: outOf(mark) });
  });
}

/**
 * The list has the mark at once, so that a quick teacher is not led back to this student.
 * @param {StudentRow} row
 * @param {Attempt} attempt
 * @param {GivenMark} given
 */
function showSaved(row, { session_id }, given) {
  const mark = { ...given, session_id, given_by: "teacher", gradebook: "unconfirmed", gradebook_entry: null };
  const current = state.students?.find((one) => one.student.id === row.student.id) ?? row;
  const queued = { destination: "lti_score", status: "pending", last_error: null };
  const exports = [...current.exports.filter((one) => one.destination !== "lti_score"), queued];
  dropRefreshes();
  return Object.assign(current, { mark, exports, mark_waits: false });
}

/**
 * The comment stays in the form, so that a slip costs no writing.
 * @param {StudentRow} row
 */
export async function takeBack(row) {
  if (!(await confirmed(t.takeBackQuestion({ name: nameOf(row) }), t.takeBack))) return;
  const { comment } = fieldsOf(row);
  await act(async () => {
    await call(`/v1/sessions/${row.mark?.session_id}/mark`, { points: null }, "PUT");
    setDraft(row, comment ? { comment } : {});
    await refresh();
    return t.markTakenBack;
  });
  focusMark();
}

export async function acceptAll() {
  await act(async () => {
    /** @type {{ accepted: number }} */
    const { accepted } = await call(`/v1/activities/${state.activity?.id}/marks/accept`, {});
    await refresh();
    return t.accepted({ count: accepted });
  });
  if (!state.error) document.querySelector("h1")?.focus({ preventScroll: true });
}

/** Typing replaces what the field holds. */
export function focusMark() {
  const field = /** @type {HTMLInputElement | null} */ (document.getElementById("points"));
  field?.focus();
  field?.select();
}
