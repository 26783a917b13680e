// The queue's rows: those that need attention, those that wait, and those that were cancelled.

import { button, card, h, toggles } from "../common/dom.js";
import { named } from "../common/language.js";
import { get } from "../common/server.js";
import { actionButton } from "./aim.js";
import { isCorrectable } from "./correction.js";
import { deliveryItem, replayAll } from "./steering.js";
import { changed, outdated, state } from "./store.js";
import { t } from "./words.js";

/** The most that one request gives. Past that, `organizer queue list` is the better tool. */
const MOST_ROWS = 500;

/** @type {Record<typeof state.queueView, RowStatus[]>} */
const VIEWS = { attention: ["dead", "failed"], waiting: ["processing", "pending"], cancelled: ["cancelled"] };

export async function loadRows() {
  const view = state.queueView;
  /** @type {Page<Row>[]} */
  const pages = await Promise.all(
    VIEWS[view].map((status) => get("/v1/admin/queue", { status, payload: "false", limit: state.rowLimit })),
  );
  // A row can change its status between two answers.
  const rows = new Map(pages.flatMap((page) => page.items).map((row) => [row.id, row]));
  if (view === state.queueView) state.rows = [...rows.values()];
}

/** @param {Counts} counts */
export function attention(counts) {
  const [{ rows, queueView }, { dead }] = [state, counts];
  const most = Math.max(...VIEWS[queueView].map((status) => counts[status]));
  const hasMore = most > state.rowLimit && state.rowLimit < MOST_ROWS;
  const showMore = () => {
    state.rowLimit = Math.min(state.rowLimit * 4, MOST_ROWS);
    outdated();
  };
  return card(
    "attention",
    t.deliveries,
    [
      toggles(["attention", "waiting", "cancelled"], t.queueViews, queueView, choose),
      dead > 0 &&
        queueView === "attention" &&
        actionButton(t.replayAll, "replay-all", "", () => replayAll(rows, dead)),
    ],
    most === 0 ? h("p.empty", {}, t.noRows[queueView]) : h("ul.list", {}, rows.map(item)),
    hasMore && h("footer", {}, button(t.more, showMore)),
  );
}

/** @param {typeof state.queueView} view */
function choose(view) {
  if (view !== state.queueView) Object.assign(state, { queueView: view, rows: [] });
  changed();
  outdated();
}

/** @param {Row} row */
function item(row) {
  const href = `#overview/${row.session_id}`;
  const title = [
    h("a.name", { href, dir: "auto" }, row.student_name ?? row.student_id),
    h("span.place", {}, `→ ${named(t.destinationNames, row.destination)}`),
  ];
  const needsCorrection = row.last_error?.code === "MOODLE_INVALID_PAYLOAD" && isCorrectable(row.student_id);
  return deliveryItem(row.session_id, row, title, {
    more: h("a.button", { href }, needsCorrection ? t.correct : t.open),
  });
}
