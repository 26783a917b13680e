//! A teacher's week: who needs help, what the class thinks, the closing time, and marks.

use serde_json::{Value, json};

use crate::AWKWARD;
use crate::course::{say, visit};
use crate::support::model::DIAGNOSIS;
use crate::support::platform::{Role, TEACHER};
use crate::support::{Campus, Move, until};
use crate::webdriver::{Browser, ENTER, ESCAPE};

pub(crate) const NEARER: &str = "The Earth is nearer in summer";

/// What a student says, and how the model reads it.
pub(crate) type Answer = (&'static str, &'static str);

pub(crate) const MISTAKEN: Answer = ("we are closer to the sun", "misconception");
pub(crate) const RIGHT: Answer = ("the axis leans by $23^\\circ$", "correct");
pub(crate) const IDLE: Answer = ("idk", "no_attempt");

/// The id of the session in which the student has given these answers.
pub(crate) async fn answer(campus: &Campus, user: u64, answers: &[Answer]) -> String {
    let pupil = campus.student(user, 0).await;
    let first = pupil.view["session"]["next_turn"].as_i64().unwrap();
    for (turn, (words, understanding)) in (first..).zip(answers) {
        let idea = (*understanding == "misconception").then_some(NEARER);
        let reading = json!({ "misconception": idea, "quote": words });
        campus.model.will(DIAGNOSIS, [Move::diagnose(understanding, reading)]);
        pupil.api.turn(&pupil.id, turn, words).await.ok();
    }
    pupil.id
}

/// Of students 5 to 30, 5 has moved, 6 is stuck, 7 made no attempt, and 8 is still at work. The
/// teacher gives the marks, unless `fields` say otherwise.
pub(crate) async fn class(fields: Value) -> (Campus, Browser) {
    let campus = Campus::open().await;
    let mut plan = json!({ "max_turns": 2, "marking": "teacher" });
    plan.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    campus.add(plan).await;
    for (user, group) in [(5, "1"), (6, "2"), (7, "1"), (8, "2")] {
        campus.platform.site().people.enrol(user, Role::Student, group);
    }
    answer(&campus, 5, &[MISTAKEN, RIGHT]).await;
    answer(&campus, 6, &[MISTAKEN, (AWKWARD, "misconception")]).await;
    answer(&campus, 7, &[IDLE, IDLE]).await;
    answer(&campus, 8, &[("the days are longer", "partial")]).await;
    (campus, Browser::start("en").await)
}

pub(crate) async fn gradebook_has(campus: &Campus, marks: &[(u64, f64)]) {
    let probe = async || (campus.platform.site().column(0).marks() == marks).then_some(());
    until(&format!("the gradebook to have {marks:?}"), probe).await;
}

impl Browser {
    /// Waits until the class list has just these students, in this order.
    pub(crate) async fn lists(&self, users: &[u64]) {
        let names: Vec<_> = users.iter().map(|user| format!("Student {user}")).collect();
        self.shows_all(".students tbody th", &names).await;
    }

    pub(crate) async fn counts(&self, filter: &str, count: usize) {
        self.shows_all(&format!(".tile[data-key={filter}] strong"), &[count.to_string()]).await;
    }

    /// Waits until this student's work is open, with the focus in the mark.
    pub(crate) async fn is_marking(&self, user: u64) {
        self.shows("#drawer:has(#points:focus:read-write) h2", &format!("Student {user}")).await;
    }
}

