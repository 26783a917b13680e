// All that the class view shows, and how it is loaded.

import { openConcerns } from "../common/concerns.js";
import { call, list, Refusal } from "../common/server.js";
import { loadWork } from "../common/transcript.js";

export const state = {
  /** @type {ActivityDetail | null} */
  activity: null,
  /**
   * In place of an activity, while the teacher is in Select content.
   * @type {SelectContent | null}
   */
  selection: null,
  /** @type {RosterRow[] | null} */
  rows: null,
  /** @type {Concern[]} */
  concerns: [],
  /** @type {PlanEditing | null} */
  editing: null,
  isBusy: false,
  search: "",
  /** @type {{ id: string, work: [Transcript, SessionNotes, Concern[]] | null } | null} */
  opened: null,
  /** Why the latest action failed. */
  error: "",
  /** Why the list is no longer current. */
  staleness: "",
  announcement: "",
};

export const signals = new EventTarget();

export function changed() {
  signals.dispatchEvent(new Event("change"));
}

let [refreshes, shown] = [0, 0];

/** An answer that a later one has overtaken is dropped. */
export async function refresh() {
  const [{ activity, opened }, own] = [state, ++refreshes];
  if (!activity) return;
  const path = `/v1/activities/${activity.id}`;
  try {
    /** @type {[ActivityDetail, StudentRow[], Attempt[], Concern[], [Transcript, SessionNotes, Concern[]] | Refusal | null]} */
    const [latest, students, trials, concerns, work] = await Promise.all([
      call(path),
      list(`${path}/students`),
      list(`${path}/trials`),
      openConcerns(),
      opened && loadWork(opened.id).catch(Refusal.of),
    ]);
    if (own < shown || !state.activity) return;
    shown = own;
    const rows = [
      ...students.flatMap(rowsOf),
      ...trials.map((one) => ({ ...one, is_trial: true, mark: null })),
    ];
    Object.assign(state, { activity: latest, rows, concerns, staleness: "" });
    if (opened && opened === state.opened) {
      // It has been erased, or its student has left the assistant's groups.
      if (!rows.some((row) => row.session_id === opened.id)) state.opened = null;
      else if (work instanceof Refusal) state.staleness = work.message;
      else opened.work = work;
    }
  } catch (error) {
    state.staleness = Refusal.of(error).message;
  }
  changed();
}

/** @param {string} id A session's. */
export function openWork(id) {
  Object.assign(state, { opened: { id, work: null }, error: "" });
  changed();
  refresh();
}

/**
 * A student's attempts, the latest first. Their mark stands with the one that it was given for.
 * @param {StudentRow} student
 * @returns {RosterRow[]}
 */
function rowsOf({ earlier_attempts, mark, ...latest }) {
  const attempts = [latest, ...earlier_attempts.toReversed()];
  const marked = attempts.find((one) => one.session_id === mark?.session_id) ?? latest;
  const delivery = marked.exports.find((one) => one.destination === "lti_score");
  return attempts.map((attempt) => ({
    ...attempt,
    is_trial: false,
    exports: attempt.exports.filter((one) => one.destination !== "lti_score"),
    mark: mark && attempt === marked ? { ...mark, delivery } : null,
  }));
}

/**
 * Shows an activity that is newer than any refresh on its way.
 * @param {ActivityDetail} activity
 */
export function setActivity(activity) {
  [state.activity, shown] = [activity, ++refreshes];
}

/** Empties the page. A draft stays stored, under the name of the teacher whose it is. */
export function forget() {
  const nothing = { activity: null, selection: null, rows: null, editing: null, opened: null };
  Object.assign(state, nothing, { concerns: [], search: "", announcement: "" });
  changed();
}

/**
 * Does one thing at a time, and says how it ended.
 * @param {() => Promise<string | void>} work Answers with what to announce.
 */
export async function act(work) {
  if (state.isBusy) return;
  Object.assign(state, { isBusy: true, error: "", announcement: "" });
  changed();
  try {
    state.announcement = (await work()) ?? "";
  } catch (error) {
    state.error = Refusal.of(error).message;
  }
  state.isBusy = false;
  changed();
}
