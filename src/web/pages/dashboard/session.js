// The drawer of one session: its deliveries, its Moodle user and course, and what was said.

import { badge, button, h } from "../common/dom.js";
import { clock, named } from "../common/language.js";
import { transcript } from "../common/transcript.js";
import { get, getAll, messageOf } from "./api.js";
import { correction, isCorrectable, saveCorrection } from "./correction.js";
import { deliveryItem } from "./steering.js";
import { changed, state } from "./store.js";
import { timeline } from "./timeline.js";
import { t } from "./words.js";

/** @type {Record<SessionStatus, Tone>} */
const TONES = {
  active: "busy",
  abandoned: "quiet",
  completed: "quiet",
  export_failed: "warning",
  exported: "good",
};

/** @param {SessionStatus} status */
export function statusBadge(status) {
  return badge(TONES[status], t.sessionStatuses[status]);
}

export async function loadSession() {
  const { opened } = state;
  if (!opened) return;
  const path = `/v1/sessions/${encodeURIComponent(opened.id)}`;
  try {
    const [session, happenings] = await Promise.all([get(path), getAll(`${path}/timeline`)]);
    Object.assign(opened, { session, timeline: happenings, error: "" });
  } catch (error) {
    opened.error = messageOf(error);
    // It may have been erased.
    if (error instanceof Error && error.cause === 404) Object.assign(opened, { session: null, timeline: [] });
  }
}

/** @param {NonNullable<typeof state.opened>} opened */
export function drawer({ id, session, timeline: happenings, error }) {
  const title = session ? (session.student.name ?? session.student.id) : t.session;
  return h(
    "article",
    { "data-key": id },
    h(
      "header",
      {},
      h(
        "div.line",
        {},
        h("h2", { id: "drawer-title", dir: "auto" }, title),
        session && statusBadge(session.status),
      ),
      h("a.button", { href: `#${state.tab}` }, t.close),
    ),
    error && h("p.alert.bad", { role: "alert" }, error),
    !session && !error && h("p.empty", {}, t.loading),
    session && [
      facts(session),
      session.exports.length > 0 &&
        h(
          "ul.list",
          { "aria-label": t.deliveries },
          session.exports.map((row) =>
            deliveryItem(id, withObstacle(row), h("strong", {}, named(t.destinationNames, row.destination)), {
              save: () => saveCorrection(session),
            }),
          ),
        ),
      isCorrectable(session.student.id) && correction(session),
      h("div.choice", { role: "group" }, /** @type {const} */ (["transcript", "timeline"]).map(choice)),
      state.part === "transcript"
        ? transcript(session.question?.text, session.messages ?? [])
        : timeline(happenings),
    ],
  );
}

/**
 * A session's deliveries do not say what they wait for, as the queue's rows do.
 * @param {Delivery} delivery
 */
function withObstacle(delivery) {
  /** @type {Record<string, Row["waiting_for"]>} */
  const obstacles = { not_configured: "settings", paused: "resume", held: "recovery" };
  const flow = state.snapshot?.destinations.find((one) => one.destination === delivery.destination)?.state;
  return { ...delivery, waiting_for: (delivery.next_retry_at && flow && obstacles[flow]) || null };
}

/** @param {Session} session */
function facts({ session_id, student, chapter, created_at }) {
  const pairs = [
    [t.student, student.id],
    [t.chapter, chapter?.title ?? chapter?.id],
    [t.started, clock(created_at, "full")],
    [t.session, session_id],
  ];
  return h(
    "dl",
    {},
    pairs.map(([label, value]) => value && [h("dt", {}, label), h("dd", { dir: "auto" }, value)]),
  );
}

/** @param {typeof state.part} part */
function choice(part) {
  const choose = () => {
    state.part = part;
    changed();
  };
  return button(t.parts[part], choose, { "aria-pressed": `${part === state.part}`, "data-key": part });
}
