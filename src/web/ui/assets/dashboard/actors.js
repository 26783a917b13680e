// Who did something, in words.

import { h } from "../common/dom.js";
import { named } from "../common/language.js";
import { t } from "./words.js";

/**
 * @param {string} actor
 * @param {string | null | undefined} name
 * @returns {Child}
 */
export function who(actor, name) {
  if (actor === "admin:settings") return t.settingsKey;
  const [kind = "", ...id] = actor.replace(/^teacher:erased:/, "erased_teacher:").split(":");
  const label = [named(t.actors, kind), id.join(":")].join(" ").trim();
  return name ? [h("bdi", {}, name), h("span.faint", {}, ` · ${label}`)] : label;
}
