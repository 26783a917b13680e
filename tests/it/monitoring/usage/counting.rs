//! Every call counts, once.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{TURN, begin, calls, first_turn, lines, start};
use crate::support::model::{TEXT, USUAL_REPLY};
use crate::support::research::Lab;
use crate::support::{Campus, Model, Move, School, postgres_school, text, until};

const TOKENS: [&str; 4] = ["input_tokens", "cached_tokens", "cache_write_tokens", "output_tokens"];

#[actix::test]
async fn cached_tokens_are_a_part_of_the_input_in_each_providers_form() {
    let openai = |usage: Value| {
        let choice = json!({ "message": { "content": USUAL_REPLY }, "finish_reason": "stop" });
        ("openai", json!({ "choices": [choice], "usage": usage }))
    };
    let details = json!({ "cached_tokens": 700 });
    let anthropic = json!({ "type": "message", "stop_reason": "end_turn",
        "content": [{ "type": "text", "text": USUAL_REPLY }],
        "usage": { "input_tokens": 100, "cache_read_input_tokens": 700, "cache_creation_input_tokens": 200, "output_tokens": 5 } });
    // The turn's other two calls add 200 and 40, with 80 cached at Anthropic.
    for ((provider, reply), expected) in [
        (("anthropic", anthropic), [1200, 780, 200, 45]),
        (
            openai(
                json!({ "prompt_tokens": 1000, "prompt_tokens_details": details, "completion_tokens": 5 }),
            ),
            [1200, 700, 0, 45],
        ),
        (
            openai(
                json!({ "prompt_tokens": 1000, "prompt_cache_hit_tokens": 700, "completion_tokens": 5 }),
            ),
            [1200, 700, 0, 45],
        ),
        (
            openai(
                json!({ "prompt_tokens": u64::MAX, "prompt_tokens_details": details, "prompt_cache_hit_tokens": 700 }),
            ),
            [u64::from(u32::MAX) + 200, 700, 0, 40],
        ),
    ] {
        let model = Model::speaking(provider);
        model.will(TEXT, [Move::Answer(200, reply)]);
        let node = School::new().taught_by(&model).start().await;
        node.first_turn().await.ok();
        assert_eq!(lines(&node, "", &TOKENS).await, json!([expected]));
    }
}

#[actix::test]
async fn failed_turns_their_retries_and_a_call_that_breaks_off_all_count() {
    let model = Model::speaking("anthropic");
    let node = start(&School::new().taught_by(&model)).await;
    model.will(TEXT, [Move::CutOff(None), Move::CutOff(None)]);
    node.first_turn().await.error(502, "MODEL_UNAVAILABLE");
    assert_eq!(lines(&node, "student_id=s-1", &TOKENS).await, json!([[300, 120, 0, 60]]));

    // Anthropic reports the input, and one token of output, as a reply begins.
    model.will(TEXT, [Move::EndMidway("a".repeat(900)), Move::fail(404, "Retired")]);
    node.first_turn().await.error(502, "MODEL_ERROR");
    assert_eq!(lines(&node, "student_id=s-1", &TOKENS).await, json!([[500, 200, 0, 380]]));
}

#[actix::test]
async fn tokens_that_a_server_never_reports_are_estimated_and_use_up_a_budget() {
    let text = || "a".repeat(900);
    for unreported in [Move::EndMidway(text()), Move::SayWhole(text())] {
        let model = Model::up();
        let school = School::new().taught_by(&model).set("budget.student_tokens_a_day", "500");
        let node = start(&school).await;
        model.will(TEXT, [unreported]);
        node.first_turn().await.ok();

        let (prompt, reported) = (model.calls()[0].text().len() as u64, calls(&model) as u64 - 1);
        let line = lines(&node, "", &["input_tokens", "output_tokens"]).await[0].take();
        let input = line[0].as_u64().unwrap() - 100 * reported;
        assert!((prompt / 4..prompt / 2).contains(&input), "{input} for {prompt} bytes");
        assert_eq!(line[1], 300 + 20 * reported);
        node.first_turn().await.error(429, "BUDGET_EXCEEDED");
    }
}

#[actix::test]
async fn the_observer_counts_against_its_student_and_the_models_test_against_nobody() {
    let lab = Lab::new();
    let node = lab.school.set("model.diagnosis", "check").start().await;
    let is_tested = async || (node.school.database.count("model_tests") == 1).then_some(());
    until("the model's test", is_tested).await;
    let of_test = 100 * calls(&lab.model);
    let study = lab.begin(&node, "s-1").await;
    study.ask("structurer").await;
    study.observed().await;

    let fields = ["course_id", "student_id", "input_tokens"];
    assert_eq!(lines(&node, "", &fields).await, json!([[null, null, of_test], ["4", null, 400]]));
    assert_eq!(lines(&node, "by_student=true", &fields).await, json!([["4", "s-1", 400]]));
    assert!(of_test > 0);
}

