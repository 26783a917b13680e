// All that the page shows. Whoever changes it calls `changed`, and the page is drawn again.

import { guard, keep, recall, watch } from "../common/storage.js";

export const state = {
  /** @type {Chat | null} */
  chat: null,
  draft: "",
  /** @type {Unanswered | null} */
  unanswered: null,
  /**
   * The reply that is on its way. Without one, an unanswered message waits for the student.
   * @type {PendingReply | null}
   */
  reply: null,
  /**
   * The draft as it was last sent while another message had no reply.
   * @type {(Unanswered & { isOnItsWay: boolean, gotCaringWords: boolean }) | null}
   */
  outOfTurn: null,
  error: "",
  /**
   * When the unanswered message can get its reply, where a budget keeps it waiting.
   * @type {number | null}
   */
  resumesAt: null,
  /** For a screen reader, which would stumble over a reply that comes word by word. */
  announcement: "",
  /** @type {"conversation" | "research"} */
  part: "conversation",
  showsBackstage: false,
  showsPreview: false,
  /**
   * By kind, where the student looks at another version than the usual one.
   * @type {Record<string, number>}
   */
  versions: {},
};

/** @param {Role} role */
export const markupOf = (role) => (role === "student" ? "typed" : "reply");

export const signals = new EventTarget();

export function changed() {
  signals.dispatchEvent(new Event("change"));
}

/** False where the browser keeps nothing for this page. */
let isKept = true;

/**
 * A teacher's edit gives a student who has sent nothing a new session, so an activity's text is kept
 * under the activity.
 * @param {string} what
 */
function name(what) {
  const { session, is_launched, is_trial } = state.chat ?? {};
  const isInActivity = is_launched && !is_trial;
  return `${what}-${isInActivity ? `${session?.chapter?.id}-${session?.student.id}` : session?.session_id}`;
}

/** @param {string} draft */
export function setDraft(draft) {
  state.draft = draft;
  isKept = keep(name("draft"), draft);
}

/**
 * It is kept before it is sent, so that closing the page loses nothing.
 * @param {Unanswered | null} message
 */
export function setUnanswered(message) {
  state.unanswered = message;
  const session = state.chat?.session.session_id;
  isKept = keep(name("unanswered"), message && JSON.stringify({ session, message }));
}

/** Makes the unanswered message part of the draft again. */
export function giveBack() {
  setDraft([state.unanswered?.content, state.draft].filter(Boolean).join("\n\n"));
  setUnanswered(null);
}

/** Empties the page. The drafts stay stored, under the name of the student whose they are. */
export function forget() {
  Object.assign(state, { chat: null, draft: "", unanswered: null, reply: null, error: "", announcement: "" });
  state.outOfTurn = null;
  changed();
}

/** Takes up what an earlier visit left, and shares the draft with other tabs from now on. */
export function restore() {
  const { session, message = null } = JSON.parse(recall(name("unanswered")) ?? "{}");
  Object.assign(state, { draft: recall(name("draft")) ?? "", unanswered: message });
  if (message && session !== state.chat?.session.session_id) giveBack();
  watch(name("draft"), (draft) => {
    if (!state.chat) return;
    state.draft = draft ?? "";
    changed();
  });
  guard(() => !isKept && Boolean(state.draft.trim() || state.unanswered));
}
