// Building elements, and bringing the page in line with them. Text only ever becomes a text node.

const SVG = new Set(["svg", "g", "rect", "line", "path", "title"]);
const HANDLERS = /** @type {const} */ (["onclick", "onsubmit", "oninput", "onchange", "onkeydown"]);

/** @typedef {Record<string, string | number | boolean | null | ((event: Event) => void)>} Attributes */

/**
 * An element, as in `h("p.note", { id: "a" }, "text")`.
 * @param {string} selector
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length > 0) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (value !== false && value !== null) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Makes `parent` hold `children`. An element that is still wanted stays, and with it the focus, the
 * scroll position and what was typed. One with another `data-key` is replaced.
 * @param {Element} parent
 * @param {Child} children
 */
export function patch(parent, children) {
  const wanted = nodes([children]);
  const keys = new Set(wanted.map(keyOf));
  for (const node of childrenOf(parent)) if (!keys.has(keyOf(node))) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    const key = keyOf(node);
    let match = next;
    while (match && keyOf(match) !== key) match = match.nextSibling;
    if (match && match === next) next = match.nextSibling;
    else parent.insertBefore(match ?? node, next);
    if (match) update(match, node);
  }
  for (const node of childrenOf(parent).slice(wanted.length)) node.remove();
}

/**
 * @param {Node} old
 * @param {Node} wanted
 */
function update(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  // Its key changes with its content.
  if (old.hasAttribute("data-final")) return;
  // Whether a disclosure is open is the reader's to say.
  if (old instanceof HTMLDetailsElement) wanted.toggleAttribute("open", old.open);
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) {
    const handler = Reflect.get(wanted, name);
    if (Reflect.get(old, name) !== handler) Reflect.set(old, name, handler);
  }
  patch(old, childrenOf(wanted));
}

/**
 * Several times as fast as copying `childNodes`, which tells in a list of a thousand rows.
 * @param {Element} parent
 */
function childrenOf(parent) {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("class")?.split(" ")[0]} ${node.getAttribute("data-key")}`;
}

/**
 * @param {Child[]} children
 * @returns {Node[]}
 */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (!child) return [];
    return typeof child === "string" ? document.createTextNode(child) : child;
  });
}

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * A row of buttons, of which the one for `current` is pressed.
 * @type {<T extends string | number>(values: T[], labels: Record<T, string>, current: T, choose: (value: T) => void) => Element}
 */
export function toggles(values, labels, current, choose) {
  const buttons = values.map((value) =>
    button(labels[value], () => choose(value), { "aria-pressed": `${value === current}`, "data-key": value }),
  );
  return h("div.choice", { role: "group" }, buttons);
}

/**
 * A form's `onsubmit` that stays on the page.
 * @type {(action: (event: Event) => unknown) => (event: Event) => void}
 */
export const submitting = (action) => (event) => {
  event.preventDefault();
  action(event);
};

/**
 * @param {Tone} tone
 * @param {string} label
 */
export function badge(tone, label) {
  return h(`span.badge.${tone}`, {}, label);
}

/**
 * A titled part of the page.
 * @param {string} name
 * @param {string} title
 * @param {Child} tools
 * @param {Child[]} content
 */
export function card(name, title, tools, ...content) {
  const heading = h("header", {}, h("h2", { id: `${name}-title` }, title), tools);
  return h(
    `section.card.${name}`,
    { "data-key": name, "aria-labelledby": `${name}-title` },
    heading,
    content,
  );
}

/**
 * The value of a field of the form that `event` happened in.
 * @param {Event} event
 * @param {string} name
 */
export function fieldOf(event, name) {
  const form = event.target instanceof Element ? event.target.closest("form") : null;
  return `${(form && new FormData(form).get(name)) ?? ""}`.trim();
}
