// The dashboard's start, its addresses (`#tab/session`), and when it draws and loads.

import { concernList, openConcerns } from "../common/concerns.js";
import { h, patch } from "../common/dom.js";
import { forgetRenderings, renderings } from "../common/rendered.js";
import { authorize, get, open, Refusal } from "../common/server.js";
import { t as common } from "../common/words.js";
import { notingMoves } from "./aim.js";
import { loadRows } from "./attention.js";
import { auditTab, loadAudit } from "./audit.js";
import { loadActivity } from "./chart.js";
import { frame, signInForm, toast } from "./frame.js";
import { connect, disconnect, show } from "./live.js";
import { overview } from "./overview.js";
import { pauseBar } from "./pauses.js";
import { refreshSessions, sessionSearch } from "./search.js";
import { drawer, loadSession } from "./session.js";
import { changed, outdated, signals, state, TABS, tell } from "./store.js";
import { loadUsage, usageTab } from "./usage.js";
import { t } from "./words.js";

const DRAW_PAUSE_MS = 50;
const LOAD_PAUSE_MS = 700;
const RETRY_MS = 3000;

/** The chart moves on, and "a minute ago" grows older, with no event. */
const IDLE_REFRESH_MS = 15_000;

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("drawer"));

function draw() {
  const { access, snapshot, tab } = state;
  const opened = access === "signed-in" ? state.opened : null;
  const content = () => {
    if (!snapshot) return h("p.empty", {}, common.loading);
    const concerns = concernList(
      state.concerns,
      ({ session_id }) => (location.hash = `${tab}/${session_id}`),
    );
    if (tab === "usage") return [concerns, usageTab(state.usage)];
    if (tab === "audit") return [concerns, auditTab()];
    return [concerns, tab === "sessions" ? sessionSearch() : overview(snapshot)];
  };
  // What is behind an open drawer is inert, so the toast goes with it.
  patch(page, access === "signed-out" ? signInForm(signIn) : [frame(content(), signOut), !opened && toast()]);
  patch(dialog, opened && [pauseBar("drawer"), drawer(opened), toast()]);
  if (opened && !dialog.open) dialog.showModal();
  if (!opened && dialog.open) dialog.close();
  const alerts = snapshot?.alerts.filter((alert) => !alert.explained_by_hold).length;
  document.title = `${state.link === "lost" ? "(?) " : alerts ? `(${alerts}) ` : ""}Organizer`;
}

async function load() {
  if (state.access !== "signed-in" || document.hidden) return;
  const loaders = {
    overview: [loadRows, loadActivity],
    sessions: [refreshSessions],
    usage: [loadUsage],
    audit: [loadAudit],
  };
  const lists = loaders[state.tab].map((loader) => loader());
  const concerns = openConcerns().then((open) => (state.concerns = open));
  // What fails here is loaded again later, and the top bar already says that the page is stale.
  await Promise.allSettled([...lists, loadSession(), concerns].map((loading) => loading.then(changed)));
}

/**
 * A function that runs `work` at once, and however often it is called meanwhile, once more after.
 * @param {() => void | Promise<void>} work
 * @param {number} pauseMs
 */
function throttled(work, pauseMs) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
        await new Promise((resolve) => setTimeout(resolve, pauseMs));
      }
    } finally {
      isRunning = false;
    }
  };
}

function follow() {
  const [tab, id] = location.hash.slice(1).split("/");
  state.tab = TABS.find((name) => name === tab) ?? "overview";
  if (id !== state.opened?.id) state.opened = id ? { id, work: null, timeline: [], error: "" } : null;
  changed();
  load();
}

/** Finds out whether the browser is signed in, for as long as the server does not say. */
async function enter() {
  try {
    /** @type {Snapshot} */
    const snapshot = await get("/v1/admin/snapshot");
    Object.assign(state, { access: "signed-in", link: "connecting", signInError: "" });
    show(snapshot);
    connect();
  } catch (error) {
    if (state.access !== "unknown") return;
    Object.assign(state, { link: "lost", signInError: Refusal.of(error).message });
    changed();
    setTimeout(enter, RETRY_MS);
  }
}

/** @param {string} key */
async function signIn(key) {
  try {
    if (!/^[!-~]+$/.test(key)) throw Refusal.saying(t.notAKey);
    await open("/v1/admin/sign-in", { body: {}, token: key });
    Object.assign(state, { access: "unknown" });
    await enter();
    if (state.access === "signed-out") throw Refusal.saying(t.cookieRefused);
  } catch (error) {
    state.signInError = Refusal.of(error).message;
    changed();
  }
}

function signOut() {
  open("/v1/admin/sign-out", { body: {} }).then(leave, (error) => tell(Refusal.of(error).message, true));
}

function leave() {
  forgetRenderings();
  disconnect();
  Object.assign(state, {
    access: "signed-out",
    link: "connecting",
    snapshot: null,
    concerns: [],
    signInError: "",
  });
  changed();
}

signals.addEventListener(
  "change",
  throttled(() => notingMoves(draw), DRAW_PAUSE_MS),
);
signals.addEventListener("outdated", throttled(load, LOAD_PAUSE_MS));
renderings.addEventListener("more", changed);
authorize(null, leave, "dashboard");
document.addEventListener("visibilitychange", outdated);
addEventListener("hashchange", follow);
// Escape, or a click beside the drawer.
dialog.addEventListener("cancel", () => (location.hash = state.tab));
dialog.addEventListener("mousedown", (event) => event.target === dialog && (location.hash = state.tab));
setInterval(outdated, IDLE_REFRESH_MS);
follow();
enter();
