//! `organizer restore`, and writing the export folder's files again.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::support::moodle::STUDENT;
use crate::support::{Api, Database, Inbox, Moodle, School, pick};

async fn succeeds(school: &School, command: &[&str]) -> String {
    school.run(command).output().await.ok()
}

async fn finish_for(api: &Api, student: &str) -> String {
    api.finish(json!({ "student": { "id": student, "external_id": STUDENT, "name": student } }))
        .await
}

/// The databases that restores have replaced.
fn kept(school: &School) -> Vec<PathBuf> {
    let files = school.path("data").read_dir().unwrap().map(|entry| entry.unwrap().path());
    files.filter(|file| file.to_str().unwrap().contains("organizer.db.replaced-")).collect()
}

#[actix::test]
async fn it_lists_what_was_erased_and_revoked_since_and_repeats_that_with_yes() {
    let moodle = Moodle::up();
    let school = School::on(Database::sqlite).with(&moodle);
    let node = school.start().await;
    node.steer("pause", json!({})).await.ok();
    let erased = finish_for(&node, "XYZZY").await;
    let cancelled = finish_for(&node, "s-2").await;
    let corrected = finish_for(&node, "s-3").await;
    node.stop().await;
    let create = ["key", "create", "--role", "admin", "--name"];
    let revoked = succeeds(&school, &[&create[..], &["leaked"]].concat()).await;
    let staying = succeeds(&school, &[&create[..], &["staying"]].concat()).await;
    succeeds(&school, &["queue", "resume"]).await;
    succeeds(&school, &["backup", "copy.db"]).await;
    let backup = fs::read(school.path("copy.db")).unwrap();

    succeeds(&school, &["erase", "--student", "XYZZY", "--yes"]).await;
    succeeds(&school, &["key", "revoke", revoked.trim()]).await;
    succeeds(&school, &[&create[..], &["newer"]].concat()).await;
    succeeds(&school, &["queue", "cancel", "--session", &cancelled]).await;
    succeeds(&school, &["session", "correct", &corrected, "--user", "6"]).await;

    let asked = school.run(&["restore", "copy.db"]).output().await;
    for listed in [&erased, "leaked", "newer", &cancelled, &corrected] {
        assert!(asked.stdout.contains(listed), "{listed}: {asked:?}");
    }
    assert!(!asked.stdout.contains("staying") && asked.failure().contains("--yes"));
    assert_eq!((school.database.count("api_keys"), kept(&school).len()), (3, 0));

    let printed = succeeds(&school, &["restore", "copy.db", "--yes"]).await;
    let [replaced] = &kept(&school)[..] else { panic!("{printed}") };
    assert!(printed.contains(replaced.to_str().unwrap()), "{printed}");
    assert_eq!(Database::Sqlite(replaced.clone()).count("api_keys"), 3);
    assert_eq!(school.data_files_with("XYZZY"), [] as [PathBuf; 0]);
    assert!(fs::read(school.path("copy.db")).unwrap() == backup);
    succeeds(&school, &["verify"]).await;

    let inbox = Inbox::up();
    let node = school.telling(&inbox).start().await;
    inbox.hears("raised restored").await;
    node.get(&format!("/v1/sessions/{erased}")).await.error(404, "SESSION_NOT_FOUND");
    let status = async |key: &str| {
        Api::anonymous(node.address).holding(key.trim()).get("/v1/admin/queue").await.status
    };
    assert_eq!((status(&revoked).await, status(&staying).await), (401, 200));
    let waiting = pick(node.items("/v1/admin/queue").await, "waiting_for");
    assert_eq!((waiting, moodle.notes().len()), (json!(["resume", "resume"]), 0));
}

#[actix::test]
async fn a_student_who_came_back_after_an_erasure_keeps_their_later_session() {
    let node = School::on(Database::sqlite).start().await;
    let erased = node.begin(json!({})).await;
    succeeds(&node.school, &["backup", "older.db"]).await;
    succeeds(&node.school, &["erase", "--student", "s-1", "--yes"]).await;
    let later = node.begin(json!({})).await;
    succeeds(&node.school, &["backup", "newer.db"]).await;
    let school = node.stop().await;
    let has = |id: &str| school.database.count(&format!("chat_sessions WHERE id = '{id}'")) == 1;

    succeeds(&school, &["restore", "newer.db"]).await;
    assert!(has(&later));
    // The record of the erasure goes from each restored database to the next.
    for _ in 0..2 {
        assert!(succeeds(&school, &["restore", "older.db", "--yes"]).await.contains(&erased));
        assert!(!has(&erased));
    }
    succeeds(&school, &["restore", "newer.db"]).await;
    assert!(has(&later));
}

#[actix::test]
async fn a_database_that_was_replaced_after_a_kill_can_be_restored_whole() {
    let school = School::on(Database::sqlite);
    let server = school.run(&[]).serve().await;
    succeeds(&school, &["backup", "copy.db"]).await;
    let latest = server.begin(json!({})).await;
    server.kill().await;

    assert!(succeeds(&school, &["restore", "copy.db"]).await.contains("Sessions: 0"));
    succeeds(&school, &["restore", kept(&school)[0].to_str().unwrap()]).await;
    let node = school.start().await;
    assert_eq!(node.session(&latest).await["status"], "active");
    node.shows(|s| s["alerts"][0]["kind"] == "restored").await;
    let survey = school.run(&["erase", "--student", "s-1"]).output().await;
    assert_eq!(survey.stdout.matches("organizer.db.replaced-").count(), 2, "{survey:?}");
}

