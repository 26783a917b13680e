// Writes a `words.d.ts` beside each page's scripts from its English catalogue, so that tsc finds a
// word that is missing or is given the wrong values.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { parse } from "@fluent/syntax";

const CATALOGUES = "src/i18n/pages";

/** @param {import("@fluent/syntax").Message} message */
function typeOf({ value, attributes }) {
  if (!value) return `{ ${attributes.map(({ id }) => `${id.name}: string`).join("; ")} }`;
  const found = JSON.stringify(value).matchAll(
    /"VariableReference","id":{"type":"Identifier","name":"(\w+)"/g,
  );
  const values = [...new Set([...found].map(([, name]) => `${name}: string | number`))];
  return values.length ? `(values: { ${values.join("; ")} }) => string` : "string";
}

const files = readdirSync(CATALOGUES).filter((name) => name.endsWith(".en.ftl"));

for (const page of new Set(files.map((name) => name.split(".")[0]))) {
  const own = files.filter((name) => name.startsWith(`${page}.`));
  const source = own.map((name) => readFileSync(`${CATALOGUES}/${name}`, "utf8")).join("");
  const { body } = parse(source, { withSpans: false });
  const fields = body
    .filter((entry) => entry.type === "Message")
    .map((entry) => `  ${entry.id.name.replace(/-(.)/g, (_, c) => c.toUpperCase())}: ${typeOf(entry)};\n`);
  writeFileSync(`src/web/ui/assets/${page}/words.d.ts`, `export const t: {\n${fields.join("")}};\n`);
}
