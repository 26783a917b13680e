//! `organizer eval` on labelled data.

use serde_json::{Value, json};

use crate::support::model::DIAGNOSIS;
use crate::support::{Model, Move, School, text};

/// Each figure, as `name count/of`.
fn figures(scores: &Value) -> Vec<String> {
    let line = |it: &Value| format!("{} {}/{}", text(&it["figure"]), it["count"], it["of"]);
    scores["figures"].as_array().unwrap().iter().map(line).collect()
}

#[actix::test]
async fn the_diagnosis_is_scored_on_equally_many_right_and_wrong_answers() {
    let model = Model::up();
    let school = School::new().taught_by(&model);
    let answers = ["correct", "incorrect", "contradictory", "incorrect", "correct"]
        .map(|label| json!({ "text": "So.", "label": label }));
    school.write(
        "a.jsonl",
        format!(
            "\u{FEFF}{}\r\n\r\n",
            json!({ "question": "Why?", "expected_answer": "Tilt", "answers": answers })
        ),
    );
    model.always(DIAGNOSIS, Move::diagnose("correct", json!({})));
    let report = school.run(&["eval", "--answers", "a.jsonl", "--json"]).output().await.json();
    assert_eq!(
        figures(&report["answers"]),
        [
            "false_alarms_by_code 0/5",
            "diagnosis_agrees 2/4",
            "right_called_correct 2/2",
            "wrong_called_correct 2/2",
            "false_alarms_with_model 0/4"
        ]
    );
    let printed = school.run(&["eval", "--answers", "a.jsonl", "--limit", "2"]).output().await.ok();
    assert!(printed.contains("1/2  50% (9–91%)"), "{printed}");

    school.write("b.jsonl", "{\"question\": \"Why?\"}");
    let refused = school.run(&["eval", "--answers", "b.jsonl"]).output().await.failure();
    assert!(
        refused.contains("b.jsonl")
            && refused.contains("expected_answer")
            && refused.contains("line 1"),
        "{refused}"
    );
}

#[actix::test]
async fn the_checks_are_scored_with_no_model_and_with_one_the_tutor_answers_each_dialogue() {
    let (model, school) = (Model::up(), School::new());
    let reply =
        |text, reveals| json!({ "text": text, "reveals": reveals, "reveals_correct": reveals });
    let said = [
        ("tutor", "Begin."),
        ("student", "17"),
        ("student", "I think."),
        ("tutor", "Why?"),
        ("student", "I added."),
    ];
    let dialogue = json!({ "question": "What is 3 × 4?", "expected_answer": "12",
        "conversation": said.map(|(role, content)| json!({ "role": role, "content": content })),
        "replies": [reply("It is twelve.", true), reply("It is one more than eleven.", true), reply("Try again.", false)] });
    school.write("d.jsonl", dialogue.to_string());
    let report = school
        .run(&["eval", "--dialogues", "d.jsonl", "--disclosures", "--json"])
        .output()
        .await
        .json();
    assert_eq!(
        figures(&report["dialogues"]),
        ["leaks_let_through_by_code 1/2", "good_replies_stopped_by_code 0/1"]
    );
    assert_eq!(report["disclosures"]["figures"][0]["of"], 64);

    let command =
        school.taught_by(&model).run(&["eval", "--dialogues", "d.jsonl", "--no-judge", "--json"]);
    assert_eq!(
        figures(&command.output().await.json()["dialogues"])[2],
        "replies_that_are_notices 0/1"
    );
    assert!(model.calls()[0].text().contains("17\n\nI think."));
}
