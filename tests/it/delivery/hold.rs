//! While Moodle is down its rows are held, and the operator is told once.

use chrono::TimeDelta;
use futures_util::future::join;
use serde_json::{Value, json};

use crate::support::moodle::{LIST_COURSES, LIST_NOTES, SITE_INFO};
use crate::support::{Act, Inbox, Moodle, Node, School, pick, postgres_school, text, until};

const RAISED: &str = "raised destination_held";
const RESOLVED: &str = "resolved destination_held";

/// Nothing is open, and nothing is left to send.
async fn settles(node: &Node, delivered: usize) {
    node.shows(|s| s["queue"]["delivered"] == delivered && s["alerts"] == json!([])).await;
    let is_sent = async || (node.school.database.count("alert_notices") == 0).then_some(());
    until("the last notice", is_sent).await;
}

#[actix::test]
async fn a_night_without_moodle_is_one_alert_one_recovery_and_no_dead_row() {
    let (moodle, inbox) = (Moodle::up(), Inbox::up());
    moodle.on_all(Act::page(503));
    let node = School::new().with(&moodle).telling(&inbox).start().await;
    let ids = node.finish_many(520).await;
    let alert = inbox.hears(RAISED).await;
    assert!(text(&alert["text"]).contains("maintenance mode"), "{alert}");

    // Each step is longer than the longest wait, and together they pass the greatest age.
    node.shows(|s| s["queue"]["processing"] == 0).await;
    let (attempts, probes) = (moodle.calls(LIST_COURSES), moodle.calls(SITE_INFO));
    let outlasts = async || {
        node.controls.shift(TimeDelta::days(1));
        (moodle.calls(SITE_INFO) > probes + 10).then_some(())
    };
    until("more probes than a row has attempts", outlasts).await;
    assert_eq!(moodle.calls(LIST_COURSES), attempts);
    let held =
        node.shows(|s| pick(s["alerts"].clone(), "kind").to_string().contains("stale")).await;
    assert_eq!(held["destinations"][0]["state"], "held");
    assert!(pick(held["alerts"].clone(), "kind").to_string().contains("queue_backlog"));

    moodle.mend();
    let is_back = async || {
        node.controls.shift(TimeDelta::seconds(2));
        (node.shows(|_| true).await["destinations"][0]["held"] == false).then_some(())
    };
    until("the hold to end", is_back).await;
    settles(&node, ids.len()).await;
    assert_eq!(inbox.notices(), [RAISED, RESOLVED]);
    let notes = moodle.notes();
    assert!(ids.iter().all(|id| notes.iter().filter(|note| note.text.contains(id)).count() == 1));
    node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn one_row_is_held_at_its_third_failure_over_a_restart_and_no_request_overrides_that() {
    let (mut moodle, inbox) = (Moodle::down(), Inbox::up());
    let node = School::new().with(&moodle).telling(&inbox).start().await;
    let id = node.finish(json!({})).await;
    node.row_reaches(&id, "failed", 1).await;
    let node = node.restart().await;
    for _ in 0..2 {
        node.export(&id).await.error(502, "MOODLE_UNAVAILABLE");
    }
    inbox.hears(RAISED).await;

    let node = node.restart().await;
    let due = node.row_reaches(&id, "failed", 3).await["next_retry_at"].take();
    assert_eq!(node.items("/v1/admin/queue").await[0]["waiting_for"], "recovery");
    let other = node.finish(json!({})).await;
    let refused = node.export(&other).await;
    assert!(refused.error(502, "MOODLE_UNAVAILABLE").contains("held"));
    let result = &refused.json["result"];
    assert_eq!((&result["queued"], &result["retry_count"]), (&json!(true), &json!(0)));

    // The first row was due only in 25 minutes.
    moodle.come_up(None);
    node.controls.shift(TimeDelta::seconds(61));
    assert!(text(&node.reaches(&id, "exported").await["exported_at"]) < text(&due));
    assert_eq!(
        node.timeline_events(&id, "export_requeued").await.pop().unwrap()["data"]["reason"],
        "hold_ended"
    );
    settles(&node, 2).await;
    assert_eq!(inbox.notices(), [RAISED, RESOLVED]);
}

#[actix::test]
async fn a_probe_that_passes_with_no_hold_changes_no_due_time() {
    let moodle = Moodle::up();
    moodle.on(LIST_COURSES, Act::page(500));
    let node = School::new().with(&moodle).start().await;
    let mut rows = Vec::new();
    for _ in 0..3 {
        assert_eq!(moodle.calls(SITE_INFO), 0);
        let id = node.finish(json!({})).await;
        rows.push((node.row_reaches(&id, "failed", 1).await, id));
    }
    moodle.has_been_called(SITE_INFO, 1).await;
    moodle.mend();
    node.reaches(&node.finish(json!({})).await, "exported").await;
    for (row, id) in rows {
        assert_eq!(node.session(&id).await["exports"][0], row);
    }
}

#[actix::test]
async fn a_probe_fails_on_a_missing_function_on_notes_that_are_off_and_on_silence() {
    type Fault = fn(&Moodle);
    let cases: [(Fault, &str); 3] = [
        (|moodle| moodle.site().unlisted = Some(LIST_NOTES), LIST_NOTES),
        (|moodle| moodle.site().has_notes_off = true, "Enable notes"),
        (|moodle| moodle.on(SITE_INFO, Act::Hang), "raise export.timeout"),
    ];
    for (fault, remedy) in cases {
        let (moodle, inbox) = (Moodle::up(), Inbox::up());
        moodle.on(LIST_COURSES, Act::page(500));
        fault(&moodle);
        let school = School::new().with(&moodle).telling(&inbox).set("export.timeout", "2s");
        let node = school.set("export.retry_delays", "10ms").start().await;
        node.finish(json!({})).await;
        let alert = inbox.hears(RAISED).await.to_string();
        assert!(alert.contains(remedy) && !alert.contains("PRIVATE"), "{alert}");
        assert_eq!(inbox.notices(), [RAISED]);
    }
}

#[actix::test]
async fn a_hold_ends_when_moodle_leaves_the_settings() {
    let (moodle, school) = (Moodle::down(), School::new());
    let node = school.with(&moodle).start().await;
    node.finish_many(3).await;
    node.shows(|s| s["destinations"][0]["held"] == true).await;
    node.stop().await;

    let node = school.start().await;
    let moodle = node.shows(|s| s["alerts"] == json!([])).await["destinations"][0].take();
    assert_eq!((&moodle["state"], &moodle["hold"]), (&json!("not_configured"), &Value::Null));
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn several_nodes_share_a_hold_and_send_its_alert_once() {
    let school = postgres_school();
    let (mut moodle, inbox) = (Moodle::down(), Inbox::up());
    let school = school.with(&moodle).telling(&inbox).set("export.retry_delays", "200ms");
    let (first, second) = join(school.start(), school.start()).await;
    let mut elsewhere = school.start().await.watch().await;
    join(first.finish_many(30), second.finish_many(30)).await;
    inbox.hears(RAISED).await;
    elsewhere.sees(|frame| frame["type"] == "alert" && frame["kind"] == "destination_held").await;

    moodle.come_up(None);
    settles(&first, 60).await;
    assert_eq!(inbox.notices(), [RAISED, RESOLVED]);
    assert_eq!(moodle.notes().len(), 60);
}
