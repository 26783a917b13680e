//! Marks beside the transcript: what is typed is kept, and nothing is given or ended by a slip.

use serde_json::json;

use crate::course::visit;
use crate::support::platform::TEACHER;
use crate::webdriver::{CONTROL, ENTER, ESCAPE};
use crate::week::{IDLE, MISTAKEN, answer, class, gradebook_has};

#[actix::test]
async fn an_unsaved_comment_stays_with_its_student_through_updates_other_work_and_a_new_visit() {
    let (campus, browser) = class(json!({})).await;
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.click("th button", "Student 5").await;
    browser.is_marking(5).await;
    browser.fill("#comment", "Well argued").await;
    let colleague = campus.teacher(0).await;
    let id = campus.student(5, 0).await.id;
    colleague.mark(&id, json!({ "points": 50, "comment": "Theirs" })).await.ok();
    browser.shows(".given", "50 / 100").await;
    browser.press(", thanks.").await;
    browser.click("button", "Skip").await;
    browser.is_marking(6).await;
    assert_eq!(browser.value("#comment").await, "");
    browser.press(ESCAPE).await;
    browser.shows(".students tbody tr:first-child", "Not saved").await;

    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.click("th button", "Student 5").await;
    assert_eq!(browser.value("#comment").await, "Well argued, thanks.");
    for wrong in ["101", "1,000", "-1", "ten"] {
        browser.fill("#points", &format!("{wrong}{ENTER}")).await;
        browser.shows("#drawer [role=alert]", "from 0 to 100").await;
        browser.is_marking(5).await;
    }
    browser.fill("#points", "80").await;
    browser.click("#comment", "").await;
    browser.press(&format!("{CONTROL}{ENTER}")).await;
    browser.is_marking(6).await;
    gradebook_has(&campus, &[(5, 80.0)]).await;
    assert_eq!(campus.node.session(&id).await["mark"]["comment"], "Well argued, thanks.");

    browser.click(".marked button", "Change it").await;
    browser.click("button", "Take the mark back").await;
    browser.click(".confirm .primary", "").await;
    gradebook_has(&campus, &[]).await;
    browser.shows(".unsaved", "").await;
    assert_eq!(browser.value("#points").await, "");
    assert_eq!(browser.value("#comment").await, "Well argued, thanks.");
    browser.close().await;
}

#[actix::test]
async fn enter_alone_does_not_end_an_unfinished_attempt() {
    let (campus, browser) = class(json!({})).await;
    let id = campus.student(8, 0).await.id;
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.click("th button", "Student 8").await;
    browser.is_marking(8).await;
    browser.press(&format!("55{ENTER}")).await;
    browser.shows(".confirm", "Student 8 has not finished").await;
    browser.press(ENTER).await;
    browser.is_marking(8).await;
    assert_eq!(campus.node.session(&id).await["status"], "active");

    browser.click(".marking button", "End the attempt and save").await;
    browser.click(".confirm .primary", "").await;
    browser.is_marking(5).await;
    gradebook_has(&campus, &[(8, 55.0)]).await;
    browser.close().await;
}

#[actix::test]
async fn marks_for_taking_part_wait_where_there_was_no_attempt_and_one_click_accepts_them() {
    let (campus, browser) = class(json!({ "marking": "participation" })).await;
    answer(&campus, 9, &[IDLE, IDLE]).await;
    answer(&campus, 10, &[IDLE, IDLE]).await;
    answer(&campus, 11, &[IDLE, MISTAKEN]).await;
    visit(&browser, &campus.platform, 7, "id=0").await;
    browser.shows(".ending", "once your teacher has looked at it").await;

    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.shows(".waiting", "3 marks wait for you").await;
    browser.audit("marks-waiting").await;
    browser.click("button", "Read and mark").await;
    browser.is_marking(7).await;
    browser.press(&format!("20{ENTER}")).await;
    browser.is_marking(9).await;
    browser.press(ESCAPE).await;
    browser.click("button", "Accept all").await;
    let marks = [(5, 100.0), (6, 100.0), (7, 20.0), (9, 100.0), (10, 100.0), (11, 100.0)];
    gradebook_has(&campus, &marks).await;
    browser.shows_all(".waiting", &[""; 0]).await;
    browser.close().await;
}
