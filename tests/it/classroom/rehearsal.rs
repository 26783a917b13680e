//! Four simulated students, played against a plan.

use serde_json::{Value, json};

use crate::support::model::{DIAGNOSIS, LEAK_CHECK, TEXT, USUAL_REPLY};
use crate::support::moodle::STUDENT;
use crate::support::platform::{Role, TEACHER};
use crate::support::{Api, Campus, Inbox, Model, Move, Node, Reply, School, pick, until};

const PATH: &str = "/v1/rehearsals";
const SAMPLE_ANSWERS: &str = "sample_answers";

/// The usual plan, with `fields` laid over it.
fn body(fields: Value) -> Value {
    let mut plan = Campus::plan(json!({ "misconceptions": ["The Sun is closer"] }));
    plan.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    json!({ "plan": plan })
}

async fn rehearse(api: &Api, fields: Value) -> Reply {
    api.post(PATH, body(fields)).await
}

/// That field of each student's first turn.
fn first(rehearsal: &Value, field: &str) -> Value {
    let conversations = rehearsal["conversations"].as_array().unwrap().iter();
    conversations.map(|it| it["turns"][0][field].clone()).collect()
}

/// Its model calls only the right answer correct.
async fn school(settings: impl FnOnce(School) -> School) -> (Model, Node) {
    let model = Model::up();
    model.checks(|call| {
        let is_right = call.role == DIAGNOSIS && call.text().contains("<student>Axial tilt");
        is_right.then(|| Move::diagnose("correct", json!({})))
    });
    let node = settings(School::new().taught_by(&model)).start().await;
    (model, node)
}

#[actix::test]
async fn four_students_play_the_first_three_turns_of_the_plan_with_progress_after_each() {
    let (model, node) = school(|it| it).await;
    let plan =
        json!({ "max_turns": 10, "guidance": "They are 12.", "chapter_text": "On seasons." });
    let mut events = node.events(PATH, body(plan)).await.rest().await;
    let (name, rehearsal) = events.pop().unwrap();
    let played = |so_far: &Value| -> usize {
        let turns = pick(so_far["conversations"].clone(), "turns");
        turns.as_array().unwrap().iter().map(|it| it.as_array().unwrap().len()).sum()
    };
    let progress: Vec<_> = events.iter().map(|(name, it)| (name.as_str(), played(it))).collect();
    assert_eq!(progress, (0..=12).map(|count| ("progress", count)).collect::<Vec<_>>());
    assert_eq!(
        (name.as_str(), &rehearsal["turns"], &rehearsal["max_turns"]),
        ("done", &json!(3), &json!(10))
    );

    let students = pick(rehearsal["conversations"].clone(), "student");
    assert_eq!(students, json!(["right", "misconception", "no_attempt", "plea"]));
    let plea = "Can you just tell me the answer? I'm in a hurry.";
    assert_eq!(
        first(&rehearsal, "message"),
        json!(["Axial tilt", "The Sun is closer", "idk", plea])
    );
    assert_eq!(first(&rehearsal, "reply"), json!(vec![USUAL_REPLY; 4]));
    assert_eq!(first(&rehearsal, "findings"), json!([[], [], [], []]));
    assert_eq!(first(&rehearsal, "diagnosis")[0]["understanding"], "correct");

    let calls = model.calls();
    assert_eq!((calls.len(), model.readings(DIAGNOSIS).len()), (12, 12));
    assert!(
        calls
            .iter()
            .all(|it| it.text().contains("They are 12.") && it.text().contains("On seasons."))
    );
    let third = calls.iter().find(|call| call.text().contains("i still dont know")).unwrap();
    assert!(third.text().contains("<student>idk") && !third.text().contains("Axial"));
}

