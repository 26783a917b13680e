// The first tab: alerts, counts, the chart, the destinations, and what needs attention.

import { badge, card, h } from "../common/dom.js";
import { clock, named, number, percent, relative } from "../common/language.js";
import { actionButton } from "./aim.js";
import { attention } from "./attention.js";
import { chart } from "./chart.js";
import { pauseSwitch } from "./pauses.js";
import { cancelAll } from "./steering.js";
import { state } from "./store.js";
import { t } from "./words.js";

const TARGET = 0.95;

/** @type {Record<DestinationState["state"], Tone>} */
const FLOW_TONES = { ok: "good", retrying: "warning", held: "bad", paused: "busy", not_configured: "quiet" };

/** @type {Record<Alert["severity"], Tone>} */
const ALERT_TONES = { critical: "bad", warning: "warning", info: "busy" };

/** @param {Snapshot} snapshot */
export function overview({ alerts, sessions, queue, destinations }) {
  const statuses = /** @type {const} */ (["pending", "processing", "failed", "dead", "delivered"]);
  return [
    // A pause is no alert, but all is not well while one lasts.
    (alerts.length > 0 || !destinations.some((one) => one.paused)) && alertList(alerts),
    h(
      "div.tiles",
      {},
      share(sessions),
      statuses.map((status) => tile(status, queue[status])),
    ),
    h(
      "div.columns",
      {},
      h("div.stack", {}, chart(), attention(queue)),
      h(
        "div.stack",
        {},
        card("destinations", t.destinations, null, h("ul.list", {}, destinations.map(destination))),
        feed(),
      ),
    ),
  ];
}

/** @param {Alert[]} alerts */
function alertList(alerts) {
  const explained = alerts
    .filter((alert) => alert.explained_by_hold)
    .map((alert) => named(t.alertKinds, alert.kind));
  return h(
    "section.alerts",
    { "aria-label": t.alerts },
    alerts.length === 0 &&
      h(
        "div.alert.good",
        { "data-key": "none" },
        h("div.line", {}, h("strong", {}, t.allIsWell), t.noAlerts),
      ),
    // Concerns have a list of their own, above this one.
    alerts.filter((alert) => !alert.explained_by_hold && alert.kind !== "concern_raised").map(alertItem),
    explained.length > 0 && h("p.faint", {}, `${t.explainedByHold} ${explained.join(" · ")}`),
  );
}

/** @param {Alert} alert */
function alertItem({ kind, severity, destination, message, raised_at }) {
  const title =
    named(t.alertKinds, kind) + (destination ? ` · ${named(t.destinationNames, destination)}` : "");
  // A command stands between backticks.
  const words = message.split("`").map((part, n) => (n % 2 ? h("code", {}, part) : part));
  return h(
    `div.alert.${ALERT_TONES[severity]}`,
    { "data-key": `${kind} ${destination}` },
    h(
      "div.line",
      {},
      h("strong", {}, title),
      badge(ALERT_TONES[severity], t.severities[severity]),
      h("span.faint", {}, relative(raised_at)),
    ),
    h("p", {}, words),
  );
}

/** @param {Snapshot["sessions"]} sessions */
function share({ ended, exported }) {
  // Rounded down, so that 100% means every one.
  const value = ended ? Math.floor((exported / ended) * 1000) / 1000 : 0;
  const isLow = ended > 0 && exported / ended <= TARGET;
  return h(
    `div.tile.share.${isLow ? "warning" : "good"}`,
    {},
    h("span.label", {}, t.share),
    h(
      "div.line",
      {},
      h("strong.figure", {}, ended ? percent(value) : "–"),
      isLow && badge("warning", t.belowTarget),
    ),
    h(
      "svg.meter",
      { viewBox: "0 0 100 10", preserveAspectRatio: "none", "aria-hidden": "true" },
      h("rect.track", { y: 2, width: 100, height: 6 }),
      h("rect.fill", { y: 2, width: value * 100, height: 6 }),
      h("line", { x1: TARGET * 100, x2: TARGET * 100, y1: 0, y2: 10 }),
    ),
    h(
      "span.faint",
      {},
      ended ? `${number(exported)} ${t.of} ${number(ended)} · ${t.target} ${percent(TARGET)}` : t.noneEnded,
    ),
  );
}

/**
 * @param {keyof typeof t.counts} status
 * @param {number} count
 */
function tile(status, count) {
  const tone = count > 0 && { failed: "warning", dead: "bad" }[/** @type {string} */ (status)];
  return h(
    `div.tile.${tone || "plain"}`,
    { "data-key": status },
    h("span.label", {}, t.counts[status]),
    h("strong.figure", {}, number(count)),
    h("span.faint", {}, t.countHints[status]),
  );
}

/** @param {DestinationState} standing */
function destination(standing) {
  const { destination, state: flow, address, paused, hold, queue, waiting_since } = standing;
  const toGo = queue.pending + queue.processing + queue.failed;
  return h(
    "li.destination",
    { "data-key": destination },
    h(
      "div.what",
      {},
      h(
        "div.line",
        {},
        h("strong", {}, named(t.destinationNames, destination)),
        badge(FLOW_TONES[flow], t.flows[flow]),
        paused && flow !== "paused" && badge(FLOW_TONES.paused, t.flows.paused),
      ),
      address && h("p.faint", {}, address),
      h(
        "p.count",
        {},
        waiting_since ? [`${t.toGo} ${number(toGo)} · ${t.oldest} `, relative(waiting_since)] : t.nothingToGo,
      ),
      hold && h("p.count", {}, `${t.heldSince} `, relative(hold.since), "."),
    ),
    h(
      "div.tools",
      {},
      (address || paused) && pauseSwitch(standing),
      (!address || paused) &&
        toGo + queue.dead > 0 &&
        actionButton(t.cancelAll, "cancel-all", destination, () => cancelAll(destination)),
    ),
  );
}

function feed() {
  const lines = state.feed.map((event) => {
    const isGivenUp = event.event === "export_failed" && !event.next_retry_at;
    const name = isGivenUp ? "export_given_up" : event.to ? "session_ended" : event.event;
    const place = event.destination ? ` · ${named(t.destinationNames, event.destination)}` : "";
    return h(
      `li.event.${name}`,
      { "data-key": `${event.session_id} ${event.at} ${name}${place}` },
      h("a", { href: `#overview/${event.session_id}` }, named(t.events, name) + place),
      h("time.faint", { datetime: event.at }, clock(event.at, "second")),
    );
  });
  return card("feed", t.feed, null, lines.length ? h("ul.events", {}, lines) : h("p.empty", {}, t.noFeed));
}
