// The button that signs out, and all that a page shows afterwards.

import { confirmed } from "./confirm.js";
import { button, h } from "./dom.js";
import { access, signOut } from "./sign-in.js";
import { wouldLoseText } from "./storage.js";
import { t } from "./words.js";

/** A link from `create_session` has no sign-in to end. */
export function signOutButton() {
  const onclick = async () => {
    if (!wouldLoseText() || (await confirmed(t.signOutLoses, t.signOut))) signOut("signedOut");
  };
  return access.own && button(t.signOut, onclick, { class: "plain", "data-key": "sign-out" });
}

/** @param {Ending} ending */
export function endedPage(ending) {
  return h(
    "main.notice.card",
    { "data-key": "ended" },
    h("h1", { tabindex: -1 }, t.endings[ending]),
    ending !== "returning" && h("p", {}, t.openAgain),
  );
}
