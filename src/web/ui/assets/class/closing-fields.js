// The form's closing time, in the teacher's own time zone, and when students see the answer.

import { button, h } from "../common/dom.js";
import { language } from "../common/language.js";
import { fill } from "./editing.js";
import { field, fold, select } from "./fields.js";
import { hasPassed, inWords } from "./plan.js";
import { state } from "./store.js";
import { t } from "./words.js";

/** @type {(editing: PlanEditing, server: Setting["server"]) => Element} */
export function closingFold({ plan, hidesAnswer }, server) {
  const { closes_at, reveal } = plan;
  const words = inWords(plan, false, server);
  const canReveal = plan.mode === "socratic" || reveal !== "never";
  const time = { type: "datetime-local", max: "9999-12-30T23:59", value: asLocalTime(closes_at) };
  const remove = () => {
    fill({ closes_at: null });
    document.getElementById("closes_at")?.focus();
  };
  const isWithheld = state.activity?.withholds_answer || (hidesAnswer && !plan.expected_answer);
  const obstacle =
    (isWithheld && t.revealIsWithheld) ||
    (!plan.expected_answer && t.revealNeedsAnswer) ||
    (reveal === "after_closing" && !closes_at && t.revealNeedsClosing);
  return fold(
    "closing",
    t.folds.closing,
    [words.closes_at, canReveal && words.reveal],
    field("closes_at", t.fields.closes_at, t.closingHint({ zone: zoneAt(closes_at) }), h("input", time)),
    closes_at &&
      h(
        "div.line",
        {},
        button(t.removeClosingTime, remove),
        hasPassed(closes_at) && h("p.findings.warning", {}, t.timeIsPast),
      ),
    field("reveal", t.fields.reveal, t.revealHint, select(t.revealOptions, reveal), !canReveal),
    reveal !== "never" && obstacle && h("p.findings.warning", {}, obstacle),
  );
}

/**
 * The time that the field's value stands for. The saved one is kept as it is, since it may have
 * seconds, or fall in the hour that a change of the clocks repeats.
 * @param {string} value
 */
export function closingTimeOf(value) {
  const saved = state.activity?.plan?.closes_at ?? null;
  if (value === asLocalTime(saved)) return saved;
  return new Date(value).toJSON() ?? null;
}

/** @param {string | null} at */
function asLocalTime(at) {
  if (!at) return "";
  const time = new Date(at);
  return new Date(+time - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** As in "America/Sao Paulo, GMT-3". The offset is the one that holds at that time. */
function zoneAt(/** @type {string | null} */ at) {
  const format = new Intl.DateTimeFormat(language, { timeZoneName: "shortOffset" });
  const offset = format.formatToParts(new Date(at ?? Date.now())).find(({ type }) => type === "timeZoneName");
  const { timeZone } = format.resolvedOptions();
  // The sign in a name such as Etc/GMT+3 is the opposite of the offset's.
  const place = !timeZone.startsWith("Etc/") && timeZone.replaceAll("_", " ");
  return [place, offset?.value].filter(Boolean).join(", ");
}
