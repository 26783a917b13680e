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
 * @param {string} name
 * @param {string | null} value Nothing is kept of an empty one.
 */
export function keep(name, value) {
  try {
    if (value) storage()?.setItem(`organizer-${name}`, value);
    else storage()?.removeItem(`organizer-${name}`);
  } catch {
    // With the storage full, the page still works until it is closed.
  }
}
