// The failed and dead rows.

import { button, card, h } from "../common/dom.js";
import { named } from "../common/language.js";
import { actionButton } from "./aim.js";
import { get } from "./api.js";
import { isCorrectable } from "./correction.js";
import { deliveryItem, replayAll } from "./steering.js";
import { outdated, state } from "./store.js";
import { t } from "./words.js";

/** The most that one request gives. Past that, `organizer queue list` is the better tool. */
const MOST_ROWS = 500;

export async function loadRows() {
  /** @type {(status: RowStatus) => Promise<Page<Row>>} */
  const rows = (status) => get("/v1/admin/queue", { status, limit: state.rowLimit });
  const [dead, failed] = await Promise.all([rows("dead"), rows("failed")]);
  // A row can change its status between the two answers.
  state.rows = [...new Map([...dead.items, ...failed.items].map((row) => [row.id, row])).values()];
}

/** @param {Counts} counts */
export function attention({ dead, failed }) {
  const { rows } = state;
  const hasMore = Math.max(dead, failed) > state.rowLimit && state.rowLimit < MOST_ROWS;
  const showMore = () => {
    state.rowLimit = Math.min(state.rowLimit * 4, MOST_ROWS);
    outdated();
  };
  return card(
    "attention",
    t.attention,
    dead > 0 && actionButton(t.replayAll, "replay-all", "", () => replayAll(rows, dead)),
    dead + failed === 0 ? h("p.empty", {}, t.noAttention) : h("ul.list", {}, rows.map(item)),
    hasMore && h("footer", {}, button(t.more, showMore)),
  );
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
