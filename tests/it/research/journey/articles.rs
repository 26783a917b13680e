//! What an article needs, and which one is handed in.

use serde_json::{Value, json};

use crate::support::research::{Lab, SUBJECT, Study, calling, result};
use crate::support::{pick, text};

async fn work(study: &Study<'_>, agent: &str, intent: &str, subject: &str) -> Value {
    let mut decided = calling(agent);
    decided["focal_argument"] = json!({ "intent": intent, "subject": subject });
    study.say("Please do.", decided).await
}

#[actix::test]
async fn what_an_article_needs_follows_from_its_intent_and_the_search_in_any_order() {
    let lab = Lab::new();
    let (question, method, literature) = ("research question", "check of the method", "Literature");
    let searching: &[(&str, &[&str], &[&str])] = &[
        ("review_literature", &["researcher", "structurer"], &[]),
        ("review_literature", &[], &[question, literature]),
        ("test_hypothesis", &["methodologist", "researcher"], &[]),
        ("test_hypothesis", &["researcher", "methodologist", "structurer"], &[]),
        ("test_hypothesis", &["structurer", "researcher"], &[method]),
        ("build_theory", &["structurer", "researcher"], &[]),
    ];
    let not_searching: &[(&str, &[&str], &[&str])] = &[
        ("test_hypothesis", &["methodologist"], &[]),
        ("review_literature", &["structurer", "researcher"], &[]),
        ("explore", &[], &[question]),
    ];
    for (url, cases) in [(lab.openalex.url.as_str(), searching), ("", not_searching)] {
        let node = lab.school.set("literature.url", url).start().await;
        for (intent, steps, gaps) in cases {
            let study = lab.begin(&node, "s-1").await;
            for agent in *steps {
                work(&study, agent, intent, SUBJECT).await;
            }
            let answer = work(&study, "writer", intent, SUBJECT).await;
            let article = &answer["artifact"]["content"];
            let missing = article["missing"].as_array().unwrap();
            let is_right = missing.iter().zip(*gaps).all(|(it, gap)| text(it).contains(gap));
            assert!(is_right && missing.len() == gaps.len(), "{intent} {steps:?}: {missing:?}");
            assert_eq!(answer["end_proposed"], gaps.is_empty());
            assert_eq!(text(&article["markdown"]).contains("Still missing"), !gaps.is_empty());
            assert_eq!(study.told("writer").contains("search is turned off"), url.is_empty());
        }
        node.stop().await;
    }
}

#[actix::test]
async fn a_whole_article_stays_whole_until_later_work_or_another_intent_asks_for_more() {
    let lab = Lab::new();
    let node = lab.school.set("literature.url", "").start().await;
    let study = lab.begin(&node, "s-1").await;
    lab.model.will("methodologist", [result("methodologist", json!({ "status": "rejected" }))]);
    for (agent, intent, is_whole) in [
        ("methodologist", "test_hypothesis", false),
        ("structurer", "review_literature", false),
        ("writer", "review_literature", true),
        ("researcher", "review_literature", true),
        ("researcher", "test_hypothesis", false),
        ("methodologist", "test_hypothesis", true),
    ] {
        let answer = work(&study, agent, intent, SUBJECT).await;
        assert_eq!(answer["end_proposed"], is_whole, "{agent} {intent}");
    }
}

#[actix::test]
async fn the_present_topics_article_is_delivered_and_each_version_names_its_topic() {
    // A model may or may not say that the student has changed direction.
    for changed_direction in [true, false] {
        let lab = Lab::new();
        let out = lab.school.path("out");
        let node = lab.school.set("export.folder", out.to_str().unwrap()).start().await;
        let study = lab.begin(&node, "s-1").await;
        let about = |subject, mut decided: Value| {
            decided["focal_argument"] = json!({ "subject": subject });
            decided["changed_direction"] = changed_direction.into();
            decided
        };
        for subject in ["Sleep", "School gardens"] {
            lab.model.will("writer", [result("writer", json!({ "title": subject }))]);
            let answer = study.say("Write it", about(subject, calling("writer"))).await;
            assert_eq!(answer["artifact"]["topic"], subject);
        }
        study.say("Back to sleep", about("Sleep", json!({}))).await;
        let all = study.artifacts().await;
        assert_eq!(pick(all.clone(), "topic"), json!(["Sleep", "School gardens"]));
        assert_eq!(pick(all.clone(), "topic_is_current"), json!([true, false]));

        node.finalize(&study.id).await.ok();
        node.reaches(&study.id, "exported").await;
        let file =
            |form| std::fs::read_to_string(out.join(format!("{}.{form}", study.id))).unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&file("json")).unwrap()["artifacts"],
            json!([all[0]])
        );
        assert!(file("html").contains("Topic: Sleep") && !file("html").contains("gardens"));
    }
}
