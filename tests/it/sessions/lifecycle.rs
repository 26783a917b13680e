//! A session's life: its beginning, its counter, its slots and its end.

use chrono::TimeDelta;
use serde_json::{Value, json};

use crate::support::{School, pick, text};

#[actix::test]
async fn only_tutor_messages_use_turns_and_the_last_ends_the_session() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    let mut answers = Vec::new();
    for turn in 1..=3 {
        assert_eq!(node.session(&id).await["next_turn"], turn);
        answers.push(node.say(&id, turn, "student", "I think so.").await.ok());
        answers.push(node.say(&id, turn, "tutor", "Why?").await.ok());
    }
    assert_eq!(pick(answers.clone(), "interactions_remaining"), json!([3, 2, 2, 1, 1, 0]));
    assert_eq!(
        pick(answers.clone(), "export_initiated"),
        json!([false, false, false, false, false, true])
    );
    assert_eq!(answers[5]["session_status"], "completed");

    let session = node.reaches(&id, "exported").await;
    assert_eq!(session["next_turn"], Value::Null);
    assert!(text(&session["exported_at"]).ends_with('Z'));
    let mut kinds = vec!["session_created"];
    kinds.extend(["message_saved"; 6]);
    kinds.extend(["status_changed", "export_queued", "export_delivered", "status_changed"]);
    let timeline = node.items(&format!("/v1/sessions/{id}/timeline")).await;
    assert_eq!(pick(timeline.clone(), "type"), json!(kinds));
    assert_eq!(
        (&timeline[0]["actor"], &timeline[10]["actor"]),
        (&json!("admin:settings"), &json!("system"))
    );
}

#[actix::test]
async fn free_slots_are_taken_in_any_order() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    for (turn, role) in [(3, "tutor"), (2, "student"), (1, "tutor"), (1, "student")] {
        node.say(&id, turn, role, &format!("{role} {turn}")).await.ok();
    }
    let mut session = node.session(&id).await;
    assert_eq!((&session["next_turn"], &session["interactions_remaining"]), (&json!(2), &json!(1)));
    let contents = pick(session["messages"].take(), "content");
    assert_eq!(contents, json!(["student 1", "tutor 1", "student 2", "tutor 3"]));
}

#[actix::test]
async fn a_repeat_succeeds_after_the_end_and_a_refused_text_is_kept_in_the_timeline() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    let first = node.say(&id, 1, "student", "One").await.ok();
    node.say(&id, 1, "student", "One ").await.error(409, "DUPLICATE_MESSAGE");
    for turn in [0, -1, 4, 1 << 40] {
        let message = node.say(&id, turn, "student", "Far").await.error(400, "INVALID_TURN");
        assert!(message.contains("turn_number") && message.contains("1 to 3"), "{message}");
    }
    node.finalize(&id).await.ok();
    node.say(&id, 2, "student", "Too late").await.error(409, "SESSION_NOT_ACTIVE");

    let again = node.say(&id, 1, "student", "One").await.ok();
    assert_eq!((&again["message_id"], &again["duplicate"]), (&first["message_id"], &json!(true)));
    let refused = pick(node.timeline_events(&id, "message_refused").await, "data");
    assert_eq!(pick(refused, "content"), json!(["One ", "Far", "Far", "Far", "Far", "Too late"]));
    assert_eq!(node.school.database.count("chat_messages"), 1);
}

#[actix::test]
async fn finalize_needs_a_student_message_exports_it_unanswered_and_is_safe_to_repeat() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    node.finalize(&id).await.error(409, "SESSION_EMPTY");
    node.say(&id, 1, "student", "Alone").await.ok();

    let first = node.finalize(&id).await.ok();
    assert_eq!((&first["status"], &first["export_initiated"]), (&json!("completed"), &json!(true)));
    assert_eq!(first["export_payload"]["conversation"][0]["tutor_response"], Value::Null);
    let session = node.reaches(&id, "exported").await;
    assert_eq!(session["interactions_remaining"], 0);

    let second = node.finalize(&id).await.ok();
    assert_eq!(
        (&second["status"], &second["export_initiated"]),
        (&json!("exported"), &json!(false))
    );
    assert_eq!(second["export_payload"], first["export_payload"]);
    assert_eq!(node.session(&id).await, session);
}

