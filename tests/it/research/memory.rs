//! Memory: the database's own full-text search, over one student's research sessions.

use serde_json::{Value, json};

use crate::support::Campus;
use crate::support::model::TEXT;
use crate::support::research::{Lab, Study, agents, calling, decision, result};

/// The answer to a turn that consults Memory, and what Memory gave the second decision.
async fn recall(lab: &Lab, study: &Study<'_>, keywords: &str, then: Value) -> (Value, String) {
    lab.model
        .will("decision", [decision(json!({ "consult": "memory", "memory_keywords": keywords }))]);
    let answer = study.say(&format!("What did I say of {keywords}?"), then).await;
    let told = study.told("decision");
    (answer, told.split_once("<memory>").unwrap().1.split_once("</memory>").unwrap().0.into())
}

#[actix::test]
async fn it_finds_words_without_their_accents_in_order_and_only_this_students() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let earlier = lab.begin(&node, "s-1").await;
    lab.model.will(
        "observer",
        [result(
            "observer",
            json!({ "summary": "Resumo da EDUCAÇÃO.", "concepts": ["educação rural"] }),
        )],
    );
    earlier
        .say(&format!("{}Penso na educação \0 do campo.", "Nada aqui. ".repeat(500)), json!({}))
        .await;
    earlier.observed().await;
    for student in ["s-2", "S-1", "s-1 "] {
        let other = lab.begin(&node, student).await;
        other.say("Educação alheia, e astronomia.", json!({})).await;
        assert!(recall(&lab, &other, "astronomia", json!({})).await.1.contains("alheia"));
    }
    node.say(&node.begin(json!({})).await, 1, "student", "Educação socrática.").await.ok();

    let study = lab.begin(&node, "s-1").await;
    let (answer, found) = recall(&lab, &study, "educacao", json!({})).await;
    assert_eq!(agents(&answer), json!(["decision", "memory", "decision", "communicator"]));
    let lines: Vec<_> = found.lines().collect();
    assert_eq!(lines.len(), 3, "{found}");
    for (line, words) in
        lines.iter().zip(["Resumo da EDUCAÇÃO.", "educação rural", "na educação \0 do campo."])
    {
        assert!(line.contains(words) && line.contains("another session"), "{found}");
    }
    assert!(study.told(TEXT).contains("do campo"));

    for keywords in ["astronomia", r#"zz' OR "yy" NEAR(x:* | !w) \ 3.5"#, "?!"] {
        let (answer, found) = recall(&lab, &study, keywords, calling("writer")).await;
        assert_eq!(
            (found.as_str(), &answer["next_step"], &answer["artifact"]),
            ("Nothing was found.", &json!("clarify"), &Value::Null)
        );
    }
}

#[actix::test]
async fn a_contradiction_has_it_searched_with_no_more_model_calls() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let study = lab.begin(&node, "s-1").await;
    lab.model.will(
        "observer",
        [result(
            "observer",
            json!({ "contradictions": ["The baseline is two weeks, and three."] }),
        )],
    );
    study.say("My baselines were two weeks.", json!({})).await;
    study.observed().await;
    assert_eq!(
        agents(&study.say("Go on.", json!({})).await),
        json!(["memory", "decision", "communicator"])
    );
    assert!(study.told("decision").contains("(student, this session, turn 1) My baselines"));
}

#[actix::test]
async fn an_erasure_leaves_no_memory_artifact_or_observation() {
    let lab = Lab::new();
    let node = lab.school.start().await;
    let (gone, stays) = (lab.begin(&node, "s-1").await, lab.begin(&node, "s-2").await);
    lab.model.will("observer", [result("observer", json!({ "summary": "Of xylophonequux." }))]);
    lab.model.will("structurer", [result("structurer", json!({ "context": "Of xylophonequux." }))]);
    for (study, word) in [(&gone, "xylophonequux"), (&stays, "marimba")] {
        study.say(word, calling("structurer")).await;
        study.observed().await;
        assert!(recall(&lab, study, word, json!({})).await.1.contains(word));
        study.observed().await;
    }
    let is_in_a_file = || !lab.school.data_files_with("phonequux").is_empty();
    assert_eq!(is_in_a_file(), lab.school.database.url().is_none());
    lab.school.run(&["erase", "--student", "s-1", "--yes"]).output().await.ok();

    for table in ["research_turns", "artifacts", "observations", "memories"] {
        let rows_of =
            |id: &str| lab.school.database.count(&format!("{table} WHERE session_id = '{id}'"));
        assert!(rows_of(&gone.id) == 0 && rows_of(&stays.id) > 0, "{table}");
    }
    assert!(!is_in_a_file());
    assert!(recall(&lab, &stays, "marimba", json!({})).await.1.contains("marimba"));
    lab.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn a_launched_session_remembers_its_own_course_alone() {
    let lab = Lab::new();
    let campus = Campus::open_with(|school| school.taught_by(&lab.model)).await;
    let first = campus.add(json!({ "mode": "research" })).await;
    let copy = |course| campus.platform.site().copy(first, course, "Seasons");
    let study =
        async |link| lab.resume(&campus.node, campus.student(5, link).await.id, String::new());
    study(first).await.say("Astronomy at home.", json!({})).await;
    study(copy(9)).await.say("Astronomy abroad.", json!({})).await;
    let found = recall(&lab, &study(copy(4)).await, "astronomy", json!({})).await.1;
    assert!(found.contains("at home") && !found.contains("abroad"), "{found}");
}
