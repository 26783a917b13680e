//! Input is taken as people send it. What is refused names its field, and changes nothing.

use awc::http::Method;
use serde_json::{Value, json};

use crate::support::{School, pick, text};

fn message(changes: Value) -> Value {
    let mut message = json!({ "turn_number": 1, "role": "student", "content": "Hello" });
    message.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    message
}

fn nested(levels: usize) -> Value {
    (0..levels).fold(json!(1), |inner, _| json!({ "a": inner }))
}

#[actix::test]
async fn loose_forms_are_read_as_they_were_meant() {
    let node = School::new().start().await;
    let id = uuid::Uuid::now_v7().to_string();
    let body = json!({
        "session_id": id.to_uppercase(), "student": { "id": 17, "external_id": 5.0, "name": null },
        "chapter": null, "max_turns": "2", "mode": "SOCRATIC", "locale": "pt_br", "colour": "blue",
    });
    let api = node.with("content-type", "application/x-www-form-urlencoded");
    let created = api.send(Method::POST, "/v1/sessions/", format!("\u{FEFF}{body}")).await.ok();
    assert_eq!(created["session_id"], id);
    assert_eq!(
        created["student"],
        json!({ "id": "17", "external_id": "5", "name": null, "email": null })
    );
    assert_eq!((&created["max_turns"], &created["locale"]), (&json!(2), &json!("pt-BR")));

    let loose =
        json!({ "role": "User", "turn_number": "1", "metadata": { "ai_probability": "0,15" } });
    node.save(&id.to_uppercase(), message(loose)).await.ok();
    node.save(&id, message(json!({ "role": "ASSISTANT", "metadata": null }))).await.ok();
    let messages = node.session(&id).await["messages"].take();
    assert_eq!(pick(messages.clone(), "role"), json!(["student", "tutor"]));
    assert_eq!(pick(messages, "ai_probability"), json!([0.15, null]));
}

#[actix::test]
async fn a_bad_message_names_its_field_and_what_it_takes() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    for (changes, expected) in [
        (json!({ "content": "" }), "content takes text that is not empty"),
        (json!({ "content": " \n" }), "content takes text that is not empty"),
        (json!({ "content": null }), "content is missing"),
        (json!({ "content": ["a"] }), "content takes text"),
        (json!({ "content": 1.10 }), "content takes text"),
        (json!({ "role": "teacher" }), "role takes one of: student, tutor"),
        (json!({ "turn_number": 1.5 }), "turn_number takes a whole number"),
        (json!({ "turn_number": "first" }), "turn_number takes a whole number"),
        (json!({ "turn_number": null }), "turn_number is missing"),
        (json!({ "metadata": "x" }), "metadata takes a JSON object"),
        (
            json!({ "metadata": { "ai_probability": 15 } }),
            "metadata.ai_probability takes a number from 0 to 1",
        ),
        (
            json!({ "metadata": { "ai_probability": "NaN" } }),
            "metadata.ai_probability takes a number",
        ),
        (json!({ "metadata": { "flags": [{}] } }), "metadata.flags[0] takes text"),
        (json!({ "metadata": { "metrics": 3 } }), "metadata.metrics takes a JSON object"),
        (json!({ "metadata": nested(33) }), "metadata takes at most 32 levels"),
    ] {
        let said = node.save(&id, message(changes)).await.error(400, "VALIDATION_ERROR");
        assert!(said.starts_with(expected), "{said}");
    }
    assert_eq!(node.school.database.count("chat_messages"), 0);
    assert_eq!(node.school.database.count("session_events"), 1);
}