#[actix::test]
async fn from_who_needs_help_to_what_the_class_thinks_and_marks_in_the_gradebook() {
    let (campus, browser) = class(json!({ "reveal": "after_closing" })).await;
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    for (filter, count) in [("all", 26), ("not_started", 22), ("working", 1), ("finished", 3)] {
        browser.counts(filter, count).await;
    }
    assert!(browser.lacks("delivered").await);
    browser.audit("week-list").await;
    browser.click(".tile", "Needs help").await;
    browser.lists(&[6, 7]).await;

    browser.click("button", "Insights").await;
    browser.shows(".about", "An AI made these readings").await;
    browser.shows(".misconceptions .idea", NEARER).await;
    browser.shows(".misconceptions .count", "2").await;
    for (outcome, user) in [("moved", 5), ("stuck", 6), ("no_attempt", 7)] {
        browser
            .shows_all(&format!("[data-key={outcome}] .name"), &[format!("Student {user}")])
            .await;
    }
    browser.shows(".answers blockquote", AWKWARD).await;
    browser.shows(".answers math", "23").await;
    browser.click("summary", "As a list").await;
    browser.audit("week-insights").await;
    browser.click(".journeys button", "Mistaken → Has the answer: 1").await;
    browser.shows_all("#drawer .name", &["Student 5"]).await;
    browser.press(ESCAPE).await;
    browser.click(".misconceptions .count", "").await;
    browser.shows_all("#drawer .name", &["Student 5", "Student 6"]).await;
    browser.audit("week-misconception").await;
    browser.click("#drawer blockquote", MISTAKEN.0).await;
    browser.shows("#drawer .speech:focus", MISTAKEN.0).await;

    browser.click("#correct-1", "Correct this reading").await;
    browser.audit("week-correction").await;
    browser.press("Has the").await;
    browser.click("button", "Save the reading").await;
    browser.shows("#drawer .findings", "A teacher's reading: has the answer").await;
    browser.click("#drawer header button", "Back").await;
    browser.shows("#drawer .link:focus", "Turn 1").await;
    browser.click("#drawer button", "Close").await;
    browser.shows(".misconceptions .count", "1").await;
    browser.shows(".others", "1 Knew it from the start").await;

    browser.click(".views button", "Students").await;
    browser.click("button", "Close now").await;
    browser.shows(".confirm", "Students will then see the expected answer").await;
    browser.click(".confirm .primary", "").await;
    browser.counts("finished", 4).await;
    browser.click("button", "Mark 4 students").await;
    browser.is_marking(5).await;
    browser.shows("#drawer .student", MISTAKEN.0).await;
    browser.fill("#comment", AWKWARD).await;
    browser.audit("week-marking").await;
    browser.fill("#points", &format!("90{ENTER}")).await;
    for (user, mark) in [(6, "62,5"), (7, "0"), (8, "70.25")] {
        browser.is_marking(user).await;
        assert_eq!(browser.value("#comment").await, "");
        browser.press(&format!("{mark}{ENTER}")).await;
    }
    browser.shows("#drawer h2:focus", "Nobody is left to mark").await;
    browser.audit("week-marked").await;
    gradebook_has(&campus, &[(5, 90.0), (6, 62.5), (7, 0.0), (8, 70.25)]).await;
    browser.click("button", "Back to the class").await;
    browser.shows(".students .mark", "62.5 / 100").await;
    browser.click("button", "Português").await;
    browser.audit("week-list-portuguese").await;
    browser.click("button", "Panorama").await;
    browser.shows(".misconceptions", NEARER).await;
    browser.audit("week-insights-portuguese").await;
    browser.click("button", "English").await;

    visit(&browser, &campus.platform, 5, "id=0").await;
    browser.shows(".result .mark", "90 / 100").await;
    browser.shows(".result .comment", AWKWARD).await;
    browser.shows(".result .answer", "Axial tilt").await;
    browser.audit("week-student").await;
    browser.close().await;
}

#[actix::test]
async fn an_assistant_sees_and_marks_only_their_groups_in_each_view() {
    let (campus, browser) = class(json!({})).await;
    campus.platform.site().people.enrol(4, Role::Assistant, "2");
    let sees_no_others = async || {
        for words in ["Student 5", "Student 7", "Student 9", "axis leans", IDLE.0] {
            assert!(browser.lacks(words).await, "{words}");
        }
    };
    visit(&browser, &campus.platform, 4, "id=0").await;
    browser.lists(&[6, 8]).await;
    browser.counts("needs_help", 1).await;
    assert!(browser.lacks("Close now").await);
    sees_no_others().await;

    browser.click("button", "Insights").await;
    browser.shows_all(".answers .name", &["Student 6", "Student 8"]).await;
    browser.shows_all(".outcome strong", &["0", "1", "0"]).await;
    browser.click(".misconceptions .count", "1").await;
    browser.shows_all("#drawer .name", &["Student 6"]).await;
    sees_no_others().await;
    browser.click("#drawer button", "Close").await;
    browser.click("button", "Projector view").await;
    browser.shows(".projector .answers", "the days are longer").await;
    sees_no_others().await;
    browser.click("button", "Leave the projector view").await;

    browser.click(".views button", "Students").await;
    browser.click("button", "Mark 1 student").await;
    browser.is_marking(6).await;
    browser.press(&format!("40{ENTER}")).await;
    browser.shows("#drawer h2", "Nobody is left to mark").await;
    sees_no_others().await;
    gradebook_has(&campus, &[(6, 40.0)]).await;
    browser.close().await;
}

