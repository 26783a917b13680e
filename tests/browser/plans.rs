//! The activity's form: Select content, two teachers at once, and a copy's choices.

use serde_json::json;

use crate::AWKWARD;
use crate::course::visit;
use crate::sign_in::token;
use crate::support::Campus;
use crate::support::moodle::STUDENT;
use crate::support::platform::{Role, TEACHER};
use crate::webdriver::Browser;

#[actix::test]
async fn a_later_save_is_refused_and_shows_both_texts_also_from_a_draft_of_an_ended_page() {
    let (campus, browser) = (Campus::open().await, Browser::start("en").await);
    let link = campus.add(json!({})).await;
    campus.platform.site().people.enrol(2, Role::Teacher, "");
    let colleague = campus.staff(2, link).await;
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.click("button", "Edit").await;
    browser.fill("#question", "Mine").await;
    browser.click("summary", "Marks and assistants").await;
    browser.click("label", "Let assistants see").await;
    browser.click("button", "Sign out").await;
    colleague.edit(json!({ "question": AWKWARD })).await;

    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.shows(".restored", "have not been saved").await;
    browser.click("button", "Save").await;
    browser.shows(".conflict .theirs", AWKWARD).await;
    browser.shows(".conflict .yours", "Mine").await;
    browser.audit("form-conflict").await;
    assert_eq!(colleague.activity().await["plan"]["question"], AWKWARD);

    // Only the version that was shown is replaced.
    colleague.edit(json!({ "question": "Their second" })).await;
    browser.click("button", "Save mine instead").await;
    browser.shows(".conflict .theirs", "Their second").await;
    browser.click("button[aria-disabled=false]", "Save mine instead").await;
    browser.shows(".summary", "Mine").await;
    let plan = colleague.activity().await["plan"].take();
    assert_eq!(
        ["question", "marking", "assistants_see_all"].map(|name| &plan[name]),
        [&json!("Mine"), &json!("participation"), &json!(true)]
    );

    browser.click("button", "Edit").await;
    browser.fill("#question", "Mine again").await;
    colleague.edit(json!({ "question": "Their third" })).await;
    browser.click("button", "Save").await;
    browser.click("button", "Keep the saved one").await;
    browser.click(".confirm .primary", "Discard").await;
    browser.shows(".summary", "Their third").await;
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.shows(".summary", "Their third").await;
    browser.close().await;
}

#[actix::test]
async fn a_copy_gets_its_question_in_one_click_and_a_borrowed_answer_stays_hidden() {
    let (campus, browser) = (Campus::open().await, Browser::start("en").await);
    let link = campus.add(json!({})).await;
    let edit = json!({ "question": AWKWARD, "expected_answer": "Less light" });
    campus.teacher(link).await.edit(edit).await;
    let copy = campus.platform.site().copy(link, 9, "Seasons");
    campus.platform.site().people.enrol(2, Role::Teacher, "");
    campus.platform.site().people.enrol(4, Role::Assistant, "");

    visit(&browser, &campus.platform, STUDENT, "id=1").await;
    browser.shows("h1", "not ready").await;
    visit(&browser, &campus.platform, 4, "id=1").await;
    browser.shows(".alert", "An editing teacher has to open it").await;
    assert!(browser.lacks("Use this one").await);

    visit(&browser, &campus.platform, 2, "id=1").await;
    browser.shows(".offer:first-child", "Likeliest").await;
    browser.shows(".offer:first-child", AWKWARD).await;
    browser.click(".offer:last-child summary", "").await;
    browser.shows(".offer dd", "shown only to its author").await;
    browser.audit("class-choices").await;
    browser.click(".offer:last-child button", "Use this one").await;
    browser.shows(".summary", "Why is summer warm?").await;

    // An edit that leaves the question alone keeps the answer too.
    browser.click("button", "Edit").await;
    browser.shows("#expected_answer-hint", "only its author").await;
    assert!(browser.lacks("Axial tilt").await);
    browser.click("summary", "How the AI teaches").await;
    browser.fill("#max_turns", "5").await;
    browser.click("button", "Save").await;
    browser.shows(".summary", "5 turns").await;
    let plan = campus.teacher(copy).await.activity().await["plan"].take();
    assert_eq!(plan["expected_answer"], "Axial tilt");
    browser.close().await;
}

#[actix::test]
async fn select_content_starts_from_the_activity_of_that_name_or_from_another() {
    let (campus, browser) = (Campus::open().await, Browser::start("en").await);
    let first = campus.add(json!({})).await;
    let second = campus.add(json!({ "question": "Why does ice float?", "marking": "none" })).await;
    campus.platform.site().links[second].title = "Ice".into();
    for link in [first, second] {
        campus.teacher(link).await;
    }

    let start_from = async |initial| {
        browser.run("document.getElementById('source').focus()").await;
        browser.press(initial).await;
    };
    visit(&browser, &campus.platform, TEACHER, "").await;
    assert_eq!([browser.value("#title").await, browser.value("#question").await], ["", ""]);
    browser.fill("#title", "Unfinished").await;
    start_from("I").await;
    browser.shows("#question", "Why does ice float?").await;
    browser.fill("#question", "Why does wood float?").await;
    start_from("S").await;
    browser.click(".confirm button", "Cancel").await;
    assert_eq!(browser.value("#question").await, "Why does wood float?");

    // The draft of a new activity is not put into the form of one that exists.
    campus.platform.site().editing = Some(first);
    visit(&browser, &campus.platform, TEACHER, "").await;
    assert_eq!(browser.value("#title").await, "Seasons");
    assert_eq!(browser.value("#question").await, "Why is summer warm?");
    browser.audit("form-select-again").await;
    let own = token(&browser).await;
    browser.click("button", "Add the activity").await;
    browser.shows("#added", "Link 0").await;
    campus.holding(&own).get("/v1/select-content").await.error(401, "UNAUTHORIZED");
    let plan = campus.teacher(first).await.activity().await["plan"].take();
    assert_eq!([&plan["expected_answer"], &plan["marking"]], ["Axial tilt", "participation"]);

    visit(&browser, &campus.platform, TEACHER, "").await;
    assert_eq!(browser.value("#title").await, "Unfinished");
    assert_eq!(browser.value("#question").await, "Why does wood float?");
    browser.close().await;
}
