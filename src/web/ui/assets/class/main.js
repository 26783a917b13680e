// The teacher's page: the class, or the activity's form.

import { concernList } from "../common/concerns.js";
import { button, h, patch, toggles } from "../common/dom.js";
import { languageSwitch, speak } from "../common/language.js";
import { rendered, renderings } from "../common/rendered.js";
import { persist } from "../common/retry.js";
import { call, download, Refusal } from "../common/server.js";
import { access, leaveForTrial, signIn } from "../common/sign-in.js";
import { endedPage, signOutButton } from "../common/sign-out.js";
import { t as common } from "../common/words.js";
import { choices } from "./choices.js";
import { closing } from "./closing.js";
import { drawDrawer } from "./drawer.js";
import { edit, hasDraft, needsForm } from "./editing.js";
import { activityForm } from "./form.js";
import { insights } from "./insights.js";
import { restoreMarkDrafts } from "./mark-drafts.js";
import { markButton, waitingMarks } from "./mark-form.js";
import { outline } from "./plan.js";
import { isProjected, showView, wasProjected } from "./projector.js";
import { roster } from "./roster.js";
import { act, changed, forget, openedAttempt, openWork, refresh, signals, state } from "./store.js";
import { warnings } from "./warnings.js";
import { t } from "./words.js";

const REFRESH_MS = 5000;

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

let wasCovered = false;

/** What the drawer covers is not drawn again: with a thousand rows, that would slow down marking. */
function draw() {
  const isCovered = Boolean(openedAttempt() || state.group || state.lastMarked);
  // The page comes first, since a drawer that closes gives the focus back to it.
  if (!isCovered || !wasCovered)
    patch(page, [content(), !isCovered && h("p.unseen", { role: "status" }, state.announcement)]);
  wasCovered = isCovered;
  drawDrawer();
}

function content() {
  if (access.ending) return endedPage(access.ending);
  const { activity, selection, error, staleness } = state;
  const setting = activity ?? selection;
  if (!setting) {
    const [title, words] = error ? [t.cannotOpen, error] : [common.loading, staleness];
    return h("main.notice.card", {}, h("h1", {}, title), words && h("p", {}, words));
  }
  document.title = activity ? (activity.title ?? t.activity) : t.newActivity;
  const heading = h(
    "div.what",
    { dir: "auto" },
    h("h1", { tabindex: -1 }, document.title),
    activity?.course_title && h("p.faint", {}, activity.course_title),
  );
  if (activity && isProjected()) return projector(activity);
  const editing = !setting.teacher.is_assistant && state.editing;
  return h(
    `main.teach.${editing ? "writing" : "class"}`,
    {},
    h(
      "header.line",
      {},
      heading,
      !editing && activity?.plan && h("div.tools", {}, tools(activity)),
      h("div.account.line", {}, languageSwitch(switched), signOutButton()),
    ),
    concernList(state.concerns, (concern) => openWork({ id: concern.session_id })),
    !setting.server.has_model &&
      setting.server.tutor === "builtin" &&
      h("p.alert.warning", { "data-key": "model" }, t.noModel),
    editing ? activityForm(editing, setting) : activity && classView(activity),
  );
}

/** @param {ActivityDetail} activity */
function classView(activity) {
  const { plan, server, teacher } = activity;
  const failure = (!state.opened && state.error) || state.staleness;
  const notes = server.sends_notes ? t.sendsNotes : t.sendsNoNotes;
  const hasClass = teacher.sees !== "nobody" && (plan || state.students?.some((row) => row.session_id));
  const alert = failure && h("p.alert.bad", { role: "alert" }, failure);
  if (hasClass && state.view === "insights") return [views(), alert, question(activity), insights(activity)];
  return [
    hasClass && views(),
    alert,
    warnings(activity),
    plan
      ? h(
          "div.summary.card",
          {},
          outline(plan, server, notes),
          activity.is_from_description && !teacher.is_assistant && h("p.faint", {}, t.fromDescription),
          closing(activity, plan),
        )
      : !teacher.is_assistant && choices(activity),
    plan?.mode === "socratic" &&
      server.tutor === "builtin" &&
      server.diagnosis &&
      server.diagnosis !== "trusted" &&
      h("p.distrust.faint", {}, `${t.distrust[server.diagnosis]} ${t.withoutDiagnoses}`),
    hasClass && [waitingMarks(), roster(activity)],
  ];
}

