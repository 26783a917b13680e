// What a page remembers over a reload. In a frame a browser may refuse either kind of storage.

function storage() {
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      if (window[name]) return window[name];
    } catch {
      // Reading the property is what is refused.
    }
  }
  return null;
}

/** @param {string} name */
export function recall(name) {
  return storage()?.getItem(`organizer-${name}`) ?? null;
}

/**
 * Whether it could be kept.
 * @param {string} name
 * @param {string | null} value Nothing is kept of an empty one.
 */
export function keep(name, value) {
  try {
    if (value) storage()?.setItem(`organizer-${name}`, value);
    else storage()?.removeItem(`organizer-${name}`);
    return storage() !== null;
  } catch {
    return false;
  }
}

/**
 * Tells of each value that another tab keeps under this name.
 * @param {string} name
 * @param {(value: string | null) => void} listener
 */
export function watch(name, listener) {
  addEventListener("storage", (event) => event.key === `organizer-${name}` && listener(event.newValue));
}

/** @type {(() => boolean)[]} */
const guards = [];

/** Whether the page holds text that the browser has refused to keep. */
export const wouldLoseText = () => guards.some((wouldLose) => wouldLose());

/**
 * Has the browser ask before the page is left, while that would lose something.
 * @param {() => boolean} wouldLose
 */
export function guard(wouldLose) {
  guards.push(wouldLose);
  addEventListener("beforeunload", (event) => wouldLose() && event.preventDefault());
}
