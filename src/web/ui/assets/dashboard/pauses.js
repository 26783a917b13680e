// Pausing and resuming, and the bar that stays on the screen while anything is paused.

import { h } from "../common/dom.js";
import { named } from "../common/language.js";
import { call } from "../common/server.js";
import { actionButton } from "./aim.js";
import { act } from "./steering.js";
import { state } from "./store.js";
import { t } from "./words.js";

/** @param {DestinationState} standing */
export function pauseSwitch({ destination, paused }) {
  const verb = paused ? "resume" : "pause";
  return actionButton(t[verb], verb, destination, () => steer(verb, [destination]), "switch");
}

/**
 * The drawer covers the page's bar, so it has its own. That one resumes nothing, since a correction
 * beside it may be unsaved.
 * @param {"page" | "drawer"} place
 */
export function pauseBar(place) {
  const destinations = state.snapshot?.destinations ?? [];
  const paused = destinations.filter((one) => one.paused).map((one) => one.destination);
  const names = paused.map((destination) => named(t.destinationNames, destination)).join(", ");
  return (
    paused.length > 0 &&
    h(
      place === "page" ? "section.pauses" : "div.pauses",
      { "aria-label": place === "page" && t.flows.paused },
      h("p", { role: "status" }, h("strong", {}, `${t.flows.paused} · ${names}.`), ` ${t.pausedHint}`),
      place === "page" &&
        paused.length > 1 &&
        actionButton(t.resumeAll, "resume-all", `${paused}`, () => steer("resume", paused)),
    )
  );
}

/**
 * @param {"pause" | "resume"} verb
 * @param {Destination[]} destinations
 */
function steer(verb, destinations) {
  return act(async () => {
    for (const destination of destinations) await call(`/v1/admin/queue/${verb}`, { destination });
    return verb === "pause" ? t.paused : t.resumed;
  });
}
