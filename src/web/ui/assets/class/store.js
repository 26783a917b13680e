// All that the class view shows, and how it is loaded.

import { openConcerns } from "../common/concerns.js";
import { call, list, pages, Refusal } from "../common/server.js";
import { loadWork } from "../common/transcript.js";

export const state = {
  /** @type {ActivityDetail | null} */
  activity: null,
  /**
   * In place of an activity, while the teacher is in Select content.
   * @type {SelectContent | null}
   */
  selection: null,
  /** @type {StudentRow[] | null} */
  students: null,
  /** False where the platform gave no list, so that only those who came are known. */
  isWholeClass: true,
  /** @type {Attempt[]} */
  trials: [],
  /** @type {"students" | "insights" | "projector"} */
  view: "students",
  /** @type {Insights | null} */
  insights: null,
  /** @type {Concern[]} */
  concerns: [],
  /** @type {PlanEditing | null} */
  editing: null,
  isBusy: false,
  isMovingClosingTime: false,
  /** @type {OpenedWork | null} */
  opened: null,
  /**
   * In the drawer, under any work that is opened from it.
   * @type {StudentGroup | null}
   */
  group: null,
  /**
   * The student who was marked last, while the drawer says that nobody is left.
   * @type {StudentRow | null}
   */
  lastMarked: null,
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
  const [{ activity, view }, own] = [state, ++refreshes];
  if (!activity) return;
  const path = `/v1/activities/${activity.id}`;
  try {
    /** @type {[ActivityDetail, StudentPage[], Attempt[], Concern[], Insights | null, string]} */
    const [latest, students, trials, concerns, insights, staleness] = await Promise.all([
      latestActivity(activity),
      /** @type {Promise<StudentPage[]>} */ (pages(`${path}/students`)),
      list(`${path}/trials`),
      openConcerns(),
      view === "students" ? null : call(`${path}/insights`),
      refreshWork(),
    ]);
    if (own < shown || !state.activity) return;
    shown = own;
    Object.assign(state, { activity: latest, trials, concerns, staleness }, insights && { insights });
    state.students = students.flatMap((page) => page.items);
    state.isWholeClass = students.every((page) => page.is_whole_class);
    // It has been erased, or its student has left the assistant's groups.
    if (state.opened && !openedAttempt()) Object.assign(state, { opened: null, staleness: "" });
  } catch (error) {
    state.staleness = Refusal.of(error).message;
  }
  changed();
}

/**
 * A chapter's text may be most of the answer, so it is loaded only when the plan has changed.
 * @param {ActivityDetail} known
 * @returns {Promise<ActivityDetail>}
 */
async function latestActivity({ id, version, plan, choices }) {
  /** @type {ActivityDetail} */
  const latest = await call(`/v1/activities/${id}?chapter_text=false`);
  if (latest.version !== version) return call(`/v1/activities/${id}`);
  if (latest.plan) latest.plan.chapter_text = plan?.chapter_text ?? null;
  for (const [place, choice] of latest.choices.entries()) {
    choice.chapter_text = choices[place]?.chapter_text ?? null;
  }
  return latest;
}

let workLoads = 0;

/** Answers with why it could not be loaded. It is drawn at once, since a long list takes longer. */
async function refreshWork() {
  const [{ opened }, own] = [state, ++workLoads];
  // A student who had not started may have done so since.
  if (opened) opened.id ??= openedAttempt()?.attempt.session_id ?? null;
  if (!opened?.id) return "";
  const work = await loadWork(opened.id).catch(Refusal.of);
  if (work instanceof Refusal) return opened === state.opened ? work.message : "";
  const isFirst = !opened.work;
  if (isFirst || own === workLoads) opened.work = work;
  if (isFirst) changed();
  return "";
}

/** @param {Omit<OpenedWork, "work">} what */
export function openWork(what) {
  Object.assign(state, { opened: { ...what, work: null }, lastMarked: null, error: "" });
  changed();
  refresh();
}

/**
 * A student's attempts, oldest first.
 * @param {StudentRow} row
 */
export const attemptsOf = (row) => [...row.earlier_attempts, row];

/**
 * The attempt in the drawer, with its student's row unless it is a try-out.
 * @returns {{ attempt: Attempt, row: StudentRow | null } | null}
 */
export function openedAttempt() {
  const { opened, students, trials } = state;
  if (!opened) return null;
  /** @param {Attempt} attempt */
  const isIt = (attempt) => opened.id !== null && attempt.session_id === opened.id;
  const row = students?.find((one) => one.student.id === opened.studentId || attemptsOf(one).some(isIt));
  if (row && !opened.id) return { attempt: row, row };
  const attempt = (row ? attemptsOf(row) : trials).find(isIt);
  return attempt ? { attempt, row: row ?? null } : null;
}

/** What the server has just confirmed must not be undone by a refresh that is on its way. */
export function dropRefreshes() {
  shown = ++refreshes;
}

/**
 * Shows an activity that is newer than any refresh on its way.
 * @param {ActivityDetail} activity
 */
export function setActivity(activity) {
  state.activity = activity;
  dropRefreshes();
}

/** Empties the page. A draft stays stored, under the name of the teacher whose it is. */
export function forget() {
  const nothing = { activity: null, selection: null, students: null, insights: null, editing: null };
  const closed = { opened: null, group: null, lastMarked: null };
  Object.assign(state, nothing, closed, { trials: [], concerns: [], announcement: "" });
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
