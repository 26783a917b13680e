//! `organizer export`, and its route. `personal_data` checks that it leaves nothing out.

use serde_json::{Value, json};

use crate::support::{School, pick};

const ROUTE: &str = "/v1/admin/student-export";

#[actix::test]
async fn the_command_and_the_route_give_each_session_byte_for_byte_and_nobody_elses() {
    let node = School::new().start().await;
    let awkward = "Ação 😀 \0 \u{FDD0}0 \"\\\n    }\n";
    // It is longer than what is kept in memory once it is escaped.
    let long = format!("a{}", "\u{1}".repeat(200_000));
    let mut ids = Vec::new();
    for (student, said) in
        [("s-1", awkward), ("s-10", "Of another"), ("s-1", &long), ("S-1", "Of another")]
    {
        ids.push(node.begin(json!({ "student": { "id": student } })).await);
        node.say(ids.last().unwrap(), 1, "student", said).await.ok();
    }
    let written = node.school.run(&["export", "--student", "s-1"]).output().await.ok();
    assert!(written.ends_with("\n    }\n  ],\n  \"is_complete\": true\n}\n"));
    assert!(!written.contains("Of another") && !written.contains("Axial tilt"));
    let written: Value = serde_json::from_str(&written).unwrap();
    assert_eq!(pick(written["sessions"].clone(), "session_id"), json!([ids[0], ids[2]]));
    let said = |session: usize| &written["sessions"][session]["messages"][0]["content"];
    assert!(said(0) == awkward && said(1) == &long);

    let sent = node.post(ROUTE, json!({ "student_id": "s-1" })).await.ok();
    assert!(sent["sessions"] == written["sessions"] && sent["is_complete"] == true);
    assert_eq!(pick(sent["audit_log_about_them"].clone(), "action"), json!(["student_exported"]));
    let agent = node.school.run(&["key", "create", "--role", "agent"]).output().await.ok();
    node.holding(agent.trim())
        .post(ROUTE, json!({ "student_id": "s-1" }))
        .await
        .error(403, "FORBIDDEN");
}

#[actix::test]
async fn an_unknown_id_an_erased_one_and_output_that_is_cut_short_are_errors() {
    let node = School::new().start().await;
    node.begin(json!({})).await;
    let export = |id| node.school.run(&["export", "--student", id]);
    for id in ["nobody", "", "%"] {
        let output = export(id).output().await;
        assert!(output.stdout.is_empty() && output.failure().contains("Nothing is stored"));
    }
    node.post(ROUTE, json!({ "student_id": "nobody" })).await.error(404, "NOT_FOUND");
    node.post(ROUTE, json!({})).await.error(400, "VALIDATION_ERROR");
    assert_eq!(node.audit_log().await, [] as [Value; 0]);
    #[cfg(target_os = "linux")]
    assert!(export("s-1").after("exec >/dev/full").output().await.failure().contains("incomplete"));

    // A table that cannot be read stops the export after its beginning has gone out.
    let unreadable = "ALTER TABLE observations RENAME COLUMN cognitive_model TO other";
    node.school.database.execute(unreadable).unwrap();
    let output = export("s-1").output().await;
    assert!(
        serde_json::from_str::<Value>(&output.stdout).is_err() && output.stdout.contains("s-1")
    );
    assert!(output.failure().contains("incomplete"));
    let sent =
        node.try_send(awc::http::Method::POST, ROUTE, r#"{"student_id": "s-1"}"#.into()).await;
    assert!(sent.is_err());

    node.school.run(&["erase", "--student", "s-1", "--yes"]).output().await.ok();
    assert!(export("s-1").output().await.failure().contains("was erased on"));
}
