// The third tab: what the model has cost in a month, beside the budgets.

import { badge, button, card, h } from "../common/dom.js";
import { calendarDay, money, number, percent } from "../common/language.js";
import { get } from "../common/server.js";
import { t as common } from "../common/words.js";
import { changed, outdated, state } from "./store.js";
import { usageChart } from "./usage-chart.js";
import { t } from "./words.js";

/** Events come many times a second, and a month's sums are too much work to ask for after each. */
const FRESH_FOR_MS = 10_000;

/** The share of the month's budget at which its alert is raised. */
const LOW = 0.8;

let loadedAt = -Infinity;

export async function loadUsage() {
  if (performance.now() < loadedAt + FRESH_FOR_MS) return;
  const month = state.usageMonth;
  /** @type {Usage} */
  const usage = await get("/v1/admin/usage/summary", { month });
  if (month === state.usageMonth) [state.usage, loadedAt] = [usage, performance.now()];
}

/** @param {Usage | null} usage */
export function usageTab(usage) {
  if (!usage) return h("p.empty", {}, common.loading);
  /** @param {NamedUsage} one */
  const line = (one) => item(one.name ?? t.noCourse, inWords(one, usage));
  const usedDays = usage.days.filter((day) => day.input_tokens + day.output_tokens > 0);
  const figures = h(
    "details",
    {},
    h("summary", {}, t.dayFigures),
    list(usedDays.map((day) => item(calendarDay(`${day.name}`, "day"), inWords(day, usage)))),
  );
  const title = t.tokensByDay({ month: calendarDay(`${usage.month}-01`, "month") });
  return [
    h("div.tiles.bill", {}, budgetTile(usage), costTile(usage)),
    h(
      "div.columns.bill",
      {},
      h(
        "div.stack",
        {},
        card("usage", title, months(usage), usageChart(usage), figures),
        card("courses", t.heaviestCourses, null, list(usage.courses.map(line))),
      ),
      h(
        "div.stack",
        {},
        card("students", t.heaviestStudents, null, list(students(usage))),
        card("models", t.models, null, list(usage.models.map(line))),
      ),
    ),
  ];
}

/** @param {Usage} usage */
function budgetTile({ total, tokens_a_month: limit, month, today }) {
  const used = total.input_tokens + total.output_tokens;
  // An earlier month may have had another budget.
  const share = limit && today.startsWith(month) ? used / limit : null;
  const tone = share === null || share < LOW ? "good" : share < 1 ? "warning" : "bad";
  const warning = { good: "", warning: t.budgetLow, bad: t.budgetUsedUp }[tone];
  return h(
    `div.tile.budget.${share === null ? "plain" : tone}`,
    {},
    h("span.label", {}, t.tokensInMonth),
    h("div.line", {}, h("strong.figure", {}, number(used)), warning && badge(tone, warning)),
    share !== null && [
      h(
        "svg.meter",
        { viewBox: "0 0 100 10", preserveAspectRatio: "none", "aria-hidden": "true" },
        h("rect.track", { y: 2, width: 100, height: 6 }),
        h("rect.fill", { y: 2, width: Math.min(share, 1) * 100, height: 6 }),
        h("line", { x1: LOW * 100, x2: LOW * 100, y1: 0, y2: 10 }),
      ),
      h("span.faint", {}, t.ofBudget({ share: percent(share), limit: number(limit ?? 0) })),
    ],
    !limit && h("span.faint", {}, t.noBudget),
  );
}

/** @param {Usage} usage */
function costTile({ total, currency }) {
  return h(
    "div.tile.cost.plain",
    {},
    h("span.label", {}, t.cost),
    h("strong.figure", {}, currency && total.cost !== null ? money(total.cost, currency) : "–"),
    h("span.faint", {}, currency ? t.costHint : t.noPrices),
  );
}

/** @param {Usage} usage */
function months({ month, today }) {
  const isLatest = today.startsWith(month);
  /** @param {number} by */
  const move = (by) => () => {
    if (by > 0 && isLatest) return;
    const first = new Date(`${month}-01`);
    first.setUTCMonth(first.getUTCMonth() + by);
    [state.usageMonth, loadedAt] = [first.toISOString().slice(0, 7), -Infinity];
    changed();
    outdated();
  };
  return h(
    "div.choice",
    { role: "group", "aria-label": t.period },
    button(t.earlierMonth, move(-1)),
    button(t.laterMonth, move(1), { "aria-disabled": `${isLatest}` }),
  );
}

/** @param {Usage} usage */
function students({ students_today, student_tokens_a_day: limit }) {
  return students_today.map(({ student_id, tokens }) =>
    item(student_id, [
      limit ? t.ofDailyBudget({ used: number(tokens), limit: number(limit) }) : number(tokens),
      limit !== null && tokens >= limit && [" ", badge("warning", t.budgetUsedUp)],
    ]),
  );
}

/**
 * @param {UsageAmount} amount
 * @param {Usage} usage
 */
function inWords({ input_tokens, cached_tokens, output_tokens, cost }, { currency }) {
  const [input, cached, output] = [number(input_tokens), number(cached_tokens), number(output_tokens)];
  const price = currency && cost !== null ? ` · ${money(cost, currency)}` : "";
  return t.usageFigures({ input, cached, output }) + price;
}

/**
 * @param {string} name
 * @param {Child} figures
 */
function item(name, figures) {
  return h("li", {}, h("strong", { dir: "auto" }, name), h("span.count", {}, figures));
}

/** @param {Child[]} items */
function list(items) {
  return items.length ? h("ul.amounts", {}, items) : h("p.empty", {}, t.noUsage);
}
