// The teacher's page: the class, or the activity's form.

import { concernList } from "../common/concerns.js";
import { button, h, patch } from "../common/dom.js";
import { languageSwitch, speak } from "../common/language.js";
import { renderings } from "../common/rendered.js";
import { persist } from "../common/retry.js";
import { call, download, Refusal } from "../common/server.js";
import { access, leaveForTrial, signIn } from "../common/sign-in.js";
import { endedPage, signOutButton } from "../common/sign-out.js";
import { t as common } from "../common/words.js";
import { choices } from "./choices.js";
import { edit, hasDraft, needsForm } from "./editing.js";
import { activityForm } from "./form.js";
import { outline } from "./plan.js";
import { roster } from "./roster.js";
import { act, changed, forget, openWork, refresh, signals, state } from "./store.js";
import { warnings } from "./warnings.js";
import { closeWork, work } from "./work.js";
import { t } from "./words.js";

const REFRESH_MS = 5000;

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("drawer"));

function draw() {
  const row = state.rows?.find((one) => one.session_id === state.opened?.id);
  // What is behind an open drawer is inert, so the announcement goes with it.
  const status = h("p.unseen", { role: "status" }, state.announcement);
  patch(page, [content(), !row && status]);
  patch(dialog, row && [work(row), status]);
  if (row && !dialog.open) dialog.showModal();
  if (!row && dialog.open) dialog.close();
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
    concernList(state.concerns, (concern) => openWork(concern.session_id)),
    !setting.server.has_model && h("p.alert.warning", { "data-key": "model" }, t.noModel),
    editing ? activityForm(editing, setting) : activity && classView(activity),
  );
}

/** @param {ActivityDetail} activity */
function classView(activity) {
  const { plan, server, teacher } = activity;
  const failure = (!state.opened && state.error) || state.staleness;
  const notes = server.sends_notes ? t.sendsNotes : t.sendsNoNotes;
  return [
    failure && h("p.alert.bad", { role: "alert" }, failure),
    warnings(activity),
    plan
      ? h(
          "div.summary.card",
          {},
          outline(plan, server, notes),
          activity.is_from_description && !teacher.is_assistant && h("p.faint", {}, t.fromDescription),
        )
      : !teacher.is_assistant && choices(activity),
    plan?.mode === "socratic" &&
      server.diagnosis &&
      server.diagnosis !== "trusted" &&
      h("p.distrust.faint", {}, `${t.distrust[server.diagnosis]} ${t.withoutDiagnoses}`),
    teacher.sees !== "nobody" && (plan || Boolean(state.rows?.length)) && roster(),
  ];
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
    button(t.tryIt, () => act(tryIt), { class: "primary" }),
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
  if (teacher && (needsForm() || (hasDraft() && !cameForWork))) edit();
  changed();
  refresh();
}

signals.addEventListener("change", draw);
renderings.addEventListener("more", draw);
document.addEventListener("visibilitychange", keepCurrent);
// Escape, or a click beside the drawer.
dialog.addEventListener("cancel", closeWork);
dialog.addEventListener("mousedown", (event) => event.target === dialog && closeWork());
setInterval(keepCurrent, REFRESH_MS);
draw();
start();
