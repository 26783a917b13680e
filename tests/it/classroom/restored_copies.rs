//! A server on a restored copy sends nothing until it is told to, and any other start pauses nothing.

use std::fs;

use serde_json::{Value, json};

use crate::support::{
    Api, Campus, Cluster, Database, Inbox, Moodle, Run, School, pick, postgres_program,
    postgres_school, text,
};

const EVERY_DESTINATION: usize = 4;

/// The id of an ended session whose note is due, and has not reached Moodle.
async fn leave_a_waiting_note(school: &School) -> String {
    let node = school.start().await;
    node.steer("pause", json!({})).await.ok();
    let id = node.finish(json!({})).await;
    node.stop().await.run(&["queue", "resume"]).output().await.ok();
    id
}

fn paused(snapshot: &Value) -> usize {
    let destinations = snapshot["destinations"].as_array().unwrap();
    destinations.iter().filter(|of| of["paused"] == true).count()
}

/// Fails unless the note waits under the alert, also after a restart, and goes at the resume.
async fn assert_waits_for_the_resume(school: &School, moodle: &Moodle, id: &str) {
    let inbox = Inbox::up();
    let node = school.telling(&inbox).start().await;
    let alert = inbox.hears("raised restored").await;
    assert!(text(&alert["message"]).contains("organizer queue resume"), "{alert}");

    let node = node.restart().await;
    let snapshot = node.shows(|s| s["alerts"] != json!([])).await;
    assert_eq!(pick(snapshot["alerts"].clone(), "kind"), json!(["restored"]));
    assert_eq!(paused(&snapshot), EVERY_DESTINATION);
    assert_eq!(pick(node.items("/v1/admin/queue").await, "waiting_for"), json!(["resume"]));
    assert!(moodle.notes().is_empty());

    node.steer("resume", json!({ "destination": "moodle" })).await.ok();
    node.reaches(id, "exported").await;
    let snapshot = node.shows(|s| paused(s) == EVERY_DESTINATION - 1).await;
    assert_eq!(pick(snapshot["alerts"].clone(), "kind"), json!(["restored"]));
    node.steer("resume", json!({})).await.ok();
    inbox.hears("resolved restored").await;
    let node = node.restart().await;
    assert_delivers(&node).await;
}

async fn assert_delivers(api: &Api) {
    api.reaches(&api.finish(json!({})).await, "exported").await;
    let snapshot = api.shows(|s| s["stale"] == false && s["queue"]["pending"] == 0).await;
    assert_eq!(paused(&snapshot), 0);
    let alerts = pick(snapshot["alerts"].clone(), "kind");
    assert!(!alerts.as_array().unwrap().contains(&json!("restored")));
}

fn put_in_place(copy: &std::path::Path, moodle: &Moodle) -> School {
    let school = School::on(Database::sqlite).with(moodle);
    school.write("data/organizer.db", fs::read(copy).unwrap());
    school
}

#[actix::test]
async fn a_restore_brings_back_no_sign_in() {
    let campus = Campus::open_with(|_| School::on(Database::sqlite)).await;
    let (link, school) = (campus.add(json!({})).await, &campus.node.school);
    campus.teacher(link).await;
    campus.node.post("/v1/admin/sign-in", json!({})).await.ok();
    let signed_in =
        |it: &School| ["sign_ins", "lti_tokens"].map(|rows| it.database.count(rows) > 0);
    assert_eq!(signed_in(school), [true, true]);
    school.run(&["backup", "copy.db"]).output().await.ok();

    let restored = put_in_place(&school.path("copy.db"), &campus.platform.moodle).start().await;
    restored.shows(|snapshot| paused(snapshot) == EVERY_DESTINATION).await;
    assert_eq!(signed_in(&restored.school), [false, false]);
}

