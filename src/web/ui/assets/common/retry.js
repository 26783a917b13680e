// Trying a call again until the server answers.

import { Refusal } from "./server.js";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;

/** The server has already tried the model three times, so the student decides when to go on. */
const MODEL_IS_AWAY = "MODEL_UNAVAILABLE";

/** The server has done the waiting, and an outside tutor may answer at any moment. */
export const TUTOR_IS_AWAY = "TUTOR_UNAVAILABLE";

/** It lasts for hours or weeks, which no page should wait out. */
export const OVER_BUDGET = "BUDGET_EXCEEDED";

/** Cuts each wait short, as the browser does when it is back online. */
export const retryNow = () => void dispatchEvent(new Event("online"));

/**
 * Repeats `work` for as long as its failure may pass, at once when the browser is back online.
 * @param {() => Promise<void>} work
 * @param {(refusal: Refusal) => void} onWait
 */
export async function persist(work, onWait) {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      return await work();
    } catch (error) {
      const refusal = Refusal.of(error);
      if (!refusal.isRetryable || refusal.code === MODEL_IS_AWAY) throw refusal;
      if (refusal.code === OVER_BUDGET) throw refusal;
      if (refusal.code === TUTOR_IS_AWAY) pause = FIRST_PAUSE_MS;
      onWait(refusal);
      // A whole class loses its connection at once, and should not come back at once.
      const signal = AbortSignal.timeout(Math.round(Math.max(refusal.waitMs, pause * (0.5 + Math.random()))));
      await new Promise((resolve) => {
        signal.addEventListener("abort", resolve);
        addEventListener("online", resolve, { signal });
      });
    }
  }
}
