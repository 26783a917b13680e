// An edit of the plan: how it begins, how its draft is kept, and how it is saved.

import { confirmed } from "../common/confirm.js";
import { h } from "../common/dom.js";
import { call, Refusal } from "../common/server.js";
import { signOut } from "../common/sign-in.js";
import { guard } from "../common/storage.js";
import { keepDraft, recallDraft } from "./draft.js";
import { unfold } from "./fields.js";
import { differences, EMPTY_PLAN, hasPassed } from "./plan.js";
import { act, changed, refresh, setActivity, state } from "./store.js";
import { idleTask } from "./tasks.js";
import { t } from "./words.js";

let forms = 0;

/** False where the browser keeps nothing for this page. */
let isKept = true;

guard(() => !isKept && Boolean(state.editing?.isChanged));

/**
 * Select content does not say which activity it is for. The only one with its name is the likeliest,
 * or what has been entered under that name since.
 */
function namesake() {
  const { existing = [], title } = state.selection ?? {};
  const named = existing.filter(({ source }) => title && source.title === title);
  if (named.filter(({ source }) => !source.is_draft).length > 1) return undefined;
  return named.sort((a, b) => (a.source.saved_at ?? "").localeCompare(b.source.saved_at ?? "")).at(-1);
}

/** A draft is kept under its teacher's name, so the next person at this browser is not shown it. */
function draftName() {
  const { activity, selection } = state;
  if (activity) return `plan-${activity.id}-${activity.teacher.id}`;
  return `plan-${JSON.stringify([selection?.course_id, namesake()?.source.title])}-${selection?.teacher.id}`;
}

export const hasDraft = () => recallDraft(draftName()) !== null;

/** Opens the form: on the teacher's unsaved draft, or else on the plan as it stands. */
export function edit() {
  const { activity, selection } = state;
  const draft = recallDraft(draftName());
  if (draft) restore(draft);
  else if (selection) begin(draftOf(namesake()));
  else if (activity)
    begin({
      ...draftOf(activity.plan ?? (activity.is_from_description ? activity.choices[0] : null)),
      hidesAnswer: activity.hides_answer,
    });
}

/** @param {PlanDraft & { lacksMaterial: boolean }} draft */
function restore({ lacksMaterial, ...draft }) {
  const plan = { ...EMPTY_PLAN, ...draft.plan };
  const offered = state.selection?.existing ?? state.activity?.choices;
  const saved = state.activity?.plan ?? offered?.find(({ source }) => source.id === plan.source?.id);
  if (lacksMaterial) plan.chapter_text = saved?.chapter_text ?? null;
  begin({ ...draft, plan }, { isRestored: true, lacksMaterial });
}

/**
 * @param {PlanDraft["plan"] | null | undefined} plan
 * @returns {PlanDraft}
 */
function draftOf(plan) {
  return {
    plan: plan ?? EMPTY_PLAN,
    hidesAnswer: plan?.source?.hides_answer ?? false,
    version: state.activity?.version ?? 0,
    title: state.editing?.title ?? state.selection?.title ?? "",
  };
}

/** @param {PlanDraft} draft */
function begin(draft, { isRestored = false, lacksMaterial = false } = {}) {
  state.editing = {
    ...draft,
    key: ++forms,
    isChanged: isRestored,
    isRestored,
    lacksMaterial,
    theirs: null,
    reading: idleTask(),
    fileWarnings: [],
    suggesting: idleTask(),
    rehearsing: idleTask(),
  };
  state.error = "";
  changed();
}

/** @param {{ title?: string, plan?: Partial<Plan> }} edited */
export function change(edited) {
  const { editing } = state;
  if (!editing) return;
  Object.assign(editing, edited, { plan: { ...editing.plan, ...edited.plan } });
  // A name alone is not lost by starting from another activity.
  editing.isChanged ||= Boolean(edited.plan);
  const { plan, hidesAnswer, version, title } = editing;
  isKept = keepDraft(draftName(), { plan, hidesAnswer, version, title });
}

/**
 * Puts texts into the form. Drawing it again would not change a field that has been typed in.
 * @param {Partial<Plan>} plan
 */
export function fill(plan) {
  change({ plan });
  changed();
  for (const [name, value] of Object.entries(plan)) {
    const field = /** @type {HTMLInputElement | null} */ (document.getElementById(name));
    if (field) field.value = [value].flat().join("\n");
  }
}

