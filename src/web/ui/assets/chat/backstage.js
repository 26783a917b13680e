// How a reply of the facilitator came about: what was decided, why, and who worked on it.

import { h } from "../common/dom.js";
import { named, number } from "../common/language.js";
import { t } from "./words.js";

/** @param {TurnNotes} turn */
export function backstage({ next_step, reasoning, agent_call, backstage: steps }) {
  /** @type {(label: string, ...words: Child[]) => Element} */
  const line = (label, ...words) => h("p", { dir: "auto" }, h("strong", {}, `${label}: `), words);
  const workers = steps.map(
    (step) => `${named(t.agents, step.agent)} (${number(step.duration_ms / 1000)} s)`,
  );
  return h(
    "div.backstage.faint",
    {},
    line(t.decided, named(t.nextSteps, next_step)),
    reasoning && line(t.why, reasoning),
    agent_call?.justification && line(named(t.agents, agent_call.agent), agent_call.justification),
    line(t.backstage, workers.join(", ")),
  );
}
