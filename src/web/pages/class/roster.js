// Who has started, finished and been delivered.

import { badge, button, card, h } from "../common/dom.js";
import { language, named, number, relative } from "../common/language.js";
import { common } from "../common/words.js";
import { isOwed, markStanding } from "./marks.js";
import { changed, refresh, state } from "./store.js";
import { t } from "./words.js";

/** With fewer rows than this, a search is only in the way. */
const LONG_LIST = 12;

/** @param {RosterRow} row */
export const hasEnded = (row) => !["active", "abandoned"].includes(row.status);

/** @param {RosterRow} row */
export const nameOf = ({ student }) => student.name ?? `${common.student} ${student.external_id}`;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function roster() {
  const all = state.rows;
  if (!all) return h("p.empty", {}, common.loading);
  const rows = all.filter((row) => !row.is_trial);
  const found = rows.filter((row) => folded(nameOf(row)).includes(folded(state.search.trim())));
  const collator = new Intl.Collator(language);
  found.sort((a, b) => collator.compare(nameOf(a), nameOf(b)));
  const trials = all.filter((row) => row.is_trial).reverse();
  const nobody = state.activity?.teacher.sees === "own_groups" ? t.nobodyYetInGroups : t.nobodyYet;
  return [
    tiles(rows.filter((row) => !row.is_set_aside)),
    card(
      "students",
      t.students,
      rows.length >= LONG_LIST && search(),
      found.length ? table(found, "students") : h("p.empty", {}, rows.length ? t.nobodyFound : nobody),
      rows.some((row) => row.flags.length) && h("footer.faint", {}, t.flagsProveNothing),
    ),
    trials.length > 0 && card("trials", t.trials, null, table(trials, "trials")),
  ];
}

/** @param {RosterRow[]} rows */
function tiles(rows) {
  /** @type {[keyof typeof t.tiles, (row: RosterRow) => boolean][]} */
  const counts = [
    ["started", (row) => row.student_messages > 0],
    ["finished", hasEnded],
    ["delivered", (row) => row.status === "exported" && !isOwed(row.mark)],
    ["flagged", (row) => row.flags.length > 0],
  ];
  const shown = counts.map(([name, isCounted]) => {
    const students = new Set(rows.filter(isCounted).map((row) => row.student.id));
    return h(
      "div.tile",
      { "data-key": name },
      h("dt", {}, t.tiles[name]),
      h("dd", {}, number(students.size)),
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
 * @param {"students" | "trials"} kind
 */
function table(rows, kind) {
  const isClass = kind === "students";
  const headings = [t.name, t.progress, isClass && t.delivery, isClass && t.flags, t.lastActive];
  /** @param {RosterRow} row */
  const line = (row) => {
    const open = () => {
      Object.assign(state, { opened: { id: row.session_id, work: null }, error: "" });
      changed();
      refresh();
    };
    const cells = [
      progress(row),
      isClass && [row.exports.map(deliveryBadge), row.mark && markStanding(row.mark, nameOf(row))],
      isClass && row.flags.map((flag) => badge("warning", flag)),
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
  const { status, student_messages: said, max_turns, is_set_aside } = row;
  if (said === 0) return badge("quiet", t.opened);
  const count = h("span.faint", {}, max_turns ? t.turnsOf(said, max_turns) : t.turnCount(said));
  if (!hasEnded(row))
    return [status === "active" ? badge("busy", t.inProgress) : badge("quiet", t.leftUnfinished), count];
  return [badge("good", t.finished), count, is_set_aside && badge("quiet", t.setAside)];
}

/** @param {Delivery} delivery */
export function deliveryBadge({ destination, status }) {
  /** @type {Partial<Record<RowStatus, Tone>>} */
  const tones = { delivered: "good", failed: "warning", dead: "bad" };
  return badge(tones[status] ?? "quiet", `${named(t.destinations, destination)}: ${t.deliveries[status]}`);
}
