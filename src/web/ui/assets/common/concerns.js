// Concerns about a student's safety: the list at the top of a page, and the box in which an adult
// acknowledges one. Neither shows the student's words, which only the conversation does.

import { badge, button, fieldOf, h, submitting } from "./dom.js";
import { named, relative } from "./language.js";
import { call, list } from "./server.js";
import { t } from "./words.js";

/** @type {() => Promise<Concern[]>} */
export const openConcerns = () => list("/v1/concerns", { open: "true" });

/** @param {Concern} concern */
export const whose = ({ student }) => student.name ?? `${t.student} ${student.external_id ?? student.id}`;

/**
 * @param {Concern[]} concerns
 * @param {(concern: Concern) => void} read
 */
export function concernList(concerns, read, title = t.openConcerns({ count: concerns.length })) {
  /** @param {Concern} concern */
  const item = (concern) =>
    h(
      "li.line",
      { "data-key": concern.id },
      h("strong", { dir: "auto" }, whose(concern)),
      kindOf(concern),
      h(
        "span.faint",
        { dir: "auto" },
        concern.chapter_title && `${concern.chapter_title} · `,
        relative(concern.raised_at, true),
      ),
      button(t.readConcern, () => read(concern), { "aria-haspopup": "dialog" }),
    );
  const isOpen = concerns.some((one) => !one.acknowledged_at);
  return (
    concerns.length > 0 &&
    h(
      `section.concerns.alert.${isOpen ? "bad" : "quiet"}`,
      { "data-key": `${isOpen}`, "aria-label": title },
      h("h2", {}, title),
      h("ul", {}, concerns.map(item)),
    )
  );
}

/** @param {Concern} concern */
const kindOf = ({ kind, acknowledged_at }) =>
  badge(acknowledged_at ? "quiet" : "bad", named(t.concernKinds, kind));

/**
 * For the drawer of the concern's session.
 * @param {Concern} concern
 * @param {(acknowledge: () => Promise<unknown>) => void} act Runs it, and shows how that ended.
 */
export function concernBox(concern, act) {
  const { id, turn_number, acknowledged_at, acknowledged_by, note } = concern;
  const heading = h("div.line", {}, h("strong", {}, t.concernInTurn({ turn: turn_number })), kindOf(concern));
  if (acknowledged_at) {
    const who = h(
      "p.faint",
      {},
      `${t.acknowledgedBy({ who: acknowledged_by ?? "" })} · `,
      relative(acknowledged_at, true),
    );
    return h(
      "div.concern.alert.quiet",
      { "data-key": id },
      heading,
      who,
      note && h("p.said", { dir: "auto" }, note),
    );
  }
  const onsubmit = submitting((event) => {
    const body = { note: fieldOf(event, "note") };
    act(() => call(`/v1/concerns/${id}/acknowledge`, body));
  });
  return h(
    "form.concern.alert.bad",
    { "data-key": id, onsubmit },
    heading,
    h("p", {}, t.concernAdvice),
    h("label", {}, t.concernNote, h("textarea", { name: "note", rows: 2, maxlength: 2000, dir: "auto" })),
    h("div.tools", {}, h("button.primary", {}, t.acknowledge)),
  );
}
