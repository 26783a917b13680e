//! What models and their servers do wrong, in both protocols.

mod caching;
mod context;
mod errors;
mod filters;
mod wording;

use std::collections::HashSet;
use std::time::Duration;

use chrono::{TimeDelta, Utc};
use futures_util::future::join_all;
use serde_json::json;

use crate::support::model::{MODEL_KEY, PROVIDERS, TEXT, USUAL_REPLY};
use crate::support::{Model, Move, Node, School, text, until};

async fn with_each_provider(settings: &[(&'static str, &str)], test: impl AsyncFn(&Model, Node)) {
    join_all(PROVIDERS.map(async |provider| {
        let model = Model::speaking(provider);
        let school = School::new().taught_by(&model);
        let school = settings.iter().fold(school, |school, (key, value)| school.set(key, value));
        test(&model, school.start().await).await;
    }))
    .await;
}

#[actix::test]
async fn a_reply_comes_back_whole_and_without_its_reasoning() {
    with_each_provider(&[], async |model, node| {
        let awkward = "Ação 😀 \0 \\u0000 \u{FDD0}0 <script>?";
        for (played, expected) in [
            (Move::say(awkward), awkward),
            (Move::SayWhole(awkward.into()), awkward),
            (Move::say("<think>It is the axial tilt.</think>\n\nWhy?"), "Why?"),
        ] {
            model.will(TEXT, [played]);
            let id = node.begin(json!({ "max_turns": 1 })).await;
            let events = node.follow(&id, 1, awkward).await.rest().await;
            assert_eq!([&events[3].1["text"], &events[4].1["message"]], [expected; 2]);
            assert_eq!(node.reaches(&id, "exported").await["messages"][1]["content"], expected);
        }
    })
    .await;
}

#[actix::test]
async fn a_connection_to_the_model_is_used_again() {
    with_each_provider(&[], async |model, node| {
        until("two calls for each connection", async || {
            node.turn(&node.begin(json!({})).await, 1, "The distance.").await.ok();
            let calls = model.calls();
            let ports: HashSet<_> = calls.iter().map(|call| call.port).collect();
            // The system also gives a port out again, but not to half of all calls.
            (2 * ports.len() <= calls.len()).then_some(())
        })
        .await;
    })
    .await;
}

#[actix::test]
async fn a_reply_that_is_cut_off_gets_one_more_try_with_more_room_and_is_never_stored() {
    with_each_provider(&[], async |model, node| {
        for half in [None, Some(String::new()), Some("What if the?".into())] {
            model.will(TEXT, [Move::CutOff(half.clone())]);
            assert_eq!(node.first_turn().await.ok()["message"], USUAL_REPLY);
            let calls = model.take_calls();
            assert_eq!(calls[1].room(), 2 * calls[0].room());

            model.will(TEXT, [Move::CutOff(half.clone()), Move::CutOff(half)]);
            assert!(
                node.first_turn().await.error(502, "MODEL_UNAVAILABLE").contains("cut off twice")
            );
            assert_eq!(model.take_calls().len(), 2);
        }
        assert_eq!(node.school.database.count("chat_messages WHERE role = 'tutor'"), 3);
    })
    .await;
}

#[actix::test]
async fn a_passing_fault_is_tried_three_times_with_longer_waits() {
    with_each_provider(&[("model.idle_timeout", "2s")], async |model, node| {
        let half = || "Half a reply? ".to_owned();
        for fault in [
            Move::fail(529, "Overloaded"),
            Move::FailMidway(half()),
            Move::EndMidway(half()),
            Move::Stall(half()),
            Move::say(" \u{200B}"),
            Move::Page,
        ] {
            model.will(TEXT, [fault.clone()]);
            assert_eq!(node.first_turn().await.ok()["message"], USUAL_REPLY, "{fault:?}");
            assert!(model.take_calls().len() >= 2, "{fault:?}");
        }
        model.always(TEXT, Move::fail(500, "Broken"));
        assert!(node.first_turn().await.error(502, "MODEL_UNAVAILABLE").contains("Broken"));
        let at: Vec<_> = model.calls().iter().map(|call| call.at).collect();
        assert_eq!(at.len(), 3);
        assert!(
            at[1] - at[0] >= Duration::from_millis(500) && at[2] - at[1] >= Duration::from_secs(1)
        );
    })
    .await;
}

#[actix::test]
async fn retry_after_is_heeded_within_the_turns_time_and_passed_on_beyond_it() {
    with_each_provider(&[], async |model, node| {
        model.will(TEXT, [Move::limit("2")]);
        node.first_turn().await.ok();
        let calls = model.take_calls();
        assert!(calls[1].at - calls[0].at >= Duration::from_secs(2));

        let date = Utc::now() + TimeDelta::seconds(3);
        model.will(TEXT, [Move::limit(&date.format("%a, %d %b %Y %T GMT").to_string())]);
        node.first_turn().await.ok();
        assert!(Utc::now().timestamp() >= date.timestamp() && model.take_calls().len() == 2);

        model.will(TEXT, [Move::limit("86400")]);
        let reply = node.first_turn().await;
        reply.error(502, "MODEL_UNAVAILABLE");
        assert_eq!((reply.header("retry-after"), model.calls().len()), (Some("3600"), 1));
    })
    .await;
}

#[actix::test]
async fn a_turn_ends_at_its_time_limit() {
    with_each_provider(&[("model.timeout", "1s")], async |model, node| {
        model.always(TEXT, Move::Stall("Never ".into()));
        assert!(node.first_turn().await.error(502, "MODEL_UNAVAILABLE").contains("model.timeout"));
    })
    .await;
}

#[actix::test]
async fn a_refusal_is_not_retried_and_is_reported_without_the_key_or_the_prompt() {
    with_each_provider(&[], async |model, node| {
        let echo = format!("No good with {MODEL_KEY}: <expected_answer>Axial tilt");
        for (status, message, expected) in [
            (400, echo.as_str(), "(HTTP 400): No good with ***:"),
            (400, "max_tokens must be under 5", "max_tokens must be under 5"),
            (401, "Incorrect API key: sk-HU***ts", "Check model.api_key."),
            (404, "No such model", "Check model.name"),
            (307, "", "Check model.name"),
            (429, "insufficient_quota", "insufficient_quota"),
        ] {
            model.will(TEXT, [Move::fail(status, message)]);
            let told = node.first_turn().await.error(502, "MODEL_ERROR");
            assert!(
                told.contains(expected) && !told.contains("sk-") && !told.contains("tilt"),
                "{told}"
            );
            assert_eq!(model.take_calls().len(), 1);
        }
        model.always(TEXT, Move::fail(400, "For the operator"));
        let created = node.create(json!({})).await.ok();
        let (id, student) =
            (text(&created["session_id"]), node.holding(&text(&created["session_token"])));
        assert!(!student.turn(&id, 1, "Hm").await.error(502, "MODEL_ERROR").contains("operator"));
        assert!(
            !format!("{:?}", student.follow(&id, 1, "Hm").await.rest().await).contains("operator")
        );
    })
    .await;
}

#[actix::test]
async fn a_server_that_refuses_a_form_is_asked_in_a_plainer_one_from_then_on() {
    let model = Model::up();
    let node = School::new().taught_by(&model).start().await;
    let refusal = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
    model.will(TEXT, [Move::fail(400, refusal), Move::fail(422, "Unknown field stream_options")]);
    node.first_turn().await.ok();
    node.first_turn().await.ok();
    let has =
        |field| model.calls().iter().map(|call| call.body.get(field).is_some()).collect::<Vec<_>>();
    assert_eq!(has("max_tokens"), [true, false, false, false]);
    assert_eq!(has("max_completion_tokens"), [false, true, true, true]);
    assert_eq!(has("stream_options"), [true, true, false, false]);

    model.will(TEXT, [Move::fail(400, refusal)]);
    assert!(node.first_turn().await.error(502, "MODEL_ERROR").contains(refusal));
}

#[actix::test]
async fn a_temperature_is_sent_only_where_it_is_set() {
    with_each_provider(&[("model.temperature", "0,3")], async |model, node| {
        node.first_turn().await.error(502, "MODEL_ERROR");
        assert_eq!(model.readings("diagnosis")[0].body["temperature"], json!(0.3));
    })
    .await;
}

#[actix::test]
async fn a_model_that_declines_leaves_a_notice_and_the_session_goes_on() {
    with_each_provider(&[], async |model, node| {
        let id = node.begin(json!({ "locale": "pt-BR" })).await;
        model.will(TEXT, [Move::fail(400, "Output blocked by content filtering policy")]);
        assert_eq!(node.first_turn().await.ok()["notice"], true);
        model.take_calls();
        model.will(TEXT, [Move::Decline]);
        let answer = node.turn(&id, 1, "Hm").await.ok();
        assert!(answer["notice"] == true && text(&answer["message"]).contains("Aviso automático"));
        assert_eq!(node.session(&id).await["messages"][1]["metadata"]["notice"], "declined");
        assert_eq!((node.turn(&id, 1, "Hm").await.ok(), model.calls().len()), (answer, 1));
        assert_eq!(node.turn(&id, 2, "More").await.ok()["notice"], false);
        assert!(!model.calls()[1].text().contains("Aviso"));
    })
    .await;
}
