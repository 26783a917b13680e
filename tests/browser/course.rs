//! The whole way through a course: an admin registers, a teacher adds, a student talks.

use serde_json::json;

use crate::AWKWARD;
use crate::support::model::TEXT;
use crate::support::moodle::{STUDENT, TOKEN};
use crate::support::platform::signing::SECOND_KEY;
use crate::support::platform::{Link, TEACHER};
use crate::support::{Analyst, Model, Move, Platform, School, until};
use crate::webdriver::Browser;

/// Opens the activity in the course's frame, or with no `query` Select content.
pub(crate) async fn visit(browser: &Browser, platform: &Platform, user: u64, query: &str) {
    platform.site().signed_in = user;
    browser.open_framed(&format!("{}/mod/lti/view.php?{query}", platform.issuer)).await;
}

pub(crate) async fn say(browser: &Browser, words: &str) {
    browser.fill("#draft", words).await;
    browser.click(".composer .primary[aria-disabled=false]", "").await;
}

#[actix::test]
async fn from_one_pasted_address_to_the_note_the_score_and_the_class_view() {
    let (platform, model, analyst) = (Platform::up(), Model::up(), Analyst::up());
    analyst.answer(200, r#"{"ai_probability": 0.9, "flags": ["pasted"]}"#);
    model.always(TEXT, Move::say("What else changes in summer?"));
    let school = School::new().taught_by(&model).set("analyst.url", &analyst.url);
    let school = school.set("moodle.url", &platform.issuer).set("moodle.token", TOKEN);
    let server = school.run(&[]).serve().await;
    let browser = Browser::start("en").await;

    let invitation = Platform::invitation(&school, &server).await;
    let pasted: String = url::form_urlencoded::byte_serialize(invitation.as_bytes()).collect();
    browser
        .open_framed(&format!("{}/mod/lti/toolconfigure.php?url={pasted}", platform.issuer))
        .await;
    browser.shows("h1", "Organizer is registered").await;
    browser.audit("registered").await;
    browser.click("button", "Continue").await;
    browser.leave_frame().await;
    let is_closed = async || {
        (browser.run("return document.title").await == "org.imsglobal.lti.close").then_some(())
    };
    until("the frame to ask to be closed", is_closed).await;

    visit(&browser, &platform, TEACHER, "").await;
    browser.fill("#title", "Seasons").await;
    browser.fill("#question", "Why is summer warm?").await;
    for fold in ["Material", "How the AI teaches", "Marks and assistants"] {
        browser.click("summary", fold).await;
    }
    browser.fill("#chapter_text", AWKWARD).await;
    browser.fill("#expected_answer", "Axial tilt").await;
    browser.fill("#max_turns", "2").await;
    browser.click("label", "Full marks for taking part").await;
    browser.audit("form").await;
    browser.click("button", "Add the activity").await;
    browser.shows("#added", "Link 0").await;

    visit(&browser, &platform, STUDENT, "id=0").await;
    browser.shows(".question", "Why is summer warm?").await;
    browser.shows(".top", "2 turns left").await;
    browser.click("summary", "Read the text").await;
    browser.shows(".question details .said", AWKWARD).await;
    browser.click("summary", "Who else").await;
    browser.shows(".readers li", "estimates whether an AI").await;
    browser.audit("chat-new").await;
    say(&browser, AWKWARD).await;
    browser.shows(".top", "1 turn left").await;
    visit(&browser, &platform, STUDENT, "id=0").await;
    browser.shows(".student", AWKWARD).await;
    say(&browser, "The days are longer.").await;
    browser.shows(".result", "100 / 100").await;
    browser.audit("chat-ended").await;
    visit(&browser, &platform, 6, "id=0").await;
    say(&browser, "The sun is nearer.").await;
    browser.shows(".top", "1 turn left").await;

    visit(&browser, &platform, 7, "id=0").await;
    browser.fill("#draft", "Not sent yet.").await;

    visit(&browser, &platform, TEACHER, "id=0").await;
    browser.shows("tbody [aria-label='Mark: delivered']", "").await;
    browser.shows("tbody tr", "pasted").await;
    browser.counts("working", 1).await;
    browser.audit("class").await;
    assert!(matches!(&platform.moodle.notes()[..], [note] if note.user == STUDENT));
    assert_eq!(platform.site().scores[0]["userId"], "5");
    assert!(browser.download("Download CSV", "Seasons.csv").await.contains("Student 6"));

    browser.click("th button", "Student 6").await;
    browser.click("dialog button", "End this session").await;
    browser.audit("class-confirm").await;
    browser.click(".confirm .primary", "").await;
    browser.shows("#drawer", "Mark: delivered").await;
    browser.shows("#drawer", "ended by a teacher").await;
    browser.click("#drawer button", "Close").await;
    browser.click("th button", "Student 5").await;
    browser.shows("#drawer .student", AWKWARD).await;
    browser.shows("#drawer .findings", "90%").await;
    browser.shows("#drawer", "Moodle: delivered").await;
    browser.audit("class-transcript").await;
    browser.click("#drawer button", "Let them start again").await;
    assert!(browser.lacks("able to see the expected answer").await);
    browser.click(".confirm .primary", "").await;
    browser.shows("#drawer", "This attempt is kept").await;
    browser.click("#drawer button", "Close").await;

    browser.click("button", "Edit").await;
    assert_eq!(browser.run("return expected_answer.value").await, "Axial tilt");
    browser.fill("#question", "Why is winter cold?").await;
    browser.click("button", "Save").await;
    browser.click("button", "Try it").await;
    browser.shows(".trial", "try-out").await;
    say(&browser, "A test.").await;
    browser.shows(".top", "1 turn left").await;
    browser.click("button", "Back to the class").await;
    browser.shows(".trials", "Teacher 3").await;

    visit(&browser, &platform, 7, "id=0").await;
    browser.shows(".question", "Why is winter cold?").await;
    assert_eq!(browser.run("return draft.value").await, "Not sent yet.");

    platform.site().language = "pt_br";
    visit(&browser, &platform, STUDENT, "id=0").await;
    browser.shows(".question", "Why is winter cold?").await;
    browser.shows(".top", "Restam 2 mensagens").await;
    visit(&browser, &platform, TEACHER, "id=0").await;
    browser.shows(".students", "Nova tentativa").await;
    browser.audit("class-portuguese").await;
    assert_eq!((platform.moodle.notes().len(), platform.site().scores.len()), (2, 2));
    browser.close().await;
}

#[actix::test]
async fn a_frame_without_cookies_offers_a_window_and_a_forged_launch_says_what_to_do() {
    let platform = Platform::at("localhost");
    let node = School::new().start().await;
    platform.register(&node, &Platform::invitation(&node.school, &node).await).await.ok();
    platform.site().add(Link {
        course: 4,
        description: "Why does ice float?".into(),
        ..Link::default()
    });
    let browser = Browser::start("en").await;
    visit(&browser, &platform, STUDENT, "id=0").await;
    browser.shows("h1", "blocked a cookie").await;
    browser.audit("no-cookie").await;
    browser.click("a", "Open in a new window").await;
    browser.enter_other_window().await;
    browser.shows(".question", "Why does ice float?").await;
    browser.shows("[role=alert]", "not set up yet").await;

    // The key set goes on offering the first key.
    platform.site().forges_with = Some(&SECOND_KEY);
    browser.open(&format!("{}/mod/lti/launch.php?id=0", platform.issuer)).await;
    browser.shows("p", "signature is not Moodle's. Open the activity again").await;
    browser.audit("refused").await;
    assert_eq!(node.items("/v1/sessions").await.len(), 1);
    assert_eq!(browser.run("return document.cookie").await, json!(""));
    browser.close().await;
}
