// Keeping the latest message in view, from its first line, without pulling a reader away.

/** In pixels. A reader who has scrolled further up than this is left where they are. */
const NEAR = 120;

/** As far down as the page goes, but not past the start of the latest message. */
function latest() {
  const root = document.documentElement;
  const message = document.querySelector(".messages > :last-child");
  if (!message?.clientHeight) return null;
  const bar = document.querySelector(".top")?.clientHeight ?? 0;
  const start = scrollY + message.getBoundingClientRect().top - bar - 12;
  return Math.min(start, root.scrollHeight - root.clientHeight);
}

export function showLatest() {
  scrollTo(0, latest() ?? scrollY);
}

/**
 * Draws, and follows what that adds if the reader had the latest message in view.
 * @param {() => void} draw
 */
export function following(draw) {
  const follows = scrollY > (latest() ?? 0) - NEAR;
  draw();
  if (follows) scrollTo(0, Math.max(scrollY, latest() ?? 0));
}
