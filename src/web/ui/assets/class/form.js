// The activity's form: in Select content, and for an edit.

import { button, h, submitting } from "../common/dom.js";
import { rendered } from "../common/rendered.js";
import { wouldLoseText } from "../common/storage.js";
import { t as common } from "../common/words.js";
import { closingFold, closingTimeOf } from "./closing-fields.js";
import { conflict } from "./conflict.js";
import { change, discard, startFrom, submit } from "./editing.js";
import { area, field, fold, option, radios, select } from "./fields.js";
import { fileChooser, materialFold } from "./material.js";
import { inWords } from "./plan.js";
import { rehearsal } from "./rehearsal.js";
import { changed, state } from "./store.js";
import { t } from "./words.js";

/**
 * @param {PlanEditing} editing
 * @param {Setting} setting
 */
export function activityForm(editing, { server }) {
  const { plan, theirs } = editing;
  const { activity, selection } = state;
  const title = { required: true, maxlength: 255, autocomplete: "off", value: editing.title };
  const canLeave = activity && (activity.plan || activity.choices.length > 0);
  return h(
    "form.plan.card",
    { "data-key": editing.key, onsubmit: submitting(submit), oninput, onchange: oninput },
    editing.isRestored && restored(editing),
    question(editing),
    selection &&
      h(
        "div.pair",
        {},
        field("title", t.fields.title, t.titleHint, h("input", title)),
        selection.existing.length > 0 && sources(selection.existing, plan),
      ),
    fileChooser(editing, server),
    h(
      "div.folds",
      {},
      materialFold(editing, server),
      teachingFold(plan, server),
      closingFold(editing, server),
      markingFold(plan, server),
    ),
    server.has_model && server.tutor === "builtin" && plan.mode === "socratic" && rehearsal(editing),
    activity?.plan && h("p.faint", { "data-key": "edit-hint" }, t.editHint),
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

/** @param {PlanEditing} editing */
function restored({ lacksMaterial }) {
  return h(
    "div.restored.alert.busy",
    {},
    h("p", {}, t.draftIsBack),
    lacksMaterial && h("p", {}, h("strong", {}, t.draftLacksMaterial)),
    h("div.tools", {}, button(t.discard, discard)),
  );
}

/** @param {PlanEditing} editing */
function question({ plan, hidesAnswer }) {
  const isSocratic = plan.mode === "socratic";
  return [
    field(
      "question",
      isSocratic ? common.question : t.topic,
      `${t.questionHints[plan.mode]} ${common.formulaHint}`,
      area(2, plan.question, isSocratic),
    ),
    /[$\\`]/.test(plan.question ?? "") &&
      h(
        "div.preview",
        { role: "group", "aria-label": common.preview, tabindex: 0 },
        rendered(plan.question ?? "", "typed", { place: "question" }),
      ),
    field(
      "expected_answer",
      t.expectedAnswer,
      hidesAnswer ? t.answerIsHidden : t.answerHint,
      area(2, plan.expected_answer),
      // An answer that students would be shown stays in view in either mode.
      !isSocratic && plan.reveal === "never",
    ),
  ];
}

/** @type {(plan: Plan, server: Setting["server"]) => Element} */
function teachingFold(plan, server) {
  const [isSocratic, words] = [plan.mode === "socratic", inWords(plan, false, server)];
  const count = plan.misconceptions.filter((text) => text.trim()).length;
  const turns = {
    type: "number",
    ...(isSocratic && { min: 1, max: 100, required: true }),
    value: plan.max_turns ?? server.usual_turns,
  };
  return fold(
    "teaching",
    t.folds.teaching,
    [
      words.mode,
      isSocratic && words.max_turns,
      words.persona,
      plan.guidance && t.hasGuidance,
      isSocratic && count > 0 && t.misconceptionCount({ count }),
    ],
    radios("mode", t.fields.mode, [t.modes, t.modeHints], plan.mode),
    field("guidance", t.fields.guidance, t.guidanceHint, area(3, plan.guidance)),
    field(
      "misconceptions",
      t.fields.misconceptions,
      t.misconceptionsHint,
      area(3, plan.misconceptions.join("\n")),
      !isSocratic,
    ),
    h(
      "div.pair",
      {},
      field("max_turns", t.fields.max_turns, t.turnsHint, h("input", turns), !isSocratic),
      field("persona", t.fields.persona, t.personaHint, select(t.personas, plan.persona)),
    ),
  );
}

/** @type {(plan: Plan, server: Setting["server"]) => Element} */
function markingFold(plan, server) {
  const [givesMarks, words] = [plan.marking !== "none", inWords(plan, false, server)];
  const highest = {
    type: "number",
    step: "any",
    ...(givesMarks && { min: 0.01, max: 1000, required: true }),
    value: plan.max_mark,
  };
  return fold(
    "marking",
    t.folds.marking,
    [words.marking, givesMarks && words.max_mark, words.assistants_see_all],
    radios("marking", t.fields.marking, [t.markings, t.markingHints], plan.marking),
    field("max_mark", t.fields.max_mark, t.maxMarkHint, h("input", highest), !givesMarks),
    option(t.seeAll, t.seeAllHint, {
      type: "checkbox",
      name: "assistants_see_all",
      checked: plan.assistants_see_all,
    }),
  );
}

/**
 * @param {OfferedPlan[]} existing
 * @param {PlanDraft["plan"]} plan
 */
function sources(existing, plan) {
  const chosen = plan.source?.id ?? "";
  /** @param {Event} event */
  const onchange = async (event) => {
    const list = /** @type {HTMLSelectElement} */ (event.target);
    const offer = existing.find((one) => one.source.id === list.value);
    if (!(await startFrom(offer))) list.value = chosen;
    document.getElementById("source")?.focus();
  };
  const options = existing.map(({ source, question }) => {
    const label = [source.title, question?.slice(0, 60)].filter(Boolean).join(": ") || t.activity;
    return h("option", { value: source.id, selected: source.id === chosen }, label);
  });
  const list = h("select", { onchange }, h("option", { value: "" }, t.emptyForm), options);
  return field("source", t.startFrom, t.startFromHint, list);
}

/**
 * Only the field that was changed is read: a browser would rewrite the others' line ends, and drop
 * the seconds of a closing time.
 * @param {Event} event
 */
function oninput(event) {
  const { name, value, checked, validity } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "source" || name === "file") return;
  if (name === "title") change({ title: value });
  else if (name === "assistants_see_all") change({ plan: { assistants_see_all: checked } });
  else if (name === "misconceptions") change({ plan: { misconceptions: value ? value.split("\n") : [] } });
  else if (name === "max_turns") change({ plan: { max_turns: validity.valid ? Number(value) : null } });
  else if (name === "max_mark") change({ plan: validity.valid ? { max_mark: Number(value) } : {} });
  else if (name === "closes_at") change({ plan: { closes_at: closingTimeOf(value) } });
  else change({ plan: { [name]: value || null } });
  changed();
}
