// The reader's language: its words, numbers and times.

import { button, h } from "./dom.js";
import { keep, recall } from "./storage.js";

/** @type {Language} */
export let language = "en";

/**
 * The reader's own choice comes first, then `preferred`, then the server's from `Accept-Language`.
 * @param {string | null} preferred
 */
export function speak(preferred) {
  use(recall("language") ?? preferred ?? document.documentElement.lang);
}

/** @param {string} tag */
function use(tag) {
  language = tag === "pt-BR" ? tag : "en";
  document.documentElement.lang = language;
}

speak(null);

/** @typedef {string | { variable: string, plural?: Record<string, Pattern> }} Part */
/** @typedef {string | Part[]} Pattern */

/**
 * A page's words, which follow the language. `turns-left` in its catalogue is `t.turnsLeft` here, and
 * is a function if it takes values.
 * @param {Record<Language, Record<string, Pattern | Record<string, string>>>} words
 */
export function catalogue(words) {
  /** @type {(_: object, name: string) => unknown} */
  const get = (_, name) => {
    const entry = words[language][name.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`)];
    return Array.isArray(entry) ? fill.bind(null, entry) : entry;
  };
  return new Proxy({}, { get });
}

/** @type {(pattern: Pattern, values: Record<string, string | number>) => string} */
function fill(pattern, values) {
  const parts = [pattern].flat().map((part) => {
    if (typeof part === "string") return part;
    const [value = "", forms] = [values[part.variable], part.plural];
    if (!forms) return value;
    return fill(
      forms[value] ?? forms[new Intl.PluralRules(language).select(+value)] ?? forms.other ?? "",
      values,
    );
  });
  return parts.join("");
}

/** @param {() => void} redraw */
export function languageSwitch(redraw) {
  const other = language === "en" ? "pt-BR" : "en";
  const change = () => {
    keep("language", other);
    use(other);
    redraw();
  };
  const label = other === "en" ? "English" : "Português";
  return button(label, change, { class: "plain", lang: other, "data-key": "language" });
}

/** The browser's own variety of the language decides how numbers and dates are written. */
function locale() {
  return navigator.languages.find((tag) => tag.slice(0, 2) === language.slice(0, 2)) ?? language;
}

const formatters = new Map();

/**
 * Making one takes far longer than using it, which tells in a list of a thousand rows.
 * @type {<T>(name: string, make: (locale: string) => T) => T}
 */
function formatter(name, make) {
  const key = `${name} ${language}`;
  if (!formatters.has(key)) formatters.set(key, make(locale()));
  return formatters.get(key);
}

/** @param {number} value */
export function number(value) {
  return value.toLocaleString(locale(), { maximumFractionDigits: 1 });
}

/**
 * A mark, as a teacher would type it.
 * @param {number} value
 */
export function points(value) {
  const options = { maximumFractionDigits: 2, useGrouping: false };
  return formatter("points", (tag) => new Intl.NumberFormat(tag, options)).format(value);
}

/** @param {Score} score */
export const outOf = (score) => `${points(score.points)} / ${points(score.max_mark)}`;

/** @param {number} share */
export function percent(share) {
  return share.toLocaleString(locale(), { style: "percent", maximumFractionDigits: 1 });
}

/**
 * As in "1.5M".
 * @param {number} value
 */
export function compact(value) {
  return value.toLocaleString(locale(), { notation: "compact" });
}

/**
 * A small amount keeps two digits, so that it does not look like nothing.
 * @param {number} amount
 * @param {string} currency
 */
export function money(amount, currency) {
  const digits = amount > 0 && amount < 0.01 ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString(locale(), { style: "currency", currency, ...digits });
}

/**
 * A date with no time, which is the same in every reader's zone.
 * @param {string} day Such as `2026-03-02`.
 * @param {"day" | "month"} detail
 */
export function calendarDay(day, detail) {
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = detail === "day" ? { day: "numeric", month: "short" } : { month: "long", year: "numeric" };
  return new Date(day).toLocaleDateString(locale(), { ...parts, timeZone: "UTC" });
}

/** @type {Record<"minute" | "second" | "full" | "deadline", Intl.DateTimeFormatOptions>} */
const DETAILS = {
  minute: { timeStyle: "short" },
  second: { timeStyle: "medium" },
  full: { dateStyle: "medium", timeStyle: "medium" },
  deadline: {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  },
};

/**
 * @param {string | number | Date} at
 * @param {keyof typeof DETAILS} detail
 */
export function clock(at, detail) {
  return formatter(detail, (tag) => new Intl.DateTimeFormat(tag, DETAILS[detail])).format(new Date(at));
}

/**
 * As in "5 minutes ago", with the exact time as its tooltip.
 * @param {string} at
 * @param {boolean} isPast It has surely happened, also if this machine's clock is behind.
 */
export function relative(at, isPast = false) {
  const seconds = Math.min((Date.parse(at) - Date.now()) / 1000, isPast ? 0 : Infinity);
  const units = /** @type {const} */ ([
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ]);
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  const format = formatter("relative", (tag) => new Intl.RelativeTimeFormat(tag, { numeric: "auto" }));
  const words = format.format(Math.trunc(seconds / size), unit);
  return h("time", { datetime: at, title: clock(at, "full") }, words);
}

/**
 * The words for `name`, or the name itself where a newer server has more than this page knows.
 * @param {Record<string, string>} words
 * @param {string} name
 */
export function named(words, name) {
  return words[name] ?? name;
}
