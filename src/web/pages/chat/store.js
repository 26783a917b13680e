// All that the page shows. Whoever changes it calls `changed`, and the page is drawn again.

import { keep, recall } from "../shared/storage.js";

export const state = {
  /** @type {Chat | null} */
  chat: null,
  draft: "",
  /** @type {Unanswered | null} */
  unanswered: null,
  /**
   * The reply that is on its way. Without one, an unanswered message waits for the student.
   * @type {{ agent: string, text: string, isCutOff: boolean } | null}
   */
  reply: null,
  error: "",
  /** For a screen reader, which would stumble over a reply that comes word by word. */
  announcement: "",
  /** @type {"conversation" | "research"} */
  part: "conversation",
  showsBackstage: false,
  /**
   * By kind, where the student looks at another version than the latest.
   * @type {Record<string, number>}
   */
  versions: {},
};

export const signals = new EventTarget();

export function changed() {
  signals.dispatchEvent(new Event("change"));
}

const name = (/** @type {string} */ what) => `${what}-${state.chat?.session.session_id}`;

/** @param {string} draft */
export function setDraft(draft) {
  state.draft = draft;
  keep(name("draft"), draft);
}

/**
 * It is kept before it is sent, so that closing the page loses nothing.
 * @param {Unanswered | null} message
 */
export function setUnanswered(message) {
  state.unanswered = message;
  keep(name("unanswered"), message && JSON.stringify(message));
}

/** Takes up what an earlier visit to this session left. */
export function restore() {
  state.draft = recall(name("draft")) ?? "";
  state.unanswered = JSON.parse(recall(name("unanswered")) ?? "null");
}
