// Text with its formulas, Markdown and code. The server renders it; until that has come, or where
// it fails, the text is shown as it was written. This is the only place that inserts HTML.

import { h } from "./dom.js";
import { call, Refusal } from "./server.js";

/** @typedef {{ text: string, markup: "typed" | "reply" | "document" }} Source */
/** @typedef {Source & { key: number, content: DocumentFragment | null }} Rendering */

/** Of one request. */
const MOST_TEXTS = 50;
const MOST_CHARACTERS = 300_000;

const policy = Reflect.get(window, "trustedTypes")?.createPolicy("rendered", { createHTML: String });

/**
 * By name: the text itself, or the place of one that keeps changing.
 * @type {Map<string, Rendering>}
 */
const known = new Map();
/** @type {Map<string, Source>} */
const wanted = new Map();
let [keys, work] = [0, Promise.resolve()];

/** Tells of `more` that can now be drawn. */
export const renderings = new EventTarget();

/** @param {Source} source */
const hasMarkup = ({ text, markup }) =>
  /[$\\`~]/.test(text) || (markup !== "typed" && /[*_#|<[&\n]|^[\d>+-]|https:/.test(text));

/**
 * @param {string} text
 * @param {Source["markup"]} markup
 * @param {{ place?: string, lang?: string }} options A text with a `place`, such as a reply that is
 *   streaming, shows its last rendering until the next has come.
 */
export function rendered(text, markup, { place, lang } = {}) {
  const ready = want({ text, markup }, place);
  const attributes = { dir: "auto", lang: lang ?? null };
  if (!ready?.content) return h("div.said", attributes, text);
  const once = { ...attributes, "data-key": ready.key, "data-final": true };
  return h(`div.rendered.${markup}${markup === "typed" ? ".said" : ""}`, once, ready.content.cloneNode(true));
}

/**
 * Resolves when these can be drawn as they will stay, so that the page does not jump, but waits
 * no longer than a second and a half for that.
 * @param {Source[]} sources
 */
export function prepare(sources) {
  for (const source of sources) want(source);
  return Promise.race([work, new Promise((resolve) => setTimeout(resolve, 1500))]);
}

export function forgetRenderings() {
  known.clear();
  wanted.clear();
}

/** @param {Source} source */
function want(source, name = `${source.markup} ${source.text}`) {
  if (!hasMarkup(source)) return void known.delete(name);
  const ready = known.get(name);
  if (ready?.text !== source.text) {
    if (wanted.size === 0) work = work.then(fetchWanted);
    wanted.set(name, source);
  }
  return ready;
}

async function fetchWanted() {
  while (wanted.size > 0) {
    let size = 0;
    const batch = [...wanted].filter(
      ([, { text }], n) =>
        (size += text.length) === 0 || n === 0 || (n < MOST_TEXTS && size < MOST_CHARACTERS),
    );
    /** @type {{ html: string[] } | Refusal} */
    const answer = await call("/v1/render", { texts: batch.map(([, source]) => source) }).catch(Refusal.of);
    // A later drawing asks again.
    if (answer instanceof Refusal && answer.isRetryable) return wanted.clear();
    batch.forEach(([name, source], n) => {
      if (!wanted.has(name)) return;
      if (wanted.get(name)?.text === source.text) wanted.delete(name);
      const content = answer instanceof Refusal ? null : parsed(answer.html[n] ?? "");
      known.set(name, { ...source, key: ++keys, content });
    });
    renderings.dispatchEvent(new Event("more"));
  }
}

/** @param {string} html As the server has sanitised it. */
function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = policy?.createHTML(html) ?? html;
  return template.content;
}
