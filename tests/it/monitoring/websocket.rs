//! The admin websocket.

use awc::ws::CloseCode;
use serde_json::{Value, json};

use crate::support::{Api, Moodle, School, postgres_school, text};

fn is_event(name: &'static str) -> impl Fn(&Value) -> bool {
    move |frame| frame["type"] == "event" && frame["event"] == name
}

#[actix::test]
async fn it_opens_with_a_snapshot_and_then_tells_of_events_and_alerts() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    node.reaches(&node.finish(json!({})).await, "exported").await;
    let mut socket = node.try_watch("?locale=pt-BR").await.unwrap();
    let first = format!("{:#}", socket.next().await.unwrap());
    insta::assert_snapshot!(first.replace(&moodle.url, "[moodle]"));

    let id = node.finish(json!({ "student": { "id": "PRIVATE" } })).await;
    node.say(&id, 1, "student", "PRIVATE").await.error(409, "DUPLICATE_MESSAGE");
    let is_public = |frame: &Value| {
        assert!(!frame.to_string().contains("PRIVATE"), "{frame}");
        is_event("export_failed")(frame)
    };
    let failed = socket.sees(is_public).await;
    assert_eq!((&failed["session_id"], &failed["destination"]), (&json!(id), &json!("moodle")));
    let alert = socket.sees(|frame| frame["type"] == "alert").await;
    assert_eq!((&alert["kind"], &alert["state"]), (&json!("export_dead"), &json!("raised")));
    assert!(text(&alert["message"]).starts_with("Uma entrega"), "{alert}");
    socket
        .sees(|frame| frame["queue"]["dead"] == 1 && frame["alerts"][0]["kind"] == "export_dead")
        .await;

    node.school.run(&["queue", "cancel", "--session", &id]).output().await.ok();
    socket.sees(is_event("export_cancelled")).await;
    socket.sees(|frame| frame["type"] == "alert" && frame["state"] == "resolved").await;
    let (_, code) = futures_util::future::join(node.stop(), socket.closes()).await;
    assert_eq!(code, Some(CloseCode::Away));
}

#[actix::test]
async fn only_an_admin_key_in_the_header_opens_it_and_only_until_it_is_revoked() {
    let node = School::new().start().await;
    let key = async |role| node.school.run(&["key", "create", "--role", role]).output().await.ok();
    let (admin, nobody) = (key("admin").await, Api::anonymous(node.address));
    let in_url = format!("?key={0}&token={0}&access_token={0}", admin.trim());
    assert_eq!(nobody.try_watch(&in_url).await.err(), Some(401));
    for role in ["agent", "monitor"] {
        assert_eq!(nobody.holding(key(role).await.trim()).try_watch("").await.err(), Some(403));
    }
    assert!(node.get("/v1/admin/ws").await.error(400, "VALIDATION_ERROR").contains("Upgrade"));

    let mut socket = nobody.holding(admin.trim()).watch().await;
    node.school.run(&["key", "revoke", admin.trim()]).output().await.ok();
    assert_eq!(socket.closes().await, Some(CloseCode::Policy));
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn a_line_that_commits_late_on_another_connection_is_not_passed_over() {
    let school = postgres_school();
    let (node, other) = (school.start().await, school.start().await);
    let id = other.begin(json!({})).await;
    let mut socket = node.watch().await;
    let mut slow = school.database.connect();
    let line = format!("VALUES ('{id}', now(), 'analysis_added', 'system', '{{}}')");
    slow.batch_execute(&format!(
        "BEGIN; INSERT INTO session_events (session_id, at, type, actor, data) {line}"
    ))
    .unwrap();
    other.finish(json!({})).await;
    socket.sees(is_event("export_delivered")).await;

    slow.batch_execute("COMMIT").unwrap();
    assert_eq!(socket.sees(is_event("analysis_added")).await["session_id"], id);
}

#[actix::test]
async fn over_50_000_events_a_client_that_stops_reading_is_dropped_and_others_go_on() {
    let school = School::new();
    let server = school.run(&[]).serve().await;
    let id = server.begin(json!({})).await;
    let (mut stuck, mut reader) = (server.watch().await, server.watch().await);
    let before = server.peak_memory();

    // The lines are put in directly, and padded so that no socket's buffers can hold them all.
    let lines = format!(
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
         INSERT INTO session_events (session_id, at, type, actor, data)
         SELECT id, created_at, 'analysis_added', 'system', '{}' FROM n, chat_sessions WHERE id = '{id}'",
        json!({ "reason": "x".repeat(300) }),
    );
    for _ in 0..5 {
        school.database.execute(&lines).unwrap();
        for _ in 0..10_000 {
            reader.sees(is_event("analysis_added")).await;
        }
    }
    server.finish(json!({})).await;
    reader.sees(|frame| frame["queue"]["delivered"] == 1).await;
    if let Some((before, after)) = before.zip(server.peak_memory()) {
        assert!(after - before < 80 << 20, "{before} bytes became {after}");
    }
    assert!(matches!(stuck.closes().await, None | Some(CloseCode::Again)));
    assert_eq!(server.watch().await.next().await.unwrap()["queue"]["delivered"], 1);
}
