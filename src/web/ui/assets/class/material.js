// The teacher's own material: a file's text, to read and correct in the form.

import { button, h } from "../common/dom.js";
import { number } from "../common/language.js";
import { open, Refusal } from "../common/server.js";
import { t as common } from "../common/words.js";
import { isLong } from "./draft.js";
import { fill } from "./editing.js";
import { area, field, fold, unfold } from "./fields.js";
import { changed, state } from "./store.js";
import { suggestions } from "./suggestions.js";
import { failure, run } from "./tasks.js";
import { t } from "./words.js";

/** The server's own limit. It could not answer a browser that is still sending. */
const LARGEST_FILE_MB = 20;
const LONGEST_UPLOAD_MS = 180_000;

// A file that is dropped beside the form would otherwise replace the page.
for (const name of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(name, (event) => {
    if (!state.editing || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (name === "drop") read(state.editing, [...event.dataTransfer.files]);
  });
}

/** @type {(editing: PlanEditing, server: Setting["server"]) => boolean} */
const canSuggest = ({ plan }, server) => server.has_model && plan.mode === "socratic";

/** @type {(editing: PlanEditing, server: Setting["server"]) => Element} */
export function fileChooser(editing, server) {
  const hint = canSuggest(editing, server) ? `${t.fileKinds} ${t.thenSuggests}` : t.fileKinds;
  const { running, result } = editing.reading;
  /** @param {Event} event */
  const onchange = (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    read(editing, [...(input.files ?? [])]);
    // The same file can then be chosen again.
    input.value = "";
  };
  const input = { type: "file", id: "file", name: "file", hidden: true, onchange };
  return h(
    "div.chooser",
    {},
    h(
      "div.line",
      {},
      h("p.what", { id: "file-hint" }, h("strong", {}, t.dropFile), h("span.faint", {}, hint)),
      h("input", { ...input, accept: ".pdf,.docx,.txt,.md,.markdown" }),
      button(
        running ? t.readingFile : t.chooseFile,
        () => running || document.getElementById("file")?.click(),
        {
          id: "choose-file",
          "aria-describedby": "file-hint",
          "aria-disabled": `${Boolean(running)}`,
        },
      ),
    ),
    failure(editing.reading),
    result && replaceOrAdd(editing, result),
  );
}

/** @type {(editing: PlanEditing, server: Setting["server"]) => Element} */
export function materialFold(editing, server) {
  const { chapter_text, mode } = editing.plan;
  const text = area(8, chapter_text);
  text.setAttribute("spellcheck", `${!isLong(chapter_text)}`);
  return fold(
    "material",
    canSuggest(editing, server) ? t.folds.suggestions : t.folds.material,
    [chapter_text ? t.characterCount({ characters: number(chapter_text.length) }) : t.noMaterial],
    editing.fileWarnings.length > 0 &&
      h(
        "div.omissions.alert.warning",
        {},
        editing.fileWarnings.map((warning) => h("p", {}, warning)),
      ),
    field("chapter_text", t.chapterText, t.chapterHints[mode], text),
    editing.isChanged && isLong(chapter_text) && h("p.faint", {}, t.keptInThisTab),
    canSuggest(editing, server) && suggestions(editing),
  );
}

/** @type {(editing: PlanEditing, files: File[]) => void} */
function read(editing, [file, ...more]) {
  if (!file) return;
  run(editing.reading, async (stop) => {
    if (more.length > 0) throw Refusal.saying(t.oneFile);
    if (file.size > LARGEST_FILE_MB * 2 ** 20)
      throw Refusal.saying(t.fileTooLarge({ most: LARGEST_FILE_MB }));
    const signal = AbortSignal.any([stop.signal, AbortSignal.timeout(LONGEST_UPLOAD_MS)]);
    /** @type {ReadFile} */
    const content = await (await open("/v1/documents/text", { body: file, signal })).json();
    if (!editing.plan.chapter_text?.trim()) {
      use(editing, content.text, content.warnings);
      return [t.fileIsRead, ...content.warnings].join(" ");
    }
    editing.reading.result = { ...content, name: file.name };
    changed();
    document.getElementById("replace-question")?.focus();
    return "";
  });
}

/** @type {(editing: PlanEditing, file: ReadFile) => Element} */
function replaceOrAdd(editing, { name, text, warnings }) {
  const add = () =>
    use(editing, [editing.plan.chapter_text, text].join("\n\n").trim(), [
      ...editing.fileWarnings,
      ...warnings,
    ]);
  const leave = () => {
    [editing.reading.result, state.error] = [null, ""];
    changed();
    document.getElementById("choose-file")?.focus();
  };
  return h(
    "div.replace.alert.busy",
    { role: "group", "aria-labelledby": "replace-question" },
    h("p", { id: "replace-question", tabindex: -1 }, t.replaceOrAdd({ name })),
    h(
      "div.tools",
      {},
      button(t.addAtEnd, add),
      button(t.replaceText, () => use(editing, text, warnings)),
      button(common.cancel, leave),
    ),
  );
}

/** @type {(editing: PlanEditing, text: string, warnings: string[]) => void} */
function use(editing, text, warnings) {
  editing.fileWarnings = [...new Set(warnings)];
  [editing.reading.result, state.error] = [null, ""];
  fill({ chapter_text: text });
  // The teacher may have gone on typing while the file was read.
  const isTyping = document.activeElement?.matches("textarea, input");
  const shown = /** @type {HTMLTextAreaElement | null} */ (unfold("chapter_text"));
  shown?.setSelectionRange(0, 0);
  if (!isTyping) shown?.focus();
}
