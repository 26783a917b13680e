// The reader's language: its words, numbers and times.

import { h } from "./dom.js";
import en from "./en.js";
import ptBR from "./pt-BR.js";

const CHOICE = "organizer-language";

/** The reader's own choice, or else the server's from `Accept-Language`. */
export const language =
  (localStorage.getItem(CHOICE) ?? document.documentElement.lang) === "pt-BR" ? "pt-BR" : "en";

export const t = language === "pt-BR" ? ptBR : en;

/** The browser's own variety of the language decides how dates are written. */
const locale = navigator.languages.find((tag) => tag.slice(0, 2) === language.slice(0, 2)) ?? language;

const formats = {
  number: new Intl.NumberFormat(locale),
  percent: new Intl.NumberFormat(locale, { style: "percent", maximumFractionDigits: 1 }),
  minute: new Intl.DateTimeFormat(locale, { timeStyle: "short" }),
  second: new Intl.DateTimeFormat(locale, { timeStyle: "medium" }),
  full: new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "medium" }),
  relative: new Intl.RelativeTimeFormat(locale, { numeric: "auto" }),
};

export function switchLanguage() {
  localStorage.setItem(CHOICE, language === "en" ? "pt-BR" : "en");
  location.reload();
}

/** @param {number} value */
export function number(value) {
  return formats.number.format(value);
}

/** @param {number} share */
export function percent(share) {
  return formats.percent.format(share);
}

/**
 * @param {string | number | Date} at
 * @param {"minute" | "second" | "full"} detail
 */
export function clock(at, detail) {
  return formats[detail].format(new Date(at));
}

/**
 * As in "5 minutes ago", with the exact time as its tooltip.
 * @param {string} at
 */
export function relative(at) {
  const seconds = (Date.parse(at) - Date.now()) / 1000;
  const units = /** @type {const} */ ([
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ]);
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  const words = formats.relative.format(Math.trunc(seconds / size), unit);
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
