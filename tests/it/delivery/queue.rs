//! What an admin does with the queue: list, pause, cancel and replay.

use chrono::TimeDelta;
use serde_json::json;

use crate::support::moodle::LIST_COURSES;
use crate::support::{Act, Moodle, School, pick};

#[actix::test]
async fn a_pause_holds_over_a_restart_and_lets_no_row_die_of_age() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    let paused = node.steer("pause", json!({ "destination": "moodle" })).await.ok();
    assert_eq!(paused, json!({ "paused": ["moodle"] }));
    let id = node.finish(json!({})).await;

    node.controls.shift(TimeDelta::days(8));
    let node = node.restart().await;
    let refused = node.export(&id).await;
    assert!(refused.error(502, "MOODLE_UNAVAILABLE").contains("paused"));
    assert_eq!(refused.json["result"]["queued"], true);
    assert_eq!(node.items("/v1/admin/queue").await[0]["waiting_for"], "resume");
    assert_eq!(moodle.calls(LIST_COURSES), 0);

    moodle.on(LIST_COURSES, Act::page(503));
    assert_eq!(node.steer("resume", json!({})).await.ok(), json!({ "paused": [] }));
    node.row_reaches(&id, "failed", 1).await;
    moodle.mend();
    node.export(&id).await.ok();
}

#[actix::test]
async fn a_cancelled_row_is_replayed_only_by_its_session_id() {
    let mut moodle = Moodle::down();
    let node = School::new().with(&moodle).start().await;
    let id = node.finish(json!({})).await;
    node.row_reaches(&id, "failed", 1).await;
    assert_eq!(
        node.steer("cancel", json!({ "session_id": id })).await.ok(),
        json!({ "cancelled": 1 })
    );
    assert_eq!(node.session(&id).await["status"], "export_failed");

    moodle.come_up(None);
    node.export(&id).await.error(409, "EXPORT_NEEDS_REPLAY");
    assert_eq!(node.steer("replay", json!({})).await.ok()["requeued"], 0);
    assert_eq!(node.steer("replay", json!({ "session_id": id })).await.ok()["requeued"], 1);
    node.reaches(&id, "exported").await;
}

#[actix::test]
async fn rows_of_a_removed_destination_wait_for_it_and_can_be_cancelled() {
    let moodle = Moodle::down();
    let school = School::new();
    let school = school.set("export.folder", school.path("out").to_str().unwrap());
    let node = school.with(&moodle).start().await;
    let id = node.finish(json!({})).await;
    node.row_reaches(&id, "failed", 1).await;
    node.stop().await;

    let node = school.start().await;
    let rows = node.items("/v1/admin/queue?destination=moodle&status=failed").await;
    assert_eq!(pick(rows, "waiting_for"), json!(["settings"]));
    assert_eq!(node.steer("cancel", json!({ "destination": "moodle" })).await.ok()["cancelled"], 1);
    let mut session = node.reaches(&id, "exported").await;
    assert_eq!(pick(session["exports"].take(), "status"), json!(["cancelled", "delivered"]));
}

#[actix::test]
async fn a_backfill_sends_earlier_sessions_to_a_new_destination() {
    let node = School::new().start().await;
    let mut ids = Vec::new();
    for day in ["2026-03-01T10:00:00Z", "2026-03-03T10:00:00Z"] {
        node.controls.freeze(day.parse().unwrap());
        ids.push(node.finish(json!({})).await);
        node.reaches(ids.last().unwrap(), "exported").await;
    }
    node.begin(json!({})).await;
    let backfill = json!({ "backfill": true, "destination": "moodle", "since": "2026-03-02" });
    node.steer("replay", backfill.clone()).await.error(400, "VALIDATION_ERROR");

    let moodle = Moodle::up();
    let node = node.stop().await.with(&moodle).start().await;
    assert_eq!(node.steer("replay", backfill.clone()).await.ok()["requeued"], 1);
    assert_eq!(node.steer("replay", backfill).await.ok()["requeued"], 0);
    assert_eq!(node.export(&ids[1]).await.ok()["result"]["status"], "exported");
    let [note] = &moodle.notes()[..] else { panic!("{:?}", moodle.notes()) };
    assert!(note.text.contains(&ids[1]));
}