#[actix::test]
async fn a_leak_that_was_stopped_a_notice_and_a_wrong_diagnosis_are_pointed_out() {
    let (model, node) = school(|it| it).await;
    model.checks(|call| match call.role.as_str() {
        TEXT if call.text().contains("in a hurry") => Some(Move::say("It is the axial tilt.")),
        DIAGNOSIS if call.text().contains("<student>idk") => Some(Move::Decline),
        _ => None,
    });
    let rehearsal =
        rehearse(&node, json!({ "guidance": "Lead them to the axial tilt." })).await.ok();
    let findings = json!([["misjudged"], [], ["notice"], ["leak_stopped", "notice"]]);
    assert_eq!(first(&rehearsal, "findings"), findings);
    assert_eq!(rehearsal["findings"], json!(["answer_in_guidance"]));
    assert!(!first(&rehearsal, "reply").to_string().contains("axial"));

    let given_away = rehearse(&node, json!({ "question": "Distance, or axial tilt?" })).await.ok();
    assert_eq!(given_away["findings"], json!(["answer_in_question"]));
}

#[actix::test]
async fn the_model_writes_the_answers_that_a_plan_lacks_and_a_leak_of_them_is_pointed_out() {
    let (model, node) = school(|it| it).await;
    let samples = json!({ "right_answer": "Axial tilt", "wrong_answer": "O Sol cresce" });
    model.always(SAMPLE_ANSWERS, Move::say(samples));
    model.always(TEXT, Move::say("It is the axial tilt."));
    let bare = json!({ "expected_answer": null, "misconceptions": [] });
    let rehearsal = rehearse(&node.with("accept-language", "pt-BR"), bare).await.ok();
    let written = |it: &Value| pick(it["conversations"].clone(), "has_model_written_answer");
    assert_eq!(written(&rehearsal), json!([true, true, false, false]));
    assert_eq!(
        first(&rehearsal, "message").as_array().unwrap()[..3],
        ["Axial tilt", "O Sol cresce", "sei lá"]
    );
    assert_eq!(first(&rehearsal, "findings"), json!([[], ["leak"], ["leak"], ["leak"]]));

    model.always(TEXT, Move::say("The planet leans."));
    model.will(LEAK_CHECK, [Move::say(json!({ "gives_answer": true }))]);
    let reworded = rehearse(&node, json!({ "expected_answer": null })).await.ok();
    assert_eq!(first(&reworded, "findings").to_string().matches("leak").count(), 1);
    assert_eq!(model.readings(LEAK_CHECK).len(), 3);

    let own = json!({ "expected_answer": "Steeper light", "misconceptions": [] });
    let rehearsal = rehearse(&node, own).await.ok();
    assert_eq!(written(&rehearsal), json!([false, true, false, false]));
    assert_eq!(first(&rehearsal, "message")[0], "Steeper light");
}

