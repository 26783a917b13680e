//! What a model leaves in its text: its reasoning, and TeX that breaks its JSON.

use serde_json::{Value, json};

use crate::support::model::{PROVIDERS, TEXT};
use crate::support::research::{Lab, calling, decision, result};
use crate::support::{Move, text};

const THOUGHT: &str = "Secret one. Secret two.\nSecret three. ";
const REPLY: &str = "One. Two. Three?";

fn deltas(events: &[(String, Value)]) -> Vec<&str> {
    events.iter().filter_map(|(_, data)| data["text"].as_str()).collect()
}

#[actix::test]
async fn reasoning_is_never_streamed_or_stored_however_it_is_marked_and_split() {
    let channels = "<|end|><|start|>assistant<|channel|>final<|message|>";
    for (before, after) in [
        (format!("{THOUGHT}</think>"), ""),
        (format!("<|channel|>analysis<|message|>{THOUGHT}{channels}"), "<|return|>"),
        (format!("analysis{THOUGHT}assistantfinal"), ""),
        (format!("<|channel>thought\n{THOUGHT}<channel|>"), ""),
        (format!("{THOUGHT}<channel|>"), ""),
    ] {
        let lab = Lab::new();
        let node = lab.school.start().await;
        let study = lab.begin(&node, "s-1").await;
        let marked = Move::Spell(format!("{before}{REPLY}{after}"));
        let Move::Say(json) = decision(json!({})) else { panic!() };
        let drafted = before.replace("Secret two.", r#"{"reason": "Secret"}"#);
        // A plain reply between two marked ones does not make the model trusted.
        lab.model.will(TEXT, [marked.clone(), Move::say(REPLY), marked]);
        for turn in 1..=3 {
            let events = node.follow(&study.id, turn, "Hm").await.rest().await;
            assert_eq!(deltas(&events), [REPLY], "{before}");
            lab.model.always("decision", Move::Spell(format!("{drafted}{json}{after}")));
        }
        assert_eq!(lab.model.calls().iter().filter(|it| it.role == "decision").count(), 3);
        assert!(!node.session(&study.id).await.to_string().contains("Secret"));
    }
}

#[actix::test]
async fn text_streams_only_after_a_whole_plain_reply_and_stops_at_a_marker() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    lab.model.will(
        TEXT,
        [
            Move::CutOff(Some(THOUGHT.into())),
            Move::say(REPLY),
            Move::Spell(REPLY.into()),
            Move::Spell(format!("One. Two. <think>{THOUGHT}</think>Three?")),
        ],
    );
    for (turn, streams) in [(1, false), (2, true), (3, true)] {
        let events = node.follow(&study.id, turn, "Hm").await.rest().await;
        assert_eq!(deltas(&events).concat(), REPLY);
        // The stand-in's events may arrive together, so only their absence can be certain.
        assert!(streams || deltas(&events).len() == 1);
    }
}

#[actix::test]
async fn a_formula_in_json_is_whole_though_its_backslashes_are_not_doubled() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    let Move::Say(json) = result("structurer", json!({ "question": "HERE" })) else { panic!() };
    for tex in [r"\beta \times \frac{a}{b}", r"\alpha", r"$\nabla f \neq \rho$"] {
        lab.model.will("structurer", [Move::say(json.replace("HERE", &format!(r"Is {tex}\nso?")))]);
        let content = study.ask("structurer").await["artifact"]["content"].take();
        assert_eq!(text(&content["question"]), format!("Is {tex}\nso?"));
    }
}

#[actix::test]
async fn no_model_is_asked_for_its_reasoning_and_the_answer_still_has_that_field() {
    for provider in PROVIDERS {
        let lab = Lab::speaking(provider);
        let node = lab.school.start().await;
        let study = lab.begin(&node, "s-1").await;
        for agent in ["structurer", "methodologist", "researcher", "writer"] {
            assert_eq!(study.say("Hm", calling(agent)).await["reasoning"], "An observation.");
        }
        study.observed().await;
        for call in lab.model.calls() {
            let request = call.body.to_string();
            assert!(!request.contains("reasoning") && !request.contains("thinking"), "{request}");
        }
    }
}
