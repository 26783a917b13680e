//! The Observer, and its cognitive model.

use serde_json::json;

use crate::support::research::{Lab, agents, decision, result};
use crate::support::{Move, until};

#[actix::test]
async fn its_figures_are_computed_and_its_insight_informs_the_next_decision() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    lab.model.will("observer", [result("observer", json!({ "solidity": 1, "completeness": 1 }))]);
    study.say("Hm", json!({})).await;
    let model = study.observed().await;
    let figures =
        [&model["propositions"][0]["solidity"], &model["solidity"], &model["completeness"]];
    assert_eq!(figures, [&json!(0.4), &json!(0.7), &json!(0.5)]);
    assert_eq!(study.say("More", json!({})).await["next_step"], "explore");
    assert!(study.told("decision").contains("Ask for the metric."));
}

#[actix::test]
async fn a_late_result_replaces_no_newer_one() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    let Move::Say(old) = result("observer", json!({ "claim": "Old" })) else { panic!() };
    lab.model.will("observer", [Move::SayLate(old)]);
    lab.model.hold("late");
    study.say("First", json!({})).await;
    lab.model.has_been_called(3).await;
    study.say("Second", json!({})).await;
    study.observed().await;
    lab.model.release();
    until("both results", async || {
        node.timeline_events(&study.id, "turn_observed").await.get(1).cloned()
    })
    .await;
    assert_eq!(study.observed().await["claim"], "Assistants help.");
}

#[actix::test]
async fn an_unsure_decision_consults_it_once_and_its_failure_fails_no_turn() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    lab.model.will("decision", [decision(json!({ "consult": "observer" }))]);
    let answer = study.say("Hm", json!({ "consult": "observer", "next_step": "clarify" })).await;
    assert_eq!(
        (agents(&answer), &answer["next_step"]),
        (json!(["decision", "observer", "decision", "communicator"]), &json!("clarify"))
    );
    assert!(study.told("decision").contains("Ask for the metric."));
    let before = study.observed().await;

    lab.model.always("observer", Move::say("No JSON"));
    assert_eq!(
        agents(&study.say("Hm", json!({ "consult": "observer" })).await),
        json!(["decision", "observer", "communicator"])
    );
    let node = node.restart().await;
    assert_eq!(node.session(&study.id).await["cognitive_model"], before);
}
