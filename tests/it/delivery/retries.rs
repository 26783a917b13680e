//! Retries, their schedule, and what they do to a session's state.

use chrono::{DateTime, TimeDelta, Utc};
use futures_util::future::join;
use serde_json::{Value, json};

use crate::support::moodle::{CREATE_NOTE, LIST_COURSES, exception};
use crate::support::{Act, Moodle, School, pick, text, until};

fn time(value: &Value) -> DateTime<Utc> {
    text(value).parse().unwrap()
}

#[actix::test]
async fn with_moodle_down_saves_go_on_and_all_is_delivered_when_it_returns() {
    let mut moodle = Moodle::down();
    let node = School::new().with(&moodle).start().await;
    let mut ids = Vec::new();
    for _ in 0..2 {
        let id = node.finish(json!({})).await;
        node.reaches(&id, "export_failed").await;
        ids.push(id);
    }

    let node = node.restart().await;
    moodle.come_up(None);
    node.controls.shift(TimeDelta::seconds(67));
    for id in &ids {
        assert_eq!(node.reaches(id, "exported").await["retry_count"], 1);
    }
    assert_eq!(moodle.notes().len(), 2);
}

#[actix::test]
async fn a_hanging_moodle_gets_a_bounded_number_of_attempts_and_delays_no_save() {
    let moodle = Moodle::up();
    moodle.on(LIST_COURSES, Act::Hang);
    let node = School::new().with(&moodle).set("export.concurrency", "2").start().await;
    for _ in 0..6 {
        node.finish(json!({})).await;
    }
    moodle.has_been_called(LIST_COURSES, 2).await;
    assert_eq!(node.items("/v1/admin/queue?status=pending").await.len(), 4);
    moodle.mend();
    until("six notes", async || (moodle.notes().len() == 6).then_some(())).await;
}

#[actix::test]
async fn the_waits_are_1_5_25_and_30_minutes_and_the_tenth_failure_is_the_last() {
    let moodle = Moodle::up();
    moodle.on(LIST_COURSES, Act::page(500));
    let node = School::new().with(&moodle).start().await;
    let mut now = "2026-03-02T10:00:00Z".parse().unwrap();
    node.controls.freeze(now);
    let id = node.finish(json!({})).await;
    for (failures, minutes) in (1..).zip([1.0, 5.0, 25.0, 30.0, 30.0, 30.0, 30.0, 30.0, 30.0]) {
        let due = time(&node.row_reaches(&id, "failed", failures).await["next_retry_at"]);
        let share = (due - now).as_seconds_f64() / (minutes * 60.0);
        assert!((0.8999..=1.1001).contains(&share), "wait {failures} is {share} of {minutes} min");
        now = due;
        node.controls.freeze(now);
    }
    assert_eq!(node.row_reaches(&id, "dead", 10).await["next_retry_at"], Value::Null);
    assert_eq!(node.timeline_events(&id, "export_failed").await.len(), 10);

    moodle.mend();
    let refused = node.export(&id).await;
    refused.error(409, "EXPORT_NEEDS_REPLAY");
    assert_eq!(refused.json["result"]["queued"], false);
    assert_eq!(node.action("retry_export", json!({})).await.ok()["result"]["requeued"], 0);
    node.steer("replay", json!({ "session_id": id })).await.ok();
    assert_eq!(node.reaches(&id, "exported").await["retry_count"], 0);
}

#[actix::test]
async fn retry_after_lengthens_the_wait_up_to_an_hour() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    let now = "2026-03-02T10:00:00Z".parse().unwrap();
    node.controls.freeze(now);
    for (asked, minutes) in [("300", 5), ("86400", 60)] {
        moodle.on(LIST_COURSES, Act::page(503).header("retry-after", asked));
        let row = node.row_reaches(&node.finish(json!({})).await, "failed", 1).await;
        assert_eq!(time(&row["next_retry_at"]) - now, TimeDelta::minutes(minutes));
    }
}

#[actix::test]
async fn a_row_that_fails_after_seven_days_is_dead() {
    let moodle = Moodle::up();
    moodle.on(LIST_COURSES, Act::page(500));
    let node = School::new().with(&moodle).start().await;
    let id = node.finish(json!({})).await;
    node.row_reaches(&id, "failed", 1).await;
    node.controls.shift(TimeDelta::days(7));
    node.row_reaches(&id, "dead", 2).await;

    node.steer("replay", json!({})).await.ok();
    node.row_reaches(&id, "failed", 1).await;
}

