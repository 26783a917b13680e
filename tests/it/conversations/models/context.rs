//! How the size of the model's context is found, and what a student is told when it is too small.

use serde_json::json;

use super::with_each_provider;
use crate::support::model::{TEXT, USUAL_REPLY};
use crate::support::research::Lab;
use crate::support::{Model, Move, School, text};

/// A reply gets an eighth of the context, up to 8,192 tokens.
fn last_room(model: &Model) -> usize {
    model.calls().pop().unwrap().room()
}

#[actix::test]
async fn the_size_is_asked_of_each_kind_of_server_and_doctor_shows_it() {
    let listed = |mut fields: serde_json::Value| {
        fields["id"] = "stand-in".into();
        json!({ "data": [{ "id": "another", "context_length": 4096 }, fields] })
    };
    let instance = json!({ "config": { "context_length": 16_000 } });
    let in_studio =
        json!({ "key": "stand-in", "max_context_length": 99_000, "loaded_instances": [instance] });
    for (path, page) in [
        ("/props", json!({ "default_generation_settings": { "n_ctx": 16_000 } })),
        ("/api/ps", json!({ "models": [{ "name": "stand-in:latest", "context_length": 16_000 }] })),
        ("/api/v1/models", json!({ "models": [in_studio] })),
        ("/v1/models", listed(json!({ "meta": { "n_ctx": 16_000, "n_ctx_train": 99_000 } }))),
        ("/v1/models", listed(json!({ "max_model_len": 16_000 }))),
        (
            "/v1/models",
            listed(
                json!({ "context_length": 99_000, "top_provider": { "context_length": 16_000 } }),
            ),
        ),
        ("/v1/models", listed(json!({ "max_context_length": 16_000 }))),
        ("/v1/models", listed(json!({ "context_window": 16_000 }))),
    ] {
        let model = Model::up();
        model.describes_itself(path, page);
        let school = School::new().taught_by(&model);
        school.start().await.first_turn().await.ok();
        assert_eq!(last_room(&model), 2000, "{path}");
        let found = school.run(&["doctor"]).output().await.stdout;
        assert!(found.contains("16000 tokens") && found.contains("server reports"), "{found}");
    }
}

#[actix::test]
async fn a_server_that_reports_no_size_gets_one_that_suits_a_hosted_model() {
    with_each_provider(&[], async |model, node| {
        let (id, long) = (node.begin(json!({})).await, "A long thought. ".repeat(5000));
        assert_eq!(node.turn(&id, 1, &long).await.ok()["message"], USUAL_REPLY);
        assert!(model.calls()[0].text().contains(&long) && last_room(model) == 8192);
        assert!(node.school.run(&["doctor"]).output().await.stdout.contains("100000 tokens"));
    })
    .await;
}

#[actix::test]
async fn a_model_that_is_not_loaded_gets_a_small_size_until_the_server_knows() {
    let model = Model::up();
    model.describes_itself("/api/ps", json!({ "models": [] }));
    let node = School::new().taught_by(&model).start().await;
    node.first_turn().await.ok();
    assert_eq!(last_room(&model), 512);
    let loaded = json!({ "models": [{ "name": "stand-in", "context_length": 32_000 }] });
    model.describes_itself("/api/ps", loaded);
    node.first_turn().await.ok();
    assert_eq!(last_room(&model), 4000);

    for (setting, room, warns) in [("8000", 1000, false), ("64000", 4000, true)] {
        let school = node.school.set("model.context_tokens", setting);
        let found = school.run(&["doctor"]).output().await.stdout;
        assert_eq!((last_room(&model), found.contains("gives less than")), (room, warns));
    }
}

#[actix::test]
async fn ollama_behind_a_proxy_that_hides_its_size_gets_a_small_one_and_doctor_warns() {
    let model = Model::up();
    let listed = json!({ "data": [{ "id": "stand-in:latest", "owned_by": "library" }] });
    model.describes_itself("/v1/models", listed);
    let found = School::new().taught_by(&model).run(&["doctor"]).output().await.stdout;
    assert!(found.contains("4096 tokens") && found.contains("a small one is assumed"), "{found}");
}

#[actix::test]
async fn a_prompt_that_is_too_long_lowers_the_size_and_its_turn_is_answered() {
    for words in ["prompt is too long: 30000 tokens > 8000 maximum", "Context length exceeded"] {
        for mode in ["socratic", "research"] {
            let lab = Lab::new();
            lab.model.checks(move |call| {
                (call.text().len() / 4 + call.room() > 8000).then(|| Move::fail(400, words))
            });
            let node = lab.school.start().await;
            for is_known in [false, true] {
                let id = node.begin(json!({ "mode": mode })).await;
                let answer = node.turn(&id, 1, &"A long thought. ".repeat(5000)).await.ok();
                assert_eq!(answer["notice"], false);
                let calls = [lab.model.take_calls(), lab.model.take_readings()].concat();
                assert_eq!(calls.iter().all(|call| call.room() <= 2000), is_known, "{words}");
            }
            let found = lab.school.run(&["doctor"]).output().await.stdout;
            assert!(found.contains("size was lowered"), "{found}");
        }
    }
}

#[actix::test]
async fn a_text_with_more_tokens_than_it_seems_lowers_the_size_for_its_own_turn_alone() {
    with_each_provider(&[("model.context_tokens", "16000")], async |model, node| {
        let too_long = Move::fail(400, "This model's maximum context length is 16000 tokens.");
        model.will(TEXT, [too_long.clone()]);
        node.first_turn().await.ok();
        assert!(last_room(model) < 2000);
        node.first_turn().await.ok();
        assert_eq!(last_room(model), 2000);

        model.always(TEXT, too_long);
        assert!(node.first_turn().await.error(502, "MODEL_ERROR").contains("a larger context"));
    })
    .await;
}

#[actix::test]
async fn a_server_that_allows_only_shorter_replies_is_asked_for_those() {
    with_each_provider(&[], async |model, node| {
        let refusal = "Invalid max_tokens value, the valid range of max_tokens is [1, 4096]";
        model.checks(move |call| (call.room() > 4096).then(|| Move::fail(400, refusal)));
        node.first_turn().await.ok();
        node.first_turn().await.ok();
        assert_eq!(
            model.readings("diagnosis").iter().map(|it| it.room()).collect::<Vec<_>>(),
            [8192, 4096, 4096]
        );
    })
    .await;
}

#[actix::test]
async fn the_student_is_told_when_only_a_part_of_their_message_was_read() {
    let lab = Lab::new();
    let node = lab.school.set("model.context_tokens", "4096").start().await;
    for (mode, locale, told) in
        [("socratic", "en", "read only a part"), ("research", "pt-BR", "leu só uma parte")]
    {
        let id = node.begin(json!({ "mode": mode, "locale": locale })).await;
        let mut events = node.follow(&id, 1, &"A long thought. ".repeat(5000)).await.rest().await;
        let answer = events.pop().unwrap().1;
        let heard: String = events.iter().filter_map(|(_, data)| data["text"].as_str()).collect();
        assert!(heard.contains(told) && heard == answer["message"] && answer["notice"] == false);

        assert!(!text(&node.turn(&id, 2, "Short.").await.ok()["message"]).contains(told));
        let (reply, _) = heard.split_once("\n\n").unwrap();
        let prompt = lab.model.calls().into_iter().rfind(|it| it.role == TEXT).unwrap().text();
        assert!(prompt.contains(reply) && !prompt.contains(told), "{prompt}");
    }
}
