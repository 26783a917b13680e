// The fourth tab: who did what to the installation.

import { button, card, fieldOf, h } from "../common/dom.js";
import { clock, language, named } from "../common/language.js";
import { get } from "../common/server.js";
import { t as common } from "../common/words.js";
import { who } from "./actors.js";
import { changed, outdated, state } from "./store.js";
import { exportForm } from "./student-export.js";
import { t } from "./words.js";

const PAGE = 50;

/** Enough of a hash to tell two people apart. */
const HASH_SHOWN = 12;

/** Loads all the pages that are shown, because a new entry moves the others down. */
export async function loadAudit() {
  const { action, pages } = state.audit;
  /** @type {AuditEntry[]} */
  const entries = [];
  let cursor = "";
  for (let loaded = 0; loaded < pages && (loaded === 0 || cursor); loaded += 1) {
    /** @type {Page<AuditEntry>} */
    const page = await get("/v1/admin/audit", { action, limit: PAGE, cursor });
    entries.push(...page.items);
    cursor = page.next_cursor ?? "";
  }
  if (action === state.audit.action) Object.assign(state.audit, { entries, hasMore: cursor !== "" });
}

/** @param {Event} event */
function choose(event) {
  state.audit = { action: fieldOf(event, "action"), pages: 1, entries: null, hasMore: false };
  changed();
  outdated();
}

function more() {
  state.audit.pages += 1;
  outdated();
}

export function auditTab() {
  const { action, entries, hasMore } = state.audit;
  const columns = t.auditColumns;
  const actions = Object.entries(t.auditActions).sort(([, a], [, b]) => a.localeCompare(b, language));
  const options = Object.entries({ "": t.anyAction, ...Object.fromEntries(actions) });
  const filter = h(
    "form",
    { onchange: choose },
    h(
      "select",
      { name: "action", "aria-label": columns.what },
      options.map(([value, label]) => h("option", { value, selected: value === action }, label)),
    ),
  );
  const heading = [columns.what, columns.who, columns.when].map((label) => h("th", { scope: "col" }, label));
  const content = entries?.length
    ? h("table", {}, h("thead", {}, h("tr", {}, heading)), h("tbody", {}, entries.map(row)))
    : h("p.empty", {}, entries ? t.noAuditEntries : common.loading);
  return [
    exportForm(),
    card("audit", t.auditLog, filter, content, hasMore && h("footer", {}, button(t.more, more))),
  ];
}

/** @param {AuditEntry} entry */
function row({ id, at, action, actor, actor_name, data }) {
  return h(
    "tr",
    { "data-key": id },
    h("td", {}, h("strong", {}, named(t.auditActions, action)), h("p.faint", {}, details(data))),
    h("td", {}, who(actor, actor_name)),
    h("td", {}, h("time", { datetime: at }, clock(at, "full"))),
  );
}

/** @param {AuditEntry["data"]} data */
function details(data) {
  const facts = [
    data.name,
    data.key_id && `${data.role}:${data.key_id}`,
    data.issuer,
    data.client_id && t.clientId({ id: data.client_id }),
    data.destination === null && t.allDestinations,
    data.destination && named(t.destinationNames, data.destination),
    data.session_id,
    data.backfill && t.backfill,
    data.file,
    data.title ?? data.activity_id,
    data.course_id && `${t.moodleCourse} ${data.course_id}`,
    data.student_hash && t.personHash({ hash: data.student_hash.slice(0, HASH_SHOWN) }),
    data.students !== undefined && t.studentCount({ count: data.students }),
    data.sessions !== undefined && t.sessionCount({ count: data.sessions }),
    data.messages !== undefined && t.messageCount({ count: data.messages }),
  ];
  return facts.filter(Boolean).map((fact, n) => [n > 0 && " · ", h("bdi", {}, fact)]);
}