#[actix::test]
async fn a_database_that_is_damaged_or_gone_is_replaced_and_the_operator_is_told_what_to_repeat() {
    let node = School::on(Database::sqlite).start().await;
    node.begin(json!({})).await;
    succeeds(&node.school, &["backup", "copy.db"]).await;
    let school = node.stop().await;

    fs::remove_dir_all(school.path("data")).unwrap();
    let printed = succeeds(&school, &["restore", "copy.db"]).await;
    assert!(printed.contains("no database to replace") && printed.contains("Erase again"));
    let damaged = "Not a database. ".repeat(1000);
    school.write("data/organizer.db", &damaged);
    let printed = succeeds(&school, &["restore", "copy.db"]).await;
    assert!(printed.contains("cannot be read") && printed.contains("Erase again"), "{printed}");
    assert_eq!(fs::read_to_string(&kept(&school)[0]).unwrap(), damaged);
    assert_eq!(school.database.count("chat_sessions"), 1);
}

#[actix::test]
async fn it_changes_nothing_beside_a_server_or_with_a_file_that_is_no_backup() {
    let school = School::on(Database::sqlite);
    let server = school.run(&[]).serve().await;
    succeeds(&school, &["backup", "copy.db"]).await;
    server.begin(json!({})).await;
    let refusal = async |school: &School, file: &str| {
        school.run(&["restore", file, "--yes"]).output().await.failure()
    };
    assert!(refusal(&school, "copy.db").await.contains("Stop it"));
    server.terminate().await;

    let backup = fs::read(school.path("copy.db")).unwrap();
    school.write("half.db", &backup[..backup.len() / 2]);
    school.write("text.db", "Not a database. ".repeat(1000));
    school.write("empty.db", "");
    Database::Sqlite(school.path("other.db")).execute("CREATE TABLE recipes (name TEXT)").unwrap();
    for file in ["missing.db", "half.db", "text.db", "empty.db", "other.db", "data"] {
        let complaint = refusal(&school, file).await;
        assert!(complaint.contains(file) && complaint.contains("Nothing was"), "{complaint}");
    }
    let later = "INSERT INTO __diesel_schema_migrations (version) VALUES ('99990101000000')";
    Database::Sqlite(school.write("later.db", &backup).into()).execute(later).unwrap();
    assert!(refusal(&school, "later.db").await.contains("A later release"));
    let closed = Moodle::down().url.replace("http://", "postgres://app@");
    assert!(refusal(&school.set("database_url", &closed), "copy.db").await.contains("pg_restore"));

    assert_eq!((school.database.count("chat_sessions"), kept(&school).len()), (1, 0));
    let node = school.start().await;
    node.reaches(&node.finish(json!({})).await, "exported").await;
}

#[actix::test]
async fn a_backup_of_the_first_release_is_upgraded_and_its_own_erasures_are_repeated() {
    let school = School::on(Database::sqlite);
    fs::create_dir(school.path("data")).unwrap();
    school.database.execute(include_str!("../released/1/sqlite.sql")).unwrap();
    let copy = school.path("copy.db");
    school.database.execute(&format!("VACUUM INTO '{}'", copy.display())).unwrap();
    let others = school.database.count("chat_sessions WHERE student_id != 's-4'");
    // That release recorded an erasure with the SHA-256 of the student's id, and named no session.
    let hash = ring::digest::digest(&ring::digest::SHA256, b"s-4");
    let hash: String = hash.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
    let record = format!(
        "INSERT INTO erasures (at, student_hash, sessions, messages)
         VALUES ('2027-01-01T00:00:00.000000Z', '{hash}', 1, 2)"
    );
    school.database.execute(&record).unwrap();

    let printed = succeeds(&school, &["restore", "copy.db", "--yes"]).await;
    assert!(printed.contains("Sessions erased since the backup"), "{printed}");
    assert_eq!(school.database.count("chat_sessions"), others);
    succeeds(&school, &["verify"]).await;
}

#[actix::test]
async fn the_missing_files_of_the_export_folder_are_written_again_and_no_others() {
    let node = School::new().start().await;
    let school = &node.school;
    let ids = node.finish_many(3).await;
    node.shows(|s| s["queue"]["delivered"] == 3).await;
    let file = |n: usize, ending| school.path(&format!("data/exports/{}.{ending}", ids[n]));
    let lost = [file(0, "html"), file(0, "json"), file(1, "json")];
    let contents = || lost.each_ref().map(|file| fs::read_to_string(file).unwrap());
    let delivered = contents();
    lost.iter().for_each(|file| fs::remove_file(file).unwrap());
    fs::write(file(1, "html"), "With a teacher's remarks").unwrap();
    succeeds(school, &["erase", "--student", &format!("u-{}", STUDENT + 2), "--yes"]).await;

    node.steer("pause", json!({})).await.ok();
    assert!(school.run(&["queue", "rewrite-files"]).output().await.failure().contains("paused"));
    node.steer("resume", json!({})).await.ok();
    assert!(succeeds(school, &["queue", "rewrite-files"]).await.ends_with(": 3.\n"));
    assert_eq!(contents(), delivered);
    assert_eq!(fs::read_to_string(file(1, "html")).unwrap(), "With a teacher's remarks");
    assert!(!file(2, "json").exists());
}
