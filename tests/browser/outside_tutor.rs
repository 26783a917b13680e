//! The student's page, while a school's own agent answers.

use serde_json::json;

use crate::course::say;
use crate::support::{School, text};
use crate::webdriver::Browser;

#[actix::test]
async fn the_page_waits_calmly_for_an_outside_tutor_and_shows_caring_words_meanwhile() {
    let school = School::new().set("model.timeout", "1s").set("safeguarding.contact", "Room 12");
    let node = school.start().await;
    let created = node.create(json!({ "tutor": "external" })).await.ok();
    let (id, browser) = (text(&created["session_id"]), Browser::start("en").await);
    browser.open(&text(&created["chat_url"])).await;
    say(&browser, "idk. my stepdad hits me when i get it wrong").await;
    browser.shows(".support", "Room 12").await;
    node.shows(|it| it["alerts"].to_string().contains("outside tutor")).await;
    browser.shows(".pending", "The tutor's reply will appear here").await;
    assert_eq!(
        browser.run("return document.querySelector('.alert.bad, .warning')").await,
        json!(null)
    );
    browser.audit("chat-outside-tutor").await;

    node.say(&id, 1, "tutor", "Thank you for telling me.").await.ok();
    browser.shows(".top", "2 turns left").await;
    browser.shows(".tutor", "Thank you for telling me.").await;
    browser.shows(".support", "Room 12").await;
    browser.close().await;
}
