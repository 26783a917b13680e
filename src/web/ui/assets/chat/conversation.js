// The messages, and the reply as it comes.

import { button, h } from "../common/dom.js";
import { named } from "../common/language.js";
import { t as common } from "../common/words.js";
import { rendered } from "../common/rendered.js";
import { backstage } from "./backstage.js";
import { showArtifact } from "./research.js";
import { markupOf, state } from "./store.js";
import { waiting } from "./waiting.js";
import { t } from "./words.js";

/** @param {Chat} chat */
export function conversation(chat) {
  const { messages, mode, locale } = chat.session;
  const { unanswered, reply } = state;
  const isNew = unanswered && !messages.some((one) => one.turn_number === unanswered.turn_number);
  /** @type {(message: Unanswered, role: Role) => Element} */
  const bubble = ({ turn_number, content }, role) =>
    h(
      `li.bubble.${role}`,
      { "data-key": `${turn_number} ${role}` },
      h("span.faint", {}, role === "student" ? t.you : common.speakers[mode]),
      rendered(content, markupOf(role), { lang: locale }),
      role === "tutor" && notes(chat, turn_number),
    );
  return h(
    "ol.messages",
    { "aria-label": t.parts.conversation, hidden: !messages.length && !unanswered },
    messages.map((message) => bubble(message, message.role)),
    isNew && bubble(unanswered, "student"),
    reply &&
      h(
        "li.pending.bubble.tutor",
        { "aria-busy": "true" },
        h("span.faint", {}, common.speakers[mode]),
        reply.text
          ? rendered(reply.text, "reply", { place: `reply ${reply.since}`, lang: locale })
          : waiting(reply),
      ),
  );
}

/**
 * What a turn of a research session made, and on request who worked on it.
 * @param {Chat} chat
 * @param {number} turn
 */
function notes({ artifacts, turns }, turn) {
  const made = artifacts.find((artifact) => artifact.turn_number === turn);
  const own = state.showsBackstage && turns.find((one) => one.turn_number === turn);
  const label = made && `${named(common.kinds, made.kind)} · ${common.version} ${made.version}`;
  return [made && label && button(label, () => showArtifact(made), { class: "made" }), own && backstage(own)];
}
