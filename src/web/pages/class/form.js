// The activity's form: for a new one by deep linking, and for an edit.

import { confirmed } from "../common/confirm.js";
import { button, h } from "../common/dom.js";
import { call } from "../common/server.js";
import { guard } from "../common/storage.js";
import { common } from "../common/words.js";
import { act, changed, refresh, state } from "./store.js";
import { t } from "./words.js";

let isChanged = false;

guard(() => isChanged);

/** @param {ActivityForm} activity */
export function activityForm({ plan, is_new, usual_turns, hides_answer, takes_scores }) {
  const mode = state.mode ?? plan?.mode ?? "socratic";
  const isSocratic = mode === "socratic";
  const personas = Object.entries(t.personas).map(([value, label]) =>
    h("option", { value, selected: value === plan?.persona }, label),
  );
  const turns = {
    type: "number",
    ...(isSocratic && { min: 1, max: 100, required: true }),
    value: plan?.max_turns ?? usual_turns,
  };
  /** @type {(rows: number, text?: string | null, required?: boolean) => Element} */
  const area = (rows, text, required = false) => h("textarea", { rows, required, dir: "auto" }, text);
  return h(
    "form.plan.card",
    { onsubmit, oninput: () => (isChanged = true) },
    is_new &&
      field(
        "title",
        t.title,
        t.titleHint,
        h("input", { required: true, maxlength: 255, autocomplete: "off" }),
      ),
    h(
      "fieldset",
      {},
      h("legend", {}, t.mode),
      /** @type {const} */ (["socratic", "research"]).map((one) => modeChoice(one, mode)),
    ),
    field(
      "question",
      isSocratic ? common.question : t.topic,
      t.questionHints[mode],
      area(3, plan?.question, isSocratic),
    ),
    field("chapter_text", t.chapterText, t.chapterHints[mode], area(5, plan?.chapter_text)),
    field(
      "expected_answer",
      t.expectedAnswer,
      hides_answer ? t.answerIsHidden : t.answerHint,
      area(2, plan?.expected_answer),
      !isSocratic,
    ),
    h(
      "div.pair",
      {},
      field("max_turns", t.turns, t.turnsHint, h("input", turns), !isSocratic),
      field("persona", t.persona, t.personaHint, h("select", {}, personas)),
    ),
    h(
      "label.option",
      { hidden: is_new && !takes_scores },
      h("input", { type: "checkbox", name: "is_scored", checked: plan?.is_scored ?? false }),
      h("span", {}, t.score, h("span.faint", {}, t.scoreHint)),
    ),
    plan && h("p.faint", {}, t.editHint),
    state.error && h("p.alert.bad", { role: "alert" }, state.error),
    h(
      "div.tools",
      {},
      h("button.primary", { "aria-disabled": `${state.isBusy}` }, is_new ? t.add : t.save),
      plan && button(common.cancel, cancel),
    ),
  );
}

/**
 * A hidden field keeps its text, so a change of mode loses nothing.
 * @param {string} name
 * @param {string} label
 * @param {string} hint
 * @param {Element} control
 */
function field(name, label, hint, control, hidden = false) {
  for (const attribute of ["id", "name"]) control.setAttribute(attribute, name);
  control.setAttribute("aria-describedby", `${name}-hint`);
  const words = [h("label", { for: name }, label), h("p.faint", { id: `${name}-hint` }, hint)];
  return h("div.field", { "data-key": name, hidden }, words, control);
}

/**
 * @param {Mode} value
 * @param {Mode} chosen
 */
function modeChoice(value, chosen) {
  const onchange = () => {
    state.mode = value;
    changed();
  };
  return h(
    "label.option",
    { "data-key": value },
    h("input", { type: "radio", name: "mode", value, checked: value === chosen, onchange }),
    h("span", {}, t.modes[value], h("span.faint", {}, t.modeHints[value])),
  );
}

/** @param {Event} event */
function onsubmit(event) {
  event.preventDefault();
  const values = new FormData(/** @type {HTMLFormElement} */ (event.target));
  act(async () => {
    /** @type {{ reply: { url: string, jwt: string } | null }} */
    const { reply } = await call("/class/activity", {
      ...Object.fromEntries(values),
      is_scored: values.has("is_scored"),
    });
    isChanged = false;
    if (reply) return returnToPlatform(reply);
    state.activity = await call("/class/activity");
    leave();
    refresh();
    return t.saved;
  });
}

/**
 * It never resolves, so the form stays busy until the page is gone.
 * @param {{ url: string, jwt: string }} reply
 * @returns {Promise<void>}
 */
function returnToPlatform({ url, jwt }) {
  const token = h("input", { type: "hidden", name: "JWT", value: jwt });
  const form = /** @type {HTMLFormElement} */ (h("form", { method: "post", action: url }, token));
  document.body.appendChild(form).submit();
  return new Promise(() => {});
}

async function cancel() {
  if (!isChanged || (await confirmed(t.discardQuestion, t.discard))) leave();
}

function leave() {
  isChanged = false;
  Object.assign(state, { isEditing: false, error: "" });
  changed();
  /** @type {HTMLElement | null} */ (document.querySelector("[data-key=edit]"))?.focus();
}
