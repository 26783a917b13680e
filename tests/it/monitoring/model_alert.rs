//! `model_unavailable`: raised at the third failed turn in a row, and resolved by an answer.

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::json;

use crate::support::model::{MODEL_KEY, TEXT, USUAL_REPLY};
use crate::support::{Api, Inbox, Model, Move, School, pick, postgres_school, text};

fn refusal() -> Move {
    Move::fail(404, "That model was retired")
}

async fn fail_turns(api: &Api, count: usize) {
    for _ in 0..count {
        api.first_turn().await.error(502, "MODEL_ERROR");
    }
}

#[actix::test]
async fn the_third_failed_turn_raises_it_with_the_cause_and_an_answer_resolves_it() {
    let (model, inbox) = (Model::up(), Inbox::up());
    model.always(TEXT, refusal());
    let node = School::new().taught_by(&model).telling(&inbox).start().await;
    fail_turns(&node, 2).await;
    let third = Utc::now();
    fail_turns(&node, 1).await;
    let failed = Utc::now();

    let alert = inbox.hears("raised model_unavailable").await;
    let raised_at: DateTime<Utc> = text(&alert["raised_at"]).parse().unwrap();
    assert!(third <= raised_at && raised_at < failed + TimeDelta::seconds(30), "{alert}");
    assert_eq!((&alert["severity"], &alert["destination"]), (&json!("critical"), &json!(null)));
    assert!(text(&alert["message"]).contains("That model was retired"), "{alert}");
    assert!(!alert.to_string().contains(MODEL_KEY));
    node.shows(|s| pick(s["alerts"].clone(), "kind") == json!(["model_unavailable"])).await;
    node.counts(&[r#"organizer_alert_open{kind="model_unavailable"} 1"#]).await;

    model.always(TEXT, Move::fail(401, "Wrong key"));
    fail_turns(&node, 1).await;
    node.shows(|s| s["alerts"][0]["message"].to_string().contains("model.api_key")).await;

    model.always(TEXT, Move::Answer(429, json!({ "error": { "type": "insufficient_quota" } })));
    fail_turns(&node, 1).await;
    node.shows(|s| s["alerts"][0]["message"].to_string().contains("spending cap")).await;

    model.always(TEXT, Move::say(USUAL_REPLY));
    node.first_turn().await.ok();
    inbox.hears("resolved model_unavailable").await;
    assert_eq!(inbox.notices(), ["raised model_unavailable", "resolved model_unavailable"]);
}

#[actix::test]
async fn an_answer_between_failures_starts_the_count_again() {
    let (model, inbox) = (Model::up(), Inbox::up());
    let node = School::new().taught_by(&model).telling(&inbox).start().await;
    model.will(TEXT, [refusal(), refusal(), Move::say(USUAL_REPLY), refusal(), refusal()]);
    fail_turns(&node, 2).await;
    node.first_turn().await.ok();
    fail_turns(&node, 2).await;

    // The snapshot that shows this was made after the failures.
    node.steer("pause", json!({})).await.ok();
    let snapshot = node.shows(|s| s["destinations"][0]["paused"] == true).await;
    assert_eq!((&snapshot["alerts"], inbox.notices().len()), (&json!([]), 0));
}

#[actix::test]
async fn a_notice_for_an_unusable_reply_is_no_answer() {
    let (model, inbox) = (Model::up(), Inbox::up());
    model.always(TEXT, Move::CutOff(None));
    let node = School::new().taught_by(&model).telling(&inbox).start().await;
    for _ in 0..3 {
        let id = node.begin(json!({})).await;
        node.turn(&id, 1, "The distance.").await.error(502, "MODEL_UNAVAILABLE");
        assert_eq!(node.turn(&id, 1, "The distance.").await.ok()["notice"], true);
    }
    let alert = inbox.hears("raised model_unavailable").await;
    assert!(text(&alert["message"]).contains("cut off"), "{alert}");
}

#[actix::test]
async fn it_outlasts_a_restart_and_ends_when_doctor_gets_an_answer() {
    let (model, inbox) = (Model::up(), Inbox::up());
    model.always(TEXT, refusal());
    let node = School::new().taught_by(&model).telling(&inbox).start().await;
    fail_turns(&node, 3).await;
    inbox.hears("raised model_unavailable").await;

    let node = node.restart().await;
    let doctor = node.school.set("alerts.webhook_url", "");
    doctor.run(&["doctor"]).output().await.failure();
    assert_eq!(pick(node.items("/v1/admin/alerts").await, "kind"), json!(["model_unavailable"]));
    model.always(TEXT, Move::say(USUAL_REPLY));
    model.always("doctor", Move::say(json!({ "ready": true })));
    doctor.run(&["doctor"]).output().await.ok();
    inbox.hears("resolved model_unavailable").await;
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn the_turns_of_all_nodes_count_together() {
    let school = postgres_school();
    let (model, inbox) = (Model::up(), Inbox::up());
    model.always(TEXT, refusal());
    let school = school.taught_by(&model).telling(&inbox);
    let (first, second) = (school.start().await, school.start().await);
    fail_turns(&first, 2).await;
    fail_turns(&second, 1).await;
    inbox.hears("raised model_unavailable").await;

    model.always(TEXT, Move::say(USUAL_REPLY));
    first.first_turn().await.ok();
    inbox.hears("resolved model_unavailable").await;
    assert_eq!(inbox.notices().len(), 2);
}

#[actix::test]
async fn an_alert_that_comes_and_goes_is_told_of_again_only_once_it_has_settled() {
    let (model, inbox) = (Model::up(), Inbox::up());
    let node = School::new().taught_by(&model).telling(&inbox).start().await;
    for _ in 0..4 {
        model.will(TEXT, [refusal(), refusal(), refusal()]);
        fail_turns(&node, 3).await;
        node.shows(|s| s["alerts"] != json!([])).await;
        node.first_turn().await.ok();
        node.shows(|s| s["alerts"] == json!([])).await;
    }
    let [raised, resolved] = ["raised model_unavailable", "resolved model_unavailable"];
    inbox.has(3).await;
    assert_eq!(inbox.notices(), [raised, resolved, raised]);
    node.controls.shift(TimeDelta::minutes(15));
    inbox.has(4).await;
    assert_eq!(inbox.notices(), [raised, resolved, raised, resolved]);
}
