//! A turn is safe to send again, and ends with one reply.

use futures_util::future::{join, join_all};
use serde_json::json;

use crate::support::model::{TEXT, USUAL_REPLY};
use crate::support::{Model, Move, School, free_port, pick, text, until};

#[actix::test]
async fn a_running_turn_is_joined_and_goes_on_without_its_client() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let id = node.begin(json!({})).await;
    model.hold(TEXT);
    drop(node.follow(&id, 1, "Hm").await);
    model.has_been_called(1).await;
    node.turn(&id, 2, "Next").await.error(409, "TURN_IN_PROGRESS");
    node.turn(&id, 1, "Other").await.error(409, "DUPLICATE_MESSAGE");
    let joined = join_all((0..5).map(|_| node.follow(&id, 1, "Hm"))).await;
    model.release();
    for events in joined {
        let names: Vec<_> = events.rest().await.into_iter().map(|(name, _)| name).collect();
        assert_eq!(names, ["step", "step", "step", "delta", "done"]);
    }

    model.hold(TEXT);
    drop(node.follow(&id, 2, "Next").await);
    assert_eq!(node.turn(&id, 1, "Hm").await.ok()["message"], USUAL_REPLY);
    model.release();
    until("the reply", async || (node.session(&id).await["next_turn"] == 3).then_some(())).await;
    assert_eq!(model.calls().len(), 2);
}

#[actix::test]
async fn after_a_kill_the_turn_starts_at_once_and_a_finished_one_calls_no_model() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    let server = school.run(&[]).serve().await;
    let id = server.begin(json!({ "max_turns": 1 })).await;
    model.will(TEXT, [Move::Stall("Half of a ".into())]);
    let events = server.follow(&id, 1, "Hm").await;
    model.has_been_called(1).await;
    server.kill().await;
    drop(events);

    let node = school.start().await;
    assert_eq!(pick(node.session(&id).await["messages"].take(), "content"), json!(["Hm"]));
    let answers = join_all((0..20).map(|_| node.turn(&id, 1, "Hm"))).await;
    assert!(answers.into_iter().all(|answer| answer.ok()["message"] == USUAL_REPLY));
    let node = node.restart().await;
    assert_eq!(node.turn(&id, 1, "Hm").await.ok()["message"], USUAL_REPLY);
    assert_eq!((school.database.count("chat_messages"), model.calls().len()), (2, 2));
}

/// On SQLite the second node is what `organizer chat` is beside a server.
#[actix::test]
async fn through_two_nodes_the_first_commit_wins_and_both_answer_with_it() {
    let (slow, quick, school) = (Model::up(), Model::up(), School::new());
    let (first, second) =
        (school.taught_by(&slow).start().await, school.taught_by(&quick).start().await);
    let id = first.begin(json!({})).await;
    slow.will(TEXT, [Move::say("The loser?"), Move::say("Of turn two?")]);
    slow.hold(TEXT);
    let meanwhile = async {
        slow.has_been_called(1).await;
        second.turn(&id, 1, "Hm").await.ok();
        // The first node's turn has been overtaken, and is in nobody's way.
        let next = first.follow(&id, 2, "More").await;
        slow.has_been_called(2).await;
        slow.release();
        next.rest().await
    };
    assert_eq!(join(first.turn(&id, 1, "Hm"), meanwhile).await.0.ok()["message"], USUAL_REPLY);
    let stored = pick(first.session(&id).await["messages"].take(), "content");
    assert_eq!(stored, json!(["Hm", USUAL_REPLY, "More", "Of turn two?"]));
    assert_eq!(
        first.timeline_events(&id, "message_refused").await[0]["data"]["content"],
        "The loser?"
    );
}

#[actix::test]
async fn with_the_model_down_the_message_is_safe_and_no_turn_is_used() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    let server = school
        .set("model.url", &format!("http://127.0.0.1:{}", free_port()))
        .run(&[])
        .serve()
        .await;
    let created = server.create(json!({})).await.ok();
    let (id, token) = (text(&created["session_id"]), text(&created["session_token"]));
    let told = server
        .holding(&token)
        .turn(&id, 1, "Secret thoughts")
        .await
        .error(502, "MODEL_UNAVAILABLE");
    assert!(
        told.contains("Your message is safe") && told.ends_with("You can try again."),
        "{told}"
    );
    server.counts(&[r#"organizer_model_failures_total{kind="unavailable"} 3"#]).await;
    let session = server.session(&id).await;
    assert_eq!(
        (&session["interactions_remaining"], &session["messages"][0]["content"]),
        (&json!(3), &json!("Secret thoughts"))
    );

    let output = server.terminate().await;
    let failure = output.log().into_iter().find(|line| line["action"] == "turn_failed").unwrap();
    assert!(failure["level"] == "ERROR" && text(&failure["data"]["cause"]).contains("model.url"));
    assert!(!output.stderr.contains("Secret thoughts") && !output.stderr.contains("HUSH"));
    assert_eq!(
        school.start().await.turn(&id, 1, "Secret thoughts").await.ok()["interactions_remaining"],
        2
    );
}

#[actix::test]
async fn a_session_that_ends_during_a_turn_takes_no_reply() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let id = node.begin(json!({})).await;
    model.hold(TEXT);
    let events = node.follow(&id, 1, "Hm").await;
    model.has_been_called(1).await;
    node.finalize(&id).await.ok();
    model.release();
    assert_eq!(events.rest().await.pop().unwrap().1["error"]["code"], "SESSION_NOT_ACTIVE");
    assert_eq!(node.school.database.count("chat_messages"), 1);
}