function views() {
  const isList = state.view === "students";
  return h(
    "div.views.line",
    {},
    toggles(["students", "insights"], t.views, isList ? "students" : "insights", showView),
    isList ? markButton() : button(t.projectorView, () => project("projector"), { id: "projector" }),
  );
}

/** @param {"projector" | "insights"} view */
function project(view) {
  showView(view);
  document.getElementById("projector")?.focus();
}

/** @param {ActivityDetail} activity */
function question({ plan }) {
  const hasReadings = state.insights?.students.some((one) => one.outcome !== "undiagnosed");
  const source =
    state.insights?.mode === "research" ? t.documentsAreAModels : hasReadings && t.readingsAreAModels;
  return h(
    "div.about",
    {},
    plan?.question && h("div.asked", {}, rendered(plan.question, "typed")),
    source && h("p.faint", {}, source),
  );
}

/**
 * Nothing here names a student, and the class is not told that there is a concern about one.
 * @param {ActivityDetail} activity
 */
function projector(activity) {
  return h(
    "main.projector.teach",
    {},
    h(
      "header.line",
      {},
      h("h1.what", { tabindex: -1, dir: "auto" }, document.title),
      button(t.leaveProjector, () => project("insights"), { id: "projector" }),
      signOutButton(),
    ),
    state.concerns.length > 0 && h("p.private.alert.warning", { role: "status" }, t.somethingWaits),
    state.staleness && h("p.alert.bad", { role: "alert" }, state.staleness),
    question(activity),
    insights(activity),
  );
}

function switched() {
  changed();
  keepCurrent();
}

/** @param {ActivityDetail} activity */
function tools({ id, title, teacher }) {
  const tryIt = async () => {
    /** @type {{ chat_url: string }} */
    const { chat_url } = await call(`/v1/activities/${id}/trials`, {});
    const { hash } = new URL(chat_url);
    // Where the sign-in cannot be handed over, this page stays open beside the try-out.
    if (leaveForTrial(hash) || window.open(`/chat${hash}`)) return;
    throw Refusal.saying(t.noWindow);
  };
  const openForm = () => {
    edit();
    document.querySelector("h1")?.focus();
  };
  const report = () => download(`${title ?? t.activity}.csv`, `/v1/activities/${id}/report`);
  return [
    button(t.tryIt, () => act(tryIt), { "data-key": "try" }),
    !teacher.is_assistant && button(t.edit, openForm, { "data-key": "edit" }),
    button(t.report, () => act(report), { "data-key": "report" }),
  ];
}

function keepCurrent() {
  if (!document.hidden) refresh();
}

/** @param {SignIn} own */
async function load(own) {
  if (own.activity_id) state.activity = await call(`/v1/activities/${own.activity_id}`);
  else state.selection = await call("/v1/select-content");
  // "Grade analysis" opens its work once, and not again after a reload or a try-out.
  state.opened = own.session_id ? { id: own.session_id, work: null } : null;
  own.session_id = null;
}

async function start() {
  /** @param {Error} refusal */
  const onWait = (refusal) => {
    state.staleness = refusal.message;
    changed();
  };
  await signIn({ onWait, onEnd: forget });
  const { own } = access;
  if (!own) state.error = t.openFromCourse;
  else await persist(() => load(own), onWait).catch((refusal) => (state.error = refusal.message));
  const { teacher } = state.activity ?? state.selection ?? {};
  speak(teacher?.language ?? null);
  state.staleness = "";
  const cameForWork = state.opened || teacher?.work_not_found;
  if (state.activity) restoreMarkDrafts();
  if (state.activity?.plan && wasProjected() && !cameForWork) state.view = "projector";
  else if (teacher && (needsForm() || (hasDraft() && !cameForWork))) edit();
  changed();
  refresh();
}

signals.addEventListener("change", draw);
renderings.addEventListener("more", draw);
document.addEventListener("visibilitychange", keepCurrent);
setInterval(keepCurrent, REFRESH_MS);
draw();
start();
