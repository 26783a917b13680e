//! A launch lets one person in, for as long as they are there.

use serde_json::{Value, json};

use crate::course::{say, visit};
use crate::support::model::TEXT;
use crate::support::moodle::STUDENT;
use crate::support::platform::{Role, TEACHER};
use crate::support::{Campus, Move, text, until};
use crate::webdriver::Browser;

const QUESTION: &str = "Why is summer warm?";

async fn campus() -> (Campus, Browser) {
    let campus = Campus::open().await;
    campus.add(json!({ "max_turns": 3 })).await;
    (campus, Browser::start("en").await)
}

/// Opens the activity as a page of its own, as Moodle's "New window" does.
async fn launch(browser: &Browser, campus: &Campus, user: u64) {
    campus.platform.site().signed_in = user;
    browser.open(&format!("{}/mod/lti/launch.php?id=0", campus.platform.issuer)).await;
    browser.shows("main", QUESTION).await;
}

/// What the page holds in memory.
async fn signed_in(browser: &Browser) -> Value {
    let module = "import(`${location.origin}/assets/common/sign-in.js`)";
    browser.run(&format!("return {module}.then(({{ access }}) => access.own)")).await
}

pub(crate) async fn token(browser: &Browser) -> String {
    text(&signed_in(browser).await["token"])
}

async fn has_ended(campus: &Campus, token: &str) {
    let holder = campus.holding(token);
    let is_refused = async || (holder.get("/chat/view").await.status == 401).then_some(());
    until("the token to end", is_refused).await;
}

async fn is_cleared(browser: &Browser) {
    browser.shows("main", "open the activity again").await;
    for words in [QUESTION, "Seasons", "Student 5", "Unsent"] {
        assert!(browser.lacks(words).await, "{words}");
    }
}

/// Moves the page's clock on.
async fn pass(browser: &Browser, minutes: u32) {
    browser.run(&format!("const now = Date.now; Date.now = () => now() + {minutes} * 60e3")).await;
}

#[actix::test]
async fn a_reload_stays_signed_in_with_no_cookie_and_nothing_in_the_address() {
    let (campus, browser) = campus().await;
    for user in [STUDENT, TEACHER] {
        launch(&browser, &campus, user).await;
        let first = token(&browser).await;
        assert_eq!(browser.run("return location.hash + sessionStorage.length").await, "0");
        browser.command("Network.clearBrowserCookies", json!({})).await;
        browser.reload().await;
        browser.shows("main", QUESTION).await;
        assert_eq!(token(&browser).await, first);

        visit(&browser, &campus.platform, user, "id=0").await;
        browser.shows("main", QUESTION).await;
        has_ended(&campus, &first).await;
        browser.run("document.body.replaceChildren(); location.reload()").await;
        browser.shows("main", QUESTION).await;
    }
    browser.close().await;
}

#[actix::test]
async fn back_and_forward_show_nothing_and_end_the_token() {
    let campus = Campus::open().await;
    campus.add(json!({})).await;
    let browser = Browser::start_with("en", &["--disable-back-forward-cache"]).await;
    let elsewhere = format!("{}/mod/lti/certs.php", campus.platform.issuer);
    for user in [STUDENT, TEACHER] {
        visit(&browser, &campus.platform, user, "id=0").await;
        browser.shows("main", QUESTION).await;
        let framed = token(&browser).await;
        browser.open(&elsewhere).await;
        browser.back().await;
        browser.enter_frame().await;
        is_cleared(&browser).await;
        has_ended(&campus, &framed).await;

        browser.open(&elsewhere).await;
        launch(&browser, &campus, user).await;
        let own = token(&browser).await;
        browser.back().await;
        browser.forward().await;
        is_cleared(&browser).await;
        has_ended(&campus, &own).await;
        browser.reload().await;
        is_cleared(&browser).await;
    }
    browser.close().await;
}

