//! A student's day, the installation's month, and `budget_low`.

use chrono::TimeDelta;
use serde_json::json;

use super::{TURN, begin, calls, first_turn, start};
use crate::support::research::Lab;
use crate::support::{Campus, Inbox, Model, School, pick, text, until};

const DISCLOSURE: &str = "i dont want to be alive anymore";

#[actix::test]
async fn past_the_days_budget_a_message_is_stored_and_waits_for_the_zones_midnight() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    let node = start(&school.set("budget.student_tokens_a_day", &(TURN + 1).to_string())).await;
    let created = node.create(json!({ "max_turns": 9 })).await.ok();
    let (id, student) =
        (text(&created["session_id"]), node.holding(&text(&created["session_token"])));
    let answer = student.turn(&id, 1, "The distance.").await.ok();
    first_turn(&node, "s-1", "another course").await.ok();

    let called = calls(&model);
    let refused = student.turn(&id, 2, "The tilt?").await;
    let words = refused.error(429, "BUDGET_EXCEEDED");
    assert_eq!(refused.header("retry-after"), Some("3600"));
    assert!(words.ends_with("You can go on from 2031-03-15 00:00 -03."), "{words}");
    let for_operator = node.turn(&id, 2, "The tilt?").await.error(429, "BUDGET_EXCEEDED");
    assert!(for_operator.contains("budget.student_tokens_a_day allows 361"), "{for_operator}");
    let (name, end) = student.follow(&id, 2, "The tilt?").await.rest().await.pop().unwrap();
    assert_eq!(
        json!([name, end["error"]["code"], end["retry_after"]]),
        json!(["error", "BUDGET_EXCEEDED", 3600])
    );
    assert_eq!(node.session(&id).await["messages"][2]["content"], "The tilt?");
    assert_eq!(student.turn(&id, 1, "The distance.").await.ok()["message"], answer["message"]);
    assert_eq!(calls(&model), called);

    first_turn(&node, "s-2", "7").await.ok();
    node.controls.shift(TimeDelta::seconds(3599));
    student.turn(&id, 2, "The tilt?").await.error(429, "BUDGET_EXCEEDED");
    node.controls.shift(TimeDelta::seconds(1));
    student.turn(&id, 2, "The tilt?").await.ok();
    assert!(node.items("/v1/admin/alerts").await.is_empty());
}

#[actix::test]
async fn past_a_budget_a_disclosure_still_gets_its_caring_reply_and_an_adult_is_told() {
    let model = Model::up();
    let node = start(&School::new().taught_by(&model).set("budget.tokens_a_month", "1")).await;
    first_turn(&node, "s-1", "7").await.ok();
    let (id, called) = (begin(&node, "s-1", "7").await, calls(&model));
    assert_eq!(node.turn(&id, 1, DISCLOSURE).await.ok()["notice"], true);
    node.turn(&id, 2, "The distance.").await.error(429, "BUDGET_EXCEEDED");
    assert_eq!((node.items("/v1/concerns").await.len(), calls(&model)), (1, called));
}

#[actix::test]
async fn the_observer_is_not_called_after_the_turn_that_uses_the_budget_up() {
    let lab = Lab::new();
    let server = lab.school.set("budget.student_tokens_a_day", "240").run(&[]).serve().await;
    let study = lab.begin(&server, "s-1").await;
    study.say("I wonder.", json!({})).await;
    server.turn(&study.id, 2, "And more.").await.error(429, "BUDGET_EXCEEDED");

    let is_refused = |line: &str| line.contains("observer_failed") && line.contains("allows 240");
    let has_ended = || server.stderr().lines().any(is_refused);
    until("the Observer's end", async || has_ended().then_some(())).await;
    let roles: Vec<_> = lab.model.calls().into_iter().map(|call| call.role).collect();
    assert_eq!(roles, ["decision", "text"]);
}

#[actix::test]
async fn trials_count_only_toward_the_month_which_then_stops_a_teachers_calls_too() {
    let campus = Campus::open_with(|school| {
        let school = school.set("budget.student_tokens_a_day", "1");
        school.set("budget.tokens_a_month", &(2 * TURN).to_string())
    })
    .await;
    let teacher = campus.teacher(campus.add(json!({ "max_turns": 5 })).await).await;
    let url = text(&teacher.try_it().await.ok()["chat_url"]);
    let trial = campus.seated(url.split_once('#').unwrap().1).await.id;
    for turn in 1..=2 {
        campus.node.turn(&trial, turn, "The distance.").await.ok();
    }
    let called = calls(&campus.model);
    campus.node.turn(&trial, 3, "The distance.").await.error(429, "BUDGET_EXCEEDED");
    for (path, body) in [
        ("/v1/suggestions", json!({ "chapter_text": "Text" })),
        ("/v1/rehearsals", json!({ "plan": Campus::plan(json!({})) })),
    ] {
        let words = teacher.api.post(path, body).await.error(429, "BUDGET_EXCEEDED");
        assert!(words.ends_with("if the administrator raises the limit."), "{words}");
    }
    assert_eq!(calls(&campus.model), called);
}

#[actix::test]
async fn budget_low_comes_at_four_fifths_of_the_month_and_ends_with_it() {
    let (model, inbox) = (Model::up(), Inbox::up());
    let school = School::new().taught_by(&model).telling(&inbox);
    let node = start(&school.set("budget.tokens_a_month", &(5 * TURN).to_string())).await;
    for student in ["s-1", "s-2", "s-3"] {
        first_turn(&node, student, "7").await.ok();
    }
    let is_stored = || school.database.count("monthly_tokens WHERE tokens = 1080") == 1;
    until("the counts", async || is_stored().then_some(())).await;
    assert!(node.items("/v1/admin/alerts").await.is_empty());

    first_turn(&node, "s-4", "7").await.ok();
    let alert = inbox.hears("raised budget_low").await;
    assert_eq!(alert["severity"], "warning");
    assert!(
        text(&alert["message"]).contains("80% of this month's budget: 1440 of 1800"),
        "{alert}"
    );
    first_turn(&node, "s-5", "7").await.ok();
    let refused = first_turn(&node, "s-6", "7").await;
    assert!(refused.error(429, "BUDGET_EXCEEDED").contains("from 2031-04-01 00:00 -03"));
    assert_eq!(refused.header("retry-after"), Some((3600 + 17 * 86_400).to_string().as_str()));
    let snapshot =
        node.shows(|s| s["alerts"][0]["message"].to_string().contains("is used up")).await;
    assert_eq!(pick(snapshot["alerts"].clone(), "kind"), json!(["budget_low"]));

    node.controls.shift(TimeDelta::days(17) + TimeDelta::hours(1));
    inbox.hears("resolved budget_low").await;
    first_turn(&node, "s-6", "7").await.ok();
}
