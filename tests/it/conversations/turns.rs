//! A turn, from the student's message to the stored reply.

use futures_util::future::{join, join_all};
use organizer::test_support::Fault;
use organizer::{CreateSession, ErrorCode, Student, TakeTurn};
use serde_json::json;

use crate::support::model::{PROVIDERS, TEXT, USUAL_REPLY};
use crate::support::{Model, Moodle, Move, School, pick, text, until};

#[actix::test]
async fn three_turns_end_in_exported_with_six_messages_and_three_model_calls_each() {
    for provider in PROVIDERS {
        let (model, moodle) = (Model::speaking(provider), Moodle::up());
        let node = School::new().taught_by(&model).with(&moodle).start().await;
        let created = node.create(json!({})).await.ok();
        let (id, student) =
            (text(&created["session_id"]), node.holding(&text(&created["session_token"])));
        for (turn, status) in [(1, "active"), (2, "active"), (3, "completed")] {
            let expected = json!({ "session_id": id, "turn_number": turn, "message": USUAL_REPLY,
                "notice": false, "session_status": status, "interactions_remaining": 3 - turn });
            assert_eq!(student.turn(&id, turn, &format!("Idea {turn}")).await.ok(), expected);
        }

        let session = node.reaches(&id, "exported").await;
        let said = ["Idea 1", USUAL_REPLY, "Idea 2", USUAL_REPLY, "Idea 3", USUAL_REPLY];
        assert_eq!(pick(session["messages"].clone(), "content"), json!(said));
        assert_eq!(session["messages"][1]["metadata"], json!({ "model": "stand-in" }));
        assert_eq!((model.calls().len(), moodle.notes().len()), (3, 1));
        let step = &node.timeline_events(&id, "turn_answered").await[0]["data"]["backstage"][1];
        assert_eq!(
            (&step["agent"], &step["input_tokens"], &step["output_tokens"]),
            (&json!("tutor"), &json!(100), &json!(20))
        );
        node.counts(&[
            r#"organizer_turns_total{outcome="answered"} 3"#,
            r#"organizer_model_calls_total{agent="tutor"} 3"#,
            r#"organizer_model_calls_total{agent="diagnosis"} 3"#,
            r#"organizer_model_tokens_total{direction="input"} 900"#,
            r#"organizer_model_tokens_total{direction="output"} 180"#,
        ])
        .await;
        node.school.run(&["verify"]).output().await.ok();
    }
}

#[actix::test]
async fn with_no_model_a_turn_says_so_and_stores_nothing() {
    let node = School::new().start().await;
    let id = node.begin(json!({})).await;
    assert!(
        node.turn(&id, 1, "Hello")
            .await
            .error(503, "MODEL_NOT_CONFIGURED")
            .contains("model.provider")
    );
    assert_eq!(node.items(&format!("/v1/sessions/{id}/timeline")).await.len(), 1);
    for command in ["chat", "eval"] {
        assert!(
            node.school.run(&[command]).output().await.failure().contains("No model is set up")
        );
    }
}

#[actix::test]
async fn a_turn_that_cannot_be_taken_calls_no_model_and_keeps_its_text() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let created = node.create(json!({})).await.ok();
    let (id, student) =
        (text(&created["session_id"]), node.holding(&text(&created["session_token"])));
    let path = format!("/v1/sessions/{id}/turns");
    assert!(node.turn(&id, 2, "Early").await.error(400, "INVALID_TURN").contains("next turn is 1"));
    node.turn(&id, 0, "Zero").await.error(400, "INVALID_TURN");
    node.turn(&id, 1, " ").await.error(400, "VALIDATION_ERROR");
    node.turn(&id, 1, &"x".repeat((256 << 10) + 1)).await.error(413, "PAYLOAD_TOO_LARGE");
    node.post(&path, json!({ "content": "No number" })).await.error(400, "VALIDATION_ERROR");
    student.turn(&node.begin(json!({})).await, 1, "Other's").await.error(404, "SESSION_NOT_FOUND");
    let with_findings =
        json!({ "content": "a", "turn_number": 1, "metadata": { "ai_probability": 0 } });
    student.post(&path, with_findings).await.error(403, "FORBIDDEN");

    node.say(&id, 1, "student", "Unanswered").await.ok();
    node.finalize(&id).await.ok();
    node.turn(&id, 1, "Unanswered").await.error(409, "SESSION_NOT_ACTIVE");
    node.turn(&id, 2, "Late").await.error(409, "SESSION_NOT_ACTIVE");
    let kept = pick(pick(node.timeline_events(&id, "message_refused").await, "data"), "content");
    assert_eq!((kept, model.calls().len()), (json!(["Early", "Zero", "Late"]), 0));
}

