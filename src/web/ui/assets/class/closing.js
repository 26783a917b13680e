// The closing time: when it is, moving it, and closing now.

import { confirmed } from "../common/confirm.js";
import { badge, button, fieldOf, h, submitting } from "../common/dom.js";
import { clock, relative } from "../common/language.js";
import { call } from "../common/server.js";
import { t as common } from "../common/words.js";
import { act, changed, refresh, setActivity, state } from "./store.js";
import { t } from "./words.js";

/**
 * @param {ActivityDetail} activity
 * @param {Plan} plan
 */
export function closing({ is_closed, teacher }, { closes_at }) {
  if (state.isMovingClosingTime) return form(is_closed ? null : closes_at, Boolean(closes_at));
  const time = closes_at && clock(closes_at, "deadline");
  const label = is_closed ? t.reopen : closes_at ? t.moveTime : t.setTime;
  return h(
    "div.closing.line",
    {},
    is_closed && badge("quiet", t.isClosed),
    h("span", {}, time ? (is_closed ? time : t.closesOn({ time })) : t.staysOpen),
    closes_at && !is_closed && h("span.faint", {}, "(", relative(closes_at), ")"),
    !teacher.is_assistant && [
      button(label, () => showForm(true), { id: "move-time", class: "link", "data-key": "move" }),
      !is_closed && button(t.closeNow, closeNow, { class: "link" }),
    ],
  );
}

/** @param {boolean} isShown */
function showForm(isShown) {
  state.isMovingClosingTime = isShown;
  changed();
  document.getElementById("move-time")?.focus();
}

/**
 * @param {string | null} shown
 * @param {boolean} canRemove
 */
function form(shown, canRemove) {
  const onsubmit = submitting((event) => move(new Date(fieldOf(event, "time"))));
  const input = {
    id: "move-time",
    name: "time",
    type: "datetime-local",
    required: true,
    max: "9999-12-31T23:59",
  };
  return h(
    "form.closing.line",
    { onsubmit },
    h(
      "label",
      {},
      t.closingTimeIn({ zone: new Intl.DateTimeFormat().resolvedOptions().timeZone }),
      h("input", { ...input, value: shown && localTime(new Date(shown)) }),
    ),
    h(
      "div.tools",
      {},
      h("button.primary", {}, t.saveTime),
      canRemove && button(t.removeTime, () => move(null)),
      button(common.cancel, () => showForm(false), { "data-key": "cancel" }),
    ),
  );
}

/** @param {Date} at */
const localTime = (at) => new Date(+at - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** @param {Date | null} at */
async function move(at) {
  const isPast = at !== null && +at <= Date.now();
  const reopens = state.activity?.is_closed && !isPast;
  if (isPast && !(await confirmed(`${t.timeHasPassed} ${closeQuestion()}`, t.closeNow))) return;
  if (reopens && !(await confirmed(reopenQuestion(), t.reopen))) return;
  await act(async () => {
    const { id, version, plan } = state.activity ?? {};
    const body = { version, plan: { ...plan, closes_at: at?.toISOString() ?? null } };
    setActivity(await call(`/v1/activities/${id}`, body, "PUT"));
    showForm(false);
    return t.saved;
  });
  refresh();
}

async function closeNow() {
  if (!(await confirmed(closeQuestion(), t.closeNow))) return;
  await act(async () => {
    setActivity(await call(`/v1/activities/${state.activity?.id}/close`, {}));
    await refresh();
    return t.hasClosed;
  });
  document.getElementById("move-time")?.focus();
}

function closeQuestion() {
  const { plan, withholds_answer } = state.activity ?? {};
  const reveals = plan?.reveal === "after_closing" && !withholds_answer;
  return reveals ? `${t.closeQuestion} ${t.closingReveals}` : t.closeQuestion;
}

function reopenQuestion() {
  const wasRevealed =
    state.activity?.plan?.reveal === "after_closing" && state.students?.some((row) => row.answer_is_revealed);
  return wasRevealed ? `${t.classSawAnswer} ${t.reopenQuestion}` : t.reopenQuestion;
}
