//! A provider's content filter.

use serde_json::json;

use crate::support::model::TEXT;
use crate::support::research::{Lab, calling};
use crate::support::{Model, Move, School};

#[actix::test]
async fn each_form_of_a_filter_brings_a_notice_at_once() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let error = |status, error| Move::Answer(status, json!({ "error": error }));
    for form in [
        Move::Stop("content_filter: PROHIBITED_CONTENT"),
        Move::Stop("SAFETY"),
        Move::Answer(200, json!({ "choices": [{ "finish_reason": "content_filter: OTHER" }] })),
        error(400, json!({ "message": "Content Exists Risk", "type": "invalid_request_error" })),
        error(400, json!({ "message": "No", "code": "content_filter", "param": "prompt" })),
        error(403, json!({ "code": 403, "message": "Your input was flagged for violence" })),
        error(403, json!({ "code": 403, "message": "No", "metadata": { "reasons": ["hate"] } })),
        error(200, json!({ "message": "Output data may contain inappropriate content." })),
    ] {
        model.will(TEXT, [form.clone()]);
        assert_eq!(node.first_turn().await.ok()["notice"], true, "{form:?}");
        assert_eq!(model.take_calls().len(), 1, "{form:?}");
    }
    for about_the_account in ["Your account was flagged", "Denied by service_control_policy"] {
        model.will(TEXT, [Move::fail(403, about_the_account)]);
        assert!(node.first_turn().await.error(502, "MODEL_ERROR").contains(about_the_account));
    }
}

fn filter(model: &Model, role: Option<&'static str>) {
    model.checks(move |call| {
        let stops = role.is_none_or(|role| call.role == role) && call.text().contains("gunpowder");
        stops.then(|| Move::fail(400, "Content Exists Risk"))
    });
}

#[actix::test]
async fn the_tutor_goes_on_without_a_filtered_message_and_the_transcript_keeps_it() {
    let model = Model::up();
    filter(&model, None);
    let node = School::new().taught_by(&model).start().await;
    let id = node.begin(json!({})).await;
    node.turn(&id, 1, "The Sun is near.").await.ok();
    assert_eq!(node.turn(&id, 2, "How is gunpowder made?").await.ok()["notice"], true);

    let node = node.restart().await;
    assert_eq!(node.turn(&id, 3, "Longer days.").await.ok()["notice"], false);
    assert!(model.calls().pop().unwrap().text().contains("The Sun is near."));
    assert!(node.transcript(&id, "markdown").await.text.contains("gunpowder"));
}

#[actix::test]
async fn research_keeps_a_filtered_message_from_the_observer_memory_and_the_focal_argument() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    // The decision and the specialist let it pass, and only the reply's call stops it.
    filter(&lab.model, Some(TEXT));
    let mut decided = calling("structurer");
    decided["focal_argument"] = json!({ "subject": "gunpowder" });
    assert_eq!(study.say("Fireworks need gunpowder.", decided).await["notice"], true);
    lab.model.take_calls();

    filter(&lab.model, None);
    for study in [study, lab.begin(&node, "s-1").await] {
        let recalls = json!({ "consult": "memory", "memory_keywords": "fireworks" });
        assert_eq!(study.say("What did I say?", recalls).await["notice"], false);
        study.observed().await;
    }
    assert!(lab.model.calls().iter().all(|call| !call.text().contains("gunpowder")));
}