#[actix::test]
async fn as_events_a_turn_gives_its_step_keep_alives_its_text_and_the_stored_answer() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let id = node.begin(json!({})).await;
    let reply = "So.\n\nevent: done\ndata: 1\n\nWhy?";
    model.will(TEXT, [Move::say(reply)]);
    model.hold(TEXT);
    let mut events = node.follow(&id, 1, "Hm").await;
    for expected in [
        (":", json!(null)),
        ("step", json!({ "agent": "diagnosis" })),
        ("step", json!({ "agent": "tutor" })),
        (":", json!(null)),
    ] {
        assert_eq!(events.next().await.unwrap(), (expected.0.into(), expected.1));
    }
    model.release();
    let rest = events.rest().await;
    let done = ("done".into(), node.turn(&id, 1, "Hm").await.ok());
    assert_eq!(rest[1..], [("delta".into(), json!({ "text": reply })), done.clone()]);
    assert_eq!(node.follow(&id, 1, "Hm").await.rest().await, [done]);

    model.will(TEXT, [Move::limit("86400")]);
    let (name, data) =
        node.with("accept-language", "pt").follow(&id, 2, "Hm").await.rest().await.pop().unwrap();
    assert_eq!((name.as_str(), &data["error"]["code"]), ("error", &json!("MODEL_UNAVAILABLE")));
    assert!(
        text(&data["error"]["message"]).contains("tentar de novo") && data["retry_after"] == 3600
    );
    node.with("accept", "text/event-stream").turn(&id, 3, "Early").await.error(400, "INVALID_TURN");
}

#[actix::test]
async fn two_hundred_turns_overlap_up_to_the_bound_while_saves_go_on() {
    let model = Model::up();
    let node = School::new().taught_by(&model).set("model.concurrency", "50").start().await;
    let ids = join_all((0..200).map(|_| node.begin(json!({})))).await;
    model.hold(TEXT);
    let meanwhile = async {
        let all_stored =
            async || (node.school.database.count("chat_messages") == 200).then_some(());
        until("every student's message", all_stored).await;
        model.has_been_called(50).await;
        // The model answers nothing until these are done, so none of them has waited for it.
        node.say(&ids[0], 3, "student", "Into a session whose turn runs").await.ok();
        node.reaches(node.finish_many(100).await.last().unwrap(), "exported").await;
        node.get("/healthz").await.ok();
        assert_eq!(model.calls().len(), 50);
        model.release();
    };
    let (answers, ()) =
        join(join_all(ids.iter().map(|id| node.turn(id, 1, "Hm"))), meanwhile).await;
    assert!(answers.into_iter().all(|answer| answer.ok()["message"] == USUAL_REPLY));
    assert_eq!(model.calls().len(), 200);
}

#[actix::test]
async fn the_library_takes_turns_and_a_panic_fails_one_alone() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let created = node.organizer.send(CreateSession::new(Student::new("s"))).await.unwrap();
    let turn = TakeTurn::new(created.session.session_id, 1, "Hm").metadata("page", 7);
    node.controls.inject(Fault::TurnPanics);
    assert_eq!(node.organizer.send(turn.clone()).await.unwrap_err().code(), ErrorCode::Internal);
    let answer = node.organizer.send(turn).await.unwrap();
    assert_eq!((answer.message.as_str(), answer.interactions_remaining), (USUAL_REPLY, Some(2)));
    assert_eq!(
        node.session(&answer.session_id.to_string()).await["messages"][0]["metadata"]["page"],
        7
    );
}

#[actix::test]
async fn a_shutdown_finishes_a_turn_whose_client_has_left() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let (id, address) = (node.begin(json!({})).await, node.address);
    model.hold(TEXT);
    drop(node.follow(&id, 1, "Hm").await);
    let release = async {
        let is_closed = async || tokio::net::TcpStream::connect(address).await.err();
        until("the port to close", is_closed).await;
        model.release();
    };
    let (school, ()) = join(node.stop(), release).await;
    assert_eq!(school.database.count("chat_messages"), 2);
}