#[actix::test]
async fn an_expired_lease_is_a_failed_attempt_and_its_late_result_changes_nothing() {
    let moodle = Moodle::up();
    moodle.on(CREATE_NOTE, Act::WorkThenHang);
    let node = School::new().with(&moodle).set("export.concurrency", "1").start().await;
    let id = node.finish(json!({})).await;
    moodle.has_been_called(CREATE_NOTE, 1).await;
    node.controls.shift(TimeDelta::seconds(61));
    let row = node.row_reaches(&id, "failed", 1).await;

    // There is room for one attempt, so the next session goes only after the late result is in.
    moodle.mend();
    node.reaches(&node.finish(json!({})).await, "exported").await;
    assert_eq!(node.session(&id).await["exports"][0], row);

    node.controls.shift(TimeDelta::seconds(67));
    node.reaches(&id, "exported").await;
    assert_eq!(moodle.notes().len(), 2);
}

#[actix::test]
async fn export_to_moodle_tries_now_and_reports_a_failure_with_its_row() {
    let moodle = Moodle::up();
    moodle.on(LIST_COURSES, Act::json(exception("e", "invalidtoken", "Invalid token")));
    let node = School::new().with(&moodle).start().await;
    let id = node.finish(json!({})).await;
    node.row_reaches(&id, "failed", 1).await;

    let failed = node.export(&id).await;
    failed.error(502, "MOODLE_AUTH_ERROR");
    let row = node.items("/v1/admin/queue").await.remove(0);
    let result = json!({ "queued": true, "queue_id": row["id"], "retry_count": 2, "next_retry_at": row["next_retry_at"] });
    assert_eq!(failed.json["result"], result);

    moodle.mend();
    let mut payload = node.transcript(&id, "json").await.ok();
    assert_eq!(row["payload"], payload);
    let export = async |payload: &Value| {
        node.action("export_to_moodle", json!({ "session_id": id, "export_payload": payload }))
            .await
    };
    assert_eq!(export(&payload).await.ok()["result"]["status"], "exported");
    payload["conversation"][0]["student_message"]["content"] = "Edited".into();
    assert!(export(&payload).await.error(400, "VALIDATION_ERROR").contains("export_payload"));
    assert_eq!(node.items("/v1/admin/queue").await[0]["payload"], Value::Null);
}

#[actix::test]
async fn export_to_moodle_joins_the_running_attempt_which_bars_a_correction() {
    let moodle = Moodle::up();
    moodle.on(CREATE_NOTE, Act::Hang);
    let node = School::new().with(&moodle).start().await;
    let id = node.finish(json!({})).await;
    moodle.has_been_called(CREATE_NOTE, 1).await;
    let meanwhile = async {
        let correction = json!({ "student": { "external_id": 6 } });
        node.correct(&id, correction).await.error(409, "EXPORT_IN_PROGRESS");
        node.steer("cancel", json!({ "session_id": id })).await.error(409, "EXPORT_IN_PROGRESS");
        moodle.mend();
    };
    let (joined, ()) = join(node.export(&id), meanwhile).await;
    assert_eq!(joined.ok()["result"]["moodle_response"], json!({ "note_id": 1 }));
    assert_eq!(moodle.calls(CREATE_NOTE), 1);
}

#[actix::test]
async fn a_session_is_exported_only_when_every_destination_has_it() {
    let moodle = Moodle::up();
    let school = School::new().with(&moodle);
    let folder = school.path("out");
    std::fs::write(&folder, "A file stands where the folder should.").unwrap();
    let node = school.set("export.folder", folder.to_str().unwrap()).start().await;
    let id = node.finish(json!({})).await;
    node.row_reaches(&id, "delivered", 0).await;
    let session = node.reaches(&id, "export_failed").await;
    assert!(text(&session["exports"][1]["last_error"]["message"]).contains("export.folder"));

    std::fs::remove_file(&folder).unwrap();
    let retried = node.action("retry_export", json!({ "session_id": id })).await.ok();
    assert_eq!(retried["result"]["requeued"], 1);
    let mut session = node.reaches(&id, "exported").await;
    assert_eq!(pick(session["exports"].take(), "status"), json!(["delivered", "delivered"]));
    let mut files: Vec<_> =
        folder.read_dir().unwrap().map(|file| file.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(files, [&*format!("{id}.html"), &*format!("{id}.json")]);
    assert_eq!(moodle.notes().len(), 1);
}
