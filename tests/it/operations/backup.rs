//! `organizer backup`

use std::cell::{Cell, RefCell};
use std::fs;

use futures_util::future::{join, join_all};
use serde_json::json;

use crate::support::{Database, Moodle, School, until};

#[actix::test]
async fn a_backup_under_load_passes_verify_and_restores_all_that_came_before_it() {
    let node = School::on(Database::sqlite).start().await;
    let (ended, is_done) = (RefCell::new(Vec::new()), Cell::new(false));
    let writer = async || {
        while !is_done.get() {
            let id = node.finish(json!({})).await;
            ended.borrow_mut().push(id);
        }
    };
    let backup = async {
        let some = async || Some(ended.borrow().clone()).filter(|ended| ended.len() >= 100);
        let before = until("some load", some).await;
        node.school.run(&["backup", "copy.db"]).output().await.ok();
        is_done.set(true);
        before
    };
    let (_, before) = join(join_all((0..16).map(|_| writer())), backup).await;

    let (copy, restored) = (node.school.path("copy.db"), School::on(Database::sqlite));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&copy.metadata().unwrap()) & 0o777, 0o600);
    fs::create_dir(restored.path("data")).unwrap();
    fs::copy(copy, restored.path("data/organizer.db")).unwrap();
    restored.run(&["verify"]).output().await.ok();
    let restored = restored.start().await;
    for id in &before {
        assert_eq!(restored.session(id).await["messages"], node.session(id).await["messages"]);
    }
}

#[actix::test]
async fn a_backup_replaces_nothing_and_leaves_postgresql_to_pg_dump() {
    let school = School::on(Database::sqlite).start().await.stop().await;
    fs::write(school.path("taken.db"), "Yesterday's").unwrap();
    let closed = Moodle::down().url.replace("http://", "postgres://app:hush@");
    for (school, file, expected) in [
        (school.clone(), "taken.db", "Name a new file"),
        (school.clone(), "missing/copy.db", "its folder exists"),
        (school.set("data_dir", "elsewhere"), "copy.db", "There is no database"),
        (school.set("database_url", &closed), "copy.db", "pg_dump"),
    ] {
        let complaint = school.run(&["backup", file]).output().await.failure();
        assert!(complaint.contains(expected) && !complaint.contains("hush"), "{complaint}");
    }
    assert_eq!(fs::read_to_string(school.path("taken.db")).unwrap(), "Yesterday's");
}
