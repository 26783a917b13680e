// A conversation as a teacher or an operator reads it, with the analyst's findings.

import { h } from "./dom.js";
import { clock, percent } from "./language.js";
import { common } from "./words.js";

/**
 * @param {string | null | undefined} question
 * @param {Message[]} messages
 */
export function transcript(question, messages) {
  return h(
    "div.transcript",
    {},
    question &&
      h(
        "div.speech.question",
        {},
        h("span.faint", {}, common.question),
        h("p.said", { dir: "auto" }, question),
      ),
    messages.map(speech),
    messages.length === 0 && h("p.empty", {}, common.noMessages),
  );
}

/** @param {Message} message */
function speech({ role, turn_number, created_at, content, ai_probability, ai_verdict, flags = [] }) {
  const probability =
    typeof ai_probability === "number" && `${common.aiProbability} ${percent(ai_probability)}`;
  const findings = [probability, ai_verdict, ...flags].filter(Boolean).join(" · ");
  return h(
    `div.speech.${role}`,
    { "data-key": `${turn_number} ${role}` },
    h("span.faint", {}, `${common[role]} · ${common.turn} ${turn_number} · ${clock(created_at, "full")}`),
    h("p.said", { dir: "auto" }, content),
    findings && h(`p.findings.${flags.length ? "warning" : "quiet"}`, {}, `${common.analyst} ${findings}`),
  );
}
