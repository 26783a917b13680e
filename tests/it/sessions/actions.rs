//! The envelope of `POST /v1/actions`.

use awc::http::Method;
use serde_json::{Value, json};

use crate::support::{Moodle, School, text};

#[actix::test]
async fn the_six_actions_answer_in_their_documented_shapes() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    node.controls.freeze("2026-03-02T10:00:00Z".parse().unwrap());
    let create = json!({
        "student": { "id": "s-1", "external_id": "5", "name": "Student One", "email": "s1@example.invalid" },
        "chapter": { "id": "c-1", "title": "Seasons", "course_id": "4", "content": "The axis leans." },
        "question": { "id": "q-1", "text": "Why is summer warm?", "expected_answer": "Axial tilt" },
    });
    let created = node.action("create_session", create).await.ok();
    let id = text(&created["result"]["session_id"]);
    let save = json!({
        "action": "save_message",
        "payload": { "session_id": id, "role": "student", "content": "The tilt.", "turn_number": 1 },
        "metadata": { "ai_probability": 0.15, "ai_verdict": "likely_human", "flags": [], "agent": "a" },
    });
    let answers = json!([
        created,
        node.post("/v1/actions", save).await.ok(),
        node.export(&id).await.json,
        node.action("finalize_session", json!({ "session_id": id })).await.ok(),
        node.export(&id).await.ok(),
        node.action("retry_export", Value::Null).await.ok(),
        node.action("get_session_status", json!({ "session_id": id, "include_messages": true }))
            .await
            .ok(),
    ]);
    let filters = vec![
        ("[0-9a-f]{8}-[0-9a-f-]{27}", "[id]"),
        (r"127\.0\.0\.1:\d+/chat", "[server]/chat"),
        (r"ses_[\w-]+", "[token]"),
        (r#"("duration_ms": )\d+(,\s+"timestamp": )"[\dT:.-]+Z""#, "${1}0$2\"[now]\""),
    ];
    insta::with_settings!({ filters => filters }, { insta::assert_snapshot!(format!("{answers:#}")) });
}

#[actix::test]
async fn a_failure_comes_in_the_envelope_with_its_http_status() {
    let node = School::new().start().await;
    let reply = node.action("get_session_status", json!({ "session_id": "no-uuid" })).await;
    reply.error(404, "SESSION_NOT_FOUND");
    assert_eq!(
        (&reply.json["success"], &reply.json["action"]),
        (&json!(false), &json!("get_session_status"))
    );

    let unknown = node.action("save", json!({})).await.error(400, "VALIDATION_ERROR");
    assert!(unknown.starts_with("action takes one of: create_session, save_message"), "{unknown}");
    let unreadable = node.send(Method::POST, "/v1/actions", "{").await;
    unreadable.error(400, "VALIDATION_ERROR");
    assert_eq!(unreadable.json["success"], false);
    node.export(&node.finish(json!({})).await).await.error(503, "MOODLE_NOT_CONFIGURED");
}

#[actix::test]
async fn messages_come_only_when_asked_for() {
    let node = School::new().start().await;
    let id = node.finish(json!({})).await;
    let status = node.action("get_session_status", json!({ "session_id": id })).await.ok();
    assert_eq!(
        (status["result"].get("messages"), &status["result"]["session_id"]),
        (None, &json!(id))
    );
}
