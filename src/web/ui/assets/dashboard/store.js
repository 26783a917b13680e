// All that the page shows. Whoever changes it calls `changed`, and the page is drawn again.

export const TABS = /** @type {const} */ (["overview", "sessions", "usage", "audit"]);

export const state = {
  /** @type {"unknown" | "signed-out" | "signed-in"} */
  access: "unknown",
  signInError: "",
  /** @type {"connecting" | "live" | "lost"} */
  link: "connecting",
  /** When the figures were last known to be current. */
  freshAt: new Date(),
  /** @type {Snapshot | null} */
  snapshot: null,
  /** @type {Concern[]} */
  concerns: [],
  /** @type {LiveEvent[]} */
  feed: [],
  hours: 1,
  /** @type {Activity | null} */
  activity: null,
  /** @type {"attention" | "waiting" | "cancelled"} */
  queueView: "attention",
  rowLimit: 10,
  /** @type {Row[]} */
  rows: [],
  /** @type {(typeof TABS)[number]} */
  tab: "overview",
  /** @type {Usage | null} */
  usage: null,
  /** Empty for the present one. */
  usageMonth: "",
  /** @type {{ action: string, pages: number, entries: AuditEntry[] | null, hasMore: boolean }} */
  audit: { action: "", pages: 1, entries: null, hasMore: false },
  isExporting: false,
  search: {
    words: "",
    status: "",
    isRunning: false,
    /** @type {Session[]} */
    found: [],
    /** @type {string | null} */
    cursor: null,
  },
  /** @type {{ id: string, work: [Transcript, Session, Concern[]] | null, timeline: TimelineItem[], error: string } | null} */
  opened: null,
  /** @type {"transcript" | "timeline"} */
  part: "transcript",
  /** @type {{ text: string, isError: boolean } | null} */
  toast: null,
};

/** Tells of a `change` to draw, and of `outdated` data to load again. */
export const signals = new EventTarget();

export function changed() {
  signals.dispatchEvent(new Event("change"));
}

export function outdated() {
  signals.dispatchEvent(new Event("outdated"));
}

/**
 * Says how an action ended, for a few seconds.
 * @param {string} text
 */
export function tell(text, isError = false) {
  const toast = (state.toast = { text, isError });
  changed();
  setTimeout(
    () => {
      if (state.toast === toast) state.toast = null;
      changed();
    },
    isError ? 12_000 : 5000,
  );
}
