// Carries a sign-in from one page to the very next one in its tab, as over a reload.
//
// While a page is open its tokens are in memory alone, so a duplicated tab gets none. They are
// stored as the page is left. By then a reload has already begun, which tells it from Back, Forward
// and a reopened tab: those begin later.

const NAME = "organizer-sign-in";

/** Browsers blur their clocks by up to 100 ms. */
const SLACK_MS = 250;

/**
 * Whether it could be stored. In a frame a browser may refuse.
 * @param {Handover} handover
 */
export function leave(handover) {
  try {
    sessionStorage.setItem(NAME, JSON.stringify({ ...handover, leftAt: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

/**
 * Removes what an earlier page has left, and says whether this page may have it.
 * @returns {(Handover & { isForThisPage: boolean }) | null}
 */
export function take() {
  try {
    const left = JSON.parse(sessionStorage.getItem(NAME) ?? "null");
    sessionStorage.removeItem(NAME);
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const follows = left?.leftAt >= Date.now() - performance.now() - SLACK_MS;
    const isForThisPage = follows && left.path === location.pathname && navigation?.type !== "back_forward";
    return left && { ...left, isForThisPage };
  } catch {
    return null;
  }
}
