//! `organizer queue` and `organizer session`, beside a server.

use serde_json::{Value, json};

use crate::support::{Moodle, School, pick};

async fn printed(school: &School, arguments: &[&str]) -> String {
    school.run(arguments).output().await.ok()
}

#[actix::test]
async fn a_dead_row_is_found_corrected_and_replayed_from_the_command_line() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    let school = &node.school;
    let id = node.finish(json!({ "student": { "id": "s\n\u{1b}[2J", "external_id": 2 } })).await;
    node.row_reaches(&id, "dead", 1).await;
    let table = printed(school, &["queue", "list", "--status", "failed,DEAD"]).await;
    assert!(table.lines().count() == 2 && table.contains("Enrol the student"), "{table}");
    let shown = printed(school, &["session", "show", &id]).await;
    assert!(
        shown.contains("    The tilt.") && shown.contains("moodle: dead. Moodle does not"),
        "{shown}"
    );
    assert!(!(table + &shown).contains('\u{1b}'));

    assert_eq!(
        printed(school, &["queue", "pause", "--destination", "moodle"]).await,
        "Paused: moodle.\n"
    );
    printed(school, &["session", "correct", &id, "--user", "5"]).await;
    assert!(printed(school, &["queue", "replay", "--session", &id]).await.contains(": 1."));
    let rows = school.run(&["queue", "list", "--json"]).output().await.json();
    assert_eq!(rows, Value::from(node.items("/v1/admin/queue").await));
    assert_eq!(rows[0]["waiting_for"], "resume");

    printed(school, &["queue", "resume"]).await;
    let session = node.reaches(&id, "exported").await;
    assert_eq!(school.run(&["session", "show", &id, "--json"]).output().await.json(), session);
    assert_eq!(
        pick(node.timeline_events(&id, "session_corrected").await, "actor"),
        json!(["command"])
    );
    for (arguments, complaint) in [
        (&["queue", "cancel"][..], "Say what to cancel"),
        (&["session", "show", "x"], "no such session"),
    ] {
        assert!(school.run(arguments).output().await.failure().contains(complaint));
    }
}

#[actix::test]
async fn a_table_says_when_it_is_cut_and_json_and_the_report_have_everything() {
    let node = School::new().start().await;
    futures_util::future::join_all((0..510).map(|_| node.begin(json!({})))).await;
    let table = node.school.run(&["session", "list"]).output().await;
    assert!(table.stderr.contains("--limit") && table.stdout.lines().count() == 51);
    let all = node.school.run(&["session", "list", "--json"]).output().await.json();
    assert_eq!(all.as_array().unwrap().len(), 510);
    assert_eq!(printed(&node.school, &["session", "report"]).await.lines().count(), 511);
}

#[actix::test]
async fn the_report_keeps_users_text_as_text() {
    let node = School::new().set("timezone", "America/Sao_Paulo").start().await;
    node.controls.freeze("2026-03-02T10:00:00Z".parse().unwrap());
    let names = ["=cmd()", " +1", "@x", "-2", "x;=1,\"<script>\"\nJoão 😀\0"];
    for name in names {
        let id = node.begin(json!({ "student": { "id": name, "name": name } })).await;
        let metadata = json!({ "ai_probability": 0.15, "flags": ["=x"] });
        let message = json!({ "turn_number": 1, "role": "student", "content": "Two words", "metadata": metadata });
        node.save(&id, message).await.ok();
    }
    let expected = ["x;=1,\"<script>\"\nJoão 😀\u{FFFD}", "'-2", "'@x", "' +1", "'=cmd()"];
    for (name, delimiter, probability) in [("comma", b',', "0.15"), ("semicolon", b';', "0,15")] {
        let report = printed(&node.school, &["session", "report", "--delimiter", name]).await;
        let report = report.strip_prefix('\u{FEFF}').unwrap().as_bytes();
        let rows =
            csv::ReaderBuilder::new().delimiter(delimiter).from_reader(report).into_deserialize();
        let rows: Vec<std::collections::HashMap<String, String>> =
            rows.map(Result::unwrap).collect();
        for column in ["student_id", "student_name"] {
            assert_eq!(pick(json!(rows), column), json!(expected));
        }
        let figures = [
            "started_at",
            "total_words_student",
            "avg_ai_probability",
            "flags_triggered",
            "completed_at",
        ];
        assert_eq!(
            figures.map(|column| &rows[0][column]),
            ["2026-03-02 07:00:00", "2", probability, "'=x", ""]
        );
    }
}
