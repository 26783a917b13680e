// The drawer of one student's session: its transcript, its deliveries, and the teacher's two actions.

import { concernBox } from "../common/concerns.js";
import { confirmed } from "../common/confirm.js";
import { button, h } from "../common/dom.js";
import { call } from "../common/server.js";
import { transcript } from "../common/transcript.js";
import { t as common } from "../common/words.js";
import { markCause, markStanding } from "./marks.js";
import { deliveryBadge, hasEnded, nameOf, progress } from "./roster.js";
import { act, changed, refresh, state } from "./store.js";
import { t } from "./words.js";

export function closeWork() {
  Object.assign(state, { opened: null, error: "", announcement: "" });
  changed();
}

/** @param {RosterRow} row */
export function work(row) {
  const [loaded, failure] = [state.opened?.work, state.error || state.staleness];
  return h(
    "article",
    { "data-key": row.session_id },
    h(
      "header",
      {},
      h(
        "div.line",
        {},
        h("h2", { id: "drawer-title", dir: "auto", tabindex: -1 }, nameOf(row)),
        progress(row),
      ),
      button(common.close, closeWork),
    ),
    failure && h("p.alert.bad", { role: "alert" }, failure),
    loaded?.[2].map((concern) =>
      concernBox(concern, (acknowledge) => act(() => acknowledge().then(refresh))),
    ),
    deliveries(row),
    steering(row),
    loaded ? transcript(...loaded) : h("p.empty", {}, common.loading),
    row.flags.length > 0 && h("p.faint", {}, t.flagsProveNothing),
  );
}

/** @param {RosterRow} row */
function deliveries(row) {
  /** @type {(standing: Child, cause?: string | null) => Element} */
  const item = (standing, cause) =>
    h("li", {}, h("div.line", {}, standing), cause && h("p.cause", {}, cause));
  const items = row.exports.map((one) => item(deliveryBadge(one), one.last_error?.message));
  if (row.mark) items.push(item(markStanding(row.mark, nameOf(row)), markCause(row.mark)));
  return items.length > 0 && h("ul.deliveries", { "aria-label": t.delivery }, items);
}

/** @param {RosterRow} row */
function steering(row) {
  if (row.is_set_aside) return h("p.set-aside.faint", {}, t.wasSetAside);
  if (row.is_trial || row.student_messages === 0) return null;
  const verb = hasEnded(row) ? "restart" : "finalize";
  const steer = async () => {
    if (!(await confirmed(t.questions[verb], t.verbs[verb]))) return;
    await act(async () => {
      await call(`/v1/sessions/${row.session_id}/${verb}`, {});
      await refresh();
      return t.outcomes[verb];
    });
    document.getElementById("drawer-title")?.focus();
  };
  return h("div.tools", {}, button(t.verbs[verb], steer));
}
