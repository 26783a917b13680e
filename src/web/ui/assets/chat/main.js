// The student's page: its start, its frame, and when it draws and scrolls.

import { badge, h, patch, toggles } from "../common/dom.js";
import { languageSwitch, speak } from "../common/language.js";
import { renderings } from "../common/rendered.js";
import { persist } from "../common/retry.js";
import { access, signIn } from "../common/sign-in.js";
import { endedPage, signOutButton } from "../common/sign-out.js";
import { t as common } from "../common/words.js";
import { watchClosingTime } from "./closing.js";
import { composer, showDraft } from "./composer.js";
import { conversation } from "./conversation.js";
import { ending } from "./ending.js";
import { opening } from "./opening.js";
import { choices, research } from "./research.js";
import { earlierMark, result } from "./result.js";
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
      earlierMark(chat),
      conversation(chat),
      chat.support && h("p.support.said.alert.busy", { role: "status" }, chat.support),
      next_turn ? [choices(chat), composer(chat)] : [result(chat), ending(chat)],
    ),
    mode === "research" && research(chat),
  );
}

/** @param {Chat} chat */
function progress({ is_closed, session: { next_turn, messages, interactions_remaining: left } }) {
  if (is_closed && messages.length === 0) return badge("warning", t.closedBadge);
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
  // Whoever comes back after the end has come for this.
  document.querySelector(".result")?.scrollIntoView();
  deliver();
  watchClosingTime();
}

signals.addEventListener("change", draw);
renderings.addEventListener("more", () => following(draw));
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
draw();
start();
