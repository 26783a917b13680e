// The student's page: its start, its frame, and when it draws and scrolls.

import { badge, h, patch, toggles } from "../common/dom.js";
import { languageSwitch, speak } from "../common/language.js";
import { renderings } from "../common/rendered.js";
import { persist } from "../common/retry.js";
import { access, signIn } from "../common/sign-in.js";
import { endedPage, signOutButton } from "../common/sign-out.js";
import { t as common } from "../common/words.js";
import { composer, showDraft } from "./composer.js";
import { conversation } from "./conversation.js";
import { ending } from "./ending.js";
import { opening } from "./opening.js";
import { choices, research } from "./research.js";
import { following, showLatest } from "./scrolling.js";
import { changed, forget, restore, signals, state } from "./store.js";
import { catchUp, deliver, load, reconcile } from "./turns.js";
import { t } from "./words.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

let isWrongLink = false;

function draw() {
  const wasOpen = page.querySelector(".composer");
  patch(page, [content(), h("p.unseen", { role: "status" }, state.announcement)]);
  showDraft();
  if (wasOpen) document.getElementById("ending")?.focus({ preventScroll: true });
}

function content() {
  const { chat } = state;
  if (access.ending) return endedPage(access.ending);
  if (isWrongLink) {
    return h("main.notice.card", {}, h("h1", {}, t.wrongLink), h("p", {}, t.wrongLinkAdvice));
  }
  if (!chat)
    return h(
      "main.waiting",
      {},
      h("h1.unseen", {}, "Organizer"),
      h("p.empty", {}, state.error || common.loading),
    );
  const { mode, chapter, next_turn } = chat.session;
  document.title = chapter?.title ?? t.titles[mode];
  return h(
    `main.frame.${mode}`,
    { "data-part": state.part },
    h(
      "header.top",
      {},
      h("h1", { dir: "auto" }, document.title),
      h("div.line", {}, progress(chat), languageSwitch(changed), signOutButton()),
      mode === "research" && toggles(["conversation", "research"], t.parts, state.part, showPart),
    ),
    h(
      "div.talk",
      {},
      opening(chat),
      conversation(chat),
      chat.support && h("p.support.said.alert.busy", { role: "status" }, chat.support),
      next_turn ? [choices(chat), composer(chat)] : ending(chat),
    ),
    mode === "research" && research(chat),
  );
}

/** @param {Chat} chat */
function progress({ session: { next_turn, interactions_remaining: left } }) {
  if (!next_turn) return badge("good", t.finished);
  return left !== null && badge(left === 1 ? "warning" : "busy", t.turnsLeft({ count: left }));
}

/** @param {typeof state.part} part */
function showPart(part) {
  state.part = part;
  changed();
  if (part === "research") scrollTo(0, 0);
  else showLatest();
}

async function start() {
  /** @param {Error} refusal */
  const onWait = (refusal) => {
    state.error = refusal.message;
    changed();
  };
  if (await signIn({ onWait, onEnd: forget })) await persist(load, onWait).catch(() => {});
  if (!state.chat) {
    isWrongLink = true;
    return changed();
  }
  state.error = "";
  speak(state.chat.language);
  restore();
  reconcile();
  changed();
  showLatest();
  deliver();
}

signals.addEventListener("change", draw);
renderings.addEventListener("more", () => following(draw));
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
draw();
start();
