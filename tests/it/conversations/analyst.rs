//! The outside analyst, in the turns that Organizer holds.

use serde_json::{Value, json};

use crate::support::model::TEXT;
use crate::support::{Analyst, Model, Moodle, Move, School, pick, text, until};

fn school(model: &Model, analyst: &Analyst) -> School {
    School::new().taught_by(model).set("analyst.url", &analyst.url)
}

#[actix::test]
async fn a_slow_analyst_delays_no_reply_and_its_findings_are_still_in_the_note() {
    let (model, analyst, moodle) = (Model::up(), Analyst::up(), Moodle::up());
    let node =
        school(&model, &analyst).with(&moodle).set("export.retry_delays", "1h").start().await;
    let id = node.begin(json!({ "max_turns": 2 })).await;
    analyst.hold(true);
    node.turn(&id, 1, "First").await.ok();
    assert_eq!(node.turn(&id, 2, "Last").await.ok()["session_status"], "completed");
    assert_eq!(
        analyst.has_been_asked(2).await[1],
        json!({ "text": "Last", "session_id": id, "turn_number": 2 })
    );
    node.export(&id).await.error(502, "MOODLE_UNAVAILABLE");

    analyst.hold(false);
    let session = node.reaches(&id, "exported").await;
    assert_eq!(pick(session["messages"].clone(), "ai_probability"), json!([0.9, null, 0.9, null]));
    let note = &moodle.notes()[0].text;
    assert!(note.contains("pasted-in-turn-1") && note.contains("pasted-in-turn-2"), "{note}");
    node.counts(&[r#"organizer_analyst_calls_total{outcome="answered"} 2"#]).await;
    node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn a_delivery_waits_for_the_analyst_one_first_retry_delay_at_most() {
    let (model, analyst) = (Model::up(), Analyst::up());
    let node = school(&model, &analyst)
        .set("export.retry_delays", "300ms")
        .set("analyst.timeout", "1h")
        .start()
        .await;
    let id = node.begin(json!({ "max_turns": 1 })).await;
    analyst.hold(true);
    node.turn(&id, 1, "Last").await.ok();
    node.reaches(&id, "exported").await;
    analyst.hold(false);
    let is_stored = async || node.session(&id).await["messages"][0]["ai_probability"].as_f64();
    assert_eq!(until("the late findings", is_stored).await, 0.9);
}

#[actix::test]
async fn a_failing_analyst_fails_no_turn_holds_no_delivery_and_invents_nothing() {
    let (model, analyst) = (Model::up(), Analyst::up());
    let school = school(&model, &analyst).set("export.retry_delays", "1h");
    let node = school.start().await;
    for (status, body, cause) in [
        (500, "", "HTTP 500"),
        (200, "<html>", "must answer a JSON object"),
        (200, "{}", "must answer a JSON object"),
        (200, r#"{"ai_probability": 7}"#, "from 0 to 1"),
    ] {
        analyst.answer(status, body);
        let id = node.begin(json!({ "max_turns": 1 })).await;
        node.turn(&id, 1, "Hm").await.ok();
        assert_eq!(
            node.reaches(&id, "exported").await["messages"][0]["ai_probability"],
            Value::Null
        );
        let told =
            text(&node.timeline_events(&id, "analyst_failed").await[0]["data"]["error"]["message"]);
        assert!(told.contains(cause) && !told.contains("HUSH"), "{told}");
    }
    analyst.hold(true);
    let node = node.stop().await.set("analyst.timeout", "200ms").start().await;
    let id = node.begin(json!({ "max_turns": 1 })).await;
    node.turn(&id, 1, "Hm").await.ok();
    node.reaches(&id, "exported").await;
    until("the time-out", async || node.timeline_events(&id, "analyst_failed").await.pop()).await;
}

#[actix::test]
async fn after_a_kill_the_analyst_is_asked_again_and_never_for_findings_that_are_there() {
    let (model, analyst) = (Model::up(), Analyst::up());
    let school =
        school(&model, &analyst).set("export.retry_delays", "1h").set("analyst.timeout", "1h");
    let server = school.run(&[]).serve().await;
    let id = server.begin(json!({ "max_turns": 2 })).await;
    let given =
        json!({ "turn_number": 1, "content": "Known", "metadata": { "ai_probability": 0.1 } });
    server.post(&format!("/v1/sessions/{id}/turns"), given).await.ok();
    analyst.hold(true);
    model.hold(TEXT);
    let _events = server.follow(&id, 2, "Last").await;
    analyst.has_been_asked(1).await;
    server.kill().await;

    analyst.hold(false);
    model.release();
    let node = school.start().await;
    node.turn(&id, 2, "Last").await.ok();
    let session = node.reaches(&id, "exported").await;
    assert_eq!(pick(session["messages"].clone(), "ai_probability"), json!([0.1, null, 0.9, null]));
    assert_eq!(pick(analyst.has_been_asked(2).await, "text"), json!(["Last", "Last"]));
}

#[actix::test]
async fn a_turn_that_is_sent_again_joins_the_request_that_still_runs() {
    let (model, analyst) = (Model::up(), Analyst::up());
    let node = school(&model, &analyst).set("export.retry_delays", "1h").start().await;
    let id = node.begin(json!({ "max_turns": 1 })).await;
    analyst.hold(true);
    model.will(TEXT, [Move::limit("86400")]);
    node.turn(&id, 1, "Hm").await.error(502, "MODEL_UNAVAILABLE");
    node.turn(&id, 1, "Hm").await.ok();
    analyst.hold(false);
    assert_eq!(node.reaches(&id, "exported").await["messages"][0]["ai_probability"], 0.9);
    assert_eq!(analyst.has_been_asked(1).await.len(), 1);
}

#[actix::test]
async fn doctor_tries_the_model_and_the_analyst() {
    let (model, analyst) = (Model::up(), Analyst::up());
    let school = school(&model, &analyst);
    let findings = school.run(&["doctor"]).output().await.ok();
    for line in ["ok       model: stand-in", "warning  model: It gave no JSON", "ok       analyst:"]
    {
        assert!(findings.contains(line), "{findings}");
    }
    analyst.answer(404, "");
    let output = school.set("model.api_key", "wrong").run(&["doctor"]).output().await;
    assert!(
        output.stdout.contains("Check model.api_key")
            && output.stdout.contains("Check analyst.url")
    );
    assert!(!output.stdout.contains("HUSH") && output.failure().contains("Faults: 2"));
}
