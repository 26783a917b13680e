// The drawer of one session: its deliveries, its Moodle user and course, and what was said.

import { concernBox } from "../common/concerns.js";
import { badge, h, toggles } from "../common/dom.js";
import { clock, named } from "../common/language.js";
import { loadWork, transcript } from "../common/transcript.js";
import { list, Refusal } from "../common/server.js";
import { t as common } from "../common/words.js";
import { correction, isCorrectable, saveCorrection } from "./correction.js";
import { deliveryItem } from "./steering.js";
import { changed, outdated, state, tell } from "./store.js";
import { exportButton } from "./student-export.js";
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
    const [work, timeline] = await Promise.all([loadWork(opened.id), list(`${path}/timeline`)]);
    Object.assign(opened, { work, timeline, error: "" });
  } catch (error) {
    opened.error = Refusal.of(error).message;
    // It may have been erased.
    if (Refusal.of(error).code === "SESSION_NOT_FOUND") Object.assign(opened, { work: null, timeline: [] });
  }
}

/** @param {NonNullable<typeof state.opened>} opened */
export function drawer({ id, work, timeline: events, error }) {
  const session = work?.[1];
  /** @param {() => Promise<unknown>} acknowledge */
  const act = (acknowledge) =>
    acknowledge().then(outdated, (refusal) => tell(Refusal.of(refusal).message, true));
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
      h("a.button", { href: `#${state.tab}` }, common.close),
    ),
    error && h("p.alert.bad", { role: "alert" }, error),
    !session && !error && h("p.empty", {}, common.loading),
    work &&
      session && [
        work[2].map((concern) => concernBox(concern, act)),
        facts(session),
        h("div", {}, exportButton(session.student.id)),
        session.exports.length > 0 &&
          h(
            "ul.list",
            { "aria-label": t.deliveries },
            session.exports.map((row) =>
              deliveryItem(
                id,
                withObstacle(row),
                h("strong", {}, named(t.destinationNames, row.destination)),
                {
                  save: () => saveCorrection(session),
                },
              ),
            ),
          ),
        isCorrectable(session.student.id) && correction(session),
        toggles(["transcript", "timeline"], t.parts, state.part, (part) => {
          state.part = part;
          changed();
        }),
        state.part === "transcript" ? transcript(...work) : timeline(events, session.mode),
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
    [common.student, student.id],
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
