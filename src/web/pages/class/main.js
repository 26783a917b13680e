// The teacher's page: the class, or the activity's form.

import { button, h, patch } from "../common/dom.js";
import { languageSwitch, speak } from "../common/language.js";
import { call, credential, download, Refusal } from "../common/server.js";
import { common } from "../common/words.js";
import { activityForm } from "./form.js";
import { roster } from "./roster.js";
import { act, changed, refresh, signals, state } from "./store.js";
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
  const { activity, error } = state;
  if (!activity) {
    const words = error ? [h("h1", {}, t.cannotOpen), h("p", {}, error)] : h("h1", {}, common.loading);
    return h("main.notice.card", {}, words);
  }
  const { title, course_title, plan, is_new } = activity;
  document.title = is_new ? t.newActivity : (title ?? t.activity);
  const heading = h(
    "div.what",
    { dir: "auto" },
    h("h1", { tabindex: -1 }, document.title),
    course_title && h("p.faint", {}, course_title),
  );
  const showsClass = plan && !state.isEditing;
  return h(
    `main.teach.${showsClass ? "class" : "writing"}`,
    {},
    h("header.line", {}, heading, showsClass && h("div.tools", {}, tools()), languageSwitch(switched)),
    !activity.has_model && h("p.alert.warning", { "data-key": "model" }, t.noModel),
    showsClass ? [troubles(activity, plan), summary(activity, plan), roster()] : activityForm(activity),
  );
}

function switched() {
  changed();
  keepCurrent();
}

function tools() {
  const tryIt = async () => {
    /** @type {{ chat_url: string }} */
    const { chat_url } = await call("/class/trial", {});
    location.assign(`/chat?class${new URL(chat_url).hash}`);
  };
  const edit = () => {
    Object.assign(state, { isEditing: true, mode: null, error: "" });
    changed();
    document.querySelector("h1")?.focus();
  };
  const report = () => download(`${state.activity?.title ?? t.activity}.csv`, "/class/report");
  return [
    button(t.tryIt, () => act(tryIt), { class: "primary" }),
    button(t.edit, edit, { "data-key": "edit" }),
    button(t.report, () => act(report), { "data-key": "report" }),
  ];
}

/**
 * @param {ActivityForm} activity
 * @param {Plan} plan
 */
function troubles({ takes_scores }, { is_scored }) {
  const failure = (!state.opened && state.error) || state.staleness;
  return [
    is_scored && !takes_scores && h("p.alert.warning", { "data-key": "gradebook" }, t.noGradebook),
    failure && h("p.alert.bad", { role: "alert" }, failure),
  ];
}

/**
 * @param {ActivityForm} activity
 * @param {Plan} plan
 */
function summary({ usual_turns, sends_notes }, { mode, question, max_turns, is_scored }) {
  const facts = [
    t.modes[mode],
    mode === "socratic" && t.turnCount(max_turns ?? usual_turns),
    is_scored ? t.scored : t.notScored,
    sends_notes ? t.sendsNotes : t.sendsNoNotes,
  ];
  return h(
    "div.summary.card",
    {},
    question && h("p.said", { dir: "auto" }, question),
    h("p.faint", {}, facts.filter(Boolean).join(" · ")),
  );
}

function keepCurrent() {
  if (state.activity && !state.activity.is_new && !document.hidden) refresh();
}

async function start() {
  try {
    if (!credential) state.error = t.openFromCourse;
    else state.activity = await call("/class/activity");
  } catch (error) {
    state.error = Refusal.of(error).message;
  }
  speak(state.activity?.language ?? null);
  changed();
  keepCurrent();
}

signals.addEventListener("change", draw);
document.addEventListener("visibilitychange", keepCurrent);
// Escape, or a click beside the drawer.
dialog.addEventListener("cancel", closeWork);
dialog.addEventListener("mousedown", (event) => event.target === dialog && closeWork());
setInterval(keepCurrent, REFRESH_MS);
draw();
start();
