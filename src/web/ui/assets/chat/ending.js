// How a session ends, and what the student takes away.

import { confirmed } from "../common/confirm.js";
import { button, h } from "../common/dom.js";
import { clock, outOf } from "../common/language.js";
import { call, download, Refusal, save } from "../common/server.js";
import { changed, state } from "./store.js";
import { load, reconcile } from "./turns.js";
import { usualVersion } from "./versions.js";
import { t } from "./words.js";

/** @param {Chat} chat */
export function ending(chat) {
  const { session, is_trial, is_launched, is_closed, closes_at, marking } = chat;
  const path = `/v1/sessions/${session.session_id}/transcript?format=html`;
  const hasWritten = session.messages.length > 0;
  const closed = is_closed && closes_at && t.closedAt({ time: clock(closes_at, "deadline") });
  const mark = session.mark
    ? `${t.yourMark}: ${outOf(session.mark)}.`
    : marking !== "none" && t.awaitedMarks[marking];
  const words = hasWritten ? [t.saved, mark, is_launched && t.onlyTeacherRestarts] : [t.nothingHandedIn];
  return h(
    `section.ending.alert.${hasWritten ? "good" : "warning"}`,
    { "aria-labelledby": "ending" },
    h("h2", { id: "ending", tabindex: -1 }, is_closed ? t.closed : t.ended),
    closed && h("p.when.faint", {}, closed),
    session.messages.at(-1)?.role === "student" && h("p.faint", {}, t.endedUnanswered),
    h("p", {}, is_trial ? t.trialEnded : words.filter(Boolean).join(" ")),
    state.draft.trim() &&
      h("div.unsent", {}, h("p.faint", {}, t.unsent), h("p.said", { dir: "auto" }, state.draft)),
    state.error && h("p.alert.bad", { role: "alert" }, state.error),
    hasWritten &&
      h(
        "div.tools",
        {},
        articleButton(handedIn(chat)),
        button(t.downloadConversation, () => attempt(() => download(`${t.files.conversation}.html`, path))),
      ),
  );
}

/** @param {Chat} chat */
function handedIn({ artifacts }) {
  const article = usualVersion(artifacts, "article");
  return article?.topic_is_current ? article : undefined;
}

/** @param {Artifact | undefined} shown */
export function articleButton(shown) {
  if (!shown) return null;
  const file = () => new Blob([shown.content.markdown], { type: "text/markdown;charset=utf-8" });
  const name = `${t.files.article}-${shown.version}.md`;
  return button(t.downloadArticle({ version: shown.version }), () => save(name, file()), {
    "data-key": "article",
  });
}

/** @param {Chat} chat */
export function finishButton(chat) {
  const { session } = chat;
  const finish = async () => {
    const gaps = [
      !handedIn(chat) && t.lacksArticle,
      session.conflict && t.hasConflict,
      state.draft.trim() && t.draftIsUnsent,
    ].filter(Boolean);
    const question = [...gaps, t.finishQuestion].join(" ");
    if (state.reply || !(await confirmed(question, gaps.length ? t.finishAnyway : t.finish))) return;
    await call(`/v1/sessions/${session.session_id}/finalize`, {});
    await load();
    reconcile();
  };
  return button(t.finish, () => attempt(finish), {
    class: session.end_proposed ? "primary" : null,
    "aria-disabled": `${Boolean(state.reply)}`,
    "data-key": "finish",
  });
}

/** @param {() => Promise<void>} work */
async function attempt(work) {
  state.error = await work().then(
    () => "",
    (error) => Refusal.of(error).message,
  );
  const hasNews = state.error || !state.chat?.session.next_turn;
  if (hasNews) state.part = "conversation";
  changed();
  if (hasNews) scrollTo(0, document.documentElement.scrollHeight);
}
