//! Idle sessions are abandoned, keep their messages, and come back with their student.

use chrono::TimeDelta;
use serde_json::json;

use crate::support::{School, pick};

#[actix::test]
async fn a_session_that_went_idle_while_the_server_was_down_is_abandoned_at_the_start() {
    let node = School::new().start().await;
    let [idle, busy] = [node.begin(json!({})).await, node.begin(json!({})).await];
    let research = node.begin(json!({ "mode": "research" })).await;
    node.say(&idle, 1, "student", "Kept").await.ok();
    node.controls.shift(TimeDelta::hours(23));
    node.say(&busy, 1, "student", "Still here").await.ok();
    node.controls.shift(TimeDelta::hours(2));

    let node = node.restart().await;
    let session = node.reaches(&idle, "abandoned").await;
    assert_eq!(
        (&session["messages"][0]["content"], &session["exports"]),
        (&json!("Kept"), &json!([]))
    );
    assert_eq!(node.session(&busy).await["status"], "active");
    assert_eq!(node.session(&research).await["status"], "active");

    node.controls.shift(TimeDelta::days(30));
    node.restart().await.reaches(&research, "abandoned").await;
}

#[actix::test]
async fn a_message_or_a_matching_create_brings_a_session_back_and_finalize_ends_it() {
    let node = School::new().set("sessions.abandon_after", "400ms").start().await;
    node.controls.freeze("2026-03-02T10:00:00Z".parse().unwrap());
    let question = json!({ "question": { "id": "q", "text": "Why?" } });
    let id = node.begin(question.clone()).await;
    let go_idle = async || {
        node.controls.shift(TimeDelta::seconds(1));
        node.reaches(&id, "abandoned").await
    };

    go_idle().await;
    assert_eq!(node.say(&id, 1, "student", "Back").await.ok()["session_status"], "active");
    go_idle().await;
    let resumed = node.create(question).await.ok();
    assert_eq!((&resumed["session_id"], &resumed["status"]), (&json!(id), &json!("active")));
    go_idle().await;
    node.finalize(&id).await.ok();
    node.reaches(&id, "exported").await;

    let states = pick(pick(node.timeline_events(&id, "status_changed").await, "data"), "to");
    let expected =
        ["abandoned", "active", "abandoned", "active", "abandoned", "completed", "exported"];
    assert_eq!(states, json!(expected));
}
