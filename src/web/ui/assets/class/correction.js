// A teacher's own reading of a student's message, in place of the model's.

import { button, fieldOf, h, submitting } from "../common/dom.js";
import { call } from "../common/server.js";
import { t as common } from "../common/words.js";
import { act, changed, refresh, state } from "./store.js";
import { LEVELS } from "./students.js";
import { t } from "./words.js";

/**
 * @param {number} turn
 * @param {SessionNotes} notes
 */
export function correction(turn, { messages }) {
  const { opened, activity, insights } = state;
  if (!opened) return null;
  const reading = messages.find((one) => one.turn_number === turn && one.diagnosis?.trusted)?.diagnosis;
  const id = `correct-${turn}`;
  /** @param {number | null} correcting */
  const show = (correcting) => {
    opened.correcting = correcting;
    changed();
    document.getElementById(id)?.focus();
  };
  if (opened.correcting !== turn) {
    const label = reading ? t.correctReading : t.addReading;
    return button(label, () => show(turn), {
      id,
      class: "link",
      "aria-label": `${label}: ${common.turn} ${turn}`,
    });
  }
  const onsubmit = submitting(async (event) => {
    const understanding = fieldOf(event, "understanding");
    const misconception =
      (["misconception", "partial"].includes(understanding) && fieldOf(event, "misconception")) || null;
    if (state.isBusy) return;
    await act(async () => {
      await call(`/v1/sessions/${opened.id}/diagnoses/${turn}`, { understanding, misconception }, "PUT");
      await refresh();
      return t.readingSaved;
    });
    if (!state.error) show(null);
  });
  const levels = LEVELS.map((value) =>
    h("option", { value, selected: value === reading?.understanding }, t.levels[value]),
  );
  // The same words make the same misconception, so those in use are offered.
  const known = new Set([
    ...(activity?.plan?.misconceptions ?? []),
    ...(insights?.misconceptions ?? []).map((one) => one.label),
  ]);
  return h(
    "form.correction",
    { onsubmit },
    h("label", {}, t.yourReading, h("select", { id, name: "understanding" }, levels)),
    h(
      "label.idea",
      {},
      t.mistakenIdea,
      h("input", {
        name: "misconception",
        list: "known-ideas",
        autocomplete: "off",
        dir: "auto",
        value: reading?.misconception ?? "",
      }),
    ),
    h(
      "datalist",
      { id: "known-ideas" },
      [...known].map((value) => h("option", { value })),
    ),
    h(
      "div.tools",
      {},
      h("button.primary", {}, t.saveReading),
      button(common.cancel, () => show(null)),
    ),
  );
}
