// An artifact. Of its Markdown only headings and lists count, and a DOI is a link. The rest stays text.

import { h } from "./dom.js";

const DOI = /(https:\/\/doi\.org\/[^\s<>]*[^\s<>.,;:)\]])/;

/** @param {Artifact} artifact */
export function artifactText({ kind, version, content }) {
  /** @type {Element[]} */
  const blocks = [];
  let open = /** @type {Element | undefined} */ (undefined);
  for (const line of content.markdown.split("\n")) {
    const [, heading, item, text = ""] = line.match(/^(?:(#+ )|([-*] ))?(.*)$/s) ?? [];
    const tag = heading ? "h4" : item ? "ul" : text.trim() && "p";
    if (!tag || heading || open?.localName !== tag) {
      open = tag ? h(tag, heading === "# " ? { class: "title" } : {}) : undefined;
      if (open) blocks.push(open);
    } else if (tag === "p") open.append("\n");
    open?.append(...(item ? [h("li", {}, linked(text))] : linked(text)));
  }
  return h("div.document", { dir: "auto", "data-key": `${kind} ${version}` }, blocks);
}

/** @param {string} text */
function linked(text) {
  const link = (/** @type {string} */ href) => h("a", { href, target: "_blank", rel: "noreferrer" }, href);
  return text.split(DOI).map((part, position) => (position % 2 ? link(part) : part));
}
