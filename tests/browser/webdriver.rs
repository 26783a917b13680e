//! Headless Chromium, driven through ChromeDriver.

use awc::http::Method;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chrono::{Timelike, Utc};
use serde_json::{Value, json};

use crate::support::{Api, Process, Reply, Run, free_port, text, until};

/// The key under which WebDriver names an element.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

/// WebDriver's names for keys.
pub(crate) const ENTER: &str = "\u{E007}";
pub(crate) const CONTROL: &str = "\u{E009}";
pub(crate) const ESCAPE: &str = "\u{E00C}";

pub(crate) struct Browser {
    api: Api,
    session: String,
    /// Chromium ends with it, since its pipe then closes.
    _driver: Process,
}

impl Browser {
    pub(crate) async fn start(language: &str) -> Self {
        Self::start_with(language, &[]).await
    }

    /// With more of Chromium's flags.
    pub(crate) async fn start_with(language: &str, flags: &[&str]) -> Self {
        let port = free_port();
        let driver = Run::other("chromedriver", &[&format!("--port={port}")]);
        let driver = driver.env("TZ", zone_at_eleven()).spawn();
        let api = Api::anonymous(([127, 0, 0, 1], port).into());
        until("ChromeDriver", async || api.try_send(Method::GET, "/status", vec![]).await.ok())
            .await;
        let args = [
            "--headless",
            "--no-sandbox",
            "--disable-dev-shm-usage",
            "--remote-debugging-pipe",
            "--window-size=1360,1000",
            // It reaches nothing but the test's own servers.
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
            &format!("--accept-lang={language}"),
        ];
        let args = [&args[..], flags].concat();
        let wanted = json!({ "goog:chromeOptions": { "args": args }, "goog:loggingPrefs": { "browser": "SEVERE" } });
        let created =
            api.post("/session", json!({ "capabilities": { "alwaysMatch": wanted } })).await.ok();
        Self {
            session: format!("/session/{}", text(&created["value"]["sessionId"])),
            api,
            _driver: driver,
        }
    }

    pub(crate) async fn open(&self, url: &str) {
        self.post("/url", json!({ "url": url })).await.ok();
    }

    /// Opens a page, and goes on inside its frame.
    pub(crate) async fn open_framed(&self, url: &str) {
        self.open(url).await;
        self.enter_frame().await;
    }

    pub(crate) async fn enter_frame(&self) {
        self.post("/frame", json!({ "id": 0 })).await.ok();
    }

    pub(crate) async fn leave_frame(&self) {
        self.post("/frame", json!({ "id": null })).await.ok();
    }

    pub(crate) async fn reload(&self) {
        self.post("/refresh", json!({})).await.ok();
    }

    pub(crate) async fn back(&self) {
        self.post("/back", json!({})).await.ok();
    }

    pub(crate) async fn forward(&self) {
        self.post("/forward", json!({})).await.ok();
    }

    /// Goes on in the other of two windows.
    pub(crate) async fn enter_other_window(&self) {
        let own = self.get("/window").await;
        let other = async || {
            let all = self.get("/window/handles").await;
            all.as_array().unwrap().iter().find(|handle| **handle != own).cloned()
        };
        self.post("/window", json!({ "handle": until("a window", other).await })).await.ok();
    }

    /// A command of Chromium's own protocol.
    pub(crate) async fn command(&self, name: &str, params: Value) {
        self.post("/goog/cdp/execute", json!({ "cmd": name, "params": params })).await.ok();
    }

    /// Types into whatever has the focus.
    pub(crate) async fn press(&self, keys: &str) {
        let element = text(&self.get("/element/active").await[ELEMENT]);
        self.post(&format!("/element/{element}/value"), json!({ "text": keys })).await.ok();
    }

    /// The text of the file that a click on this button saves.
    pub(crate) async fn download(&self, label: &str, name: &str) -> String {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let allowed = json!({ "behavior": "allow", "downloadPath": folder.path() });
        self.command("Browser.setDownloadBehavior", allowed).await;
        self.click("button", label).await;
        let read = async || std::fs::read_to_string(folder.path().join(name)).ok();
        until(name, async || read().await.filter(|text| !text.is_empty())).await
    }

    pub(crate) async fn run(&self, script: &str) -> Value {
        self.post("/execute/sync", json!({ "script": script, "args": [] })).await.ok()["value"]
            .take()
    }

    /// Waits until an element that `selector` finds shows `words`.
    pub(crate) async fn shows(&self, selector: &str, words: &str) {
        until(&format!("{selector} to show {words}"), async || self.find(selector, words).await)
            .await;
    }

