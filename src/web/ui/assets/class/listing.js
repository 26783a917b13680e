// Which students the list shows, and in what order. An update changes what a row says, but moves
// or removes none: only the teacher's own filter, search or sort does that.

import { awaitsMark, hasDeliveryTrouble } from "./marks.js";
import { changed } from "./store.js";
import { byName, LEVELS, nameOf, stageOf } from "./students.js";

/** @satisfies {Record<string, (row: StudentRow) => boolean>} */
export const FILTERS = {
  all: () => true,
  not_started: (row) => stageOf(row) === "not_started",
  working: (row) => stageOf(row) === "working",
  finished: (row) => stageOf(row) === "finished",
  needs_help: (row) => row.needs_help,
  to_mark: awaitsMark,
  flagged: (row) => row.flags.length + row.filtered_messages > 0,
  undelivered: hasDeliveryTrouble,
};

/**
 * The lowest comes first, and equals stand by name.
 * @satisfies {Record<string, (row: StudentRow) => number>}
 */
export const SORTS = {
  name: () => 0,
  help: ({ needs_help, understanding: { last } }) =>
    (needs_help ? -10 : 0) - (last ? LEVELS.indexOf(last) : -1),
  progress: (row) =>
    ["not_started", "working", "finished"].indexOf(stageOf(row)) * 1e6 + row.student_messages,
  latest: (row) => -Date.parse(row.last_activity_at ?? "1970"),
  mark: ({ mark }) => (mark ? mark.points / mark.max_mark : -1),
};

export const listing = {
  /** @type {keyof typeof FILTERS} */
  filter: "all",
  /** @type {keyof typeof SORTS} */
  sort: "name",
  search: "",
};

/**
 * The ids of the students shown, in their order.
 * @type {Set<string>}
 */
let shown = new Set();

/** @param {Partial<typeof listing>} choice */
export function relist(choice = {}) {
  Object.assign(listing, choice);
  shown = new Set();
  changed();
}

/** @param {StudentRow[]} rows */
export function sorted(rows) {
  const rank = SORTS[listing.sort];
  return byName(rows).sort((a, b) => rank(a) - rank(b));
}

/**
 * The rows to show, and whether listing them anew would give others or another order.
 * @param {StudentRow[]} all
 */
export function listed(all) {
  const fresh = sorted(
    all.filter(FILTERS[listing.filter]).filter((row) => includes(nameOf(row), listing.search)),
  );
  for (const row of fresh) shown.add(row.student.id);
  const byId = new Map(all.map((row) => [row.student.id, row]));
  const kept = [...shown].flatMap((id) => byId.get(id) ?? []);
  // A newcomer stands last, unless they have a place among the names.
  const rows = listing.sort === "name" ? byName(kept) : kept;
  return { rows, isOutdated: rows.some((row, position) => row !== fresh[position]) };
}

const loosely = new Intl.Collator("en", { sensitivity: "base" });

/**
 * Whatever the case, the accents and the kind of apostrophe: "lukasz" is in "Łukasz".
 * @param {string} name
 * @param {string} words
 */
function includes(name, words) {
  const [whole = "", part = ""] = [name, words.trim()].map((text) =>
    text.normalize("NFC").replace(/['`´‘’ʼ]/g, ""),
  );
  return (
    !part ||
    [...whole].some((_, start) => loosely.compare(whole.slice(start, start + part.length), part) === 0)
  );
}