/** Whether the teacher has nothing to lose, or agrees to lose it. The stored draft is then gone. */
async function dropDraft() {
  if (state.editing?.isChanged && !(await confirmed(t.discardQuestion, t.discard))) return false;
  keepDraft(draftName(), null);
  return true;
}

/**
 * Fills the form of Select content anew. False if the teacher would rather keep what it holds.
 * @param {OfferedPlan | undefined} offer
 */
export async function startFrom(offer) {
  const isAgreed = await dropDraft();
  // It is a new activity, or one that is used again, so the closing time is not its own.
  if (isAgreed) begin(draftOf(offer && { ...offer, closes_at: null }));
  return isAgreed;
}

export async function discard() {
  if (await dropDraft()) close();
}

/** Where there is nothing else to show, the form begins again. */
function close() {
  Object.assign(state, { editing: null, error: "" });
  if (needsForm()) edit();
  changed();
  /** @type {HTMLElement | null} */ (
    document.querySelector("[data-key=edit]") ?? document.querySelector("h1")
  )?.focus();
}

export function needsForm() {
  const { activity, selection } = state;
  return Boolean(selection || (activity && !activity.plan && activity.choices.length === 0));
}

/**
 * Saves one of a copy's choices as it is.
 * @param {OfferedPlan} offer
 */
export function choose(offer) {
  const draft = draftOf(offer);
  return act(() => save(draft, draft.version));
}

export async function submit() {
  const { editing, selection } = state;
  if (!editing || state.isBusy) return;
  if (editing.reading.running || editing.reading.result) {
    state.error = t.fileIsPending;
    return changed();
  }
  if (!(await acceptsClosingTime(editing.plan))) return;
  // Only a teacher who has been shown the other version replaces it.
  await act(() => (selection ? add(editing) : save(editing, editing.theirs?.version ?? editing.version)));
  // The server's complaint names a field by its label.
  for (const [name, label] of Object.entries(t.fields)) if (state.error.includes(`“${label}”`)) unfold(name);
}

/**
 * Asks, where saving would hand work in, or would reopen an activity that has shown its answer.
 * @param {Plan} plan
 */
async function acceptsClosingTime({ closes_at }) {
  const { is_closed, plan: saved } = state.activity ?? {};
  if (is_closed && closes_at === saved?.closes_at) return true;
  if (hasPassed(closes_at)) return confirmed(t.closesOnSaving, t.saveAndClose);
  return !is_closed || saved?.reveal !== "after_closing" || confirmed(t.reopensAfterReveal, t.saveAndReopen);
}

/**
 * @param {PlanDraft} draft
 * @param {number} version
 */
async function save(draft, version) {
  const path = `/v1/activities/${state.activity?.id}`;
  try {
    setActivity(await call(path, { version, plan: draft.plan }, "PUT"));
  } catch (error) {
    if (Refusal.of(error).code !== "ACTIVITY_CHANGED") throw error;
    /** @type {ActivityDetail} */
    const theirs = await call(path);
    setActivity(theirs);
    // With no difference it is saved already, as when the answer to an earlier try was lost.
    if (!theirs.plan || differences(draft, theirs).length > 0) return showConflict(draft, theirs);
  }
  keepDraft(draftName(), null);
  close();
  refresh();
  return t.saved;
}

/**
 * @param {PlanDraft} draft
 * @param {ActivityDetail} theirs
 */
function showConflict(draft, theirs) {
  if (!state.editing) begin(draft);
  if (state.editing) state.editing.theirs = theirs;
  changed();
  const heading = document.getElementById("conflict-title");
  heading?.focus({ preventScroll: true });
  heading?.parentElement?.scrollIntoView();
}

/**
 * Answers Select content, and takes the answer to the platform.
 * @param {PlanDraft} draft
 */
async function add({ title, plan }) {
  /** @type {{ url: string, jwt: string }} */
  const { url, jwt } = await call("/v1/select-content", { title, plan });
  keepDraft(draftName(), null);
  await signOut("returning");
  const token = h("input", { type: "hidden", name: "JWT", value: jwt });
  const form = /** @type {HTMLFormElement} */ (h("form", { method: "post", action: url }, token));
  document.body.appendChild(form).submit();
}