#[actix::test]
async fn a_backup_that_is_put_in_place_by_hand_waits_and_its_original_does_not() {
    let moodle = Moodle::up();
    let school = School::on(Database::sqlite).with(&moodle);
    let id = leave_a_waiting_note(&school).await;
    school.run(&["backup", "copy.db"]).output().await.ok();
    // A program that looks into the copy may leave it in the journal mode of a live database.
    Database::Sqlite(school.path("copy.db")).execute("PRAGMA journal_mode = WAL").unwrap();

    let restored = put_in_place(&school.path("copy.db"), &moodle);
    restored.run(&["verify"]).output().await.ok();
    assert_waits_for_the_resume(&restored, &moodle, &id).await;
    let original = school.start().await;
    assert_delivers(&original).await;
}

#[actix::test]
async fn a_backup_with_no_stamp_as_the_first_release_made_them_waits_too() {
    let moodle = Moodle::up();
    let school = School::on(Database::sqlite).with(&moodle);
    let id = leave_a_waiting_note(&school).await;
    let copy = school.path("copy.db");
    school.database.execute(&format!("VACUUM INTO '{}'", copy.display())).unwrap();
    assert_waits_for_the_resume(&put_in_place(&copy, &moodle), &moodle, &id).await;
}

#[actix::test]
async fn a_start_after_a_kill_pauses_nothing() {
    let school = School::new();
    let server = school.run(&[]).serve().await;
    assert_delivers(&server).await;
    server.kill().await;
    let server = school.run(&[]).serve().await;
    assert_delivers(&server).await;
}

async fn dump(school: &School) -> String {
    let (url, file) = (school.database.url().unwrap(), school.write("copy.dump", ""));
    let arguments = ["--format=custom", "--file", &file, url.as_str()];
    Run::other(postgres_program("pg_dump"), &arguments).output().await.ok();
    file
}

async fn load(dump: &str, school: &School) {
    let url = school.database.url().unwrap();
    let arguments =
        ["--single-transaction", "--clean", "--if-exists", "--dbname", url.as_str(), dump];
    Run::other(postgres_program("pg_restore"), &arguments).output().await.ok();
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn after_pg_restore_into_a_new_database_or_over_the_old_one_it_waits() {
    for is_in_place in [false, true] {
        let (school, moodle) = (postgres_school(), Moodle::up());
        let school = school.with(&moodle);
        let id = leave_a_waiting_note(&school).await;
        let copy = dump(&school).await;
        let restored = if is_in_place { school } else { School::new().with(&moodle) };
        load(&copy, &restored).await;
        assert_waits_for_the_resume(&restored, &moodle, &id).await;
    }
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_that_runs_through_pg_restore_sends_no_cancelled_note() {
    let (school, moodle) = (postgres_school(), Moodle::up());
    let school = school.with(&moodle);
    let id = leave_a_waiting_note(&school).await;
    let copy = dump(&school).await;
    school.run(&["queue", "cancel", "--session", &id]).output().await.ok();

    let node = school.start().await;
    load(&copy, &school).await;
    let snapshot = node.shows(|s| s["alerts"].to_string().contains(r#""restored""#)).await;
    assert_eq!((paused(&snapshot), moodle.notes().len()), (EVERY_DESTINATION, 0));
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgresql_a_crash_a_failover_and_a_new_node_pause_nothing() {
    let primary = Cluster::start();
    let school = School::on(|_| Database::postgres(&primary.url));
    // Managed servers give nobody a superuser.
    let grant = "CREATE ROLE organizer LOGIN; GRANT ALL ON SCHEMA public TO organizer";
    school.database.execute(grant).unwrap();
    let mut url = school.database.url().unwrap();
    url.set_username("organizer").unwrap();
    let school = school.set("database_url", url.as_str());
    school.start().await.stop().await;

    primary.crash_and_recover().await;
    let (first, second) = (school.start().await, school.start().await);
    assert_delivers(&first).await;
    assert_delivers(&second).await;
    first.stop().await;
    second.stop().await;

    let standby = primary.standby();
    primary.order("stop").await;
    standby.order("promote").await;
    url.set_port(Some(standby.port)).unwrap();
    let node = school.set("database_url", url.as_str()).start().await;
    assert_delivers(&node).await;
    node.shows(|s| s["sessions"]["exported"] == 3).await;
}
