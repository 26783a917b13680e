//! What holds of a research turn, whatever the model says.

use chrono::TimeDelta;
use serde_json::{Value, json};

use crate::support::model::{PROVIDERS, TEXT};
use crate::support::research::{Lab, SUBJECT, agents, calling, result};
use crate::support::{Move, pick, text};

fn focus(fields: Value) -> Value {
    json!({ "focal_argument": fields })
}

#[actix::test]
async fn details_accumulate_and_a_change_of_direction_drops_them_with_the_old_artifacts() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    study.say("Hm", focus(json!({ "intent": "test_hypothesis", "subject": SUBJECT, "population": "Small teams" }))).await;
    let answer = study.say("Hm", focus(json!({ "intent": "unclear", "population": "Not specified", "metrics": ["hours", "bugs"] }))).await;
    let whole = json!({ "intent": "test_hypothesis", "subject": SUBJECT, "population": "Small teams", "metrics": "hours, bugs", "article_type": null });
    assert_eq!(
        [&answer["focal_argument"], &node.items("/v1/sessions").await[0]["focal_argument"]],
        [&whole; 2]
    );
    study.ask("researcher").await;

    let mut turned = focus(json!({ "intent": "review_literature", "subject": SUBJECT }));
    turned["changed_direction"] = true.into();
    assert_eq!(
        study.say("A review instead", turned).await["focal_argument"]["metrics"],
        Value::Null
    );
    assert_eq!(
        study.ask("writer").await["artifact"]["content"]["references"].as_array().unwrap().len(),
        3
    );

    let mut unrelated = calling("writer");
    unrelated["focal_argument"] = json!({ "subject": "School gardens" });
    unrelated["changed_direction"] = true.into();
    let answer = study.say("Gardens now", unrelated).await;
    assert_eq!(answer["focal_argument"]["intent"], "unclear");
    assert!(!study.told("writer").contains("<artifact>#"));

    // Back at the first topic, and then at the same one in other words.
    for subject in ["Productivity with an LLM", "Assistentes de IA"] {
        let mut back = calling("writer");
        back["focal_argument"] = json!({ "subject": subject });
        let answer = study.say("Back", back).await;
        assert_eq!(answer["artifact"]["content"]["references"].as_array().unwrap().len(), 3);
        assert!(study.told("decision").contains("<earlier_topics>- "));
    }
}

#[actix::test]
async fn after_five_turns_a_bare_yes_has_the_methodologist_judge_the_hypothesis() {
    for provider in PROVIDERS {
        let lab = Lab::speaking(provider);
        let node = lab.school.start().await;
        let study = lab.begin(&node, "s-1").await;
        let said = [
            "Assistants help.",
            "In my team.",
            "We are four.",
            "I count hours.",
            "They cut a fifth of a sprint.",
        ];
        for words in said {
            study.say(words, json!({})).await;
        }
        let answer = study.say("Yes, validate it", calling("methodologist")).await;
        assert_eq!(answer["artifact"]["content"]["status"], "approved");
        let told = study.told("methodologist");
        assert!(said.iter().chain([&SUBJECT]).all(|words| told.contains(words)), "{told}");
        assert!(!study.told(TEXT).to_lowercase().contains("methodologist"));
    }
}

#[actix::test]
async fn under_ask_a_specialist_runs_only_on_the_turn_after_its_suggestion() {
    let lab = Lab::new();
    let node = lab.school.set("orchestrator.delegation", "ask").start().await;
    let study = lab.begin(&node, "s-1").await;
    for (fields, step, artifacts) in [
        (calling("structurer"), "suggest_agent", 0),
        (calling("writer"), "suggest_agent", 0),
        (json!({}), "explore", 0),
        (calling("writer"), "suggest_agent", 0),
        (calling("writer"), "call_agent", 1),
        (calling("writer"), "suggest_agent", 1),
    ] {
        assert_eq!(study.say("Hm", fields).await["next_step"], step);
        assert_eq!(
            (study.artifacts().await.len(), study.told(TEXT).contains("</offer>")),
            (artifacts, step == "suggest_agent")
        );
    }
    node.say(&study.id, study.next_turn().into(), "tutor", "From another agent").await.ok();
    assert_eq!(study.ask("writer").await["next_step"], "suggest_agent");
    assert_eq!(
        lab.model
            .calls()
            .iter()
            .filter(|call| ["structurer", "writer"].contains(&call.role.as_str()))
            .count(),
        1
    );
}

