// Which version of a research document the page shows.

import { state } from "./store.js";

/**
 * The one that would be handed in: the present topic's latest, where an empty search replaces no
 * full one. Without any on that topic, it is the latest of all.
 * @param {Artifact[]} artifacts Oldest first.
 * @param {string} kind
 */
export function usualVersion(artifacts, kind) {
  const versions = artifacts.filter((one) => one.kind === kind);
  const onTopic = versions.filter((one) => one.topic_is_current);
  return onTopic.findLast((one) => !one.content.is_empty) ?? onTopic.at(-1) ?? versions.at(-1);
}

/**
 * The one that the student chose, or else the usual one.
 * @param {Artifact[]} artifacts Oldest first.
 * @param {string} kind
 */
export function shownVersion(artifacts, kind) {
  const chosen = artifacts.find((one) => one.kind === kind && one.version === state.versions[kind]);
  return chosen ?? usualVersion(artifacts, kind);
}
