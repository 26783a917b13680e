// What stands around the tabs: the sign-in, the top bar, and the bars for a stale page and a pause.

import { button, fieldOf, h, submitting } from "../common/dom.js";
import { clock, languageSwitch } from "../common/language.js";
import { t as common } from "../common/words.js";
import { connect } from "./live.js";
import { pauseBar } from "./pauses.js";
import { changed, outdated, state, TABS } from "./store.js";
import { t } from "./words.js";

const brand = () => h("h1.brand", {}, h("img", { src: "/assets/common/icon.svg", alt: "" }), "Organizer");

/** What the server has worded is fetched again. */
function translate() {
  if (state.access === "signed-out") state.signInError = "";
  if (state.access === "signed-in") connect();
  outdated();
  changed();
}

/** @param {(key: string) => void} signIn */
export function signInForm(signIn) {
  const onsubmit = submitting((event) => signIn(fieldOf(event, "key")));
  return h(
    "main.door",
    {},
    h(
      "form.card",
      { onsubmit },
      brand(),
      h(
        "label",
        {},
        t.adminKey,
        h("input", {
          type: "password",
          name: "key",
          required: true,
          autofocus: true,
          autocomplete: "current-password",
        }),
      ),
      h("p.faint", {}, t.keyHint),
      state.signInError && h("p.alert.bad", { role: "alert" }, state.signInError),
      h("button.primary", {}, t.signIn),
    ),
    languageSwitch(translate),
  );
}

/**
 * @param {Child} content
 * @param {() => void} signOut
 */
export function frame(content, signOut) {
  const link = state.link === "live" && state.snapshot?.stale ? "stale" : state.link;
  const tone = { connecting: "quiet", live: "good", lost: "bad", stale: "bad" }[link];
  const warning = { connecting: "", live: "", lost: t.linkLost, stale: t.databaseAway }[link];
  const tabs = TABS.map((tab) =>
    h("a", { href: `#${tab}`, "aria-current": tab === state.tab && "page" }, t.tabs[tab]),
  );
  return [
    h(
      "header.bar",
      {},
      brand(),
      h("nav", {}, tabs),
      h(`span.link.badge.${tone}`, { role: "status", "data-link": link }, t.link[link]),
      languageSwitch(translate),
      button(common.signOut, signOut, { class: "plain", "data-key": "sign-out" }),
    ),
    h(
      "div.banners",
      {},
      warning &&
        h(
          "p.staleness",
          { role: "alert" },
          state.snapshot ? `${warning} ${clock(state.freshAt, "full")}.` : state.signInError,
        ),
      pauseBar("page"),
    ),
    h(`main.content.${warning ? "stale" : "fresh"}`, {}, content),
  ];
}

/** Always there, so that a screen reader notices what is put into it. */
export function toast() {
  const shown = state.toast && h(`p.${state.toast.isError ? "bad" : "good"}`, {}, state.toast.text);
  return h("div.toast", { role: "status" }, shown);
}
