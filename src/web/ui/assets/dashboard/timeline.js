// A session's timeline.

import { h } from "../common/dom.js";
import { clock, named, outOf } from "../common/language.js";
import { t as common } from "../common/words.js";
import { who } from "./actors.js";
import { t } from "./words.js";

/** @type {(events: TimelineItem[], mode: Mode) => Element} */
export function timeline(events, mode) {
  return h(
    "ol.events",
    {},
    events.map((event) => entry(event, { student: common.student, tutor: common.speakers[mode] })),
  );
}

/** @type {(event: TimelineItem, speakers: Record<Role, string>) => Element} */
function entry({ at, type, actor, data }, speakers) {
  const name = type === "export_failed" && !data.next_retry_at ? "export_given_up" : type;
  const reading = data.to && typeof data.to !== "string" ? data.to : null;
  const about = [
    named(t.events, name),
    data.destination && named(t.destinationNames, data.destination),
    typeof data.to === "string" && named(t.sessionStatuses, data.to),
    data.turn_number &&
      [data.role && speakers[data.role], `${common.turn} ${data.turn_number}`].filter(Boolean).join(", "),
    data.next_step,
    data.agent,
    data.kind && `${data.kind} v${data.version}`,
    data.max_mark && outOf({ points: data.points ?? 0, max_mark: data.max_mark }),
    data.reason === "closed" && t.atClosingTime,
    reading && named(common.understandings, reading.understanding),
    data.backstage?.map((step) => `${step.agent} ${step.duration_ms} ms`).join(", "),
    data.recipient?.user && `${t.moodleUser} ${data.recipient.user}`,
    data.recipient?.course_id && `${t.moodleCourse} ${data.recipient.course_id}`,
    data.receipt?.note_id && `${t.note} ${data.receipt.note_id}`,
  ];
  const changes = Object.entries(data.changes ?? {}).map(
    ([field, { from, to }]) => `${field}: ${from ?? "–"} → ${to ?? "–"}`,
  );
  const details = [data.error?.message, data.content, data.comment, reading?.misconception, ...changes];
  return h(
    `li.event.${name}`,
    {},
    h(
      "div.what",
      {},
      about.filter(Boolean).join(" · "),
      type === "transcript_read" && h("p", {}, who(actor, data.name)),
      details.map((detail) => detail && h("p.cause.said", { dir: "auto" }, detail)),
    ),
    h("span.faint", {}, h("time", { datetime: at }, clock(at, "full")), h("br"), actor),
  );
}
