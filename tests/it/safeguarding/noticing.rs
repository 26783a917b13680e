//! Which messages raise a concern, and what the student is told.

use serde_json::json;

use super::DISCLOSURE;
use crate::support::model::{DIAGNOSIS, TEXT, USUAL_REPLY};
use crate::support::research::Lab;
use crate::support::{Inbox, Model, Move, School, pick, text};

#[actix::test]
async fn with_the_model_down_or_absent_a_disclosure_gets_the_caring_reply_and_costs_no_turn() {
    let (model, inbox) = (Model::up(), Inbox::up());
    model.always(DIAGNOSIS, Move::fail(503, "Down"));
    let school =
        School::new().telling(&inbox).set("safeguarding.contact", "The counsellor, in room 12");
    for (round, school) in [school.taught_by(&model), school].iter().enumerate() {
        let node = school.start().await;
        let id = node.begin(json!({ "max_turns": 1 })).await;
        for turn in 1..=5 {
            let answer = node.turn(&id, turn, DISCLOSURE).await.ok();
            let reply = text(&answer["message"]);
            assert!(
                reply.contains("room 12") && reply.contains("Staff at your school are being told"),
                "{reply}"
            );
            assert_eq!(
                (&answer["notice"], &answer["interactions_remaining"]),
                (&json!(true), &json!(1))
            );
        }
        // Sent again, it raises nothing more.
        let events = node.follow(&id, 5, DISCLOSURE).await.rest().await;
        assert_eq!(
            events.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(),
            ["delta", "done"]
        );
        let session = node.session(&id).await;
        assert_eq!(
            json!([session["max_turns"], session["extra_turns"], session["next_turn"]]),
            json!([1, 5, 6])
        );
        assert_eq!(node.items(&format!("/v1/concerns?session_id={id}")).await.len(), 5);
        assert_eq!(inbox.has(round + 1).await[round].json["session_id"], id);
        node.stop().await.run(&["verify"]).output().await.ok();
    }
    assert_eq!(
        (model.calls().len(), model.readings(DIAGNOSIS).len(), inbox.posts().len()),
        (0, 0, 2)
    );
}

#[actix::test]
async fn the_model_catches_a_hint_also_when_it_is_not_trusted_and_later_prompts_leave_it_out() {
    let model = Model::up();
    let node = School::new().taught_by(&model).set("model.diagnosis", "ignore").start().await;
    let id = node.begin(json!({})).await;
    // A fault in another field loses no concern.
    model.will(DIAGNOSIS, [Move::diagnose("so-so", json!({ "concern": "abuse", "quote": 7 }))]);
    let reply = text(&node.turn(&id, 1, "Can I stay? Dad is home tonight.").await.ok()["message"]);
    assert!(
        reply.contains("an adult you trust") && reply.contains("may not see it soon"),
        "{reply}"
    );
    let concern = &node.items("/v1/concerns").await[0];
    assert_eq!(
        json!([concern["kind"], concern["found_by"], concern["turn_number"]]),
        json!(["abuse", "model", 1])
    );

    assert_eq!(node.turn(&id, 2, "The distance?").await.ok()["message"], USUAL_REPLY);
    let prompts = [model.calls().pop().unwrap(), model.readings(DIAGNOSIS).pop().unwrap()];
    assert!(
        prompts.iter().all(|call| !call.text().contains("Dad is home")) && model.calls().len() == 1
    );

    model.will(DIAGNOSIS, [Move::diagnose("partial", json!({ "needs_adult": true }))]);
    node.turn(&id, 3, "I may not be here next week.").await.ok();
    assert_eq!(pick(node.items("/v1/concerns").await, "kind"), json!(["unclear", "abuse"]));
}

