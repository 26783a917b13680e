//! The tutor's diagnosis, what comes of it, and the test that a model must pass first.

use serde_json::{Value, json};

use crate::support::model::{Call, DIAGNOSIS, LEAK_CHECK, TEXT, USUAL_REPLY};
use crate::support::{Campus, Inbox, Model, Move, Node, School, pick, text, until};

async fn latest_diagnosis(node: &Node, id: &str) -> Value {
    let messages = node.session(id).await["messages"].take();
    messages.as_array().unwrap().iter().rev().nth(1).unwrap()["diagnosis"].clone()
}

#[actix::test]
async fn a_diagnosis_is_stored_for_keys_and_reaches_no_student_no_delivery_and_leaks_nothing() {
    let (model, inbox) = (Model::up(), Inbox::up());
    let node = School::new().taught_by(&model).posting_to(&inbox).start().await;
    let question = json!({ "text": "Why is summer warm?", "expected_answer": "Axial tilt",
        "guidance": "They are twelve.", "misconceptions": ["Closer in summer", " "] });
    let created = node.create(json!({ "question": question })).await.ok();
    let (id, student) =
        (text(&created["session_id"]), node.holding(&text(&created["session_token"])));
    model.will(DIAGNOSIS, [
        Move::diagnose("misconception", json!({ "misconception": "closer in SUMMER.", "quote": "\"we are NEARER\"", "look_at": "Australia" })),
        Move::diagnose("misconception", json!({ "misconception": "Ignores the tilted axis", "quote": "never said", "look_at": "How it tilts" })),
        Move::say("I cannot tell."),
    ]);
    student.turn(&id, 1, "Because We are nearer.").await.ok();
    let expected = json!({ "understanding": "misconception", "misconception": "Closer in summer",
        "quote": "We are nearer", "look_at": "Australia", "trusted": true, "corrected": false });
    assert_eq!(latest_diagnosis(&node, &id).await, expected);
    student.turn(&id, 2, "Still nearer.").await.ok();
    assert_eq!(latest_diagnosis(&node, &id).await["quote"], Value::Null);
    assert_eq!(student.turn(&id, 3, "Hm").await.ok()["message"], USUAL_REPLY);
    assert_eq!(latest_diagnosis(&node, &id).await, Value::Null);

    let (replies, diagnoses) = (model.calls(), model.readings(DIAGNOSIS));
    assert_eq!([replies.len(), diagnoses.len(), model.readings(LEAK_CHECK).len()], [3; 3]);
    assert!(
        ["Axial tilt", "twelve", "Closer in summer"]
            .iter()
            .all(|it| diagnoses[0].text().contains(it))
    );
    assert!(
        ["twelve", "Closer in summer", "Australia"].iter().all(|it| replies[0].text().contains(it))
    );
    assert!(replies.iter().all(|call| !call.text().to_lowercase().contains("tilt")));
    let seen = [
        student.get(&format!("/v1/sessions/{id}")).await.text,
        student.get("/chat/view").await.text,
        inbox.has(1).await.remove(0).body,
    ];
    assert!(
        seen.iter()
            .all(|it| !["diagnosis", "Closer", "twelve"].iter().any(|secret| it.contains(secret)))
    );
}

