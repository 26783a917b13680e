// Getting a message answered. A turn is safe to send again, so after any doubt that is what happens.

import { call, Refusal } from "../shared/server.js";
import { followTurn } from "./events.js";
import { changed, setDraft, setUnanswered, state } from "./store.js";
import { t } from "./words.js";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;

/** The server has already tried the model three times, so the student decides when to go on. */
const MODEL_IS_AWAY = "MODEL_UNAVAILABLE";

/** The server has not taken the message, and never will in that form. */
const NOT_TAKEN = ["VALIDATION_ERROR", "PAYLOAD_TOO_LARGE"];

/** Another tab, or the teacher, has moved the session on. */
const OVERTAKEN = ["DUPLICATE_MESSAGE", "INVALID_TURN", "SESSION_NOT_ACTIVE"];

/** @param {string} content */
export function send(content) {
  const turn_number = state.chat?.session.next_turn;
  if (!turn_number || state.unanswered || !content.trim()) return;
  if (content === state.draft) setDraft("");
  setUnanswered({ turn_number, content });
  deliver();
}

/** Sends the unanswered message until it has its reply, or needs the student. */
export async function deliver() {
  const { chat, unanswered } = state;
  if (!chat || !unanswered || state.reply) return;
  const reply = (state.reply = { agent: "", text: "", isCutOff: false });
  Object.assign(state, { error: "", announcement: t.thinking });
  changed();
  /** @param {{ agent?: string, text?: string }} event */
  const hear = ({ agent, text = "" }) => {
    Object.assign(reply, agent ? { agent, text } : { text: reply.text + text }, { isCutOff: false });
    changed();
  };
  const wait = () => {
    Object.assign(reply, { text: "", isCutOff: true });
    state.announcement = t.reconnecting;
    changed();
  };
  const attempt = () => followTurn(chat.session.session_id, unanswered, hear);
  const refusal = await persist(attempt, wait).then(() => null, Refusal.of);
  const unloaded = await persist(load, wait).then(() => null, Refusal.of);
  state.reply = null;
  finish(unanswered, refusal ?? unloaded);
}

/**
 * @param {Unanswered} message
 * @param {Refusal | null} refusal
 */
function finish(message, refusal) {
  const code = refusal?.code ?? "";
  if (NOT_TAKEN.includes(code)) giveBack();
  reconcile();
  const answer = find(message.turn_number, "tutor");
  if (refusal && !OVERTAKEN.includes(code)) state.error = refusal.message;
  state.announcement = answer ? `${t.replied} ${answer.content}` : "";
  changed();
  if (state.unanswered && state.unanswered !== message) deliver();
}

export async function load() {
  state.chat = await call("/chat/view");
}

/** Brings the unanswered message in line with what the server has. */
export function reconcile() {
  const [next, own] = [state.chat?.session.next_turn, state.unanswered];
  const stored = own && find(own.turn_number, "student");
  if (own && (stored ? stored.content !== own.content : own.turn_number !== next)) {
    giveBack();
    state.error = next ? t.overtaken : "";
  } else if (own && own.turn_number !== next) setUnanswered(null);
  const open = next && find(next, "student");
  if (open && !state.unanswered) setUnanswered({ turn_number: open.turn_number, content: open.content });
}

function giveBack() {
  setDraft([state.unanswered?.content, state.draft].filter(Boolean).join("\n\n"));
  setUnanswered(null);
}

/**
 * @param {number} turn
 * @param {Message["role"]} role
 */
function find(turn, role) {
  return state.chat?.session.messages.find((one) => one.turn_number === turn && one.role === role);
}

/**
 * Repeats `work` for as long as its failure may pass, at once when the browser is back online.
 * @param {() => Promise<void>} work
 * @param {(refusal: Refusal) => void} onWait
 */
export async function persist(work, onWait) {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      return await work();
    } catch (error) {
      const refusal = Refusal.of(error);
      if (!refusal.isRetryable || refusal.code === MODEL_IS_AWAY) throw refusal;
      onWait(refusal);
      // A whole class loses its connection at once, and should not come back at once.
      const signal = AbortSignal.timeout(Math.round(Math.max(refusal.waitMs, pause * (0.5 + Math.random()))));
      await new Promise((resolve) => {
        signal.addEventListener("abort", resolve);
        addEventListener("online", resolve, { signal });
      });
    }
  }
}
