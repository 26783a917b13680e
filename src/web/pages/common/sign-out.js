// The button that signs out, and all that a page shows afterwards.

import { confirmed } from "./confirm.js";
import { button, h } from "./dom.js";
import { access, signOut } from "./sign-in.js";
import { wouldLoseText } from "./storage.js";
import { common } from "./words.js";

/** A link from `create_session` has no sign-in to end. */
export function signOutButton() {
  const onclick = async () => {
    if (!wouldLoseText() || (await confirmed(common.signOutLoses, common.signOut))) signOut("signedOut");
  };
  return access.own && button(common.signOut, onclick, { class: "plain", "data-key": "sign-out" });
}

/** @param {Ending} ending */
export function endedPage(ending) {
  return h(
    "main.notice.card",
    { "data-key": "ended" },
    h("h1", { tabindex: -1 }, common.endings[ending]),
    ending !== "returning" && h("p", {}, common.openAgain),
  );
}
