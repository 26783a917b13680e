// A month's tokens, as a stacked bar for each day.

import { h } from "../common/dom.js";
import { calendarDay, compact, number } from "../common/language.js";
import { roundUp } from "./chart.js";
import { t } from "./words.js";

const HEIGHT = 100;

/**
 * From the bottom of a bar up. No token is in two of them.
 * @param {UsageAmount} amount
 */
function parts({ input_tokens, cached_tokens, output_tokens }) {
  return /** @type {const} */ ([
    ["uncached", input_tokens - cached_tokens],
    ["cached", cached_tokens],
    ["output", output_tokens],
  ]);
}

/** @param {UsageAmount} amount */
const inWords = (amount) => parts(amount).map(([kind, count]) => `${t.tokenKinds[kind]}: ${number(count)}`);

/** @param {Usage} usage */
export function usageChart({ days, total, timezone }) {
  const top = roundUp(Math.max(...days.map((day) => day.input_tokens + day.output_tokens)));
  const marks = [days[0], days[days.length >> 1], days.at(-1)];
  return [
    h(
      "div.legend",
      {},
      parts(total).map(([kind, count]) =>
        h(`span.key.${kind}`, {}, `${t.tokenKinds[kind]} `, h("strong", {}, number(count))),
      ),
    ),
    h(
      "div.plot",
      {},
      h(
        "div.scale",
        { "aria-hidden": "true" },
        [top, top / 2, 0].map((value) => h("span", {}, compact(value))),
      ),
      h(
        "svg",
        {
          viewBox: `0 0 ${days.length} ${HEIGHT}`,
          preserveAspectRatio: "none",
          role: "img",
          "aria-label": inWords(total).join(". "),
        },
        [0, HEIGHT / 2, HEIGHT].map((y) => h("line", { x1: 0, x2: days.length, y1: y, y2: y })),
        days.map((day, position) => bar(day, position, HEIGHT / top)),
      ),
      total.input_tokens + total.output_tokens === 0 && h("p.empty", {}, t.noUsage),
      h(
        "div.times",
        { "aria-hidden": "true" },
        marks.map((mark) => mark && h("span", {}, calendarDay(`${mark.name}`, "day"))),
      ),
    ),
    h("p.zone.faint", {}, t.daysInZone({ zone: timezone })),
  ];
}

/**
 * @param {NamedUsage} day
 * @param {number} position
 * @param {number} scale
 */
function bar(day, position, scale) {
  let y = HEIGHT;
  return h(
    "g",
    {},
    h("title", {}, [calendarDay(`${day.name}`, "day"), ...inWords(day)].join("\n")),
    h("rect.hover", { x: position, width: 1, y: 0, height: HEIGHT }),
    parts(day).map(([kind, count]) => {
      y -= count * scale;
      return h(`rect.${kind}`, { x: position + 0.14, width: 0.72, y, height: count * scale });
    }),
  );
}
