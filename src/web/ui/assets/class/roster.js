// Who has started, finished and been delivered.

import { badge, button, card, h } from "../common/dom.js";
import { language, named, number, relative } from "../common/language.js";
import { t as common } from "../common/words.js";
import { isOwed, markStanding } from "./marks.js";
import { changed, openWork, state } from "./store.js";
import { t } from "./words.js";

/** With fewer rows than this, a search is only in the way. */
const LONG_LIST = 12;

/** @param {RosterRow} row */
export const hasEnded = (row) => !["active", "abandoned"].includes(row.status);

/** @param {RosterRow} row */
export const nameOf = ({ student }) => student.name ?? `${common.student} ${student.external_id}`;

/**
 * Whatever the case, the accents and the kind of apostrophe: "lukasz" is in "Łukasz".
 * @param {string} name
 * @param {string} words
 */
function includes(name, words) {
  const [whole = "", part = ""] = [name, words.trim()].map((text) =>
    text.normalize("NFC").replace(/['`´‘’ʼ]/g, ""),
  );
  const { compare } = new Intl.Collator("en", { sensitivity: "base" });
  return !part || [...whole].some((_, start) => compare(whole.slice(start, start + part.length), part) === 0);
}

export function roster() {
  const all = state.rows;
  if (!all) return h("p.empty", {}, common.loading);
  const collator = new Intl.Collator(language, { numeric: true });
  const attempts = all.filter((row) => !row.is_trial).sort((a, b) => collator.compare(nameOf(a), nameOf(b)));
  const rows = attempts.filter((row) => !row.is_set_aside);
  const matches = attempts.filter((row) => includes(nameOf(row), state.search));
  const found = matches.filter((row) => !row.is_set_aside);
  const earlier = matches.filter((row) => row.is_set_aside);
  const trials = all.filter((row) => row.is_trial).reverse();
  const nobody = state.activity?.teacher.sees === "own_groups" ? t.nobodyYetInGroups : t.nobodyYet;
  return [
    tiles(found),
    card(
      "students",
      t.students,
      attempts.length >= LONG_LIST && search(),
      found.length ? table(found, "students") : h("p.empty", {}, rows.length ? t.nobodyFound : nobody),
      attempts.some((row) => row.flags.length) && h("footer.faint", {}, t.flagsProveNothing),
    ),
    earlier.length > 0 &&
      card(
        "earlier",
        t.earlierAttempts,
        null,
        table(earlier, "earlier"),
        h("footer.faint", {}, t.earlierAreNotCounted),
      ),
    trials.length > 0 && card("trials", t.trials, null, table(trials, "trials")),
  ];
}

/**
 * Each counts the rows of the list below it that show just that.
 * @param {RosterRow[]} rows
 */
function tiles(rows) {
  /** @type {[keyof typeof t.tiles, (row: RosterRow) => boolean][]} */
  const counts = [
    ["started", (row) => row.student_messages > 0],
    ["finished", hasEnded],
    [
      "delivered",
      (row) => hasEnded(row) && row.exports.every((one) => one.status === "delivered") && !isOwed(row.mark),
    ],
    ["flagged", (row) => row.flags.length > 0],
  ];
  const shown = counts.map(([name, isCounted]) => {
    const count = rows.filter(isCounted).length;
    // "Flagged: 0" would say that something had been checked.
    return (
      (name !== "flagged" || count > 0) &&
      h("div.tile", { "data-key": name }, h("dt", {}, t.tiles[name]), h("dd", {}, number(count)))
    );
  });
  return h("dl.counts", {}, shown);
}

function search() {
  /** @param {Event} event */
  const oninput = (event) => {
    state.search = /** @type {HTMLInputElement} */ (event.target).value;
    changed();
  };
  return h("input", {
    type: "search",
    "aria-label": t.search,
    placeholder: t.search,
    value: state.search,
    oninput,
  });
}

/**
 * @param {RosterRow[]} rows
 * @param {"students" | "earlier" | "trials"} kind
 */
function table(rows, kind) {
  const isClass = kind !== "trials";
  // An empty column would say that something had been checked.
  const hasFlags = isClass && rows.some((row) => row.flags.length + row.filtered_messages > 0);
  const headings = [t.name, t.progress, isClass && t.delivery, hasFlags && t.flags, t.lastActive];
  /** @param {RosterRow} row */
  const line = (row) => {
    const open = () => openWork(row.session_id);
    const cells = [
      progress(row),
      isClass && [row.exports.map(deliveryBadge), row.mark && markStanding(row.mark, nameOf(row))],
      hasFlags && [
        row.filtered_messages > 0 && badge("warning", t.filtered),
        row.flags.map((flag) => badge("warning", flag)),
      ],
      h("span.faint", {}, relative(row.last_activity_at, true)),
    ];
    return h(
      "tr",
      { "data-key": row.session_id },
      h(
        "th",
        { scope: "row" },
        button(nameOf(row), open, { class: "name", dir: "auto", "aria-haspopup": "dialog" }),
      ),
      cells.map((cell) => cell && h("td", {}, h("div.line", {}, cell))),
    );
  };
  const head = h(
    "tr",
    {},
    headings.map((words) => words && h("th", { scope: "col" }, words)),
  );
  return h(
    "table",
    { "aria-labelledby": `${kind}-title` },
    h("thead", {}, head),
    h("tbody", {}, rows.map(line)),
  );
}

/** @param {RosterRow} row */
export function progress(row) {
  const { status, student_messages: said, max_turns, ended_by } = row;
  if (said === 0) return badge("quiet", t.opened);
  const count = h(
    "span.faint",
    {},
    max_turns ? t.turnsOf({ count: said, of: max_turns + row.extra_turns }) : t.turnCount({ count: said }),
  );
  if (!hasEnded(row))
    return [status === "active" ? badge("busy", t.inProgress) : badge("quiet", t.leftUnfinished), count];
  return [
    badge("good", t.finished),
    count,
    ended_by && ended_by !== "last_turn" && h("span.faint", {}, `· ${t.endedBy[ended_by]}`),
  ];
}

/** @param {Delivery} delivery */
export function deliveryBadge({ destination, status }) {
  /** @type {Partial<Record<RowStatus, Tone>>} */
  const tones = { delivered: "good", failed: "warning", dead: "bad" };
  return badge(tones[status] ?? "quiet", `${named(t.destinations, destination)}: ${t.deliveries[status]}`);
}
