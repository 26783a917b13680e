//! A panic or a broken write fails one operation, and no other.

use futures_util::future::join_all;
use organizer::test_support::Fault;
use serde_json::json;

use crate::support::{School, until};

#[actix::test]
async fn an_exporter_is_restarted_after_a_panic() {
    let node = School::new().start().await;
    node.controls.inject(Fault::AttemptPanics);
    let id = node.finish(json!({})).await;
    assert_eq!(node.row_reaches(&id, "failed", 1).await["last_error"]["code"], "INTERNAL_ERROR");

    node.action("retry_export", json!({})).await.ok();
    node.reaches(&id, "exported").await;
    until("health", async || (node.get("/healthz").await.status == 200).then_some(())).await;
}

#[actix::test]
async fn an_exporter_is_restarted_after_a_stop_and_no_attempt_is_spent() {
    let node = School::new().start().await;
    for _ in 0..3 {
        node.controls.inject(Fault::ExporterStops);
    }
    for _ in 0..4 {
        let id = node.finish(json!({})).await;
        assert_eq!(node.reaches(&id, "exported").await["retry_count"], 0);
    }
}

#[actix::test]
async fn a_panic_in_a_database_call_fails_that_call_alone() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    // A background read may meet the fault first.
    let failed = until("a read to panic", async || {
        node.controls.inject(Fault::ReadPanics);
        Some(node.get(&format!("/v1/sessions/{id}")).await).filter(|reply| reply.status != 200)
    });
    assert!(!failed.await.error(500, "INTERNAL_ERROR").contains("injected"));
    node.say(&id, 1, "student", "Still here").await.ok();
    node.get("/healthz").await.ok();
}

#[actix::test]
async fn health_is_never_ok_with_a_dead_actor() {
    let node = School::new().start().await;
    node.controls.inject(Fault::RegistryPanics);
    node.create(json!({})).await.error(500, "INTERNAL_ERROR");
    node.get("/healthz").await.error(503, "UNHEALTHY");
    node.get("/readyz").await.error(503, "UNHEALTHY");
}

#[actix::test]
async fn a_write_that_the_database_refuses_does_not_fail_its_neighbours() {
    let node = School::new().start().await;
    node.school.database.refuse_inserts("chat_messages", "NEW.content = '7'");
    let ids = join_all((0..40).map(|_| node.begin(json!({})))).await;
    let say = async |(n, id): (usize, &String)| node.say(id, 1, "tutor", &n.to_string()).await;
    let mut replies = join_all(ids.iter().enumerate().map(say)).await;

    replies.remove(7).error(503, "DB_ERROR");
    assert!(replies.iter().all(|reply| reply.status == 200), "{replies:?}");
    assert_eq!(node.session(&ids[7]).await["interactions_remaining"], 3);
}

#[actix::test]
async fn the_closing_message_is_not_stored_without_its_export() {
    let node = School::new().start().await;
    let id = node.begin(json!({ "max_turns": 1 })).await;
    node.say(&id, 1, "student", "The tilt.").await.ok();
    let before = node.session(&id).await;
    node.school.database.refuse_inserts("export_queue", "NEW.status = 'pending'");
    node.say(&id, 1, "tutor", "Yes?").await.error(503, "DB_ERROR");
    assert_eq!(node.session(&id).await, before);
}
