//! A database of an earlier schema opens whole, and only a server upgrades it.

use serde_json::json;

use crate::support::{Database, School};

const SESSION: &str = "0198c5de-7a3b-7c41-9e02-5b1f6d8a4c77";
const TIME: &str = "2026-03-02T10:00:00.000000Z";

fn write_first_schema(database: &Database) {
    let schema = match database.url() {
        Some(_) => {
            include_str!(
                "../../../migrations/postgres/2026-12-25-000000_sessions_and_exports/up.sql"
            )
        }
        None => {
            include_str!("../../../migrations/sqlite/2026-12-25-000000_sessions_and_exports/up.sql")
        }
    };
    let rows = format!(
        "CREATE TABLE __diesel_schema_migrations (version VARCHAR(50) PRIMARY KEY NOT NULL,
             run_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP);
         INSERT INTO __diesel_schema_migrations (version) VALUES ('20261225000000');
         INSERT INTO chat_sessions (id, mode, status, locale, student_messages, overtaken_turns, flagged,
             retry_count, created_at, last_activity_at, completed_at, exported_at, persona, student_id,
             chapter_content)
         VALUES ('{SESSION}', 'research', 'exported', 'en', 0, 0, FALSE, 0, '{TIME}', '{TIME}', '{TIME}',
             '{TIME}', 'friendly', 's-1', 'é \\ \u{FDD0}0 \u{FDD0}\u{FDD0}0');
         INSERT INTO export_queue (id, session_id, destination, status, retry_count, claims, queued_at, created_at)
         VALUES ('{SESSION}', '{SESSION}', 'folder', 'delivered', 0, 1, '{TIME}', '{TIME}');
         INSERT INTO export_destinations VALUES ('folder', TRUE, NULL);"
    );
    database.execute(&format!("{schema}{rows}")).unwrap();
}

#[actix::test]
async fn the_first_schema_keeps_its_sessions_its_counts_and_its_pause() {
    let school = School::new();
    std::fs::create_dir(school.path("data")).unwrap();
    write_first_schema(&school.database);
    assert!(school.run(&["queue", "list"]).output().await.failure().contains("An earlier release"));

    let node = school.start().await;
    assert_eq!(node.session(SESSION).await["status"], "exported");
    let snapshot = node.get("/v1/admin/snapshot").await.ok();
    assert_eq!(snapshot["sessions"], json!({ "ended": 1, "exported": 1 }));
    assert_eq!(
        (&snapshot["queue"]["delivered"], &snapshot["destinations"][0]["state"]),
        (&json!(1), &json!("paused"))
    );

    let text = "é \\ \0 \u{FDD0}0";
    assert_eq!(node.session(SESSION).await["chapter"]["content"], text);
    node.begin(json!({ "chapter": { "id": "c-1", "content": text } })).await;
    assert_eq!(school.database.count("chapter_texts"), 1);
}