    /// Waits until the elements that `selector` finds have just these texts, in this order.
    pub(crate) async fn shows_all(&self, selector: &str, texts: &[impl serde::Serialize]) {
        let (selector, texts) = (json!(selector), json!(texts));
        let script =
            format!("return [...document.querySelectorAll({selector})].map(e => e.textContent)");
        let probe = async || {
            let reply = self.post("/execute/sync", json!({ "script": script, "args": [] })).await;
            (reply.json["value"] == texts).then_some(())
        };
        until(&format!("{selector} to show {texts}"), probe).await;
    }

    /// Whether the page holds `words` nowhere, hidden or not.
    pub(crate) async fn lacks(&self, words: &str) -> bool {
        let all = "const fields = [...document.querySelectorAll('input, textarea')];
            return document.documentElement.textContent + fields.map((field) => field.value)";
        !text(&self.run(all).await).contains(words)
    }

    /// The text in a field, once the field is there.
    pub(crate) async fn value(&self, selector: &str) -> String {
        self.shows(selector, "").await;
        text(&self.run(&format!("return document.querySelector({}).value", json!(selector))).await)
    }

    pub(crate) async fn click(&self, selector: &str, words: &str) {
        let click = async || {
            let element = self.find(selector, words).await?;
            // WebDriver would leave it under a bar that stays on the screen.
            let script = "arguments[0].scrollIntoView({ block: 'nearest' })";
            let args = json!([{ ELEMENT: element.trim_start_matches("/element/") }]);
            self.post("/execute/sync", json!({ "script": script, "args": args })).await;
            (self.post(&format!("{element}/click"), json!({})).await.status == 200).then_some(())
        };
        until(&format!("a click on {selector} {words}"), click).await;
    }

    /// Replaces a field's text, key by key.
    pub(crate) async fn fill(&self, selector: &str, words: &str) {
        let element = until(selector, async || self.find(selector, "").await).await;
        self.post(&format!("{element}/clear"), json!({})).await.ok();
        self.post(&format!("{element}/value"), json!({ "text": words })).await.ok();
    }

    /// Gives a file input this file, as the browser's own dialog would.
    pub(crate) async fn choose_file(&self, selector: &str, path: &str) {
        let wanted = json!({ "using": "css selector", "value": selector });
        let element = text(&self.post("/element", wanted).await.ok()["value"][ELEMENT]);
        self.post(&format!("/element/{element}/value"), json!({ "text": path })).await.ok();
    }

    /// Saves a picture under `target/tmp`.
    pub(crate) async fn screenshot(&self, name: &str) {
        let picture = self.get("/screenshot").await;
        let file = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(file, BASE64_STANDARD.decode(text(&picture)).unwrap()).unwrap();
    }

    /// Fails if a script has thrown, or the page's policy has refused anything.
    pub(crate) async fn close(self) {
        let mut log = self.post("/se/log", json!({ "type": "browser" })).await.ok()["value"].take();
        let errors = log.as_array_mut().unwrap();
        errors.retain(|entry| entry["source"] != "network");
        self.api.send(Method::DELETE, &self.session, "").await.ok();
        assert!(errors.is_empty(), "{errors:#?}");
    }

    /// The element's path.
    async fn find(&self, selector: &str, words: &str) -> Option<String> {
        let (selector, words) = (json!(selector), json!(words));
        let all = format!("[...document.querySelectorAll({selector})]");
        let script = format!(
            "return {all}.find(e => e.textContent.includes({words}) && e.checkVisibility())"
        );
        // It fails while the page is on its way elsewhere.
        let reply = self.post("/execute/sync", json!({ "script": script, "args": [] })).await;
        let found = &reply.json["value"];
        Some(format!("/element/{}", found[ELEMENT].as_str()?))
    }

    async fn get(&self, path: &str) -> Value {
        self.api.get(&format!("{}{path}", self.session)).await.ok()["value"].take()
    }

    async fn post(&self, path: &str, body: Value) -> Reply {
        self.api.post(&format!("{}{path}", self.session), body).await
    }
}

/// A time zone where it is now past eleven in the morning. Times of day are then at their widest, in
/// either language and for an hour back, so a page gets the same test at whatever hour it runs.
fn zone_at_eleven() -> String {
    // The sign in these names is the hours behind UTC.
    format!("Etc/GMT{:+}", i64::from(Utc::now().hour()) - 11)
}
