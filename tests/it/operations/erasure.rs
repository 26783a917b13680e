//! `organizer erase`

use std::path::PathBuf;

use chrono::TimeDelta;
use futures_util::future::join;
use serde_json::json;

use crate::support::moodle::{CREATE_NOTE, STUDENT};
use crate::support::{Act, Campus, Database, Inbox, Moodle, Node, School, until};

const MARK: &str = "XYZZY";

/// A session with the mark wherever a student's words or details can be.
async fn marked_session(node: &Node, external_id: u64) -> String {
    let student = json!({ "id": "XYZZY-id", "external_id": external_id, "name": "XYZZY name" });
    let id = node.begin(json!({ "student": student, "max_turns": 1 })).await;
    let (content, metadata) =
        ("XYZZY said. ".repeat(2000), json!({ "flags": [MARK], "own": MARK }));
    let message =
        json!({ "turn_number": 1, "role": "student", "content": content, "metadata": metadata });
    node.save(&id, message).await.ok();
    node.say(&id, 1, "student", "XYZZY refused").await.error(409, "DUPLICATE_MESSAGE");
    node.correct(&id, json!({ "student": { "name": "XYZZY corrected" } })).await.ok();
    node.say(&id, 1, "tutor", "You said XYZZY?").await.ok();
    id
}

#[actix::test]
async fn after_an_erasure_no_table_and_no_file_holds_the_students_words() {
    let (moodle, inbox, school) = (Moodle::up(), Inbox::up(), School::new());
    let school = school.with(&moodle).posting_to(&inbox);
    let school = school.set("export.folder", school.path("data/exports").to_str().unwrap());
    let node = school.start().await;
    let delivered = marked_session(&node, STUDENT).await;
    let others = node.finish_many(40).await;
    let refused = marked_session(&node, 2).await;
    node.shows(|s| s["queue"]["delivered"] == 42 * 3 - 1 && s["queue"]["dead"] == 1).await;

    let asked = school.run(&["erase", "--student", "XYZZY-id"]).output().await;
    assert!(asked.stdout.contains("sessions: 2, messages: 4") && asked.failure().contains("--yes"));
    assert!(school.data_files_with(MARK).len() >= 4);
    let erase = || school.run(&["erase", "--student", "XYZZY-id", "--yes"]).output();
    let printed = erase().await.ok();
    for copy in [
        format!("{delivered}: moodle, {}/: note ", moodle.url),
        format!("{delivered}: webhook, http://127.0.0.1"),
        format!("{refused}: webhook"),
    ] {
        assert!(printed.contains(&copy), "{printed}");
    }
    assert!(
        !printed.contains(&format!("{refused}: moodle")) && !printed.contains(": folder"),
        "{printed}"
    );

    assert_eq!(school.data_files_with(MARK), [] as [PathBuf; 0]);
    for table in ["chat_messages", "session_events", "export_queue"] {
        let theirs = format!("{table} WHERE session_id IN ('{delivered}', '{refused}')");
        assert_eq!(school.database.count(&theirs), 0);
    }
    node.get(&format!("/v1/sessions/{delivered}")).await.error(404, "SESSION_NOT_FOUND");
    assert_eq!(school.database.count("erasures WHERE sessions = 2 AND messages = 4"), 1);
    assert!(erase().await.ok().contains("was erased on"));

    assert!(school.path(&format!("data/exports/{}.html", others[0])).exists());
    assert_eq!(school.run(&["verify", "--json"]).output().await.json()["sessions"], 40);
    node.finish(json!({})).await;
    node.shows(|s| {
        s["sessions"] == json!({ "ended": 41, "exported": 41 }) && s["alerts"] == json!([])
    })
    .await;
}

#[actix::test]
async fn an_erasure_waits_for_a_running_delivery_and_lists_its_note() {
    let moodle = Moodle::up();
    moodle.on(CREATE_NOTE, Act::Hang);
    let school = School::new().with(&moodle);
    let school = school.set("export.folder", school.path("out").to_str().unwrap());
    let node = school.start().await;
    let file = school.path(&format!("out/{}.json", marked_session(&node, STUDENT).await));
    moodle.has_been_called(CREATE_NOTE, 1).await;
    node.shows(|s| s["queue"]["delivered"] == 1).await;

    let meanwhile = async {
        until("the erasure to begin", async || (!file.exists()).then_some(())).await;
        assert_eq!(school.database.count("chat_sessions"), 1);
        moodle.mend();
    };
    let (erased, ()) =
        join(school.run(&["erase", "--student", "XYZZY-id", "--yes"]).output(), meanwhile).await;
    assert!(erased.ok().contains("note 1, on user 5 in course 4"));
}

#[actix::test]
async fn an_id_that_nobody_has_is_an_error() {
    let node = School::new().start().await;
    node.begin(json!({})).await;
    for student in ["S-1", "s-%", ""] {
        let erase = node.school.run(&["erase", "--student", student, "--yes"]);
        assert!(erase.output().await.failure().contains("No session has"));
    }
    assert_eq!(node.school.database.count("chat_sessions"), 1);
}

