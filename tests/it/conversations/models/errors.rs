//! Each provider's own way of refusing a request.

use serde_json::json;

use super::with_each_provider;
use crate::support::model::{TEXT, USUAL_REPLY};
use crate::support::{Model, Move, School};

#[actix::test]
async fn a_refused_field_is_left_out_whatever_the_shape_of_the_error() {
    let detail = json!([{ "type": "extra_forbidden", "msg": "Extra inputs are not permitted",
        "loc": ["body", "stream_options", "include_usage"] }]);
    for (status, body) in [
        (422, json!({ "object": "error", "message": { "detail": detail } })),
        (422, json!({ "detail": detail })),
        (400, json!([{ "error": { "code": 400, "message": "Unknown name \"stream_options\"" } }])),
    ] {
        let model = Model::up();
        model.checks(move |call| {
            call.body.get("stream_options").map(|_| Move::Answer(status, body.clone()))
        });
        let node = School::new().taught_by(&model).start().await;
        for _ in 0..2 {
            assert_eq!(node.first_turn().await.ok()["message"], USUAL_REPLY);
        }
        assert_eq!(model.readings("diagnosis").len(), 3);
    }
}

#[actix::test]
async fn the_providers_words_reach_the_error_the_log_and_doctor_and_the_students_do_not() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    let server = school.run(&[]).serve().await;
    let private = "My sister Ana hides my notebook";
    let array = json!([{ "error": { "code": 400, "message": "Region is closed" } }]);
    let detail = json!([{ "loc": ["body", "seed"], "msg": "Is needed", "input": private }]);
    let passed_on =
        json!({ "message": "Provider returned error", "metadata": { "raw": array.to_string() } });
    let cases = [
        (400, array.clone(), "Region is closed"),
        (200, array, "Region is closed"),
        (422, json!({ "message": { "detail": detail } }), "body.seed: Is needed"),
        (400, json!({ "error": passed_on }), "Provider returned error: Region is closed"),
        (400, json!({ "error": { "message": format!("Bad text: '{private}'") } }), "Bad text: '"),
    ];
    for (status, body, words) in &cases {
        model.always(TEXT, Move::Answer(*status, body.clone()));
        let id = server.begin(json!({})).await;
        let told = server.turn(&id, 1, private).await.error(502, "MODEL_ERROR");
        assert!(told.contains(words) && !told.contains("Ana"), "{told}");
        let doctor = school.run(&["doctor"]).output().await;
        assert!(doctor.stdout.contains(words), "{doctor:?}");
    }
    let log = server.terminate().await.stderr;
    assert!(cases.iter().all(|(.., words)| log.contains(words)) && !log.contains("Ana"), "{log}");
}

#[actix::test]
async fn a_spending_cap_is_named_and_not_retried_and_a_rate_limit_is_retried() {
    with_each_provider(&[], async |model, node| {
        let details = json!({ "error_code": "enforced_spend_limit_reached" });
        for (status, error) in [
            (429, json!({ "type": "rate_limit_error", "message": "Stop", "details": details })),
            (429, json!({ "type": "insufficient_quota", "message": "Stop" })),
            (429, json!({ "code": "project_spend_limit_exceeded", "message": "Stop" })),
            (429, json!({ "code": "credit_balance_exhausted", "message": "Stop" })),
            (429, json!({ "code": "organization_usage_limit_exceeded", "message": "Stop" })),
            (400, json!({ "message": "You have reached your specified API usage limits." })),
            (400, json!({ "message": "Your credit balance is too low." })),
            (402, json!({ "code": 402, "message": "Stop" })),
        ] {
            model.will(TEXT, [Move::Answer(status, json!({ "error": error }))]);
            let told = node.first_turn().await.error(502, "MODEL_ERROR");
            assert!(told.contains("spending cap or has no credit"), "{told}");
            assert_eq!(model.take_calls().len(), 1);
        }
        model.will(
            TEXT,
            [Move::fail(429, "Quota for this minute exceeded. See your billing plan.")],
        );
        assert_eq!(node.first_turn().await.ok()["message"], USUAL_REPLY);
    })
    .await;
}
