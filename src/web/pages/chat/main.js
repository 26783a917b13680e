// The student's page: its start, its frame, and when it draws and scrolls.

import { badge, button, h, patch } from "../shared/dom.js";
import { languageSwitch, speak } from "../shared/language.js";
import { call, credential, Refusal } from "../shared/server.js";
import { common } from "../shared/words.js";
import { composer, showDraft } from "./composer.js";
import { conversation } from "./conversation.js";
import { ending } from "./ending.js";
import { opening } from "./opening.js";
import { choices, research } from "./research.js";
import { changed, restore, signals, state } from "./store.js";
import { deliver, load, persist, reconcile } from "./turns.js";
import { t } from "./words.js";

/** In pixels. A reader who has scrolled further up than this is left where they are. */
const NEAR_THE_END = 120;

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

/** @type {"loading" | "wrong-link" | "open"} */
let stage = credential ? "loading" : "wrong-link";

function draw() {
  const root = document.documentElement;
  const wasAtEnd = root.scrollHeight - root.clientHeight - root.scrollTop < NEAR_THE_END;
  const [wasOpen, wasWaiting] = [".composer", ".pending"].map((part) => page.querySelector(part));
  patch(page, [content(), h("p.unseen", { role: "status" }, state.announcement)]);
  showDraft();
  if (wasOpen) document.getElementById("ending")?.focus({ preventScroll: true });
  const hasNews = wasWaiting ? wasAtEnd : state.reply || (wasOpen && !page.querySelector(".composer"));
  if (hasNews && state.part === "conversation") scrollTo(0, root.scrollHeight);
}

function content() {
  const { chat } = state;
  if (stage === "wrong-link") {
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
    `div.frame.${mode}`,
    { "data-part": state.part },
    h(
      "header.top",
      {},
      h("h1", { dir: "auto" }, document.title),
      progress(chat),
      languageSwitch(changed),
      mode === "research" &&
        h("div.choice", { role: "group" }, /** @type {const} */ (["conversation", "research"]).map(tab)),
    ),
    h(
      "main.talk",
      {},
      opening(chat),
      conversation(chat),
      next_turn ? [choices(chat), composer(chat)] : ending(chat),
    ),
    mode === "research" && research(chat),
  );
}

/** @param {Chat} chat */
function progress({ session: { next_turn, interactions_remaining: left } }) {
  if (!next_turn) return badge("good", t.finished);
  return left !== null && badge(left === 1 ? "warning" : "busy", t.turnsLeft(left));
}

/** @param {typeof state.part} part */
function tab(part) {
  const choose = () => {
    state.part = part;
    changed();
    scrollTo(0, part === "research" ? 0 : document.documentElement.scrollHeight);
  };
  return button(t.parts[part], choose, { "aria-pressed": `${part === state.part}`, "data-key": part });
}

async function start() {
  try {
    await persist(load, (refusal) => {
      state.error = refusal.message;
      changed();
    });
  } catch {
    stage = "wrong-link";
    return changed();
  }
  [stage, state.error] = ["open", ""];
  speak(state.chat?.language ?? null);
  restore();
  reconcile();
  changed();
  if (state.chat?.session.messages.length) scrollTo(0, document.documentElement.scrollHeight);
  deliver();
}

/** Another tab, or the teacher, may have moved the session on meanwhile. */
async function catchUp() {
  if (stage !== "open" || document.hidden || state.unanswered) return;
  const shown = state.chat;
  /** @type {Chat | Refusal} */
  const latest = await call("/chat/view").catch(Refusal.of);
  if (latest instanceof Refusal || state.unanswered || state.chat !== shown) return;
  state.chat = latest;
  reconcile();
  changed();
  deliver();
}

signals.addEventListener("change", draw);
document.addEventListener("visibilitychange", catchUp);
draw();
if (credential) start();
