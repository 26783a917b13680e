//! `organizer verify` passes what Organizer wrote, and names each thing that was changed behind it.

use serde_json::{Value, json};

use crate::support::{Database, School, text};

#[actix::test]
async fn sessions_in_every_state_pass_beside_a_running_server() {
    let node = School::new().start().await;
    for _ in 0..101 {
        node.begin(json!({})).await;
    }
    node.finish(json!({})).await;
    let printed = node.school.run(&["verify"]).output().await.ok();
    assert!(printed.ends_with("\nSessions: 102. Messages: 2. Breaches: 0.\n"), "{printed}");
}

#[actix::test]
async fn each_kind_of_tampering_is_listed_with_its_session() {
    let node = School::new().start().await;
    let cases = [
        (
            "DELETE FROM chat_messages WHERE role = 'student' AND session_id",
            "student message was saved in turn 1",
        ),
        (
            "DELETE FROM session_events WHERE type = 'message_saved' AND session_id",
            "is not in the timeline",
        ),
        (
            "DELETE FROM session_events WHERE type = 'session_created' AND session_id",
            "does not begin",
        ),
        (
            "DELETE FROM session_events WHERE type = 'status_changed' AND session_id",
            r#"makes it "active""#,
        ),
        (
            "UPDATE session_events SET type = 'message_saved' WHERE type = 'export_delivered' AND session_id",
            "while the session took none",
        ),
        ("DELETE FROM export_queue WHERE session_id", "no delivery was queued"),
        (
            "UPDATE chat_sessions SET interactions_remaining = 1 WHERE id",
            "interactions_remaining is 1",
        ),
        ("UPDATE chat_sessions SET student_messages = 7 WHERE id", "student_messages is 7"),
        ("UPDATE chat_sessions SET flagged = TRUE WHERE id", "flagged is true"),
        ("UPDATE chat_sessions SET status = 'active' WHERE id", "has not ended"),
        ("UPDATE chat_sessions SET exported_at = NULL WHERE id", "exported_at is set where"),
        ("UPDATE chat_sessions SET max_turns = 0 WHERE id", "outside the session's turns"),
        ("UPDATE chat_sessions SET locale = 'xx' WHERE id", "cannot be read"),
        (
            "UPDATE export_queue SET status = 'dead' WHERE session_id",
            r#""exported" does not follow"#,
        ),
        (
            "UPDATE export_queue SET retry_count = 2 WHERE session_id",
            "export_queue[folder].retry_count is 2",
        ),
    ];
    let mut ids = Vec::new();
    for _ in 0..=cases.len() {
        ids.push(node.finish(json!({})).await);
        node.reaches(ids.last().unwrap(), "exported").await;
    }
    let school = node.stop().await;
    for ((statement, _), id) in cases.iter().zip(&ids) {
        school.database.execute(&format!("{statement} = '{id}'")).unwrap();
    }

    let output = school.run(&["verify", "--json"]).output().await;
    let report: Value = serde_json::from_str(&output.stdout).unwrap();
    output.failure();
    let said_of = |id: &String| -> String {
        let breaches = report["breaches"].as_array().unwrap().iter();
        breaches.filter(|breach| breach["session_id"] == *id).map(|b| text(&b["message"])).collect()
    };
    for ((statement, expected), id) in cases.iter().zip(&ids) {
        assert!(said_of(id).contains(expected), "{statement}: {}", said_of(id));
    }
    assert_eq!(said_of(ids.last().unwrap()), "");
}

#[actix::test]
async fn rows_without_their_session_and_a_damaged_file_are_found() {
    let node = School::on(Database::sqlite).start().await;
    let id = node.finish(json!({})).await;
    let school = node.stop().await;
    let delete =
        "PRAGMA foreign_keys = OFF; DELETE FROM chat_sessions; PRAGMA wal_checkpoint(TRUNCATE)";
    school.database.execute(delete).unwrap();
    let printed = school.run(&["verify"]).output().await.stdout;
    assert!(
        printed.contains(&format!("{id}: The session is gone, but chat_messages")),
        "{printed}"
    );

    let file = school.path("data/organizer.db");
    let mut bytes = std::fs::read(&file).unwrap();
    let page = bytes.chunks_mut(4096).find(|page| page.windows(9).any(|w| w == b"The tilt."));
    page.unwrap().fill(0xFF);
    std::fs::write(&file, bytes).unwrap();
    let output = school.run(&["verify"]).output().await;
    assert!(output.stdout.contains("file is damaged"), "{output:?}");
    output.failure();
}
