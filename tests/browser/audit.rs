//! What every page must pass: axe-core, at a phone's width and a desktop's.

use serde_json::json;

use crate::support::until;
use crate::webdriver::Browser;

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/web/node_modules/axe-core/axe.min.js");

/// Each violation of any weight, and each box that is narrower than what it holds.
const FAULTS: &str = "
const isTooNarrow = (box) => box.clientWidth > 0 && box.scrollWidth > box.clientWidth
    && ['visible', 'auto'].includes(getComputedStyle(box).overflowX) && !box.closest('svg');
return axe.run(document, { iframes: false, preload: false }).then(({ violations }) => [
    ...violations.map((one) => `${one.id} (${one.impact}): ${one.nodes.map((node) => node.target)}`),
    ...[...document.querySelectorAll('*')].filter(isTooNarrow).map((box) =>
        `${[box.localName, ...box.classList].join('.')} holds ${box.scrollWidth} px in ${box.clientWidth}`),
])";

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
            assert_eq!(self.run(FAULTS).await, json!([]), "{name}, {device}");
        }
    }
}