#[actix::test]
async fn a_bad_session_names_its_field_and_what_it_takes() {
    let node = School::new().start().await;
    for (fields, expected) in [
        (json!({ "student": null }), "student.id is missing"),
        (json!({ "student": "s-1" }), "student takes a JSON object"),
        (json!({ "student": { "id": " " } }), "student.id takes text that is not empty"),
        (
            json!({ "student": { "id": "é".repeat(256) } }),
            "student.id takes at most 255 characters",
        ),
        (json!({ "student_id": "other" }), "student_id and student.id differ"),
        (json!({ "chapter": { "title": "No id" } }), "chapter.id is missing"),
        (json!({ "question": { "id": "q" } }), "question.text is missing"),
        (json!({ "session_id": "mine" }), "session_id takes a UUID"),
        (json!({ "mode": "quiz" }), "mode takes one of: socratic, research"),
        (json!({ "max_turns": 0 }), "max_turns takes a whole number from 1 to 100"),
        (json!({ "max_turns": 101 }), "max_turns takes a whole number from 1 to 100"),
        (json!({ "locale": "fr" }), "locale takes one of: en, pt-BR"),
    ] {
        let said = node.create(fields).await.error(400, "VALIDATION_ERROR");
        assert!(said.starts_with(expected), "{said}");
    }
    assert_eq!(node.school.database.count("chat_sessions"), 0);
}

#[actix::test]
async fn a_body_that_is_not_a_json_object_says_so() {
    let node = School::new().start().await;
    let too_deep = "[".repeat(100_000);
    for (body, expected) in [
        (&br#"{"student": {"id": }"#[..], "not valid JSON, at student.id"),
        (b"student_id=1", "not valid JSON"),
        (b"[]", "body takes a JSON object"),
        (b"{\"student_id\": \"Jo\xE3o\"}", "Encode it as UTF-8"),
        (too_deep.as_bytes(), "not valid JSON"),
    ] {
        let said =
            node.send(Method::POST, "/v1/sessions", body).await.error(400, "VALIDATION_ERROR");
        assert!(said.contains(expected), "{said}");
    }
}

#[actix::test]
async fn each_limit_takes_its_last_byte_and_refuses_the_next() {
    let node = School::new().start().await;
    let id = node.begin(json!({ "mode": "research" })).await;
    let metadata = |bytes: usize| json!({ "k": "a".repeat(bytes - r#"{"k":""}"#.len()) });
    let said = |reply: crate::support::Reply| reply.error(413, "PAYLOAD_TOO_LARGE");

    let content = "é".repeat(128 << 10);
    assert!(said(node.say(&id, 1, "student", &format!("{content}a")).await).contains("256 KiB"));
    node.say(&id, 1, "student", &content).await.ok();

    let with = |turn: u32, metadata| message(json!({ "turn_number": turn, "metadata": metadata }));
    assert!(said(node.save(&id, with(2, metadata((32 << 10) + 1))).await).contains("32 KiB"));
    node.save(&id, with(2, metadata(32 << 10))).await.ok();
    node.save(&id, with(3, nested(32))).await.ok();

    let (path, mut body) =
        (format!("/v1/sessions/{id}/messages"), with(4, Value::Null).to_string());
    body.push_str(&" ".repeat((2 << 20) - body.len()));
    node.send(Method::POST, &path, body.clone()).await.ok();
    assert!(said(node.send(Method::POST, &path, body + " ").await).contains("2048 KiB"));
    assert_eq!(text(&node.session(&id).await["messages"][0]["content"]), content);
}

#[actix::test]
async fn a_bad_filter_is_refused_and_never_widened() {
    let node = School::new().start().await;
    for (path, expected) in [
        ("/v1/sessions?status=done", "status takes one of"),
        ("/v1/sessions?since=yesterday", "since takes a date"),
        ("/v1/sessions?flagged=maybe", "flagged takes one of"),
        ("/v1/sessions?limit=0", "limit takes a whole number"),
        ("/v1/sessions?cursor=x", "cursor takes"),
        ("/v1/admin/queue?destination=mail", "destination takes one of"),
    ] {
        let said = node.get(path).await.error(400, "VALIDATION_ERROR");
        assert!(said.starts_with(expected), "{said}");
    }
    node.steer("replay", json!({ "session_id": "" })).await.error(404, "SESSION_NOT_FOUND");
    node.steer("cancel", json!({})).await.error(400, "VALIDATION_ERROR");

    node.begin(json!({})).await;
    assert_eq!(node.items("/v1/sessions?student_id=").await.len(), 0);
    assert_eq!(
        node.steer("pause?destination=moodle", json!({})).await.ok()["paused"],
        json!(["moodle"])
    );
}