#[actix::test]
async fn transcripts_in_a_folder_that_the_command_does_not_see_are_listed() {
    let school = School::new();
    let node = school.set("export.folder", school.path("share").to_str().unwrap()).start().await;
    let id = node.finish(json!({})).await;
    node.reaches(&id, "exported").await;
    let printed = school.run(&["erase", "--student", "s-1", "--yes"]).output().await.ok();
    assert!(
        printed.contains(&format!("{id}: folder, {}: its files", school.path("share").display())),
        "{printed}"
    );
}

#[actix::test]
async fn a_note_that_was_never_confirmed_is_listed_on_the_user_who_has_it() {
    let moodle = Moodle::up();
    moodle.on(CREATE_NOTE, Act::WorkThenDrop);
    let node = School::new().with(&moodle).start().await;
    let id = node.finish(json!({})).await;
    node.row_reaches(&id, "failed", 1).await;
    moodle.mend();
    node.correct(&id, json!({ "student": { "external_id": 6 } })).await.ok();
    node.controls.shift(TimeDelta::minutes(2));
    node.reaches(&id, "exported").await;
    assert_eq!(moodle.notes().iter().map(|note| note.user).collect::<Vec<_>>(), [5, 6]);

    let printed = node.school.run(&["erase", "--student", "s-1", "--yes"]).output().await.ok();
    for copy in ["perhaps, on user 5 in course 4", "note 2, on user 6 in course 4"] {
        assert!(printed.contains(copy), "{printed}");
    }
}

#[actix::test]
async fn a_note_that_may_have_been_written_after_the_backup_is_listed() {
    let moodle = Moodle::up();
    let node = School::on(Database::sqlite).with(&moodle).start().await;
    let id = node.begin(json!({})).await;
    node.say(&id, 1, "student", "The tilt.").await.ok();
    node.school.run(&["backup", "copy.db"]).output().await.ok();
    node.finalize(&id).await.ok();
    node.reaches(&id, "exported").await;

    let school = node.stop().await;
    school.run(&["restore", "copy.db"]).output().await.ok();
    let printed = school.run(&["erase", "--student", "s-1", "--yes"]).output().await.ok();
    assert!(printed.contains("perhaps, on user 5 in course 4"), "{printed}");
}

#[actix::test]
async fn a_mark_that_may_have_been_sent_after_the_backup_is_listed() {
    let campus = Campus::open_with(|school| school.set("database_url", "")).await;
    let pupil = campus.student(STUDENT, campus.add(json!({})).await).await;
    campus.node.school.run(&["backup", "copy.db"]).output().await.ok();
    pupil.say(1).await;
    campus.node.reaches(&pupil.id, "exported").await;

    let student = format!("lti:{}#{STUDENT}", campus.platform.issuer);
    let school = campus.node.stop().await;
    school.run(&["restore", "copy.db"]).output().await.ok();
    let printed = school.run(&["erase", "--student", &student, "--yes"]).output().await.ok();
    let is_mark = |line: &str| line.contains("lti_score") && line.contains("on user 5 in course 4");
    assert!(printed.lines().any(is_mark), "{printed}");
}

#[actix::test]
async fn the_files_of_a_session_that_a_restore_has_lost_are_erased_too() {
    let node = School::on(Database::sqlite).start().await;
    node.school.run(&["backup", "before.db"]).output().await.ok();
    let (lost, other) = (marked_session(&node, STUDENT).await, node.finish(json!({})).await);
    node.shows(|s| s["queue"]["delivered"] == 2).await;
    node.school.run(&["backup", "after.db"]).output().await.ok();
    let school = node.stop().await;
    school.run(&["restore", "before.db"]).output().await.ok();

    let printed = school.run(&["erase", "--student", "XYZZY-id", "--yes"]).output().await.ok();
    assert!(printed.contains(&format!("{lost}.html")) && printed.contains("was restored on"));
    let [kept] = &school.data_files_with(MARK)[..] else { panic!("{printed}") };
    assert!(printed.contains(kept.to_str().unwrap()), "{printed}");
    assert!(school.path(&format!("data/exports/{other}.json")).exists());

    school.run(&["restore", "after.db", "--yes"]).output().await.ok();
    assert_eq!(school.database.count(&format!("chat_sessions WHERE id != '{other}'")), 0);
}

#[actix::test]
async fn the_list_of_copies_is_printed_again_and_its_record_names_nobody() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    let id = marked_session(&node, 87_654).await;
    node.reaches(&id, "exported").await;
    let erase = ["erase", "--student", "XYZZY-id", "--yes"];
    for command in [&erase[..], &erase[..3], &erase[..]] {
        let printed = node.school.run(command).output().await.ok();
        assert_eq!(printed.matches("note 1, on user 87654 in course 4").count(), 1, "{printed}");
    }
    assert_eq!(node.school.database.count("erasures WHERE sealed_copies NOT LIKE '%87654%'"), 1);
}
