// The page that a concern's message links to, as `/concerns#ID`. The key that is typed in stays in
// this page's memory alone, so closing the tab signs out.

import { concernBox, concernList, openConcerns, whose } from "../common/concerns.js";
import { button, fieldOf, h, patch, submitting } from "../common/dom.js";
import { languageSwitch } from "../common/language.js";
import { forgetRenderings, renderings } from "../common/rendered.js";
import { authorize, get, Refusal } from "../common/server.js";
import { loadWork, transcript } from "../common/transcript.js";
import { t as common } from "../common/words.js";
import { t } from "./words.js";

const REFRESH_MS = 10_000;
const EARLIER_SHOWN = 20;

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("drawer"));

const signedOut = () => ({
  /** @type {{ open: Concern[], earlier: Concern[] } | null} */
  lists: null,
  /** @type {{ concern: Concern, work: [Transcript, SessionNotes, Concern[]] | null } | null} */
  opened: null,
  error: "",
});

let state = signedOut();

function draw() {
  const { lists, opened, error } = state;
  document.title = `${lists?.open.length ? `(${lists.open.length}) ` : ""}${t.title}`;
  const failure = error && h("p.alert.bad", { role: "alert" }, error);
  const signOutButton = lists && button(common.signOut, signOut, { class: "plain", "data-key": "sign-out" });
  const header = h("header.line", {}, h("h1", {}, t.title), languageSwitch(draw), signOutButton);
  const content = lists && [
    concernList(lists.open, read) || h("p.alert.good", {}, t.noneOpen),
    concernList(lists.earlier, read, t.earlier),
    h("p.faint", {}, t.limits),
  ];
  patch(page, h("main.safeguarding", {}, header, !opened && failure, content ?? signInForm()));
  patch(dialog, opened && drawer(opened, failure));
  if (opened && !dialog.open) dialog.showModal();
  if (!opened && dialog.open) dialog.close();
}

function signInForm() {
  const input = {
    type: "password",
    name: "key",
    required: true,
    autofocus: true,
    autocomplete: "current-password",
  };
  return h(
    "form.card",
    { onsubmit: submitting((event) => signIn(fieldOf(event, "key"))) },
    h("label", {}, t.key, h("input", input)),
    h("p.faint", {}, t.keyHint),
    h("button.primary", {}, t.signIn),
  );
}

/** @type {(opened: NonNullable<typeof state.opened>, failure: Child) => Element} */
function drawer({ concern, work }, failure) {
  const title = h("h2", { id: "drawer-title", dir: "auto" }, whose(concern));
  const about = [concern.student.email, concern.chapter_title].filter(Boolean).join(" · ");
  return h(
    "article",
    { "data-key": concern.session_id },
    h("header", {}, title, button(common.close, close)),
    about && h("p.faint", { dir: "auto" }, about),
    failure,
    work
      ? [work[2].map((one) => concernBox(one, attempt)), transcript(...work)]
      : h("p.empty", {}, common.loading),
  );
}

/** @param {string} key */
async function signIn(key) {
  authorize(/^[!-~]+$/.test(key) ? key : "?", signOut, "concerns");
  await attempt(async () => {}, true);
  const { open = [], earlier = [] } = state.lists ?? {};
  const linked = [...open, ...earlier].find((one) => `#${one.id}` === location.hash);
  if (linked) read(linked);
}

function signOut() {
  authorize("", () => {});
  forgetRenderings();
  state = signedOut();
  draw();
}

/** @param {Concern} concern */
function read(concern) {
  state.opened = { concern, work: null };
  draw();
  refresh();
}

function close() {
  state.opened = null;
  draw();
}

const refresh = () => attempt(async () => {});

/**
 * Does `action`, and then loads all that is shown again.
 * @param {() => Promise<unknown>} action
 */
async function attempt(action, isSigningIn = false) {
  const own = state;
  if (!own.lists && !isSigningIn) return;
  try {
    await action();
    /** @type {[Concern[], Page<Concern>]} */
    const [open, earlier] = await Promise.all([
      openConcerns(),
      get("/v1/concerns", { open: "false", limit: EARLIER_SHOWN }),
    ]);
    Object.assign(own, { lists: { open, earlier: earlier.items }, error: "" });
    const { opened } = own;
    if (opened) opened.work = await loadWork(opened.concern.session_id);
  } catch (error) {
    const { code, message } = Refusal.of(error);
    state.error = code === "UNAUTHORIZED" || code === "FORBIDDEN" ? t.wrongKey : message;
  }
  draw();
}

renderings.addEventListener("more", draw);
dialog.addEventListener("cancel", close);
setInterval(() => document.hidden || refresh(), REFRESH_MS);
draw();
