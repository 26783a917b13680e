// Work that the form waits for: a file being read, suggestions, a rehearsal. Each ends with its form.

import { h } from "../common/dom.js";
import { Refusal } from "../common/server.js";
import { changed, signals, state } from "./store.js";

/** @type {<T>() => FormTask<T>} */
export const idleTask = () => ({ running: null, result: null, error: "" });

/**
 * Does nothing while the task runs already.
 * @template T
 * @param {FormTask<T>} task
 * @param {(stop: AbortController) => Promise<string>} work Answers with what to announce.
 */
export async function run(task, work) {
  if (task.running) return;
  const [stop, { editing }] = [new AbortController(), state];
  const stopIfLeft = () => state.editing !== editing && cancel(task);
  signals.addEventListener("change", stopIfLeft);
  Object.assign(task, { running: stop, result: null, error: "" });
  state.announcement = "";
  changed();
  const outcome = await work(stop).catch(Refusal.of);
  signals.removeEventListener("change", stopIfLeft);
  if (task.running !== stop) return;
  task.running = null;
  if (outcome instanceof Refusal) task.error = outcome.message;
  else state.announcement = outcome;
  changed();
}

/** @param {FormTask<unknown>} task */
export function cancel(task) {
  task.running?.abort();
  task.running = null;
}

/**
 * One button starts the task and stops it, so the focus stays where it is.
 * @param {FormTask<unknown>} task
 * @param {() => void} start
 */
export function toggle(task, start) {
  if (!task.running) return start();
  cancel(task);
  changed();
}

/** @param {FormTask<unknown>} task */
export const failure = ({ error }) => error && h("p.alert.bad", { role: "alert" }, error);
