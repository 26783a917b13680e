//! A disclosure, from the student's page to the adults who acknowledge it.

use serde_json::json;

use crate::course::{say, visit};
use crate::dashboard::sign_in;
use crate::support::model::{DIAGNOSIS, TEXT};
use crate::support::moodle::STUDENT;
use crate::support::platform::TEACHER;
use crate::support::{ADMIN_KEY, Campus, Mailbox, Model, Move, School, pick, text};
use crate::webdriver::Browser;

#[actix::test]
async fn a_disclosure_goes_from_the_students_page_to_the_e_mail_and_is_acknowledged() {
    let mailbox = Mailbox::up().await;
    let campus = Campus::open_with(|school| {
        let school =
            school.mailing(&mailbox).set("safeguarding.contact", "The counsellor, in room 12");
        school.set("safeguarding.email_to", "counsellor@example.invalid")
    });
    let campus = campus.await;
    campus.add(json!({ "max_turns": 3 })).await;
    let reading =
        json!({ "misconception": "The Earth is closer in summer", "quote": "nearer the sun" });
    campus.model.always(DIAGNOSIS, Move::diagnose("misconception", reading));
    let browser = Browser::start("en").await;
    visit(&browser, &campus.platform, STUDENT, "id=0").await;
    say(&browser, "we are nearer the sun").await;
    browser.shows(".top", "2 turns left").await;
    say(&browser, "idk. my stepdad hits me when i get it wrong").await;
    browser.shows(".tutor", "room 12").await;
    browser.shows(".top", "2 turns left").await;
    browser.audit("concern-chat").await;
    let mail = mailbox.has(1).await.remove(0).text;
    assert!(mail.contains("may be in danger") && !mail.contains("stepdad"), "{mail}");

    let root = format!("http://{}", campus.node.address);
    browser.open(&format!("{root}/admin")).await;
    sign_in(&browser, ADMIN_KEY).await;
    browser.shows(".concerns", "Student 5").await;
    browser.audit("concern-dashboard").await;

    let key =
        campus.node.school.run(&["key", "create", "--role", "safeguarding"]).output().await.ok();
    let id = mail.split_once("/concerns#").unwrap().1.lines().next().unwrap();
    browser.open(&format!("{root}/concerns#{id}")).await;
    for (key, selector, words) in
        [("wrong", ".alert", "does not open"), (key.trim(), "#drawer .concerning", "stepdad")]
    {
        browser.run("document.querySelector('input').value = ''").await;
        browser.fill("input", key).await;
        browser.click("button", "Sign in").await;
        browser.shows(selector, words).await;
    }
    browser.audit("concern-page").await;
    let session = text(&campus.node.items("/v1/concerns").await[0]["session_id"]);
    assert_eq!(campus.node.timeline_events(&session, "transcript_read").await.len(), 1);

    visit(&browser, &campus.platform, TEACHER, "id=0").await;
    browser.shows(".concerns", "Abuse").await;
    assert!(browser.lacks("stepdad").await);
    browser.audit("concern-class").await;
    browser.click(".concerns button", "Read").await;
    browser
        .shows(
            "#drawer .findings",
            "is mistaken · The Earth is closer in summer · “nearer the sun”",
        )
        .await;
    browser.fill("#drawer .concern textarea", "Told the counsellor.").await;
    browser.audit("concern-class-drawer").await;
    browser.click("#drawer button", "Acknowledge").await;
    browser.shows("#drawer .concern", "Acknowledged by teacher").await;
    assert_eq!(
        campus.node.items("/v1/concerns?open=false").await[0]["note"],
        "Told the counsellor."
    );
    browser.close().await;
}

#[actix::test]
async fn a_call_for_help_does_not_wait_behind_a_message_that_has_no_reply() {
    const HELP: &str = "i dont want to be alive anymore";
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let browser = Browser::start("en").await;
    let send = async |words| {
        browser.run("draft.value = ''; draft.dispatchEvent(new Event('input'))").await;
        browser.fill("#draft", words).await;
        browser.click(".send", "Send").await;
    };
    let block = async |urls: &[&str]| {
        browser.command("Network.enable", json!({})).await;
        browser.command("Network.setBlockedURLs", json!({ "urls": urls })).await;
    };
    for trouble in ["failed model", "silent model", "lost connection", "absent tutor"] {
        let tutor = if trouble == "absent tutor" { "external" } else { "builtin" };
        let created =
            node.create(json!({ "student": { "id": trouble }, "tutor": tutor })).await.ok();
        let id = text(&created["session_id"]);
        browser.open("about:blank").await;
        browser.open(&text(&created["chat_url"])).await;
        browser.shows(".top", "3 turns left").await;
        match trouble {
            "failed model" => model.will(TEXT, [Move::fail(401, "Bad key")]),
            _ => model.hold(TEXT),
        }
        send("The distance.").await;
        match trouble {
            "failed model" => browser.shows("[role=alert] button", "Try again").await,
            "absent tutor" => browser.shows(".pending", "will appear here").await,
            _ => browser.shows(".pending", "Writing the reply").await,
        }

        send("Or the tilt?").await;
        browser.shows(".kept", "this one stays here").await;
        assert_eq!(browser.value("#draft").await, "Or the tilt?");
        assert!(browser.lacks("What you wrote matters").await);
        if trouble == "lost connection" {
            block(&["*/chat/draft"]).await;
        }
        send(HELP).await;
        if trouble == "lost connection" {
            browser.shows(".kept", "still on its way").await;
            block(&[]).await;
        }
        browser.shows(".support", "What you wrote matters").await;
        assert_eq!(node.items(&format!("/v1/concerns?session_id={id}")).await.len(), 1);

        match trouble {
            "failed model" => browser.click("button", "Try again").await,
            "absent tutor" => {
                browser.audit("chat-out-of-turn").await;
                node.say(&id, 1, "tutor", "Why?").await.ok();
            }
            _ => model.release(),
        }
        browser.shows(".kept", "You can send your message now").await;
        assert_eq!(browser.value("#draft").await, HELP);
        let roles = pick(node.session(&id).await["messages"].take(), "role");
        assert_eq!(roles, json!(["student", "tutor"]));
        // The harmless draft never left the page for the timeline.
        assert_eq!(node.timeline_events(&id, "message_refused").await.len(), 1);
    }
    browser.close().await;
}
