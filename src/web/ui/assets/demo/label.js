// Says at the top of every page, and of its drawer, that what it shows is a sample.

import { badge, h, patch } from "../common/dom.js";
import { t } from "./words.js";

const label = h("aside.sample-label");

function draw() {
  label.setAttribute("aria-label", t.sample);
  patch(label, [badge("busy", t.sample), " ", t.label]);
  // The page draws all of the drawer's children, so the style sheet shows this one.
  document.getElementById("drawer")?.setAttribute("data-sample", t.label);
}

new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["lang"] });
draw();
document.body.prepend(label);
