//! What every page must pass, at a phone's width and a desktop's: axe-core, and room for its text.

use serde_json::json;

use crate::support::until;
use crate::webdriver::Browser;

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/web/node_modules/axe-core/axe.min.js");

/// Each violation of any weight.
const VIOLATIONS: &str = "
return axe.run(document, { iframes: false, preload: false }).then(({ violations }) =>
    violations.map((one) => `${one.id} (${one.impact}): ${one.nodes.map((node) => node.target)}`))";

/// Each box that is narrower than what it holds. Only a formula, a table or code may scroll.
const OVERFLOWS: &str = "
return [...document.querySelectorAll(':not(svg, svg *, math, math *, .rendered :is(pre, .wide))')]
    .filter((box) => box.clientWidth > 0 && box.scrollWidth > box.clientWidth)
    .filter((box) => ['visible', 'auto'].includes(getComputedStyle(box).overflowX))
    .map((box) => `${[box.localName, ...box.classList].join('.')}: ${box.scrollWidth} px in ${box.clientWidth}`)";

/// Each short word that is split over lines, which is how a squeezed column avoids overflowing.
const BROKEN_WORDS: &str = r"
const [texts, range, broken] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range(), []];
while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/(?<!\S)\p{L}{2,12}(?!\S)/gu)) {
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        if (range.getClientRects().length > 1) broken.push(`a line breaks in ${word}`);
    }
}
return broken";

impl Browser {
    pub(crate) async fn audit(&self, name: &str) {
        self.run(&std::fs::read_to_string(AXE).expect("run `npm ci --prefix .ci/web`")).await;
        for (device, width, height, scheme) in [
            ("dark", 320, 640, "dark"),
            ("phone", 390, 800, "light"),
            ("desktop", 1280, 860, "light"),
        ] {
            let size = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
            self.command("Emulation.setDeviceMetricsOverride", size).await;
            let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
            self.command("Emulation.setEmulatedMedia", json!({ "features": features })).await;
            let is_resized = async || (self.run("return innerWidth").await == width).then_some(());
            until("the window's new size", is_resized).await;
            self.screenshot(&format!("{name}-{device}")).await;
            for faults in [VIOLATIONS, OVERFLOWS, BROKEN_WORDS] {
                assert_eq!(self.run(faults).await, json!([]), "{name}, {device}");
            }
        }
    }
}
