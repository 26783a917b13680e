//! The message to an adult, and its reminders.

use chrono::TimeDelta;
use serde_json::json;

use super::DISCLOSURE;
use crate::support::{Inbox, Mailbox, School, pick, text, until};

#[actix::test]
async fn an_agents_save_is_sent_once_and_again_after_an_hour_and_daily_until_it_is_acknowledged() {
    let (concerns, alerts, transcripts) = (Inbox::up(), Inbox::up(), Inbox::up());
    let school = School::new().telling(&alerts).posting_to(&transcripts);
    let school = school
        .set("safeguarding.webhook_url", &concerns.url)
        .set("public_url", "https://tutor.example.invalid");
    let node = school.start().await;
    let id = node.begin(json!({})).await;
    node.say(&id, 1, "student", DISCLOSURE).await.ok();
    let mut message = concerns.has(1).await.remove(0).json;
    let first = text(&node.items("/v1/concerns?open=true").await[0]["id"]);
    let (words, url) =
        (text(&message["text"].take()), format!("https://tutor.example.invalid/concerns#{first}"));
    assert!(
        words.ends_with(&url) && !words.contains("alive") && !words.contains("Student One"),
        "{words}"
    );
    let expected = json!({ "type": "concern_raised", "concern_id": first, "session_id": id, "kind": "self_harm", "url": url, "text": null });
    assert_eq!(message, expected);
    node.shows(|snapshot| snapshot["alerts"][0]["kind"] == "concern_raised").await;

    node.say(&id, 2, "student", "and my dad hits me").await.ok();
    node.post(&format!("/v1/concerns/{first}/acknowledge"), json!({})).await.ok();
    // A new session's message shows that the monitor has looked, and found no other due.
    let sentinel = async |count| {
        let other = node.begin(json!({})).await;
        node.say(&other, 1, "student", DISCLOSURE).await.ok();
        assert_eq!(concerns.has(count).await[count - 1].json["session_id"], other);
        let own = text(&node.items(&format!("/v1/concerns?session_id={other}")).await[0]["id"]);
        node.post(&format!("/v1/concerns/{own}/acknowledge"), json!({})).await.ok();
    };
    sentinel(2).await;
    node.controls.shift(TimeDelta::minutes(61));
    assert!(text(&concerns.has(3).await[2].json["text"]).contains("Reminder"));
    node.controls.shift(TimeDelta::hours(23));
    sentinel(4).await;
    node.controls.shift(TimeDelta::hours(2));
    let second = text(&concerns.has(5).await[4].json["concern_id"]);
    node.post(&format!("/v1/concerns/{second}/acknowledge"), json!({})).await.ok();
    node.controls.shift(TimeDelta::hours(25));
    sentinel(6).await;
    node.shows(|snapshot| snapshot["alerts"] == json!([])).await;

    node.finalize(&id).await.ok();
    let delivered = transcripts.has(1).await.remove(0).body;
    assert!(
        delivered.contains(DISCLOSURE)
            && !delivered.contains("concern")
            && !delivered.contains("self_harm")
    );
    assert!(alerts.posts().is_empty());
}

#[actix::test]
async fn a_kill_straight_after_the_save_loses_neither_the_concern_nor_its_message() {
    let inbox = Inbox::up();
    inbox.answer(503);
    let school = School::new().telling(&inbox);
    let server = school.run(&[]).serve().await;
    let id = server.begin(json!({})).await;
    server.say(&id, 1, "student", DISCLOSURE).await.ok();
    server.kill().await;

    inbox.answer(204);
    let _server = school.run(&[]).serve().await;
    let confirmed = async || inbox.posts().into_iter().find(|post| post.was_confirmed);
    assert_eq!(until("the concern's message", confirmed).await.json["session_id"], id);
}

#[actix::test]
async fn a_concern_waits_for_a_channel_and_the_mail_server_may_serve_concerns_alone() {
    let node = School::new().start().await;
    node.say(&node.begin(json!({})).await, 1, "student", DISCLOSURE).await.ok();
    node.shows(|snapshot| snapshot["alerts"][0]["severity"] == "critical").await;

    let mailbox = Mailbox::up().await;
    let school = node.stop().await.mailing(&mailbox).set("alerts.email_to", "");
    let _node = school.set("safeguarding.email_to", "counsellor@example.invalid").start().await;
    let mail = mailbox.has(1).await.remove(0);
    assert_eq!(mail.recipients, ["RCPT TO:<counsellor@example.invalid>"]);
    assert!(mail.text.contains("/concerns#") && !mail.text.contains("alive"), "{}", mail.text);
}

#[actix::test]
async fn doctor_warns_of_no_channel_and_fails_for_it_once_the_server_is_public() {
    let verdicts = async |school: &School| {
        let printed = school.run(&["doctor", "--json"]).output().await.stdout;
        let mut findings: Vec<serde_json::Value> = serde_json::from_str(&printed).unwrap();
        findings.retain(|finding| finding["check"] == "safeguarding");
        pick(findings, "verdict")
    };
    let (school, inbox) = (School::new(), Inbox::up());
    assert_eq!(verdicts(&school).await, json!(["warning"]));
    let school = school.set("public_url", "https://tutor.example.invalid");
    assert_eq!(verdicts(&school).await, json!(["fault"]));
    assert_eq!(verdicts(&school.telling(&inbox)).await, json!(["ok"]));
    inbox.answer(404);
    assert_eq!(
        verdicts(&school.set("safeguarding.webhook_url", &inbox.url)).await,
        json!(["fault"])
    );
}