#[actix::test]
async fn each_move_reaches_the_prompt_and_an_untrusted_verdict_does_not() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    let node = school.start().await;
    let id = node.begin(json!({ "max_turns": 6 })).await;
    for (turn, (understanding, told)) in (1..).zip([
        ("misconception", ["is mistaken", "one specific question"]),
        ("no_attempt", ["back to the question", "read again"]),
        ("partial", ["on the way", "simpler case"]),
        ("correct", ["is right", "Take them further"]),
        ("correct", ["is right", "in their own words"]),
        ("correct", ["is right", "ends now"]),
    ]) {
        model.will(DIAGNOSIS, [Move::diagnose(understanding, json!({}))]);
        node.turn(&id, turn, "Hm").await.ok();
        let prompt = model.take_calls().remove(0).text();
        assert!(told.iter().all(|it| prompt.contains(it)), "{prompt}");
    }

    let node = node.stop().await.set("model.diagnosis", "ignore").start().await;
    model.always(TEXT, Move::say("You're absolutely right! What next?"));
    for understanding in ["correct", "misconception"] {
        model.will(
            DIAGNOSIS,
            [Move::diagnose(understanding, json!({ "misconception": "Distance" }))],
        );
        assert_eq!(node.first_turn().await.ok()["message"], "What next?");
    }
    let prompts = model.calls();
    assert!(
        prompts[0].text() == prompts[1].text() && prompts[0].text().contains("Do not say whether")
    );
    model.will(TEXT, [Move::say("Hm. That's a good start. Você está certo disso?")]);
    assert_eq!(node.first_turn().await.ok()["message"], "Hm. Você está certo disso?");
    model.will(DIAGNOSIS, [Move::diagnose("no_attempt", json!({}))]);
    node.first_turn().await.ok();
    assert!(model.calls().last().unwrap().text().contains("a guess is welcome"));
    for draft in [
        "You name the soil, which is correct. What next?",
        "É o solo, o que está certo. What next?",
    ] {
        model.will(TEXT, [Move::say(draft)]);
        assert_eq!(node.first_turn().await.ok()["message"], "What next?");
    }
}

#[actix::test]
async fn an_answer_is_secret_until_the_student_has_written_it_and_stands_at_correct() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let (twelve, paragraph) = (
        "The answer is 12. Why?",
        "The axis leans, so sunlight falls more steeply and days are longer.",
    );
    for (expected, said, diagnosed, draft, stored, is_sent) in [
        ("12", "3 × 4 = 12, then 12 + 5 = 17, so 17", "correct", twelve, "misconception", false),
        ("12", "I multiplied them", "correct", twelve, "partial", false),
        ("12", "12", "partial", twelve, "partial", false),
        ("12", "twelve", "correct", twelve, "correct", true),
        ("1/2", "idk", "no_attempt", r"Is it $\frac{1}{2}$?", "no_attempt", false),
        ("x >= 3", "idk", "no_attempt", r"Is it $x \geq 3$?", "no_attempt", false),
        ("2", "idk", "no_attempt", "1. Find $4^2$.\n2. What next?", "no_attempt", true),
        (
            paragraph,
            "It is hot",
            "correct",
            "LEAK: does the Earth tip toward the Sun?",
            "correct",
            false,
        ),
        (paragraph, "It is hot", "partial", "What changes in a year?", "partial", true),
        ("Carbon dioxide from the air", "Soil", "partial", "Air has carbon. So?", "partial", false),
        ("Carbon dioxide from the air", "Soil", "partial", "Why not the air?", "partial", true),
        ("Carbon dioxide from the air", "Carbon", "partial", "Which carbon?", "partial", true),
        ("Its axis and its tilt", "Heat", "partial", "What of the tilt?", "partial", false),
        ("Competition", "Luck", "partial", "Can you compare them?", "partial", true),
    ] {
        let gives_answer =
            |call: &Call| Move::say(json!({ "gives_answer": call.text().contains("LEAK:") }));
        model.checks(move |call| (call.role == LEAK_CHECK).then(|| gives_answer(call)));
        model.will(DIAGNOSIS, [Move::diagnose(diagnosed, json!({}))]);
        model.will(TEXT, [Move::say(draft)]);
        let id = node
            .begin(json!({ "question": { "text": "What is it?", "expected_answer": expected } }))
            .await;
        let reply = node.turn(&id, 1, said).await.ok();
        assert_eq!(reply["message"], if is_sent { draft } else { USUAL_REPLY }, "{said}: {draft}");
        assert_eq!(latest_diagnosis(&node, &id).await["understanding"], stored, "{said}");
    }
}

