// An edit of the plan: how it begins, how its draft is kept, and how it is saved.

import { confirmed } from "../common/confirm.js";
import { h } from "../common/dom.js";
import { call, Refusal } from "../common/server.js";
import { signOut } from "../common/sign-in.js";
import { guard, keep, recall } from "../common/storage.js";
import { differences, EMPTY_PLAN } from "./plan.js";
import { act, changed, refresh, setActivity, state } from "./store.js";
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

export const hasDraft = () => recall(draftName()) !== null;

/** Opens the form: on the teacher's unsaved draft, or else on the plan as it stands. */
export function edit() {
  const { activity, selection } = state;
  /** @type {PlanDraft | null} */
  const draft = JSON.parse(recall(draftName()) ?? "null");
  if (draft) begin({ ...draft, plan: { ...EMPTY_PLAN, ...draft.plan } }, true);
  else if (selection) begin(draftOf(namesake()));
  else if (activity)
    begin({
      ...draftOf(activity.plan ?? (activity.is_from_description ? activity.choices[0] : null)),
      hidesAnswer: activity.hides_answer,
    });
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
function begin(draft, isRestored = false) {
  state.editing = { ...draft, key: ++forms, isChanged: isRestored, isRestored, theirs: null };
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
  isKept = keep(draftName(), JSON.stringify({ plan, hidesAnswer, version, title }));
}

/** Whether the teacher has nothing to lose, or agrees to lose it. The stored draft is then gone. */
async function dropDraft() {
  if (state.editing?.isChanged && !(await confirmed(t.discardQuestion, t.discard))) return false;
  keep(draftName(), null);
  return true;
}

/**
 * Fills the form of Select content anew. False if the teacher would rather keep what it holds.
 * @param {OfferedPlan | undefined} offer
 */
export async function startFrom(offer) {
  const isAgreed = await dropDraft();
  if (isAgreed) begin(draftOf(offer));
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

export function submit() {
  const { editing, selection } = state;
  if (!editing) return;
  // Only a teacher who has been shown the other version replaces it.
  act(() => (selection ? add(editing) : save(editing, editing.theirs?.version ?? editing.version)));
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
  keep(draftName(), null);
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
  keep(draftName(), null);
  await signOut("returning");
  const token = h("input", { type: "hidden", name: "JWT", value: jwt });
  const form = /** @type {HTMLFormElement} */ (h("form", { method: "post", action: url }, token));
  document.body.appendChild(form).submit();
}
