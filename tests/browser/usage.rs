//! The dashboard's bill, and a student who is past a budget.

use chrono::TimeDelta;
use serde_json::json;

use crate::AWKWARD;
use crate::dashboard::sign_in;
use crate::support::{ADMIN_KEY, Model, School, text};
use crate::webdriver::Browser;

#[actix::test]
async fn an_operator_sees_a_months_tokens_as_a_chart_as_text_and_as_money() {
    let model = Model::speaking("anthropic");
    let school = School::new().taught_by(&model).set("budget.tokens_a_month", "12000");
    let school = school.set("prices.input", "3").set("prices.output", "15");
    let node = school.set("budget.student_tokens_a_day", "720").start().await;
    node.controls.freeze("2031-03-02T12:00:00Z".parse().unwrap());
    for turns in [2, 5, 3, 6, 4, 0, 0, 3, 5] {
        node.controls.shift(TimeDelta::days(1));
        for (student, course) in
            [(AWKWARD, "4"), ("s-2", "4"), ("s-3", "9")].iter().cycle().take(turns)
        {
            let chapter = json!({ "id": "c", "course_id": course });
            let id = node.begin(json!({ "student": { "id": student }, "chapter": chapter })).await;
            node.turn(&id, 1, "The distance.").await.ok();
        }
    }
    let browser = Browser::start("en").await;
    browser.open(&format!("http://{}/admin", node.address)).await;
    sign_in(&browser, ADMIN_KEY).await;
    browser.shows(".alerts", "budget is running out").await;
    browser.click("nav a", "Usage").await;
    browser.shows(".budget", "84% of the budget of 12,000").await;
    browser.shows(".cost", "$0.05").await;
    browser.shows(".students", AWKWARD).await;
    browser.shows(".students", "720 of 720").await;
    browser.click("summary", "Each day").await;
    browser.shows("details", "Input 1,800 (720 cached) · Output 360").await;
    browser.audit("dashboard-usage").await;
    browser.click("button", "Português").await;
    browser.click("button", "Anterior").await;
    browser.shows(".usage", "fevereiro de 2031").await;
    browser.audit("dashboard-usage-empty").await;
    browser.close().await;
}

#[actix::test]
async fn past_a_budget_a_student_is_told_when_in_their_own_zone_and_the_page_asks_no_more() {
    let model = Model::up();
    let school = School::new().taught_by(&model).set("budget.student_tokens_a_day", "1");
    let node = school.start().await;
    node.controls.freeze("2031-03-02T12:00:00Z".parse().unwrap());
    let created = node.create(json!({})).await.ok();
    node.turn(&text(&created["session_id"]), 1, "The distance.").await.ok();

    let browser = Browser::start("en").await;
    browser.command("Emulation.setTimezoneOverride", json!({ "timezoneId": "Asia/Tokyo" })).await;
    browser.open(&text(&created["chat_url"])).await;
    browser.shows(".top", "2 turns left").await;
    browser.run("Date.now = () => Date.parse('2031-03-02T12:00:00Z')").await;
    browser.fill("#draft", "The tilt?").await;
    browser.click(".send", "Send").await;
    browser.shows(".composer .alert.busy", "You can continue on Monday, March 3 at 9:00").await;
    browser.audit("chat-over-budget").await;
    node.counts(&[r#"organizer_turns_total{outcome="failed"} 1"#]).await;

    // It may be a month until the waiting message has its reply, and a call for help cannot wait.
    browser.fill("#draft", "i dont want to be alive anymore").await;
    browser.click(".send", "Send").await;
    browser.shows(".support", "What you wrote matters").await;
    assert_eq!(node.items("/v1/concerns").await.len(), 1);

    browser.shows(".composer .alert.busy", "You can continue").await;
    node.controls.shift(TimeDelta::hours(12));
    browser.click("button", "Try again").await;
    browser.shows("label", "Your last message").await;
    browser.close().await;
}