#[actix::test]
async fn a_page_that_the_browser_has_kept_for_back_returns_empty() {
    let (campus, browser) = campus().await;
    visit(&browser, &campus.platform, STUDENT, "id=0").await;
    browser.shows("main", QUESTION).await;
    let kept = token(&browser).await;
    // ChromeDriver cannot enter a frame that was kept, so the frame reports to the course's page.
    let report = "onpageshow = () => parent.postMessage({ subject: document.body.innerText }, '*')";
    browser.run(report).await;
    browser.open(&format!("{}/mod/lti/certs.php", campus.platform.issuer)).await;
    browser.back().await;
    let title = async || Some(text(&browser.run("return document.title").await));
    let shown =
        until("the frame's report", async || title().await.filter(|it| !it.is_empty())).await;
    assert!(shown.contains("no longer signed in") && !shown.contains(QUESTION), "{shown}");
    has_ended(&campus, &kept).await;
    browser.close().await;
}

#[actix::test]
async fn a_spent_address_a_later_visit_and_a_duplicated_tab_show_nothing() {
    let (campus, browser) = campus().await;
    let root = format!("http://{}", campus.node.address);
    let address = format!("{root}/chat#{}", campus.log_in(STUDENT, 0).await.arrive("/chat").await);
    browser.open(&address).await;
    browser.shows("main", QUESTION).await;
    browser.open(&format!("{root}/healthz")).await;
    browser.open(&address).await;
    is_cleared(&browser).await;

    // A reopened tab has the storage that it was closed with, and may call its load a reload.
    launch(&browser, &campus, STUDENT).await;
    let left = token(&browser).await;
    browser.open(&format!("{root}/healthz")).await;
    let is_later =
        async || (browser.run("return performance.now() > 1000").await == true).then_some(());
    until("a second to pass", is_later).await;
    browser.run("history.replaceState(null, '', '/chat')").await;
    browser.reload().await;
    browser.shows("main", "Open the activity again").await;
    has_ended(&campus, &left).await;

    launch(&browser, &campus, TEACHER).await;
    browser.run("window.open(location.href)").await;
    browser.enter_other_window().await;
    browser.shows("main", "Open the activity from your course").await;
    browser.enter_other_window().await;
    browser.reload().await;
    browser.shows("main", QUESTION).await;
    browser.close().await;
}

#[actix::test]
async fn signing_out_clears_the_page_and_keeps_each_draft_for_its_writer_alone() {
    let (campus, browser) = campus().await;
    campus.platform.site().people.enrol(2, Role::Teacher, "");
    for (user, next, field) in [(STUDENT, 6, "#draft"), (TEACHER, 2, "#question")] {
        let arrive = async |user| {
            visit(&browser, &campus.platform, user, "id=0").await;
            if field != "#draft" {
                browser.click("button", "Edit").await;
            }
        };
        arrive(user).await;
        browser.fill(field, "Unsent words").await;
        let own = token(&browser).await;
        browser.click("button", "Sign out").await;
        is_cleared(&browser).await;
        has_ended(&campus, &own).await;
        browser.audit("signed-out").await;

        arrive(next).await;
        assert!(!browser.value(field).await.contains("Unsent"));
        visit(&browser, &campus.platform, user, "id=0").await;
        assert_eq!(browser.value(field).await, "Unsent words");
    }
    browser.close().await;
}

#[actix::test]
async fn typing_keeps_a_page_signed_in_and_an_unused_one_ends() {
    let (campus, browser) = campus().await;
    launch(&browser, &campus, STUDENT).await;
    let first = signed_in(&browser).await;
    pass(&browser, 20).await;
    browser.fill("#draft", "Unsent words").await;
    let is_renewed =
        async || (signed_in(&browser).await["endsAt"] != first["endsAt"]).then_some(());
    until("a renewal", is_renewed).await;
    let renewals =
        "return performance.getEntriesByName(`${location.origin}/v1/sign-in/renew`).length";
    assert_eq!(browser.run(renewals).await, 1);
    pass(&browser, 20).await;
    browser.fill("#draft", "Unsent words, and more").await;

    pass(&browser, 31).await;
    browser.shows("h1", "not in use").await;
    is_cleared(&browser).await;
    has_ended(&campus, &text(&first["token"])).await;
    launch(&browser, &campus, STUDENT).await;
    assert_eq!(browser.value("#draft").await, "Unsent words, and more");
    browser.close().await;
}

#[actix::test]
async fn a_class_view_that_only_refreshes_itself_ends_at_the_servers_idle_timeout() {
    let campus = Campus::open_with(|school| school.set("lti.idle_timeout", "8s")).await;
    campus.add(json!({})).await;
    let browser = Browser::start("en").await;
    launch(&browser, &campus, TEACHER).await;
    is_cleared(&browser).await;
    browser.close().await;
}

