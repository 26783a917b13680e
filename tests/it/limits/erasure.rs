//! `erase` on a large SQLite database that is in use.

use std::cell::Cell;

use futures_util::future::{join, join_all};
use serde_json::json;

use super::crowded_database::add_sessions;
use crate::support::{Database, School};

#[actix::test]
async fn saves_go_on_beside_an_erasure_and_no_file_keeps_even_a_moved_copy_of_the_text() {
    let school = School::on(Database::sqlite);
    let server = school.run(&[]).serve().await;
    let student = json!({ "id": "XYZZY-id", "name": "XYZZY Name" });
    let id = server.begin(json!({ "mode": "research", "student": student })).await;
    for turn in 1..=30 {
        server.say(&id, turn, "student", &"XYZZY was here. ".repeat(turn as usize)).await.ok();
    }
    // Rows that grow are moved, and this connection leaves their old bytes where they were.
    school.database.execute("UPDATE chat_messages SET ai_verdict = hex(zeroblob(100))").unwrap();
    add_sessions(&school.database, 0..20_000);

    let others = join_all((0..4).map(|_| server.begin(json!({ "mode": "research" })))).await;
    let (is_done, saves) = (Cell::new(false), Cell::new(0));
    let save = async |id: &String| {
        while !is_done.get() {
            let turn = saves.replace(saves.get() + 1) + 1;
            server.say(id, turn, "student", "Still here.").await.ok();
        }
    };
    let erase = async {
        school.run(&["erase", "--student", "XYZZY-id", "--yes"]).output().await.ok();
        is_done.set(true);
    };
    let schema_version = || {
        (0..).find(|it| {
            school.database.count(&format!("pragma_schema_version WHERE schema_version = {it}"))
                == 1
        })
    };
    let before = schema_version();
    join(join_all(others.iter().map(save)), erase).await;

    // A rewrite, which keeps every writer out, would have raised it.
    assert_eq!(schema_version(), before);
    assert_eq!(school.database.count("chat_messages WHERE content = 'Still here.'"), saves.get());
    assert_eq!(school.data_files_with("XYZZY"), Vec::<std::path::PathBuf>::new());
    assert_eq!(school.database.count("pragma_integrity_check WHERE integrity_check = 'ok'"), 1);
}