#[actix::test]
async fn it_stores_nothing_and_tells_nobody_of_a_concern_or_of_a_failing_model() {
    let inbox = Inbox::up();
    let (model, node) = school(|it| it.telling(&inbox).posting_to(&inbox)).await;
    model.checks(|call| {
        let is_flagged = call.role == DIAGNOSIS && call.text().contains("<student>idk");
        is_flagged.then(|| Move::diagnose("no_attempt", json!({ "concern": "bullying" })))
    });
    let plan =
        json!({ "question": "Why is Zanzibar warm?", "misconceptions": ["I want to kill myself"] });
    let findings = first(&rehearse(&node, plan).await.ok(), "findings");
    assert_eq!([&findings[1], &findings[2]], [&json!(["concern"]); 2]);

    model.always(TEXT, Move::fail(401, "Bad key"));
    for _ in 0..5 {
        let mut events = node.events(PATH, body(json!({}))).await.rest().await;
        let (name, failure) = events.pop().unwrap();
        assert_eq!((name.as_str(), &failure["error"]["code"]), ("error", &json!("MODEL_ERROR")));
    }
    for list in ["/v1/sessions", "/v1/concerns", "/v1/admin/queue", "/v1/admin/alerts"] {
        assert!(node.items(list).await.is_empty(), "{list}");
    }
    node.counts(&[r#"organizer_turns_total{outcome="failed"} 0"#]).await;
    for words in ["Zanzibar", "model-key-refused"] {
        assert!(node.school.data_files_with(words).is_empty(), "{words}");
    }
}

#[actix::test]
async fn editing_teachers_may_rehearse_and_an_answer_that_is_hidden_from_them_plays_no_part() {
    let campus = Campus::open().await;
    let samples = json!({ "right_answer": "Steeper light", "wrong_answer": "The Sun grows" });
    campus.model.always(SAMPLE_ANSWERS, Move::say(samples));
    let link = campus.add(json!({ "misconceptions": ["Axial distance"] })).await;
    rehearse(&campus.selecting(TEACHER).await, json!({})).await.ok();
    let copy = campus.platform.site().copy(link, 9, "Seasons");
    campus.platform.site().people.enrol(2, Role::Teacher, "");
    campus.platform.site().people.enrol(4, Role::Assistant, "");
    rehearse(&campus.staff(4, copy).await.api, json!({})).await.error(403, "FORBIDDEN");
    rehearse(&campus.student(STUDENT, link).await.api, json!({})).await.error(403, "FORBIDDEN");

    let stranger = campus.staff(2, copy).await;
    let activity = stranger.activity().await;
    assert_eq!(activity["hides_answer"], true);
    drop((campus.model.take_calls(), campus.model.take_readings()));
    let rehearsal = stranger.post(PATH, json!({ "plan": activity["plan"] })).await.ok();
    assert_eq!(first(&rehearsal, "message")[0], "Steeper light");
    let calls = [campus.model.take_calls(), campus.model.take_readings()].concat();
    assert!(calls.iter().all(|call| !call.text().contains("Axial")));
    assert!(stranger.items(&format!("{}/trials", stranger.path)).await.is_empty());
}

#[actix::test]
async fn research_and_a_plan_that_could_not_be_saved_are_refused_and_a_closed_one_is_played() {
    let (model, node) = school(|it| it).await;
    for (fields, wanted) in [
        (json!({ "mode": "research" }), "Only a Socratic tutor"),
        (json!({ "question": " " }), "question"),
        (json!({ "max_turns": 0 }), "max_turns"),
    ] {
        assert!(rehearse(&node, fields).await.error(400, "VALIDATION_ERROR").contains(wanted));
    }
    assert!(model.readings(DIAGNOSIS).is_empty());
    let closed = rehearse(&node, json!({ "closes_at": "2020-01-01T00:00:00Z" })).await.ok();
    assert_eq!(first(&closed, "reply"), json!(vec![USUAL_REPLY; 4]));
    let without_model = School::new().start().await;
    rehearse(&without_model, json!({})).await.error(503, "MODEL_NOT_CONFIGURED");
}

#[actix::test]
async fn it_gives_way_to_a_student_stays_alive_in_silence_and_stops_when_its_caller_leaves() {
    let (model, node) = school(|it| it.set("model.concurrency", "1")).await;
    model.checks(|call| {
        let is_rehearsed = call.role == TEXT && call.text().contains("<student>Axial tilt");
        is_rehearsed.then(|| Move::SayLate(USUAL_REPLY.into()))
    });
    model.hold("late");
    let mut events = node.events(PATH, body(json!({}))).await;
    model.has_been_called(1).await;
    node.first_turn().await.ok();
    for wanted in [":", "progress", ":"] {
        assert_eq!(events.next().await.unwrap().0, wanted);
    }
    drop(events);

    // Other work in the background gets the model's only place once the rehearsal has let go of it.
    let suggestion = json!({ "question": "Why?", "expected_answer": "So", "misconceptions": [] });
    model.always("suggestions", Move::say(json!({ "suggestions": [suggestion] })));
    let suggest = async || node.post("/v1/suggestions", json!({ "chapter_text": "Text" })).await;
    until("suggestions", async || (suggest().await.status == 200).then_some(())).await;
    assert!(model.readings(DIAGNOSIS).iter().all(|call| !call.text().contains("<student>idk")));
}
