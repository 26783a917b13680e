// The class list, under the counts that filter it.

import { badge, button, card, h } from "../common/dom.js";
import { number, outOf, relative } from "../common/language.js";
import { t as common } from "../common/words.js";
import { FILTERS, listed, listing, relist, SORTS } from "./listing.js";
import { draftOf } from "./mark-drafts.js";
import { deliveryBadge, givesMarks, markStanding, troubles } from "./marks.js";
import { openWork, state } from "./store.js";
import { levelLabel, nameOf, progress } from "./students.js";
import { t } from "./words.js";

/** @typedef {[name: string, heading: string, cell: (row: StudentRow) => Child]} Column */

/** @param {ActivityDetail} activity */
export function roster({ teacher }) {
  const { students, trials, isWholeClass } = state;
  if (!students) return h("p.empty", {}, common.loading);
  const { rows, isOutdated } = listed(students);
  const nobodyYet = teacher.sees === "own_groups" ? t.nobodyYetInGroups : t.nobodyYet;
  const nobody = students.length === 0 ? nobodyYet : listing.search.trim() ? t.nobodyFound : t.nobodyHere;
  return [
    counts(students),
    card(
      "students",
      listing.filter === "all" ? t.students : t.filters[listing.filter],
      controls(students, isOutdated),
      !isWholeClass && h("p.partial.faint", {}, t.onlyThoseWhoCame),
      rows.length ? table("students", rows, columns(students)) : h("p.empty", {}, nobody),
      students.some((row) => row.understanding.last) && h("footer.faint", {}, t.readingsAreAModels),
      students.some((row) => row.flags.length) && h("footer.faint", {}, t.flagsProveNothing),
    ),
    trials.length > 0 &&
      card(
        "trials",
        t.trials,
        null,
        table("trials", trials.toReversed(), [["progress", t.progress, progress], lastActive()]),
      ),
  ];
}

/** @param {StudentRow[]} students */
function counts(students) {
  /** @type {Partial<Record<keyof typeof FILTERS, Tone>>} */
  const tones = { needs_help: "warning", to_mark: "busy", flagged: "warning", undelivered: "bad" };
  // "Needs help: 0" or "Flagged: 0" would say that something had been checked.
  const hasReadings = students.some((row) => row.understanding.last);
  const usual = ["all", "not_started", "working", "finished", hasReadings && "needs_help", listing.filter];
  const tiles = /** @type {(keyof typeof FILTERS)[]} */ (Object.keys(FILTERS)).map((filter) => {
    const count = students.filter(FILTERS[filter]).length;
    return (
      (count > 0 || usual.includes(filter)) &&
      button(
        [h("span", {}, t.filters[filter]), " ", h("strong", {}, number(count))],
        () => relist({ filter }),
        {
          class: `tile ${(count > 0 && tones[filter]) || ""}`,
          "data-key": filter,
          "aria-pressed": `${filter === listing.filter}`,
        },
      )
    );
  });
  return h("div.counts", { role: "group", "aria-label": t.show }, tiles);
}

/**
 * @param {StudentRow[]} students
 * @param {boolean} isOutdated
 */
function controls(students, isOutdated) {
  /** @type {(name: "search" | "sort") => (event: Event) => void} */
  const choose = (name) => (event) =>
    relist({ [name]: /** @type {HTMLInputElement} */ (event.target).value });
  const lacking = [!givesMarks() && "mark", !students.some((row) => row.understanding.last) && "help"];
  const options = /** @type {(keyof typeof SORTS)[]} */ (Object.keys(SORTS))
    .filter((sort) => sort === listing.sort || !lacking.includes(sort))
    .map((value) =>
      h("option", { value, "data-key": value, selected: value === listing.sort }, t.sorts[value]),
    );
  const update = () => {
    relist();
    document.getElementById("sort")?.focus();
  };
  return [
    // It keeps its room, so that no row moves when it appears.
    button(t.updateList, update, { class: `update ${isOutdated ? "" : "idle"}` }),
    h(
      "div.controls",
      {},
      h("input", {
        type: "search",
        "aria-label": t.search,
        placeholder: t.search,
        value: listing.search,
        oninput: choose("search"),
      }),
      h("select", { id: "sort", "aria-label": t.sortBy, onchange: choose("sort") }, options),
    ),
  ];
}

/**
 * A column that would be empty for the whole class is left out.
 * @param {StudentRow[]} students
 */
function columns(students) {
  /** @type {(Column | false)[]} */
  const all = [
    ["progress", t.progress, progress],
    students.some((row) => row.understanding.last) && ["understanding", t.understanding, understanding],
    (givesMarks() || students.some((row) => row.mark)) && ["mark", t.mark, mark],
    students.some((row) => remarks(row).length) && ["remarks", t.remarks, remarks],
    lastActive(),
  ];
  return all.filter((column) => column !== false);
}

/** @type {() => [string, string, (attempt: Attempt) => Child]} */
const lastActive = () => [
  "active",
  t.lastActive,
  ({ last_activity_at: at }) => at && h("span.faint", {}, relative(at, true)),
];

/** @param {StudentRow} row */
function understanding({ understanding: { last }, needs_help }) {
  return [last && levelLabel(last), needs_help && badge("warning", t.filters.needs_help)];
}

/** @param {StudentRow} row */
function mark(row) {
  const isConfirmed = row.mark?.gradebook === "confirmed";
  const delivered = `${t.mark}: ${t.marks.confirmed}`;
  return [
    row.mark && h("span.points", {}, outOf(row.mark)),
    isConfirmed
      ? h("span.tick", { role: "img", "aria-label": delivered, title: delivered }, "✓")
      : markStanding(row),
    row.mark_waits && badge("busy", t.waitsForYou),
    draftOf(row) && badge("warning", t.notSaved),
  ];
}

/**
 * A delivery is mentioned only when something is wrong with it.
 * @param {StudentRow} row
 */
function remarks(row) {
  const flags = [...(row.filtered_messages > 0 ? [t.filtered] : []), ...row.flags];
  return [...troubles(row).map(deliveryBadge), ...flags.map((flag) => badge("warning", flag))];
}

/**
 * @template {Attempt} T
 * @param {"students" | "trials"} kind
 * @param {T[]} rows
 * @param {[string, string, (row: T) => Child][]} columns
 */
function table(kind, rows, columns) {
  /** @param {T} row */
  const line = (row) => {
    const studentId = kind === "students" ? row.student.id : undefined;
    const open = () => openWork({ id: row.session_id, studentId });
    return h(
      "tr",
      { "data-key": studentId ?? row.session_id },
      h(
        "th",
        { scope: "row" },
        button(nameOf(row), open, { class: "name", dir: "auto", "aria-haspopup": "dialog" }),
      ),
      columns.map(([name, , cell]) => h(`td.${name}`, {}, h("div.line", {}, cell(row)))),
    );
  };
  const headings = [t.name, ...columns.map(([, heading]) => heading)];
  return h(
    "table",
    { "aria-labelledby": `${kind}-title` },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((words) => h("th", { scope: "col" }, words)),
      ),
    ),
    h("tbody", {}, rows.map(line)),
  );
}
