// A research session's focal argument and artifacts, and what the student is asked to decide.

import { button, h } from "../common/dom.js";
import { named } from "../common/language.js";
import { rendered } from "../common/rendered.js";
import { t as common } from "../common/words.js";
import { suggest } from "./composer.js";
import { articleButton, finishButton } from "./ending.js";
import { changed, state } from "./store.js";
import { shownVersion, usualVersion } from "./versions.js";
import { t } from "./words.js";

/** @param {Chat} chat */
export function research(chat) {
  const kinds = [...new Set(chat.artifacts.map((artifact) => artifact.kind))];
  const toggle = () => {
    state.showsBackstage = !state.showsBackstage;
    changed();
  };
  const canFinish = chat.session.next_turn && chat.session.messages.length > 0;
  return h(
    "section.panel",
    { "aria-labelledby": "research-title" },
    h("h2.unseen", { id: "research-title" }, t.parts.research),
    focalArgument(chat.session.focal_argument),
    kinds.map((kind) => versionsOf(chat, kind)),
    h(
      "div.tools",
      {},
      articleButton(shownVersion(chat.artifacts, "article")),
      Boolean(canFinish) && finishButton(chat),
      h("label.switch", {}, h("input", { type: "checkbox", onchange: toggle }), t.showBackstage),
    ),
  );
}

/** @param {FocalArgument | null | undefined} focal */
function focalArgument(focal) {
  const known = /** @type {const} */ (["subject", "intent", "population", "metrics", "article_type"]).flatMap(
    (field) => {
      const value = focal?.[field];
      if (!value || (field === "intent" && value === "unclear")) return [];
      return [
        h("dt", {}, t.focal[field]),
        h("dd", { dir: "auto" }, field === "intent" ? named(t.intents, value) : value),
      ];
    },
  );
  return h(
    "section.focal.card",
    {},
    h("h3", {}, t.focalArgument),
    known.length ? h("dl", {}, known) : h("p.faint", {}, t.noFocalArgument),
  );
}

/**
 * @param {Chat} chat
 * @param {string} kind
 */
function versionsOf({ artifacts }, kind) {
  const shown = shownVersion(artifacts, kind);
  if (!shown) return null;
  const versions = artifacts.filter((one) => one.kind === kind);
  const choices = versions.map((one) =>
    button(`${one.version}`, () => showArtifact(one, false), {
      "aria-pressed": `${one === shown}`,
      "aria-label": `${common.version} ${one.version}`,
      "data-key": one.version,
    }),
  );
  return h(
    "details.artifact.card",
    { id: `artifact-${kind}`, "data-key": kind },
    h(
      "summary",
      {},
      h("h3", {}, named(common.kinds, kind)),
      h("span.faint", {}, `${common.version} ${shown.version}`),
    ),
    versions.length > 1 && h("div.choice", { role: "group" }, choices),
    shown.topic && h("p.topic.faint", { dir: "auto" }, `${t.topic}: ${shown.topic}`),
    !shown.topic_is_current && h("p.topic.alert.warning", {}, t.earlierTopic),
    rendered(shown.content.markdown, "document"),
  );
}

/** @param {Artifact} artifact */
export function showArtifact({ kind, version }, goesThere = true) {
  const isUsual = usualVersion(state.chat?.artifacts ?? [], kind)?.version === version;
  // The usual one is not pinned, so that the next rework takes its place.
  state.versions[kind] = isUsual ? 0 : version;
  const isBeside = document.querySelector(".panel")?.clientHeight;
  if (!isBeside) state.part = "research";
  changed();
  if (!goesThere) return;
  const details = document.getElementById(`artifact-${kind}`);
  details?.setAttribute("open", "");
  details?.querySelector("summary")?.focus();
}

/** @param {Chat} chat */
export function choices(chat) {
  const { conflict, end_proposed } = chat.session;
  if (state.unanswered) return null;
  const options = conflict ? [] : (chat.turns.at(-1)?.options ?? []);
  const sides = conflict?.positions.map(({ claim }) => t.iChoose({ claim })) ?? [];
  /** @param {Position} position */
  const side = ({ claim, argument }) =>
    h(
      "li",
      { dir: "auto" },
      h("strong", {}, claim),
      rendered(argument, "typed"),
      button(t.choose, () => suggest(t.iChoose({ claim }), sides), { "aria-label": `${t.choose}: ${claim}` }),
    );
  return [
    conflict &&
      h(
        "section.conflict.alert.warning",
        { "aria-labelledby": "conflict-title" },
        h("h2", { id: "conflict-title" }, t.conflict),
        h("ul", {}, conflict.positions.map(side)),
      ),
    options.length > 0 &&
      h(
        "div.options.tools",
        { role: "group", "aria-label": t.options },
        options.map((option) => button(option, () => suggest(option, options), { dir: "auto" })),
      ),
    end_proposed && h("div.proposal.alert.good", {}, h("p", {}, t.endProposed), finishButton(chat)),
  ];
}