#[actix::test]
async fn a_research_session_has_no_limit_and_ends_by_finalize() {
    let node = School::new().start().await;
    let id = node.begin(json!({ "mode": "research", "question": null })).await;
    for turn in [1, 2, 3, 4, 500] {
        node.say(&id, turn, "student", "An idea").await.ok();
        let saved = node.say(&id, turn, "tutor", "Go on").await.ok();
        assert_eq!(
            (&saved["session_status"], &saved["interactions_remaining"]),
            (&json!("active"), &Value::Null)
        );
    }
    node.finalize(&id).await.ok();
    let session = node.reaches(&id, "exported").await;
    assert_eq!(
        (&session["max_turns"], &session["interactions_remaining"]),
        (&Value::Null, &Value::Null)
    );
}

#[actix::test]
async fn creating_again_resumes_only_the_same_students_unfinished_question() {
    let node = School::new().start().await;
    let asked = json!({ "student_id": "s", "chapter_id": "c", "question_id": "q", "question_text": "Why?" });
    let create = async |changes: Value| {
        let mut body = asked.clone();
        body.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        node.post("/v1/sessions", body).await
    };
    let first = create(json!({})).await.ok();
    let id = text(&first["session_id"]);
    let again = create(json!({})).await.ok();
    assert_eq!(
        (&again["created"], &again["session_token"]),
        (&json!(false), &first["session_token"])
    );

    for changes in [
        json!({ "student_id": "other" }),
        json!({ "chapter_id": "other" }),
        json!({ "chapter_id": null }),
        json!({ "question_id": "other" }),
        json!({ "question_id": null }),
        json!({ "question_id": null }),
        json!({ "mode": "research" }),
    ] {
        assert_eq!(create(changes.clone()).await.status, 201, "{changes}");
    }
    create(json!({ "student_id": "other", "session_id": id })).await.error(409, "SESSION_EXISTS");

    node.say(&id, 1, "student", "Done").await.ok();
    node.finalize(&id).await.ok();
    assert_eq!(create(json!({ "session_id": id })).await.ok()["session_id"], id);
    assert_eq!(create(json!({})).await.status, 201);
}

#[actix::test]
async fn the_analysts_fields_come_with_the_message_or_its_first_repeat_that_has_them() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    let save = async |metadata: Value| {
        let message =
            json!({ "turn_number": 1, "role": "student", "content": "Hm", "metadata": metadata });
        node.save(&id, message).await.ok()
    };
    save(json!({ "client": "web", "metrics": { "burstiness": 0.2 } })).await;
    let findings = json!({
        "ai_probability": 0.91, "ai_verdict": "likely_ai", "ai_confidence": "high",
        "flags": ["pasted"], "metrics": { "burstiness": 0.2 },
    });
    assert_eq!(save(findings.clone()).await["duplicate"], true);
    save(json!({ "ai_probability": 0.1 })).await;

    let message = node.session(&id).await["messages"][0].take();
    for (field, value) in findings.as_object().unwrap() {
        assert_eq!(&message[field], value);
    }
    assert_eq!(message["metadata"], json!({ "client": "web" }));
    assert_eq!(node.timeline_events(&id, "analysis_added").await.len(), 1);
    assert_eq!(node.items("/v1/sessions?flagged=true").await.len(), 1);
}

#[actix::test]
async fn an_overtaken_slot_closes_when_the_export_starts() {
    let node = School::new().start().await;
    let id = node.begin(json!({ "max_turns": 1 })).await;
    node.say(&id, 1, "tutor", "Fast").await.ok();
    node.controls.shift(TimeDelta::seconds(61));
    node.reaches(&id, "exported").await;
    node.say(&id, 1, "student", "Too late").await.error(409, "SESSION_NOT_ACTIVE");
}

#[actix::test]
async fn a_correction_changes_what_it_names_and_is_in_the_timeline() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    let correction =
        json!({ "student": { "external_id": 9, "name": "" }, "chapter": { "title": null } });
    let session = node.correct(&id, correction).await.ok();
    assert_eq!(
        session["student"],
        json!({ "id": "s-1", "external_id": "9", "name": null, "email": null })
    );
    assert_eq!(session["chapter"]["title"], "Seasons");
    let changes = node.timeline_events(&id, "session_corrected").await[0]["data"]["changes"].take();
    assert_eq!(changes["student.external_id"], json!({ "from": "5", "to": "9" }));

    let other = json!({ "student": { "id": "s-2", "name": "Two" } });
    assert!(node.correct(&id, other).await.error(400, "VALIDATION_ERROR").contains("student.id"));
    node.correct(&id, json!({ "course_id": 3 })).await.error(400, "VALIDATION_ERROR");
    assert_eq!(node.session(&id).await["student"], session["student"]);
}
