//! `organizer copy`

use serde_json::json;

use crate::support::{Database, Model, Moodle, Output, School, pick, postgres_school, text};

const TABLES: &str = "pg_tables WHERE schemaname = 'public'";

async fn copy(source: &School, target: &School) -> Output {
    source.run(&["copy", "--to", target.database.url().unwrap().as_str()]).output().await
}

fn moved(source: &School, target: &School) -> School {
    source.set("database_url", target.database.url().unwrap().as_str())
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn keys_tokens_texts_and_deliveries_go_on_and_the_source_is_untouched() {
    let (model, moodle, target) = (Model::up(), Moodle::up(), postgres_school());
    let node = School::on(Database::sqlite).taught_by(&model).with(&moodle).start().await;
    let key = node.school.run(&["key", "create", "--role", "agent"]).output().await.ok();
    node.reaches(&node.finish(json!({})).await, "exported").await;
    let created = node
        .create(json!({ "chapter": { "id": "c", "course_id": 4, "content": "The tilt." } }))
        .await
        .ok();
    let id = text(&created["session_id"]);
    let awkward = "Ação 😀 \0 \\u0000 \u{FDD0}0 '\"\\ NULL\n";
    let metadata =
        json!({ "ai_probability": 0.1 + 0.2, "metrics": { "large": 1e21, "text": awkward } });
    let message =
        json!({ "turn_number": 1, "role": "student", "content": awkward, "metadata": metadata });
    node.save(&id, message).await.ok();
    node.turn(&id, 1, awkward).await.ok();
    let before = node.session(&id).await;
    assert!(copy(&node.school, &target).await.failure().contains("in use"));

    let source = node.stop().await;
    let bytes = || std::fs::read(source.path("data/organizer.db")).unwrap();
    let own = "sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'memory_index*'";
    let columns = format!("(SELECT name AS owner FROM {own}), pragma_table_info(owner)");
    let (tables, columns) = (source.database.count(own), source.database.count(&columns));
    let untouched = bytes();
    let printed = copy(&source, &target).await.ok();
    assert!(printed.contains(&format!("of {} tables", tables - 1)), "{printed}");
    let stored =
        "information_schema.columns WHERE table_schema = 'public' AND is_generated = 'NEVER'";
    assert_eq!(target.database.count(stored), columns);
    assert!(bytes() == untouched);
    assert!(copy(&source, &target).await.failure().contains("already has tables"));

    let stale = copy(&moved(&source, &target), &postgres_school()).await.failure();
    assert!(stale.contains("copy reads only SQLite"), "{stale}");

    let node = moved(&source, &target).start().await;
    assert_eq!(pick(node.audit_log().await, "action"), json!(["key_created", "database_copied"]));
    assert_eq!(node.holding(key.trim()).session(&id).await, before);
    let student = node.holding(&text(&created["session_token"]));
    student.turn(&id, 2, "The tilt.").await.ok();
    node.finalize(&id).await.ok();
    node.reaches(&id, "exported").await;
    assert_eq!(moodle.notes().len(), 2);
    node.school.run(&["verify"]).output().await.ok();
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn a_copy_that_fails_halfway_leaves_the_target_empty() {
    let (node, target) = (School::on(Database::sqlite).start().await, postgres_school());
    node.finish(json!({})).await;
    let source = node.stop().await;
    let wrong = source.run(&["copy", "--to", "mysql://db"]).output().await.failure();
    assert!(wrong.contains("postgres://"), "{wrong}");
    // PostgreSQL would round it in silence.
    source
        .database
        .execute("UPDATE session_events SET at = '2026-03-02T10:00:00.123456789Z'")
        .unwrap();
    let refusal = copy(&source, &target).await.failure();
    assert!(
        refusal.contains("Nothing was copied") && refusal.contains("session_events"),
        "{refusal}"
    );
    assert_eq!(target.database.count(TABLES), 0);

    // A year typed as 26 is copied, whatever the zone of the connection.
    source
        .database
        .execute("UPDATE session_events SET at = '0026-03-02T10:00:00.000000Z'")
        .unwrap();
    let run = source.run(&["copy", "--to", target.database.url().unwrap().as_str()]);
    run.env("PGTZ", "America/Sao_Paulo").output().await.ok();
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn a_restore_that_no_server_has_seen_is_still_one_after_the_copy() {
    let (node, target) = (School::on(Database::sqlite).start().await, postgres_school());
    node.school.run(&["backup", "copy.db"]).output().await.ok();
    let source = node.stop().await;
    source.run(&["restore", "copy.db"]).output().await.ok();
    copy(&source, &target).await.ok();
    let node = moved(&source, &target).start().await;
    node.shows(|it| it["alerts"].to_string().contains("restored")).await;
}
