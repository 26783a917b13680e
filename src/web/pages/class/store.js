// All that the class view shows, and how it is loaded.

import { call, Refusal } from "../common/server.js";

export const state = {
  /** @type {ActivityForm | null} */
  activity: null,
  /** @type {RosterRow[] | null} */
  rows: null,
  isEditing: false,
  /**
   * The mode that is chosen in the form, once the teacher has changed it.
   * @type {Mode | null}
   */
  mode: null,
  isBusy: false,
  search: "",
  /** @type {{ id: string, work: Work | null } | null} */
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
  const [{ opened }, own] = [state, ++refreshes];
  try {
    /** @type {[{ items: RosterRow[] }, Work | null]} */
    const [list, work] = await Promise.all([
      call("/class/sessions"),
      opened && call(`/class/sessions/${opened.id}`),
    ]);
    if (own < shown) return;
    shown = own;
    [state.rows, state.staleness] = [list.items, ""];
    if (opened) opened.work = work;
  } catch (error) {
    state.staleness = Refusal.of(error).message;
  }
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
