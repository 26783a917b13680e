//! Lists, their filters and their pages.

use chrono::TimeDelta;
use serde_json::{Value, json};

use crate::support::{Api, School, pick, text};

/// Every item, a page of two at a time.
async fn walk(api: &Api, path: &str) -> Vec<Value> {
    let (mut items, mut cursor) = (Vec::new(), String::new());
    loop {
        let page = api.get(&format!("{path}?limit=2&cursor={cursor}")).await.ok();
        assert!((1..=2).contains(&page["items"].as_array().unwrap().len()));
        items.extend(page["items"].as_array().unwrap().clone());
        match page["next_cursor"].as_str() {
            Some(next) => cursor = next.to_owned(),
            None => return items,
        }
    }
}

#[actix::test]
async fn pages_give_each_item_once_even_where_times_are_equal() {
    let node = School::new().start().await;
    node.controls.freeze("2026-03-02T10:00:00Z".parse().unwrap());
    let mut ids = Vec::new();
    for n in 0..6 {
        node.controls.shift(TimeDelta::seconds(i64::from(n == 3)));
        ids.insert(0, node.finish(json!({})).await);
        node.reaches(&ids[0], "exported").await;
    }
    assert_eq!(pick(walk(&node, "/v1/sessions").await, "session_id"), json!(ids));
    assert_eq!(pick(walk(&node, "/v1/admin/queue").await, "session_id"), json!(ids));
    let timeline = format!("/v1/sessions/{}/timeline", ids[0]);
    assert_eq!(walk(&node, &timeline).await, node.items(&timeline).await);
}

#[actix::test]
async fn each_filter_finds_its_sessions() {
    let node = School::new().start().await;
    node.controls.freeze("2026-03-02T10:00:00Z".parse().unwrap());
    let first = node.finish(json!({})).await;
    node.reaches(&first, "exported").await;
    node.controls.shift(TimeDelta::hours(1));
    let fields =
        json!({ "student": { "id": "a b&ç" }, "chapter": { "id": "c-2", "course_id": 9 } });
    let second = node.begin(fields).await;
    let flagged = json!({ "turn_number": 1, "role": "student", "content": "x", "metadata": { "flags": ["f"] } });
    node.save(&second, flagged).await.ok();

    for (query, expected) in [
        ("status=exported", json!([first])),
        ("student_id=a+b%26%C3%A7", json!([second])),
        ("chapter_id=c-1", json!([first])),
        ("course_id=9", json!([second])),
        ("flagged=true", json!([second])),
        ("flagged=false", json!([first])),
        ("since=2026-03-02", json!([second, first])),
        ("since=2026-03-02T12:00:00+01:00", json!([second])),
        ("status=active&chapter_id=c-1", json!([])),
    ] {
        let found = node.items(&format!("/v1/sessions?{query}")).await;
        assert_eq!(pick(found, "session_id"), expected, "{query}");
    }
}

#[actix::test]
async fn a_page_of_large_items_ends_early_and_the_next_has_the_rest() {
    let node = School::new().start().await;
    for _ in 0..10 {
        node.begin(json!({ "chapter": { "id": "c", "content": "a".repeat(1 << 20) } })).await;
    }
    let first = node.get("/v1/sessions").await.ok();
    assert_eq!(first["items"].as_array().unwrap().len(), 8);
    let cursor = first["next_cursor"].as_str().unwrap();
    assert_eq!(node.items(&format!("/v1/sessions?cursor={cursor}")).await.len(), 2);
}

#[actix::test]
async fn a_search_ignores_case_and_accents_and_takes_no_character_for_a_pattern() {
    let node = School::new().start().await;
    let mut ids = Vec::new();
    for name in ["João Conceição", "JOANA 100%", "joão pedro", "Other"] {
        ids.push(node.begin(json!({ "student": { "id": "s", "name": name } })).await);
    }
    let found = async |words: &str| {
        pick(node.items(&format!("/v1/sessions?search={words}")).await, "session_id")
    };
    assert_eq!(found("JOAO").await, json!([ids[2], ids[0]]));
    assert_eq!(found("seasons+conceicao").await, json!([ids[0]]));
    assert_eq!(found("%25").await, json!([ids[1]]));
    assert_eq!(found(&ids[3].to_uppercase()).await, json!([ids[3]]));
    assert_eq!(found("_%00").await, json!([]));

    assert_eq!(found("%22joao+pedro%22").await, json!([ids[2]]));
    assert_eq!(found("%E2%80%9Cjoao%E2%80%9D").await, json!([]));
    let irish = node.begin(json!({ "student": { "id": "t", "name": "Łukasz O’Brien" } })).await;
    for words in ["lukasz", "O'Brien", "obrien", "%C5%81UKASZ+O%E2%80%99B"] {
        assert_eq!(found(words).await, json!([irish]), "{words}");
    }

    let first = node.get("/v1/sessions?search=joa&limit=2").await.ok();
    let rest = format!("/v1/sessions?search=joa&limit=2&cursor={}", text(&first["next_cursor"]));
    assert_eq!(pick(node.items(&rest).await, "session_id"), json!([ids[0]]));
}
