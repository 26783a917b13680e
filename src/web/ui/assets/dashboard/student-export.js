// Downloading all that is stored of one person.

import { button, card, fieldOf, h, submitting } from "../common/dom.js";
import { open, Refusal, save } from "../common/server.js";
import { changed, outdated, state, tell } from "./store.js";
import { t } from "./words.js";

/** A person with many long sessions takes longer than other calls may. */
const LONGEST_EXPORT_MS = 30 * 60_000;

/** @param {string} student_id */
async function download(student_id) {
  if (state.isExporting) return;
  state.isExporting = true;
  changed();
  try {
    const signal = AbortSignal.timeout(LONGEST_EXPORT_MS);
    const response = await open("/v1/admin/student-export", { body: { student_id }, signal });
    const file = await response.blob().catch(() => new Blob());
    // Behind a proxy that speaks HTTP/1.0, a broken connection looks like an end.
    if (!/"is_complete": true\n}\n$/.test(await file.slice(-64).text()))
      throw Refusal.saying(t.exportCutShort);
    // The name has no id, because a browser keeps a list of its downloads.
    save("student-export.json", file);
    tell(t.exportDone);
  } catch (error) {
    tell(Refusal.of(error).message, true);
  }
  state.isExporting = false;
  outdated();
}

export function exportForm() {
  const input = { name: "student", required: true, maxlength: 255, autocomplete: "off", spellcheck: "false" };
  const form = h(
    "form",
    { onsubmit: submitting((event) => download(fieldOf(event, "student"))) },
    h("label", {}, t.personId, h("input", input)),
    h("button", { "aria-disabled": `${state.isExporting}` }, state.isExporting ? t.exporting : t.download),
    h("p.faint", {}, t.exportHint),
  );
  return card("person", t.exportTitle, null, form);
}

/** @param {string} student_id */
export function exportButton(student_id) {
  const label = state.isExporting ? t.exporting : t.exportStudent;
  return button(label, () => download(student_id), { "aria-disabled": `${state.isExporting}` });
}
