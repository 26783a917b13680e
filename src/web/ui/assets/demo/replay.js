// With no model, this takes the place of the student's text box, and plays a sample turn by turn.

import { showLatest } from "../chat/scrolling.js";
import { changed, signals, state } from "../chat/store.js";
import { load } from "../chat/turns.js";
import { button, h, patch } from "../common/dom.js";
import { open, Refusal } from "../common/server.js";
import { t } from "./words.js";

const panel = h("aside.replay");

let [isPlaying, error] = [false, ""];

async function play() {
  const turn = state.chat?.session.next_turn;
  if (!turn || isPlaying) return;
  isPlaying = true;
  try {
    await open(`/demo/replay/${turn}`, { body: {} });
    await load();
    const latest = state.chat?.session.messages.slice(-2) ?? [];
    [state.announcement, error] = [latest.map((message) => message.content).join(" "), ""];
  } catch (cause) {
    error = Refusal.of(cause).message;
  }
  isPlaying = false;
  changed();
  if (turn > 1) showLatest();
}

function draw() {
  const turn = state.chat?.session.next_turn;
  panel.setAttribute("aria-label", t.replay);
  panel.toggleAttribute("hidden", !turn);
  patch(panel, [
    h("p", {}, t.noModel),
    button(t.nextTurn, play, { class: "primary" }),
    error && h("p.alert.bad", { role: "alert" }, error),
  ]);
  if (turn === 1 && !error) play();
}

signals.addEventListener("change", draw);
draw();
document.body.append(panel);