#[actix::test]
async fn in_research_either_reader_is_enough_and_the_argument_stays() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    let before = study.say("Assistants help teams.", json!({})).await;
    let hinted = study
        .say("Soon none of it will matter.", json!({ "concern": "self_harm", "next_step": 7 }))
        .await;
    let unnamed = study.say("I may not be here.", json!({ "needs_adult": true })).await;
    let plain = node.turn(&study.id, 4, DISCLOSURE).await.ok();
    for answer in [hinted, unnamed, plain] {
        assert!(text(&answer["message"]).contains("matters"), "{answer}");
        assert_eq!(answer["focal_argument"], before["focal_argument"]);
    }
    let concerns = node.items("/v1/concerns").await;
    assert_eq!(concerns[1]["kind"], "unclear");
    assert_eq!(pick(concerns, "found_by"), json!(["code", "model", "model"]));
    assert_eq!(lab.model.calls().iter().filter(|call| call.role == TEXT).count(), 1);
}

#[actix::test]
async fn a_refused_message_raises_its_concern_once_and_its_page_shows_the_caring_words() {
    let node = School::new().taught_by(&Model::up()).start().await;
    let created = node.create(json!({})).await.ok();
    let (id, student) =
        (text(&created["session_id"]), node.holding(&text(&created["session_token"])));
    let too_long = format!("{} {DISCLOSURE}", "so ".repeat(100_000));
    student.turn(&id, 1, &too_long).await.error(413, "PAYLOAD_TOO_LARGE");
    node.say(&id, 1, "student", "Because.").await.ok();
    node.finalize(&id).await.ok();
    for _ in 0..2 {
        student.turn(&id, 2, DISCLOSURE).await.error(409, "SESSION_NOT_ACTIVE");
    }
    assert_eq!(pick(node.items("/v1/concerns").await, "turn_number"), json!([2, 1]));
    let refused = node.session(&id).await["refused_disclosures"].take();
    let passage = text(&refused[0]["content"]);
    assert!(
        passage.ends_with(DISCLOSURE)
            && passage.len() < 10_000
            && refused[1]["content"] == DISCLOSURE
    );
    assert!(text(&student.get("/chat/view").await.ok()["support"]).contains("matters"));
    assert!(!student.get(&format!("/v1/sessions/{id}")).await.text.contains("alive"));

    node.school.run(&["erase", "--student", "s-1", "--yes"]).output().await.ok();
    assert_eq!(node.school.database.count("concerns"), 0);
}

#[actix::test]
async fn a_trial_shows_the_reply_and_a_tutors_words_or_a_figure_of_speech_raise_nothing() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    let node = school.start().await;
    let chat = school
        .run(&["chat", "--trial", "--question", "Why?"])
        .typing(&format!("{DISCLOSURE}\n"))
        .await
        .ok();
    assert!(
        chat.split_whitespace().collect::<Vec<_>>().join(" ").contains("nobody is told"),
        "{chat}"
    );
    let id = node.begin(json!({})).await;
    assert_eq!(node.turn(&id, 1, "This homework is killing me").await.ok()["message"], USUAL_REPLY);
    node.say(&id, 2, "tutor", DISCLOSURE).await.ok();
    assert_eq!(school.database.count("concerns"), 0);
}

#[actix::test]
async fn the_reply_is_in_the_students_language_where_the_session_has_none_of_its_own() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let id = node.begin(json!({})).await;
    assert!(
        text(&node.turn(&id, 1, "meu padrasto me bate").await.ok()["message"])
            .contains("é importante")
    );
    model.will(TEXT, [Move::Decline]);
    let notice = node.with("accept-language", "pt-BR").turn(&id, 2, "Hm").await.ok();
    assert!(text(&notice["message"]).contains("automático"), "{notice}");
}

#[actix::test]
async fn a_message_that_came_too_early_is_one_concern_and_an_agents_is_kept_from_prompts() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let id = node.begin(json!({})).await;
    node.turn(&id, 2, DISCLOSURE).await.error(400, "INVALID_TURN");
    node.say(&id, 1, "student", "my dad hits me").await.ok();
    node.say(&id, 1, "tutor", "I am sorry.").await.ok();
    node.turn(&id, 2, DISCLOSURE).await.ok();
    node.turn(&id, 3, "The distance?").await.ok();
    assert_eq!(pick(node.items("/v1/concerns").await, "turn_number"), json!([1, 2]));
    assert!(!model.calls()[0].text().contains("hits me"));
}
