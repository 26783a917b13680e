//! Anthropic's prompt cache, and the effort that it is asked for.

use serde_json::{Value, json};

use crate::support::model::{Call, TEXT};
use crate::support::research::Lab;
use crate::support::{Model, Move, School, text};

/// The texts of the blocks up to the last one that is marked for the cache, and those of all.
fn blocks(call: &Call) -> (Vec<String>, Vec<String>) {
    let messages = call.body["messages"].as_array().unwrap().iter().map(|it| &it["content"]);
    let all = [&call.body["system"]].into_iter().chain(messages);
    let all: Vec<&Value> = all.flat_map(|it| it.as_array().unwrap()).collect();
    let last = all.iter().rposition(|it| it["cache_control"]["type"] == "ephemeral").unwrap();
    let texts: Vec<_> = all.iter().map(|it| text(&it["text"])).collect();
    (texts[..=last].to_vec(), texts)
}

#[actix::test]
async fn each_turn_caches_a_longer_beginning_which_the_next_one_repeats() {
    for (mode, role) in [("socratic", TEXT), ("research", "decision"), ("research", TEXT)] {
        let lab = Lab::speaking("anthropic");
        let node = lab.school.start().await;
        let chapter = json!({ "id": "c", "content": "The Earth leans." });
        let id = node.begin(json!({ "mode": mode, "chapter": chapter })).await;
        for turn in 1..=3 {
            node.turn(&id, turn, &format!("Thought {turn}")).await.ok();
        }
        let calls = lab.model.calls();
        let calls: Vec<_> = calls.iter().filter(|it| it.role == role).map(blocks).collect();
        assert!(calls.len() == 3 && calls[0].0.concat().contains("The Earth leans."));
        for pair in calls.windows(2) {
            let ((cached, _), (cached_next, next)) = (&pair[0], &pair[1]);
            assert!(next.starts_with(cached) && cached_next.len() > cached.len(), "{pair:?}");
        }
    }
}

#[actix::test]
async fn the_effort_is_low_only_where_a_student_waits() {
    let lab = Lab::speaking("anthropic");
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    study.ask("structurer").await;
    study.observed().await;
    let effort = |call: &Call| json!([call.role, call.body["output_config"]["effort"]]);
    assert_eq!(
        lab.model.calls().iter().map(effort).collect::<Value>(),
        json!([["decision", "low"], ["structurer", "low"], [TEXT, "low"], ["observer", null]])
    );
}

#[actix::test]
async fn a_model_that_refuses_effort_or_caching_is_asked_without_from_then_on() {
    for (field, refusal) in [
        ("effort", "This model does not support the effort parameter."),
        ("output_config", "output_config: Extra inputs are not permitted"),
        ("cache_control", "system.0.cache_control: Extra inputs are not permitted"),
    ] {
        let model = Model::speaking("anthropic");
        model.checks(move |call| {
            call.body
                .to_string()
                .contains(&format!("\"{field}\":"))
                .then(|| Move::fail(400, refusal))
        });
        let node = School::new().taught_by(&model).start().await;
        node.first_turn().await.ok();
        drop((model.take_calls(), model.take_readings()));
        node.first_turn().await.ok();
        let later = [model.take_calls(), model.take_readings()].concat();
        let has_field =
            |body: &serde_json::Value| body.to_string().contains(&format!("\"{field}\":"));
        assert!(later.len() >= 3 && !later.iter().any(|call| has_field(&call.body)), "{field}");
    }
}
