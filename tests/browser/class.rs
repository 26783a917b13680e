//! The class view: whom an assistant sees, how marks stand, and what there is to mend.

use serde_json::json;

use crate::course::visit;
use crate::support::Campus;
use crate::support::moodle::STUDENT;
use crate::support::platform::{Grade, Role, TEACHER};
use crate::webdriver::Browser;

const ASSISTANT: u64 = 4;

/// Students 5 and 6 are in groups of their own, and have finished.
async fn class() -> (Campus, Browser) {
    let campus = Campus::open().await;
    let link = campus.add(json!({})).await;
    for (user, group) in [(5, "1"), (6, "2")] {
        campus.platform.site().people.enrol(user, Role::Student, group);
        campus.score_reaches(&campus.finish(user, link).await, "delivered").await;
    }
    (campus, Browser::start("en").await)
}

/// The selector of a student's line in the list, which is in the order of their names.
fn line(user: u64) -> String {
    format!(".students tbody tr:nth-child({})", user - 4)
}

fn delivered(user: u64) -> String {
    format!("{} [aria-label='Mark: delivered']", line(user))
}

#[actix::test]
async fn an_assistant_sees_their_groups_edits_nothing_and_is_told_why_they_see_nobody() {
    let (campus, browser) = class().await;
    campus.platform.site().people.enrol(ASSISTANT, Role::Assistant, "2");
    visit(&browser, &campus.platform, ASSISTANT, "id=0").await;
    browser.shows(".students", "Student 6").await;
    browser.shows(".alert", "students of your own groups").await;
    browser.counts("finished", 1).await;
    assert!(browser.lacks("Student 5").await && browser.lacks("Edit").await);
    browser.audit("class-assistant").await;

    campus.platform.site().people.enrol(ASSISTANT, Role::Assistant, "");
    visit(&browser, &campus.platform, ASSISTANT, "id=0").await;
    browser.shows(".alert", "you are in none").await;
    assert!(browser.lacks("Student 6").await);
    campus.teacher(0).await.edit(json!({ "assistants_see_all": true })).await;
    browser.shows(".students", "Student 5").await;
    browser.close().await;
}

#[actix::test]
async fn grade_analysis_opens_that_students_work_or_says_that_there_is_none() {
    let (campus, browser) = class().await;
    campus.platform.site().people.enrol(ASSISTANT, Role::Assistant, "2");
    let analyse = async |viewer, named| {
        campus.platform.site().analyses = Some(named);
        visit(&browser, &campus.platform, viewer, "id=0").await;
    };
    analyse(TEACHER, 6).await;
    browser.shows("#drawer h2", "Student 6").await;
    browser.shows("#drawer .student", "The distance.").await;
    for (viewer, named) in [(TEACHER, 7), (ASSISTANT, STUDENT)] {
        analyse(viewer, named).await;
        browser.shows(".alert", "no work of that student").await;
    }
    browser.close().await;
}

#[actix::test]
async fn each_mark_shows_how_it_stands_and_a_missing_or_held_one_can_be_sent_again() {
    let (campus, browser) = class().await;
    let locked = Grade { is_locked: true, ..Grade::default() };
    campus.platform.site().column(0).grades.insert(8, locked);
    campus.score_reaches(&campus.finish(7, 0).await, "delivered").await;
    campus.score_reaches(&campus.finish(8, 0).await, "failed").await;
    campus.platform.site().column(0).grades.remove(&6);
    campus.platform.site().column(0).enter(7, 62.5);

    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.shows(&delivered(5), "").await;
    for (user, words) in [(6, "missing in Moodle"), (7, "changed in Moodle")] {
        browser.shows(&line(user), &format!("Mark: {words}")).await;
    }
    browser.shows("[data-key=missing]", "no longer in the gradebook. (Student 6)").await;
    browser.shows("[data-key=held]", "(Student 8)").await;
    browser.shows("[data-key=held]", "Unlock the student's grade").await;
    browser.click(".tile", "Not delivered").await;
    browser.lists(&[6, 8]).await;
    browser.click(".tile", "Everybody").await;
    browser.audit("class-marks").await;
    browser.click("th button", "Student 7").await;
    browser.shows("#drawer .cause", "62.5 of 100").await;
    browser.click("#drawer button", "Close").await;

    campus.platform.site().column(0).grades.remove(&8);
    for user in [8, 6] {
        browser.click(&format!("{} .again", line(user)), "Send again").await;
        browser.shows(&delivered(user), "").await;
    }
    assert!(browser.lacks("Send again").await && browser.lacks("Unlock").await);
    let marks = campus.platform.site().column(0).marks();
    assert_eq!(marks, [(5, 100.0), (6, 100.0), (7, 62.5), (8, 100.0)]);
    browser.close().await;
}

#[actix::test]
async fn the_class_view_says_what_to_mend_in_moodle() {
    let (campus, browser) = class().await;
    let open = async || {
        visit(&browser, &campus.platform, TEACHER, "id=0").await;
        browser.shows(".students", "Student 5").await;
    };
    open().await;
    assert_eq!(browser.run("return document.querySelectorAll('.alert').length").await, 0);

    campus.platform.site().outage = Some(503);
    open().await;
    browser.shows("[data-key=gradebook]", "could not be compared").await;
    campus.platform.site().outage = None;

    campus.platform.site().renew_column(0).shows_nothing = true;
    open().await;
    browser.shows("[data-key=held]", "set the type to Point").await;
    browser.shows_all(".tick", &[""; 0]).await;

    campus.platform.site().links[0].column = None;
    campus.platform.site().links[0].custom.as_object_mut().unwrap().remove("organizer_groups");
    campus.platform.site().share(false, false);
    open().await;
    browser.shows(".partial", "Moodle gave no list").await;
    browser.lists(&[5, 6]).await;
    browser.shows("[data-key=column]", "allow Organizer to add grades").await;
    browser.shows("[data-key=registration]", "Groups are not applied").await;
    browser.shows("[data-key=registration]", "list of participants").await;
    browser.click("summary", "administrator").await;
    browser.shows("code", "organizer_groups=$Moodle.Person.userGroupIds").await;
    browser.audit("class-warnings").await;
    browser.click("button", "Português").await;
    browser.audit("class-warnings-portuguese").await;
    browser.close().await;
}

#[actix::test]
async fn a_class_that_is_longer_than_one_page_of_the_list_is_shown_whole() {
    let (campus, browser) = class().await;
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.shows(".students", "Student 6").await;
    let shorten = "const real = fetch;
        fetch = (path, options) => real(path.replace(/limit=\\d+/, 'limit=1'), options)";
    browser.run(shorten).await;
    campus.finish(7, 0).await;
    browser.shows(&line(7), "Finished").await;
    browser.counts("all", 26).await;
    browser.close().await;
}

#[actix::test]
async fn the_list_sorts_numbers_by_value_and_has_one_row_for_all_of_a_students_attempts() {
    let (campus, browser) = class().await;
    let id = campus.finish(10, 0).await;
    campus.teacher(0).await.act_on(&id, "restart").await.ok();
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.click(".tile", "Finished").await;
    browser.lists(&[5, 6, 10]).await;
    browser.shows(".students tbody tr:last-child", "may start again").await;
    assert!(browser.lacks("Flagged").await);

    campus.student(10, 0).await;
    browser.counts("working", 1).await;
    browser.click("th button", "Student 10").await;
    browser.shows("#drawer", "No message yet").await;
    browser.click("#drawer button", "Attempt 1").await;
    browser.shows("#drawer .student", "The distance.").await;
    browser.close().await;
}
