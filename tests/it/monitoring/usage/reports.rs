//! The API's list and summary, and `organizer usage`.

use chrono::TimeDelta;
use serde_json::{Value, json};

use super::{USAGE, first_turn, lines, start};
use crate::support::{Model, Node, School, pick, text};

/// Two days: the first with an earlier model, and the second with the one that has prices.
async fn two_days(model: &Model) -> Node {
    let school = School::new().taught_by(model);
    let node = start(&school.set("model.name", "earlier")).await;
    first_turn(&node, "s-1", "7").await.ok();
    node.stop().await;
    let school = school.set("prices.input", "3").set("prices.cached", "0,3");
    let school = school.set("prices.output", "15").set("prices.currency", "brl");
    let node = start(&school.set("budget.tokens_a_month", "5000000000")).await;
    node.controls.shift(TimeDelta::hours(1));
    for (student, course) in [("s-1", "7"), ("s-1", "8"), ("s\0-2", "7")] {
        first_turn(&node, student, course).await.ok();
    }
    node
}

#[actix::test]
async fn the_list_has_each_day_course_and_model_with_money_for_the_present_model() {
    let model = Model::speaking("anthropic");
    let node = two_days(&model).await;
    let fields = ["day", "course_id", "model", "input_tokens", "cached_tokens", "cost", "currency"];
    // A turn is 180 tokens at 3, 120 at 0.3 and 60 at 15.
    assert_eq!(
        lines(&node, "", &fields).await,
        json!([
            ["2031-03-15", "7", "stand-in", 600, 240, 0.002952, "BRL"],
            ["2031-03-15", "8", "stand-in", 300, 120, 0.001476, "BRL"],
            ["2031-03-14", "7", "earlier", 300, 120, null, null],
        ])
    );
    for (query, expected) in [
        ("since=2031-03-15&course_id=7", json!([["2031-03-15", "7", null]])),
        ("until=2031-03-14&since=", json!([["2031-03-14", "7", null]])),
        ("student_id=s%00-2", json!([["2031-03-15", "7", "s\0-2"]])),
    ] {
        assert_eq!(lines(&node, query, &["day", "course_id", "student_id"]).await, expected);
    }
    let (mut paged, mut cursor) = (Vec::new(), Some(String::new()));
    while let Some(after) = cursor {
        let page = node.get(&format!("{USAGE}?by_student=true&limit=1&cursor={after}")).await.ok();
        paged.push(page["items"][0].clone());
        cursor = page["next_cursor"].as_str().map(String::from);
    }
    assert_eq!((paged.len(), &paged), (4, &node.items(&format!("{USAGE}?by_student=true")).await));

    for (query, named) in [
        ("?since=yesterday", "since"),
        ("?until=2031-02-30", "until"),
        ("?cursor=x", "cursor"),
        ("/summary?month=2031-13", "month"),
    ] {
        assert!(
            node.get(&format!("{USAGE}{query}"))
                .await
                .error(400, "VALIDATION_ERROR")
                .contains(named)
        );
    }
    let student = node.holding(&text(&node.create(json!({})).await.ok()["session_token"]));
    for path in [USAGE, "/v1/admin/usage/summary"] {
        student.get(path).await.error(403, "FORBIDDEN");
    }
}

#[actix::test]
async fn the_summary_has_a_months_days_and_who_used_the_most() {
    let model = Model::speaking("anthropic");
    let node = two_days(&model).await;
    let mut summary = node.get("/v1/admin/usage/summary").await.ok();
    assert_eq!(
        json!([summary["month"], summary["tokens_a_month"], summary["student_tokens_a_day"]]),
        json!(["2031-03", 5_000_000_000_u64, 1_000_000])
    );
    assert_eq!(
        summary["total"],
        json!({ "input_tokens": 1200, "cached_tokens": 480, "cache_write_tokens": 0, "output_tokens": 240, "cost": 0.004428 })
    );
    let mut days = vec![0; 31];
    (days[13], days[14]) = (300, 900);
    assert_eq!(pick(summary["days"].take(), "input_tokens"), json!(days));
    assert_eq!(pick(summary["courses"].take(), "name"), json!(["7", "8"]));
    assert_eq!(pick(summary["models"].take(), "name"), json!(["stand-in", "earlier"]));
    assert_eq!(
        summary["students_today"],
        json!([{ "student_id": "s-1", "tokens": 720 }, { "student_id": "s\0-2", "tokens": 360 }])
    );
    let earlier = node.get("/v1/admin/usage/summary?month=2031-02").await.ok();
    assert_eq!(pick(earlier["days"].clone(), "input_tokens"), json!(vec![0; 28]));
}

#[actix::test]
async fn the_command_shows_what_the_api_does() {
    let model = Model::speaking("anthropic");
    let node = two_days(&model).await;
    let listed = Value::from(node.items(&format!("{USAGE}?by_student=true")).await);
    let usage = async |arguments: &[&str]| {
        node.school.run(&[&["usage"], arguments].concat()).output().await
    };
    assert_eq!(usage(&["--by-student", "--json"]).await.json(), listed);
    insta::assert_snapshot!(usage(&[]).await.ok());
    let own =
        usage(&["--student", "s-1", "--course", "7", "--since", "2031-03-15", "--json"]).await;
    assert_eq!(pick(own.json(), "input_tokens"), json!([300]));
}
