//! The `webhook` destination.

use chrono::TimeDelta;
use serde_json::json;
use standardwebhooks::Webhook;

use crate::support::{Inbox, Moodle, School, WEBHOOK_SECRET, pick, text, until};

#[actix::test]
async fn the_standard_library_verifies_each_attempt_and_the_id_stays_the_same() {
    let (inbox, next_secret) = (Inbox::up(), "whsec_dGhlLW5leHQtc2VjcmV0LWZvci10ZXN0cw==");
    inbox.answer(500);
    let school = School::new().posting_to(&inbox);
    let node =
        school.set("webhook.secret", &format!("{WEBHOOK_SECRET} {next_secret}")).start().await;
    let id = node.begin(json!({ "student": { "id": "s", "name": "João 😀\0" } })).await;
    // So long in JSON that it is written anew for the signature, and again as it is sent.
    node.say(&id, 1, "student", &format!("The tilt.{}", "\u{1}".repeat(200_000))).await.ok();
    node.finalize(&id).await.ok();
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
    let cases = [
        (307, "failed", "no redirect is followed"),
        (401, "failed", "same secret"),
        (404, "failed", "webhook.url"),
        (413, "dead", "replay"),
        (503, "failed", "receiver's log"),
    ];
    for (answer, status, remedy) in cases {
        let node = School::new().posting_to(&inbox).start().await;
        inbox.answer(answer);
        let row = node.row_reaches(&node.finish(json!({})).await, status, 1).await;
        let message = text(&row["last_error"]["message"]);
        assert!(message.contains(remedy) && !message.contains("HUSH"), "{message}");
    }
    assert_eq!(inbox.posts().len(), cases.len());
}

#[actix::test]
async fn a_night_without_the_receiver_holds_its_rows_and_probes_with_them_for_free() {
    let (inbox, alerts) = (Inbox::up(), Inbox::up());
    inbox.answer(503);
    let node = School::new().posting_to(&inbox).telling(&alerts).start().await;
    let ids = node.finish_many(12).await;
    let alert = alerts.hears("raised destination_held").await;
    assert!(text(&alert["text"]).contains("webhook's receiver"), "{alert}");

    let database = &node.school.database;
    let posts_after = async |step, wanted| {
        let probe = async || {
            if database.count("export_queue WHERE status = 'processing'") == 0 {
                node.controls.shift(step);
            }
            (inbox.posts().len() >= wanted).then_some(())
        };
        until("probes", probe).await;
    };
    posts_after(TimeDelta::seconds(5), inbox.posts().len() + 12).await;
    assert_eq!(database.count("export_queue WHERE retry_count > 1 OR status = 'dead'"), 0);
    assert_eq!(database.count("export_queue WHERE claims = 0"), 0);

    inbox.answer(204);
    posts_after(TimeDelta::seconds(5), inbox.posts().len() + 1).await;
    alerts.hears("resolved destination_held").await;
    node.shows(|s| s["queue"]["delivered"] == ids.len()).await;
    node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn a_held_webhook_is_sent_no_probe_while_it_is_paused() {
    let inbox = Inbox::up();
    inbox.answer(503);
    let node = School::new().posting_to(&inbox).start().await;
    node.finish_many(3).await;
    node.shows(|s| s["destinations"][0]["held"] == true && s["queue"]["processing"] == 0).await;
    node.steer("pause", json!({})).await.ok();
    let (posts, database) = (inbox.posts().len(), &node.school.database);

    node.controls.shift(TimeDelta::days(1));
    let later = (chrono::Utc::now() + TimeDelta::hours(12)).to_rfc3339();
    let put_back = format!("export_destinations WHERE probe_at > '{later}'");
    until("the probe to be put back", async || (database.count(&put_back) == 1).then_some(()))
        .await;
    assert_eq!(inbox.posts().len(), posts);

    inbox.answer(204);
    node.steer("resume", json!({})).await.ok();
    node.shows(|s| s["queue"]["delivered"] == 3).await;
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