#[actix::test]
async fn an_unreadable_or_cut_off_reply_is_no_verdict_and_keeps_the_focal_argument() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    let focal = study.say("Hm", json!({})).await["focal_argument"].take();
    let Move::Say(approval) = result("methodologist", json!({})) else { panic!() };
    for bad in [Move::say("approved"), Move::say("{}"), Move::CutOff(Some(approval))] {
        lab.model.will("decision", [bad.clone(), bad.clone()]);
        node.turn(&study.id, (study.turn.get() + 1).into(), "Please do.")
            .await
            .error(502, "MODEL_UNAVAILABLE");
        assert_eq!(node.session(&study.id).await["focal_argument"], focal);

        lab.model.will("methodologist", [bad.clone(), bad]);
        let answer = study.ask("methodologist").await;
        assert_eq!(
            [&answer["notice"], &answer["artifact"], &answer["focal_argument"]],
            [&json!(true), &Value::Null, &focal]
        );
    }
    lab.model.always("structurer", result("structurer", json!({ "question": " " })));
    assert_eq!(study.ask("structurer").await["notice"], true);

    // The student cannot change their message, so the second such failure ends in a notice.
    lab.model.will("decision", vec![Move::say("{}"); 4]);
    let turn = study.next_turn().into();
    node.turn(&study.id, turn, "Hm").await.error(502, "MODEL_UNAVAILABLE");
    assert_eq!(node.turn(&study.id, turn, "Hm").await.ok()["notice"], true);

    lab.model.will("decision", [Move::Decline]);
    let answer = node.turn(&study.id, study.next_turn().into(), "Hm").await.ok();
    assert_eq!([&answer["notice"], &answer["focal_argument"]], [&json!(true), &focal]);
    assert_eq!(study.say("Hm", json!({ "next_step": "call_agent" })).await["next_step"], "clarify");
    assert!(study.artifacts().await.is_empty());
}

#[actix::test]
async fn options_and_choices_are_recorded_and_no_assumption_is_named_twice() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    study.say("Hm", json!({ "options": ["Test it", "Read on it"], "assumption": "Faster work is better work" })).await;
    assert!(
        study.told(TEXT).contains("<assumption>Faster")
            && !study.told("decision").contains("</hours_away>")
    );
    node.controls.shift(TimeDelta::hours(30));
    study
        .say(
            "The first",
            json!({ "choice": "Test it", "assumption": "That faster work is also better" }),
        )
        .await;
    assert!(
        study.told("decision").contains("<offered>- Test it")
            && study.told("decision").contains("<hours_away>30<")
    );
    assert!(!study.told(TEXT).contains("</assumption>"));

    let recorded = pick(node.timeline_events(&study.id, "decision_made").await, "data");
    assert_eq!(
        (pick(recorded.clone(), "options"), pick(recorded, "choice")),
        (json!([["Test it", "Read on it"], []]), json!([null, "Test it"]))
    );
}

#[actix::test]
async fn a_conflict_and_an_objection_each_keep_the_end_from_being_proposed() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    let conflict = json!({ "positions": [{ "claim": "Hours", "argument": "Easy" }, { "claim": "Bugs", "argument": "Telling" }] });
    lab.model.will("structurer", [result("structurer", json!({ "conflict": conflict }))]);
    assert_eq!(study.ask("structurer").await["conflict"], Value::Null);
    study.ask("researcher").await;

    let improvements =
        json!([{ "aspect": "metric", "gap": "No baseline", "suggestion": "Measure first" }]);
    lab.model.will(
        "methodologist",
        [result(
            "methodologist",
            json!({ "status": "needs_refinement", "improvements": improvements }),
        )],
    );
    study.ask("methodologist").await;
    let answer = study.ask("writer").await;
    assert!(
        answer["end_proposed"] == false
            && text(&answer["artifact"]["content"]["markdown"]).contains("No baseline")
    );

    lab.model.will("methodologist", [result("methodologist", json!({ "conflict": conflict }))]);
    assert_eq!(study.ask("methodologist").await["conflict"], conflict);
    assert_eq!(study.ask("writer").await["end_proposed"], false);
    assert_eq!(node.holding(&study.token).session(&study.id).await["conflict"], conflict);
    let answer = study.say("Hours", json!({ "choice": "Hours", "conflict_settled": true })).await;
    assert_eq!(
        (&answer["conflict"], &answer["end_proposed"], agents(&answer)),
        (&Value::Null, &json!(true), json!(["decision", "communicator"]))
    );
}

#[actix::test]
async fn an_approval_of_an_earlier_question_does_not_make_the_article_whole() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    lab.model.will("structurer", [result("structurer", json!({ "question": "Are they liked?" }))]);
    for agent in ["structurer", "methodologist", "researcher", "structurer"] {
        study.ask(agent).await;
    }
    // The artifact is kept, though no words come with it.
    lab.model.will(TEXT, [Move::CutOff(None), Move::CutOff(None)]);
    let answer = study.ask("writer").await;
    assert!(answer["notice"] == true && answer["end_proposed"] == false);
    assert!(text(&answer["artifact"]["content"]["missing"][0]).contains("check of the method"));
}
