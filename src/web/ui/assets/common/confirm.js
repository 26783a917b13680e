// Asks before a step that cannot be undone. A browser may hide `confirm()` in a frame.

import { button, h } from "./dom.js";
import { t } from "./words.js";

/**
 * @param {string} question
 * @param {string} label Of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, label) {
  const dialog = /** @type {HTMLDialogElement} */ (
    h(
      "dialog.confirm",
      { role: "alertdialog", "aria-labelledby": "confirm-question" },
      h("p", { id: "confirm-question" }, question),
      h(
        "div.tools",
        {},
        button(t.cancel, () => dialog.close()),
        button(label, () => dialog.close("yes"), { class: "primary" }),
      ),
    )
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}
