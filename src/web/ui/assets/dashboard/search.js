// The second tab: finding sessions.

import { button, card, fieldOf, h } from "../common/dom.js";
import { clock } from "../common/language.js";
import { get, Refusal } from "../common/server.js";
import { t as common } from "../common/words.js";
import { statusBadge } from "./session.js";
import { changed, state, tell } from "./store.js";
import { t } from "./words.js";

const PAGE = 25;
const SEARCH_PAUSE_MS = 3000;
const TYPING_PAUSE_MS = 300;

/** Counts the searches, so that an earlier one's answers are dropped. */
let latest = 0;
let timer = 0;
let searchedAt = 0;

/** Keeps what is listed current. A search reads much, so it is repeated only every few seconds. */
export async function refreshSessions() {
  const { words, found, isRunning } = state.search;
  if (isRunning || (words && Date.now() < searchedAt + SEARCH_PAUSE_MS)) return;
  await find([], null, Math.max(found.length, PAGE));
}

/**
 * The server reads a bounded number of sessions for each request, so this goes on until it has a
 * page of matches, or has seen all.
 * @param {Session[]} before
 * @param {string | null} cursor
 */
async function find(before, cursor, length = before.length + PAGE) {
  searchedAt = Date.now();
  const [search, own, found] = [state.search, ++latest, [...before]];
  do {
    /** @type {Page<Session>} */
    const page = await get("/v1/sessions", {
      search: search.words,
      status: search.status,
      chapter_text: "false",
      limit: PAGE,
      cursor,
    });
    if (own !== latest) return;
    found.push(...page.items);
    cursor = page.next_cursor;
    if (search.isRunning) Object.assign(search, { found, cursor });
    changed();
  } while (cursor && found.length < length);
  Object.assign(search, { found, cursor, isRunning: false });
}

/**
 * @param {Session[]} before
 * @param {string | null} cursor
 */
async function ask(before, cursor) {
  state.search.isRunning = true;
  changed();
  await find(before, cursor).catch((error) => {
    state.search.isRunning = false;
    tell(Refusal.of(error).message, true);
  });
  changed();
}

/** @param {Event} event */
function onInput(event) {
  event.preventDefault();
  Object.assign(state.search, {
    words: fieldOf(event, "words"),
    status: fieldOf(event, "status"),
    isRunning: true,
    found: [],
  });
  latest += 1;
  changed();
  clearTimeout(timer);
  timer = setTimeout(() => ask([], null), event.type === "submit" ? 0 : TYPING_PAUSE_MS);
}

export function sessionSearch() {
  const { words, status, found, cursor, isRunning } = state.search;
  const options = Object.entries({ "": t.anyStatus, ...t.sessionStatuses });
  const form = h(
    "form.search",
    { role: "search", onsubmit: onInput, oninput: onInput },
    h("input", {
      type: "search",
      name: "words",
      value: words,
      maxlength: 255,
      placeholder: t.searchHint,
      "aria-label": t.search,
    }),
    h(
      "select",
      { name: "status", "aria-label": t.status },
      options.map(([value, label]) => h("option", { value, selected: value === status }, label)),
    ),
  );
  const heading = [common.student, t.chapter, t.started, t.status].map((label) =>
    h("th", { scope: "col" }, label),
  );
  return card(
    "sessions",
    t.tabs.sessions,
    form,
    words && h("p.hint.faint", {}, t.exactHint),
    found.length > 0 && h("table", {}, h("thead", {}, h("tr", {}, heading)), h("tbody", {}, found.map(row))),
    (isRunning || found.length === 0) &&
      h("p.empty", { role: "status" }, isRunning ? t.searching : t.noSessions),
    cursor &&
      !isRunning &&
      h(
        "footer",
        {},
        button(t.more, () => ask(found, cursor)),
      ),
  );
}

/** @param {Session} session */
function row({ session_id, student, chapter, created_at, status }) {
  return h(
    "tr",
    { "data-key": session_id },
    h(
      "td",
      {},
      h("a.name", { href: `#sessions/${session_id}`, dir: "auto" }, student.name ?? student.id),
      student.name && h("span.faint", { dir: "auto" }, student.id),
    ),
    h("td", { dir: "auto" }, chapter?.title ?? chapter?.id),
    h("td", {}, clock(created_at, "full")),
    h("td", {}, statusBadge(status)),
  );
}
