// The activity's form: in Select content, and for an edit.

import { button, h, submitting } from "../common/dom.js";
import { rendered } from "../common/rendered.js";
import { wouldLoseText } from "../common/storage.js";
import { t as common } from "../common/words.js";
import { conflict } from "./conflict.js";
import { change, discard, startFrom, submit } from "./editing.js";
import { changed, state } from "./store.js";
import { t } from "./words.js";

/**
 * @param {PlanEditing} editing
 * @param {Setting} setting
 */
export function activityForm(editing, { server }) {
  const { plan, hidesAnswer, isRestored, theirs } = editing;
  const { activity, selection } = state;
  const { mode } = plan;
  const isSocratic = mode === "socratic";
  const personas = Object.entries(t.personas).map(([value, label]) =>
    h("option", { value, selected: value === plan.persona }, label),
  );
  const turns = {
    type: "number",
    ...(isSocratic && { min: 1, max: 100, required: true }),
    value: plan.max_turns ?? server.usual_turns,
  };
  const title = { required: true, maxlength: 255, autocomplete: "off", value: editing.title };
  /** @type {(rows: number, text: string | null, required?: boolean) => Element} */
  const area = (rows, text, required = false) => h("textarea", { rows, required, dir: "auto" }, text);
  const canLeave = activity && (activity.plan || activity.choices.length > 0);
  return h(
    "form.plan.card",
    { "data-key": editing.key, onsubmit: submitting(submit), oninput, onchange: oninput },
    isRestored &&
      h(
        "div.restored.alert.busy",
        {},
        h("p", {}, t.draftIsBack),
        h("div.tools", {}, button(t.discard, discard)),
      ),
    selection && field("title", t.fields.title, t.titleHint, h("input", title)),
    selection && selection.existing.length > 0 && sources(selection.existing, plan),
    h(
      "fieldset",
      {},
      h("legend", {}, t.fields.mode),
      /** @type {const} */ (["socratic", "research"]).map((value) =>
        option(t.modes[value], t.modeHints[value], {
          type: "radio",
          name: "mode",
          value,
          checked: value === mode,
        }),
      ),
    ),
    field(
      "question",
      isSocratic ? common.question : t.topic,
      `${t.questionHints[mode]} ${common.formulaHint}`,
      area(3, plan.question, isSocratic),
    ),
    /[$\\`]/.test(plan.question ?? "") &&
      h(
        "div.preview",
        { role: "group", "aria-label": common.preview, tabindex: 0 },
        rendered(plan.question ?? "", "typed", { place: "question" }),
      ),
    field("chapter_text", t.chapterText, t.chapterHints[mode], area(5, plan.chapter_text)),
    field(
      "expected_answer",
      t.expectedAnswer,
      hidesAnswer ? t.answerIsHidden : t.answerHint,
      area(2, plan.expected_answer),
      !isSocratic,
    ),
    h(
      "details.more",
      { open: Boolean(plan.guidance || plan.misconceptions.length) },
      h("summary", {}, t.forTheTutor),
      field("guidance", t.fields.guidance, t.guidanceHint, area(3, plan.guidance)),
      field(
        "misconceptions",
        t.fields.misconceptions,
        t.misconceptionsHint,
        area(3, plan.misconceptions.join("\n")),
        !isSocratic,
      ),
    ),
    h(
      "div.pair",
      {},
      field("max_turns", t.fields.max_turns, t.turnsHint, h("input", turns), !isSocratic),
      field("persona", t.fields.persona, t.personaHint, h("select", {}, personas)),
    ),
    option(t.score, t.scoreHint, {
      type: "checkbox",
      name: "marking",
      checked: plan.marking === "participation",
    }),
    option(t.seeAll, t.seeAllHint, {
      type: "checkbox",
      name: "assistants_see_all",
      checked: plan.assistants_see_all,
    }),
    activity?.plan && h("p.faint", {}, t.editHint),
    wouldLoseText() && h("p.unkept.faint", {}, common.keepsNoDraft),
    theirs && conflict(editing, theirs),
    state.error && h("p.alert.bad", { role: "alert" }, state.error),
    h(
      "div.tools",
      { "data-key": theirs?.version ?? null },
      h(
        "button.primary",
        { "aria-disabled": `${state.isBusy}` },
        selection ? t.add : theirs ? t.saveMine : t.save,
      ),
      (canLeave || theirs) && button(theirs ? t.keepTheirs : common.cancel, discard),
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
 * @param {string} label
 * @param {string} hint
 * @param {{ type: string, name: string, value?: string, checked: boolean }} input
 */
function option(label, hint, input) {
  const words = h("span", {}, label, h("span.faint", {}, hint));
  return h("label.option", { "data-key": input.value ?? input.name }, h("input", input), words);
}

/**
 * @param {OfferedPlan[]} existing
 * @param {PlanDraft["plan"]} plan
 */
function sources(existing, plan) {
  const chosen = plan.source?.id ?? "";
  /** @param {Event} event */
  const onchange = async (event) => {
    const select = /** @type {HTMLSelectElement} */ (event.target);
    const offer = existing.find((one) => one.source.id === select.value);
    if (!(await startFrom(offer))) select.value = chosen;
    document.getElementById("source")?.focus();
  };
  const options = existing.map(({ source, question }) => {
    const label = [source.title, question?.slice(0, 60)].filter(Boolean).join(": ") || t.activity;
    return h("option", { value: source.id, selected: source.id === chosen }, label);
  });
  const select = h("select", { onchange }, h("option", { value: "" }, t.emptyForm), options);
  return field("source", t.startFrom, t.startFromHint, select);
}

/**
 * Only the field that was changed is read: a browser would rewrite the others' line ends.
 * @param {Event} event
 */
function oninput(event) {
  const { name, value, checked, validity } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "source") return;
  if (name === "title") change({ title: value });
  else if (name === "marking") change({ plan: { marking: checked ? "participation" : "none" } });
  else if (name === "assistants_see_all") change({ plan: { assistants_see_all: checked } });
  else if (name === "misconceptions") change({ plan: { misconceptions: value ? value.split("\n") : [] } });
  else if (name === "max_turns") change({ plan: { max_turns: validity.valid ? Number(value) : null } });
  else change({ plan: { [name]: value || null } });
  changed();
}