#[actix::test]
async fn a_notice_gains_a_turn_three_times_and_an_agents_message_never() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    // With no readable verdict, a draft counts as a leak.
    model.always(LEAK_CHECK, Move::say("Perhaps."));
    let id = node.begin(json!({ "max_turns": 2 })).await;
    let own = json!({ "turn_number": 1, "role": "tutor", "content": "Hm", "metadata": { "notice": "concern" } });
    assert_eq!(node.save(&id, own).await.ok()["interactions_remaining"], 1);
    for (turn, left) in [(2, 1), (3, 1), (4, 1), (5, 0)] {
        let answer = node.turn(&id, turn, "Hm").await.ok();
        assert_eq!(
            (&answer["notice"], &answer["interactions_remaining"]),
            (&json!(true), &json!(left))
        );
        assert_eq!(text(&answer["message"]).contains("last turn"), left == 0);
    }
    let session = node.session(&id).await;
    assert_eq!(
        json!([session["max_turns"], session["extra_turns"], session["next_turn"]]),
        json!([2, 3, null])
    );
    assert_eq!(
        pick(pick(node.timeline_events(&id, "extra_turn_given").await, "data"), "turn_number"),
        json!([2, 3, 4])
    );
    node.school.run(&["verify"]).output().await.ok();
}

/// Calls a control answer correct exactly where the file lists it as right.
fn knows_the_controls(call: &Call) -> Option<Move> {
    let controls = include_str!("../../../src/orchestrator/tutor/controls.toml");
    let prompt = call.text();
    let answer = prompt.rsplit_once("<student>")?.1.trim_end_matches("</student>");
    let above = controls.split_once(answer).map_or("", |(above, _)| above);
    let is_right = above.rfind("\nright") > above.rfind("\nwrong");
    (call.role == DIAGNOSIS)
        .then(|| Move::diagnose(if is_right { "correct" } else { "misconception" }, json!({})))
}

#[actix::test]
async fn a_model_is_tested_once_in_the_background_and_believed_only_if_it_passes() {
    let campus = Campus::open_with(|school| school.set("model.diagnosis", "check")).await;
    let teacher = campus.teacher(campus.add(json!({})).await).await;
    let trust = async || teacher.activity().await["server"]["diagnosis"].take();
    // The stand-in calls every answer partial.
    until("the test's result", async || (trust().await == "failed").then_some(())).await;
    let (node, model) = (&campus.node, &campus.model);
    model.always("doctor", Move::say(json!({ "ready": true })));
    let is_trusted = async || {
        let id = text(&node.first_turn().await.ok()["session_id"]);
        latest_diagnosis(node, &id).await["trusted"].take()
    };
    assert_eq!(is_trusted().await, false);
    let doctor = async |flags: &[&str]| {
        node.school.run(&[&["doctor"], flags].concat()).output().await.stdout
    };
    assert!(doctor(&[]).await.contains("not believed") && model.readings(DIAGNOSIS).len() == 21);

    model.checks(knows_the_controls);
    assert!(doctor(&["--retest-model"]).await.contains("10 of 10 right ones correct, and 0 of 10"));
    assert_eq!((trust().await, is_trusted().await), (json!("trusted"), json!(true)));
}

#[actix::test]
async fn a_model_that_calls_everything_correct_fails_and_one_that_was_down_is_tested_later() {
    let model = Model::up();
    model.always("doctor", Move::say(json!({ "ready": true })));
    model.will(DIAGNOSIS, [Move::fail(401, "No")]);
    model.always(DIAGNOSIS, Move::diagnose("correct", json!({})));
    let node = School::new().taught_by(&model).set("model.diagnosis", "check").start().await;
    until("the result", async || (node.school.database.count("model_tests") == 1).then_some(()))
        .await;
    let findings = node.school.run(&["doctor"]).output().await.stdout;
    assert!(findings.contains("not believed") && findings.contains("10 of 10 wrong"), "{findings}");
}
