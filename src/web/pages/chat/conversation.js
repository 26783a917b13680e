// The messages, and the reply as it comes.

import { button, h } from "../common/dom.js";
import { named, number } from "../common/language.js";
import { common } from "../common/words.js";
import { showArtifact } from "./research.js";
import { state } from "./store.js";
import { t } from "./words.js";

/** @param {Chat} chat */
export function conversation(chat) {
  const { messages, mode, locale } = chat.session;
  const { unanswered, reply } = state;
  const isNew = unanswered && !messages.some((one) => one.turn_number === unanswered.turn_number);
  /** @type {(message: Unanswered, role: Message["role"]) => Element} */
  const bubble = ({ turn_number, content }, role) =>
    h(
      `li.bubble.${role}`,
      { "data-key": `${turn_number} ${role}` },
      h("span.faint", {}, role === "student" ? t.you : t.speakers[mode]),
      h("p.said", { dir: "auto", lang: locale }, content),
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
        h("span.faint", {}, t.speakers[mode]),
        reply.text ? h("p.said", { dir: "auto", lang: locale }, reply.text) : working(reply),
      ),
  );
}

/** @param {NonNullable<typeof state.reply>} reply */
function working({ agent, isCutOff }) {
  if (isCutOff) return h("p.working.warning", {}, t.reconnecting);
  return h("p.working.quiet", {}, /** @type {Record<string, string>} */ (t.working)[agent] ?? t.thinking);
}

/**
 * What a turn of a research session made, and on request who worked on it.
 * @param {Chat} chat
 * @param {number} turn
 */
function notes({ artifacts, turns }, turn) {
  const made = artifacts.find((artifact) => artifact.turn_number === turn);
  const steps = state.showsBackstage && turns.find((one) => one.turn_number === turn)?.backstage;
  const label = made && `${named(common.kinds, made.kind)} · ${common.version} ${made.version}`;
  return [
    made && label && button(label, () => showArtifact(made), { class: "made" }),
    steps &&
      h(
        "ol.backstage.faint",
        { "aria-label": t.backstage },
        steps.map(({ agent, duration_ms, input_tokens, output_tokens }) => {
          const tokens = input_tokens + output_tokens;
          const figures = [`${number(duration_ms / 1000)} s`, tokens && `${number(tokens)} tokens`];
          return h("li", {}, [named(t.agents, agent), ...figures].filter(Boolean).join(" · "));
        }),
      ),
  ];
}