#[actix::test]
async fn the_list_keeps_its_rows_order_focus_and_scroll_while_it_updates() {
    let (campus, browser) = class(json!({})).await;
    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.counts("all", 26).await;
    browser.run("document.getElementById('sort').focus()").await;
    browser.press("Latest").await;
    browser.shows(".students tbody tr:first-child", "Student 8").await;
    browser.run("document.querySelector('.students tr:last-child .name').focus()").await;
    let place = "return [document.activeElement.textContent, document.activeElement.getBoundingClientRect().top,
        [...document.querySelectorAll('tbody th')].map((name) => name.textContent)]";
    let before = browser.run(place).await;
    assert!(browser.run("return scrollY").await.as_f64() > Some(0.0));
    answer(&campus, 20, &[MISTAKEN]).await;
    browser.counts("working", 2).await;
    assert_eq!(browser.run(place).await, before);

    browser.click(".tile", "Working").await;
    browser.lists(&[20, 8]).await;
    answer(&campus, 8, &[RIGHT]).await;
    answer(&campus, 21, &[RIGHT]).await;
    browser.counts("finished", 4).await;
    browser.lists(&[20, 8, 21]).await;
    browser.click("button", "Update the list").await;
    browser.lists(&[21, 20]).await;
    browser.fill("[type=search]", "STÜDENT 20").await;
    browser.lists(&[20]).await;
    browser.close().await;
}

#[actix::test]
async fn the_closing_time_passes_on_an_open_page_and_a_teacher_lets_students_past_it() {
    let plan = json!({ "closes_at": "2099-01-09T20:00:00Z", "reveal": "after_closing" });
    let (campus, browser) = class(plan).await;
    let open_in = async |zone: &str, user| {
        browser.command("Emulation.setTimezoneOverride", json!({ "timezoneId": zone })).await;
        visit(&browser, &campus.platform, user, "id=0").await;
    };
    open_in("America/Sao_Paulo", TEACHER).await;
    browser.shows(".closing", "January 9 at 5:00").await;
    browser.click(".closing button", "Change").await;
    assert_eq!(browser.value("#move-time").await, "2099-01-09T17:00");
    browser.audit("week-closing-time").await;
    browser.run("document.getElementById('move-time').value = '2099-01-10T08:30'").await;
    browser.click("button", "Save the time").await;
    browser.shows(".closing", "January 10 at 8:30").await;

    open_in("Asia/Tokyo", 8).await;
    browser.shows(".terms", "January 10 at 8:30").await;
    browser.shows(".terms", "PM GMT+9").await;
    browser.fill("#draft", "Half a thought").await;
    let teacher = campus.teacher(0).await;
    let mut plan = teacher.activity().await["plan"].take();
    plan["closes_at"] = json!(chrono::Utc::now() + chrono::TimeDelta::seconds(4));
    teacher.save(plan).await.ok();
    browser.run("document.dispatchEvent(new Event('visibilitychange'))").await;
    browser.shows(".ending", "This activity has closed").await;
    browser.shows(".unsent", "Half a thought").await;
    browser.audit("week-student-closed").await;
    visit(&browser, &campus.platform, 9, "id=0").await;
    browser.shows(".ending", "nothing was handed in").await;
    browser.audit("week-student-late").await;

    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.shows(".students", "handed in at closing").await;
    for (user, verb) in [(10, "start late"), (6, "start again")] {
        browser.click("th button", &format!("Student {user}")).await;
        browser.click("#drawer button", verb).await;
        browser.shows(".confirm", "has closed").await;
        browser.shows(".confirm", "able to see the expected answer").await;
        browser.click(".confirm .primary", "").await;
        browser.shows("#drawer .set-aside", "").await;
        browser.click("#drawer button", "Close").await;
    }
    for user in [10, 6] {
        visit(&browser, &campus.platform, user, "id=0").await;
        say(&browser, "Better late.").await;
        browser.shows(".top", "1 turn left").await;
    }
    teacher.order("/close", json!({})).await.ok();
    say(&browser, "One more thing.").await;
    browser.shows(".ending", "This activity has closed").await;
    browser.shows(".unsent", "One more thing.").await;
    browser.close().await;
}