#[actix::test]
async fn a_teachers_trial_suggestions_rehearsal_and_grouping_count_in_their_course() {
    let campus = Campus::open().await;
    let link = campus.add(json!({ "misconceptions": ["The Sun is closer"] })).await;
    campus.converse(5, link, &[("Because", "Nearer the sun")]).await;
    let of_student = 100 * calls(&campus.model);

    let teacher = campus.teacher(link).await;
    let url = text(&teacher.try_it().await.ok()["chat_url"]);
    let trial = campus.seated(url.split_once('#').unwrap().1).await.id;
    campus.node.turn(&trial, 1, "The distance.").await.ok();
    let suggestion = json!({ "question": "Why?", "expected_answer": "Tilt", "misconceptions": [] });
    campus.model.will("suggestions", [Move::say(json!({ "suggestions": [suggestion] }))]);
    teacher.api.post("/v1/suggestions", json!({ "chapter_text": "Text" })).await.ok();
    let plan = Campus::plan(json!({ "misconceptions": ["The Sun is closer"] }));
    teacher.api.post("/v1/rehearsals", json!({ "plan": plan })).await.ok();
    campus.model.will("grouping", [Move::say(json!({ "same_as": 1 }))]);
    let is_grouped = async || teacher.read("/insights").await.ok()["is_grouping"] == false;
    until("the grouping", async || is_grouped().await.then_some(())).await;
    assert!(campus.model.calls().iter().any(|call| call.role == "grouping"));

    let fields = ["course_id", "input_tokens"];
    assert_eq!(lines(&campus.node, "", &fields).await, json!([["4", 100 * calls(&campus.model)]]));
    assert_eq!(lines(&campus.node, "by_student=true", &fields).await, json!([["4", of_student]]));
}

#[actix::test]
async fn a_shutdown_stores_the_last_counts_also_those_of_a_call_that_it_cancels() {
    let lab = Lab::speaking("anthropic");
    lab.model.always("observer", Move::Stall("{".into()));
    let node = lab.school.start().await;
    lab.begin(&node, "s-1").await.say("I wonder.", json!({})).await;
    lab.model.has_been_called(3).await;
    // By the end of this turn the Observer's reply has long begun.
    node.first_turn().await.ok();

    let node = node.restart().await;
    assert_eq!(lines(&node, "", &["input_tokens", "output_tokens"]).await, json!([[600, 101]]));
}

#[actix::test]
async fn many_turns_share_a_few_commits() {
    let model = Model::up();
    let node = start(&School::new().taught_by(&model)).await;
    let students: Vec<_> = (0..100).map(|number| format!("s-{number}")).collect();
    let sessions = join_all(students.iter().map(|student| begin(&node, student, "7"))).await;
    let began = std::time::Instant::now();
    for reply in join_all(sessions.iter().map(|id| node.turn(id, 1, "The distance."))).await {
        reply.ok();
    }
    assert_eq!(lines(&node, "", &["input_tokens"]).await, json!([[30_000]]));
    let most = began.elapsed().as_millis() / 250 + 2;
    assert_eq!(node.school.database.count(&format!("usage_writers WHERE batch <= {most}")), 1);
}

#[actix::test]
async fn counts_that_the_database_refuses_are_kept_still_limit_a_student_and_are_stored_once() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    let node = start(&school.set("budget.student_tokens_a_day", &(2 * TURN).to_string())).await;
    school.database.refuse_inserts("usage_writers", "1 = 1");
    for _ in 0..2 {
        first_turn(&node, "s-1", "7").await.ok();
        assert_eq!(lines(&node, "", &["input_tokens"]).await, json!([]));
    }
    first_turn(&node, "s-1", "7").await.error(429, "BUDGET_EXCEEDED");

    school.database.accept_inserts("usage_writers");
    let is_stored = || school.database.count("token_usage WHERE input_tokens = 600") == 2;
    until("the counts", async || is_stored().then_some(())).await;
    assert_eq!(lines(&node, "", &["input_tokens"]).await, json!([[600]]));
}

#[actix::test]
async fn a_batch_that_the_database_already_has_is_not_added_again() {
    let model = Model::up();
    let node = start(&School::new().taught_by(&model)).await;
    first_turn(&node, "s-1", "7").await.ok();
    assert_eq!(lines(&node, "", &["input_tokens"]).await, json!([[300]]));

    // So it would stand after commits whose confirmations were lost.
    node.school.database.execute("UPDATE usage_writers SET batch = 1000").unwrap();
    first_turn(&node, "s-1", "7").await.ok();
    assert_eq!(lines(&node, "", &["input_tokens"]).await, json!([[300]]));
}

#[actix::test]
async fn an_erasure_keeps_the_totals_without_the_student_even_in_the_middle_of_their_turn() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    let node = school.start().await;
    first_turn(&node, "XYZZY", "7").await.ok();
    first_turn(&node, "s-2", "7").await.ok();
    let id = begin(&node, "XYZZY", "7").await;
    model.hold(TEXT);
    let events = node.follow(&id, 1, "The distance.").await;
    model.has_been_called(3).await;
    school.run(&["erase", "--student", "XYZZY", "--yes"]).output().await.ok();
    model.release();
    assert_eq!(events.rest().await.pop().unwrap().0, "error");

    let fields = ["student_id", "input_tokens"];
    assert_eq!(lines(&node, "", &fields).await, json!([[null, 900]]));
    assert_eq!(lines(&node, "by_student=true", &fields).await, json!([["s-2", 300]]));
    assert!(school.data_files_with("XYZZY").is_empty());
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn the_counts_of_all_nodes_add_up_and_a_budget_holds_on_each() {
    let model = Model::up();
    let school = postgres_school().taught_by(&model);
    let school = school.set("budget.tokens_a_month", &(40 * TURN).to_string());
    let nodes = [start(&school).await, start(&school).await];
    let turns = nodes.iter().cycle().take(40).map(|node| first_turn(node, "s-1", "7"));
    for reply in join_all(turns).await {
        reply.ok();
    }
    let is_stored = || school.database.count("token_usage WHERE input_tokens = 12000") == 2;
    until("the counts", async || is_stored().then_some(())).await;
    for node in &nodes {
        first_turn(node, "s-2", "7").await.error(429, "BUDGET_EXCEEDED");
    }
}
