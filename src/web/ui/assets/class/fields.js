// The parts that the activity's form is made of.

import { h } from "../common/dom.js";

/**
 * A hidden field keeps its text, so a change of mode loses nothing.
 * @param {string} name
 * @param {string} label
 * @param {string} hint
 * @param {Element} control
 */
export function field(name, label, hint, control, hidden = false) {
  for (const attribute of ["id", "name"]) control.setAttribute(attribute, name);
  control.setAttribute("aria-describedby", `${name}-hint`);
  // A browser can show its complaint only about a field that is in view.
  control.addEventListener("invalid", () => unfold(name));
  const words = [h("label", { for: name }, label), h("p.faint", { id: `${name}-hint` }, hint)];
  return h("div.field", { "data-key": name, hidden }, words, control);
}

/** @type {(rows: number, text: string | null, required?: boolean) => Element} */
export const area = (rows, text, required = false) => h("textarea", { rows, required, dir: "auto" }, text);

/** @type {(labels: Record<string, string>, chosen: string) => Element} */
export const select = (labels, chosen) =>
  h(
    "select",
    {},
    Object.entries(labels).map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/**
 * @param {string} label
 * @param {string} hint
 * @param {{ type: string, name: string, value?: string, checked: boolean }} input
 */
export function option(label, hint, input) {
  const words = h("span", {}, label, hint && h("span.faint", {}, hint));
  return h("label.option", { "data-key": input.value ?? input.name }, h("input", input), words);
}

/**
 * @param {string} name
 * @param {string} legend
 * @param {[labels: Record<string, string>, hints: Record<string, string>]} words
 * @param {string} chosen
 */
export function radios(name, legend, [labels, hints], chosen, hidden = false) {
  const options = Object.entries(labels).map(([value, label]) =>
    option(label, hints[value] ?? "", { type: "radio", name, value, checked: value === chosen }),
  );
  return h("fieldset", { id: name, "data-key": name, hidden }, h("legend", {}, legend), options);
}

/**
 * A part that is folded away. Its heading says what it is set to.
 * @param {string} name
 * @param {string} title
 * @param {(string | false | null)[]} settings
 * @param {Child[]} content
 */
export function fold(name, title, settings, ...content) {
  const status = h("span.faint", {}, settings.filter(Boolean).join(" · "));
  return h(
    "details.fold",
    { "data-key": name },
    h("summary", {}, h("strong", {}, title), " ", status),
    h("div.folded", {}, content),
  );
}

/** Opens the fold that holds the element with this id. */
export function unfold(/** @type {string} */ id) {
  const element = document.getElementById(id);
  element?.closest("details")?.setAttribute("open", "");
  return element;
}