#[actix::test]
async fn a_token_that_the_server_refuses_clears_the_page_and_loses_no_message() {
    let (campus, browser) = campus().await;
    let end_token = async || {
        let holder = campus.holding(&token(&browser).await);
        assert_eq!(holder.post("/v1/sign-out", json!({})).await.status, 204);
    };
    launch(&browser, &campus, STUDENT).await;
    browser.fill("#draft", "Unsent words").await;
    end_token().await;
    browser.run("document.querySelector('.composer').requestSubmit()").await;
    is_cleared(&browser).await;
    campus.model.always(TEXT, Move::say("Go on."));
    launch(&browser, &campus, STUDENT).await;
    browser.shows(".tutor", "Go on.").await;
    browser.shows(".student", "Unsent words").await;

    launch(&browser, &campus, TEACHER).await;
    browser.click("th button", "Student 5").await;
    browser.click("#drawer button", "End this session").await;
    browser.shows(".confirm", "").await;
    end_token().await;
    is_cleared(&browser).await;
    assert_eq!(browser.run("return document.querySelector('dialog[open]')").await, Value::Null);
    browser.close().await;
}

#[actix::test]
async fn a_try_out_carries_the_class_views_sign_in_there_and_back_or_ends_with_it() {
    let (campus, browser) = campus().await;
    launch(&browser, &campus, TEACHER).await;
    let class = token(&browser).await;
    browser.click("button", "Try it").await;
    browser.shows(".trial", "try-out").await;
    let trial = token(&browser).await;
    browser.reload().await;
    browser.shows(".trial button", "Back to the class").await;
    browser.audit("chat-trial").await;

    // The time in the try-out counts for the class view too.
    pass(&browser, 20).await;
    say(&browser, "A test.").await;
    browser.shows(".top", "2 turns left").await;
    browser.click("button", "Back to the class").await;
    browser.shows(".trials", "Teacher 3").await;
    let minutes_left = signed_in(&browser).await["endsAt"].as_f64().unwrap() / 60e3
        - browser.run("return Date.now() / 60e3").await.as_f64().unwrap();
    assert!(minutes_left > 40.0, "{minutes_left}");
    assert_eq!(token(&browser).await, class);
    has_ended(&campus, &trial).await;

    browser.click("button", "Try it").await;
    browser.click(".top button", "Sign out").await;
    is_cleared(&browser).await;
    has_ended(&campus, &class).await;
    browser.close().await;
}

#[actix::test]
async fn a_frame_that_is_refused_storage_still_signs_in_and_warns_of_its_draft() {
    let (campus, browser) = campus().await;
    let refuse = "for (const name of window === top ? [] : ['localStorage', 'sessionStorage'])
        Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError') } })";
    browser.command("Page.addScriptToEvaluateOnNewDocument", json!({ "source": refuse })).await;
    visit(&browser, &campus.platform, STUDENT, "id=0").await;
    say(&browser, "The distance.").await;
    browser.shows(".top", "2 turns left").await;
    browser.fill("#draft", "Unsent words").await;
    browser.shows(".composer", "keeps no drafts").await;
    browser.click("button", "Sign out").await;
    browser.click(".confirm .primary", "Sign out").await;
    is_cleared(&browser).await;

    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.click("button", "Try it").await;
    browser.enter_other_window().await;
    browser.shows(".trial", "try-out").await;
    browser.enter_other_window().await;
    browser.enter_frame().await;
    browser.shows(".students", "Student 5").await;
    browser.close().await;
}

#[actix::test]
async fn a_link_from_create_session_has_no_sign_in_to_end() {
    let (campus, browser) = campus().await;
    browser.open(&text(&campus.node.create(json!({})).await.ok()["chat_url"])).await;
    browser.shows("#draft", "").await;
    pass(&browser, 60).await;
    say(&browser, "The distance.").await;
    browser.shows(".top", "2 turns left").await;
    assert!(browser.lacks("Sign out").await);
    browser.open("about:blank").await;
    browser.back().await;
    browser.shows(".student", "The distance.").await;
    browser.close().await;
}
