//! The `webhook` destination.

use chrono::TimeDelta;
use serde_json::json;
use standardwebhooks::Webhook;

use crate::support::{Inbox, Moodle, School, WEBHOOK_SECRET, pick, text};

#[actix::test]
async fn the_standard_library_verifies_each_attempt_and_the_id_stays_the_same() {
    let (inbox, next_secret) = (Inbox::up(), "whsec_dGhlLW5leHQtc2VjcmV0LWZvci10ZXN0cw==");
    inbox.answer(500);
    let school = School::new().posting_to(&inbox);
    let node =
        school.set("webhook.secret", &format!("{WEBHOOK_SECRET} {next_secret}")).start().await;
    let id = node.finish(json!({ "student": { "id": "s", "name": "João 😀\0" } })).await;
    node.row_reaches(&id, "failed", 1).await;
    inbox.answer(200);
    node.controls.shift(TimeDelta::seconds(67));
    let mut session = node.reaches(&id, "exported").await;
    assert_eq!(pick(session["exports"].take(), "destination"), json!(["webhook"]));

    let (posts, data) = (inbox.has(2).await, node.transcript(&id, "json").await.ok());
    for post in &posts {
        let body = json!({ "type": "session.completed", "timestamp": session["completed_at"], "data": data });
        assert_eq!(post.json, body);
        assert_eq!(post.headers.get("webhook-id"), posts[0].headers.get("webhook-id"));
        let headers = post.headers.iter().map(|(name, value)| {
            (name.as_str().parse().unwrap(), value.to_str().unwrap().parse().unwrap())
        });
        let headers = headers.collect();
        for secret in [WEBHOOK_SECRET, next_secret] {
            let receiver = Webhook::new(secret).unwrap();
            receiver.verify(post.body.as_bytes(), &headers).unwrap();
            receiver.verify(post.body.replace("tilt", "tint").as_bytes(), &headers).unwrap_err();
        }
    }
    assert!(!node.get(&format!("/v1/sessions/{id}/timeline")).await.text.contains("HUSH"));
}

#[actix::test]
async fn only_2xx_confirms_and_each_other_answer_names_its_remedy() {
    let inbox = Inbox::up();
    let node = School::new().posting_to(&inbox).start().await;
    let cases = [
        (307, "failed", "no redirect is followed"),
        (401, "failed", "same secret"),
        (404, "failed", "webhook.url"),
        (413, "dead", "replay"),
        (503, "failed", "receiver's log"),
    ];
    for (answer, status, remedy) in cases {
        inbox.answer(answer);
        let row = node.row_reaches(&node.finish(json!({})).await, status, 1).await;
        let message = text(&row["last_error"]["message"]);
        assert!(message.contains(remedy) && !message.contains("HUSH"), "{message}");
    }
    assert_eq!(inbox.posts().len(), cases.len());
}

#[actix::test]
async fn a_webhook_gets_each_session_whatever_becomes_of_moodle() {
    let (moodle, inbox) = (Moodle::down(), Inbox::up());
    let node = School::new().with(&moodle).posting_to(&inbox).start().await;
    node.finish_many(5).await;
    node.shows(|s| s["destinations"][0]["held"] == true).await;
    node.finish(json!({})).await;
    assert_eq!(
        node.shows(|s| s["queue"]["delivered"] == 6).await["sessions"],
        json!({ "ended": 6, "exported": 0 })
    );
}

#[actix::test]
async fn half_a_set_up_stops_the_start_and_no_secret_is_shown() {
    let (school, inbox) = (School::new(), Inbox::up());
    for (key, value, expected) in [
        ("webhook.url", inbox.url.as_str(), "so webhook.secret must be too"),
        ("webhook.secret", "whsec_HUSH!", "followed by base64"),
        ("alerts.smtp_url", "smtp://a:HUSH@127.0.0.1:1", "so alerts.email_from must be too"),
        ("alerts.smtp_url", "https://a:HUSH@127.0.0.1:1", "smtps://"),
        ("alerts.email_to", "nobody", "takes e-mail addresses"),
    ] {
        let complaint = school.set(key, value).run(&[]).output().await.failure();
        assert!(complaint.contains(expected) && !complaint.contains("HUSH"), "{complaint}");
    }
    let school = school.posting_to(&inbox).telling(&inbox);
    let shown = school.run(&["config"]).output().await.ok() + &format!("{:?}", school.config());
    assert!(!shown.contains("HUSH") && !shown.contains(WEBHOOK_SECRET), "{shown}");
}
