// Getting a message answered. A turn is safe to send again, so after any doubt that is what happens.

import { prepare } from "../common/rendered.js";
import { follow } from "../common/events.js";
import { OVER_BUDGET, persist, TUTOR_IS_AWAY } from "../common/retry.js";
import { call, Refusal } from "../common/server.js";
import { access } from "../common/sign-in.js";
import { following, showLatest } from "./scrolling.js";
import { changed, giveBack, markupOf, setDraft, setUnanswered, state } from "./store.js";
import { t } from "./words.js";

export function sendDraft() {
  const content = state.draft;
  const turn_number = state.chat?.session.next_turn;
  if (!turn_number || !content.trim()) return;
  if (state.unanswered) return void sendOutOfTurn({ turn_number: state.unanswered.turn_number + 1, content });
  setDraft("");
  Object.assign(state, { showsPreview: false, outOfTurn: null });
  setUnanswered({ turn_number, content });
  deliver();
}

/**
 * A budget, a failing model or an absent tutor can keep a message waiting for weeks, and a call for help
 * cannot wait behind it. So the server reads the draft for danger, and it stays a draft.
 * @param {Unanswered} message
 */
async function sendOutOfTurn(message) {
  if (state.outOfTurn?.isOnItsWay && state.outOfTurn.content === message.content) return;
  const sent = { ...message, isOnItsWay: true, gotCaringWords: false };
  state.outOfTurn = sent;
  const sessionId = state.chat?.session.session_id;
  changed();
  const send = async () => {
    // The token may be the next student's by now.
    if (state.chat?.session.session_id !== sessionId) return;
    /** @type {{ support: string | null }} */
    const { support } = await call("/chat/draft", message);
    if (support && state.chat) state.chat.support = support;
    sent.gotCaringWords = Boolean(support);
  };
  await persist(send, changed).catch(() => {});
  sent.isOnItsWay = false;
  changed();
  await catchUp();
  if (sent.gotCaringWords) document.querySelector(".support")?.scrollIntoView({ block: "center" });
}

/** Sends the unanswered message until it has its reply, or needs the student. */
export async function deliver() {
  const { chat, unanswered } = state;
  if (!chat || !unanswered || state.reply) return;
  const flags = { isCutOff: false, isInLine: false, isWithOutsideTutor: false };
  const reply = (state.reply = { agent: "", text: "", since: Date.now(), ...flags });
  const ticks = setInterval(() => following(changed), 1000);
  Object.assign(state, { error: "", resumesAt: null, announcement: t.thinking });
  changed();
  showLatest();
  /** @type {(event: { agent?: string, text?: string, support?: string | null }, name: string) => void} */
  const hear = ({ agent, text = "", support }, name) => {
    reply.isWithOutsideTutor ||= name === "waiting";
    if (support && state.chat) state.chat.support = support;
    const isInLine = name === "queued";
    if (isInLine) state.announcement = t.inLine;
    // The time in line is no sign that the model is slow.
    if (reply.isInLine) reply.since = Date.now();
    Object.assign(reply, agent ? { agent, text } : { text: reply.text + text }, {
      isCutOff: false,
      isInLine,
    });
    following(changed);
  };
  /** @param {Refusal} [cause] */
  const wait = (cause) => {
    if (cause?.code === TUTOR_IS_AWAY) return;
    if (reply.isInLine && cause?.code === "OVERLOADED") return;
    Object.assign(reply, { text: "", isCutOff: true, isInLine: false });
    state.announcement = t.reconnecting;
    following(changed);
  };
  const attempt = () => follow(`/v1/sessions/${chat.session.session_id}/turns`, unanswered, hear);
  const refusal = await persist(attempt, wait).then(() => null, Refusal.of);
  const unloaded = await persist(load, () => refusal && wait()).then(() => null, Refusal.of);
  clearInterval(ticks);
  state.reply = null;
  // The message stays stored as it is, and the next visit finds out whether it arrived.
  if (!access.ending) finish(unanswered, refusal ?? unloaded);
}

/**
 * A message that the server has not stored, and never will as it is, goes back into the draft.
 * @param {Unanswered} message
 * @param {Refusal | null} refusal
 */
function finish(message, refusal) {
  reconcile();
  const isStillOwed = state.unanswered === message;
  if (isStillOwed && !refusal?.isRetryable && !find(message.turn_number, "student")) giveBack();
  if (isStillOwed && refusal?.code === OVER_BUDGET) state.resumesAt = Date.now() + refusal.waitMs;
  else if (refusal && isStillOwed) state.error = refusal.message;
  state.announcement = news(message.turn_number);
  following(changed);
  if (state.unanswered && state.unanswered !== message) deliver();
}

/** Another tab, or the teacher, may have moved the session on meanwhile. */
export async function catchUp() {
  const { chat: shown, unanswered } = state;
  if (!shown || state.reply) return;
  /** @type {Chat | Refusal} */
  const latest = await fetchChat().catch(Refusal.of);
  if (latest instanceof Refusal || state.reply || state.chat !== shown) return;
  state.chat = latest;
  if (latest.session.next_turn !== shown.session.next_turn) {
    Object.assign(state, { error: "", announcement: news(latest.session.messages.at(-1)?.turn_number ?? 0) });
  }
  reconcile();
  changed();
  if (latest.session.messages.length > shown.session.messages.length) showLatest();
  if (state.unanswered !== unanswered) deliver();
}

/**
 * For a screen reader: that turn's reply, and what it leaves the student to do.
 * @param {number} turn
 */
function news(turn) {
  const [answer, session] = [find(turn, "tutor"), state.chat?.session];
  if (!answer || !session) return "";
  const { interactions_remaining: left, conflict, end_proposed } = session;
  const rest = [
    left && `${t.turnsLeft({ count: left })}.`,
    conflict && `${t.conflict}.`,
    end_proposed && t.endProposed,
  ];
  return [t.replied, answer.content, ...rest].filter(Boolean).join(" ");
}

export async function load() {
  state.chat = await fetchChat();
}

async function fetchChat() {
  // The chapter's text may be most of the answer, so it is loaded once.
  const known = state.chat?.session.chapter;
  /** @type {Chat} */
  const chat = await call(`/chat/view?chapter_text=${!known}`);
  if (known && chat.session.chapter) chat.session.chapter.content = known.content;
  // A try-out raises no concern, so the server forgets its caring words.
  if (chat.is_trial) chat.support ??= state.chat?.support ?? null;
  // The server takes nothing from the closing time on, which is a moment before it hands the work in.
  if (chat.is_closed) chat.session.next_turn = null;
  const messages = chat.session.messages.map(
    (one) => /** @type {const} */ ({ text: one.content, markup: markupOf(one.role) }),
  );
  await prepare([{ text: chat.session.question?.text ?? "", markup: "typed" }, ...messages]);
  return chat;
}

/** Brings the unanswered message in line with what the server has. */
export function reconcile() {
  const [next, own] = [state.chat?.session.next_turn, state.unanswered];
  if (own) {
    const [stored, isPast] = [find(own.turn_number, "student"), own.turn_number !== next];
    const wasOvertaken = stored ? stored.content !== own.content : isPast;
    if (wasOvertaken) {
      giveBack();
      state.error = next ? t.overtaken : "";
    } else if (isPast) setUnanswered(null);
  }
  const open = next && find(next, "student");
  if (open && !state.unanswered) setUnanswered({ turn_number: open.turn_number, content: open.content });
}

/**
 * @param {number} turn
 * @param {Role} role
 */
function find(turn, role) {
  return state.chat?.session.messages.find((one) => one.turn_number === turn && one.role === role);
}
