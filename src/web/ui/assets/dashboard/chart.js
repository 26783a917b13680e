// Deliveries and failed attempts over the last hours, as stacked bars.

import { button, card, h } from "../common/dom.js";
import { clock, number } from "../common/language.js";
import { get } from "../common/server.js";
import { t as common } from "../common/words.js";
import { changed, outdated, state } from "./store.js";
import { t } from "./words.js";

const HEIGHT = 100;

export async function loadActivity() {
  state.activity = await get("/v1/admin/activity", { hours: state.hours });
}

export function chart() {
  const periods = state.activity?.periods ?? [];
  /** @param {"delivered" | "failed"} kind */
  const total = (kind) => periods.reduce((sum, period) => sum + period[kind], 0);
  const top = roundUp(Math.max(0, ...periods.map((period) => period.delivered + period.failed)));
  const summary = `${t.deliveries}: ${total("delivered")}. ${t.failures}: ${total("failed")}.`;
  const marks = [0, 1, 2, 3, 4].map((quarter) => periods[Math.round((quarter * (periods.length - 1)) / 4)]);
  return card(
    "chart",
    t.chart,
    h("div.choice", { role: "group", "aria-label": t.period }, [1, 6, 24].map(choice)),
    h(
      "div.legend",
      {},
      h("span.key.delivered", {}, `${t.deliveries} `, h("strong", {}, number(total("delivered")))),
      h("span.key.failed", {}, `${t.failures} `, h("strong", {}, number(total("failed")))),
    ),
    h(
      "div.plot",
      {},
      h(
        "div.scale",
        { "aria-hidden": "true" },
        [top, top / 2, 0].map((value) => h("span", {}, number(value))),
      ),
      h(
        "svg",
        {
          viewBox: `0 0 ${periods.length || 1} ${HEIGHT}`,
          preserveAspectRatio: "none",
          role: "img",
          "aria-label": summary,
        },
        [0, HEIGHT / 2, HEIGHT].map((y) => h("line", { x1: 0, x2: periods.length, y1: y, y2: y })),
        periods.map((period, position) => bar(period, position, HEIGHT / top)),
      ),
      total("delivered") + total("failed") === 0 &&
        h("p.empty", {}, state.activity ? t.noAttempts : common.loading),
      h(
        "div.times",
        { "aria-hidden": "true" },
        marks.map((mark) => mark && h("span", {}, clock(mark.start, "minute"))),
      ),
    ),
  );
}

/** @param {number} hours */
function choice(hours) {
  const choose = () => {
    state.hours = hours;
    changed();
    outdated();
  };
  return button(`${hours} h`, choose, { "aria-pressed": `${hours === state.hours}` });
}

/**
 * @param {Activity["periods"][number]} period
 * @param {number} position
 * @param {number} scale
 */
function bar({ start, delivered, failed }, position, scale) {
  // One failure must show beside a thousand deliveries.
  const [low = 0, high = 0] = [delivered, failed].map((count) => count && Math.max(count * scale, 1.5));
  const column = { x: position + 0.14, width: 0.72 };
  return h(
    "g",
    {},
    h(
      "title",
      {},
      `${clock(start, "minute")}\n${t.deliveries}: ${number(delivered)}\n${t.failures}: ${number(failed)}`,
    ),
    h("rect.hover", { x: position, width: 1, y: 0, height: HEIGHT }),
    h("rect.delivered", { ...column, y: HEIGHT - low, height: low }),
    h("rect.failed", { ...column, y: HEIGHT - low - high, height: high }),
  );
}

/**
 * The next round number whose half is whole.
 * @param {number} most
 */
export function roundUp(most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(most, 1)));
  return [2, 4, 6, 8, 10].map((digit) => digit * power).find((top) => top >= Math.max(most, 4)) ?? most;
}
