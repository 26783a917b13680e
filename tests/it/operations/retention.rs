//! Retention. Commands read the real clock, so a test begins in the past and moves to the present.

use chrono::TimeDelta;
use organizer::test_support::Controls;
use serde_json::{Value, json};

use crate::support::research::{Lab, calling, decision};
use crate::support::{Database, Inbox, Node, School, pick, text, until};

pub(super) const LONG_AGO: TimeDelta = TimeDelta::days(500);
const DISCLOSURE: &str = "i dont want to be alive anymore";

async fn start_long_ago(school: &School) -> Node {
    let controls = Controls::new();
    controls.shift(-LONG_AGO);
    school.start_with(controls).await
}

fn of(student: &str) -> Value {
    json!({ "student": { "id": student } })
}

async fn delivered(node: &Node, student: &str) -> String {
    let id = node.finish(of(student)).await;
    node.reaches(&id, "exported").await;
    id
}

pub(super) fn is_kept(school: &School, id: &str) -> bool {
    school.database.count(&format!("chat_sessions WHERE id = '{id}'")) == 1
}

/// Sessions go in the order in which they began, so those before this one have been decided.
pub(super) async fn goes(school: &School, id: &str) {
    until("a session to be erased", async || (!is_kept(school, id)).then_some(())).await;
}

pub(super) async fn doctor_says(school: &School, wanted: &[&str]) {
    let printed = school.run(&["doctor"]).output().await.stdout;
    let lines: Vec<_> = printed.lines().filter(|line| line.contains("retention: ")).collect();
    let fits = lines.iter().zip(wanted).all(|(line, words)| line.contains(words));
    assert!(fits && lines.len() == wanted.len(), "{printed}");
}

async fn acknowledge(node: &Node, session: &str) {
    let concern = text(&node.items(&format!("/v1/concerns?session_id={session}")).await[0]["id"]);
    node.post(&format!("/v1/concerns/{concern}/acknowledge"), json!({})).await.ok();
}

#[actix::test]
async fn a_server_erases_what_is_delivered_and_old_at_its_start_and_hourly_and_spares_the_rest() {
    let inbox = Inbox::up();
    let school = School::new().posting_to(&inbox).set("export.give_up_after", "1");
    let node = start_long_ago(&school).await;
    let unfinished = node.begin(of("unfinished")).await;
    node.say(&unfinished, 1, "student", "The tilt").await.ok();
    let concerning = delivered(&node, "concerning").await;
    node.say(&concerning, 2, "student", DISCLOSURE).await.error(409, "SESSION_NOT_ACTIVE");
    let (corrected, old) = (delivered(&node, "corrected").await, delivered(&node, "old").await);
    inbox.answer(400);
    let dead = node.finish(of("dead")).await;
    node.row_reaches(&dead, "dead", 1).await;
    node.steer("pause", json!({})).await.ok();
    let (paused, cancelled) = (node.finish(of("paused")).await, node.finish(of("gone")).await);
    node.steer("cancel", json!({ "session_id": cancelled })).await.ok();
    node.controls.shift(TimeDelta::days(101));
    node.correct(&corrected, json!({ "student": { "name": "Mended" } })).await.ok();
    node.at_dashboard().await.transcript(&old, "json").await.ok();
    assert_eq!(node.timeline_events(&old, "transcript_read").await.len(), 1);
    node.stop().await;

    doctor_says(&school, &[]).await;
    let school = school.set("retention.erase_after", "400d");
    let spared = ["acknowledged: 1.", "nor been cancelled: 2.", "is not set: 1."];
    doctor_says(&school, &[&["erases now: 2. Old enough, but spared: 4."], &spared[..]].concat())
        .await;
    school.run(&["session", "list"]).output().await.ok();
    assert_eq!(school.database.count("chat_sessions"), 7);

    let node = school.start().await;
    goes(&school, &cancelled).await;
    assert!(!is_kept(&school, &old) && school.database.count("chat_sessions") == 5);
    assert_eq!(school.database.count("erasures WHERE sessions = 1 AND messages = 2"), 2);
    let recorded = node.items("/v1/admin/audit?action=retention_erased").await;
    assert_eq!(pick(recorded, "data"), json!([{ "sessions": 2, "messages": 4 }]));
    acknowledge(&node, &concerning).await;
    node.controls.shift(TimeDelta::days(1));
    goes(&school, &corrected).await;
    node.shows(|it| it["sessions"] == json!({ "ended": 3, "exported": 1 })).await;
    node.stop().await;

    // That it was abandoned at the last start has made it no younger.
    let school = school.set("retention.erase_after", "");
    let node = school.set("retention.erase_unfinished_after", "400d").start().await;
    goes(&school, &unfinished).await;
    let left = pick(node.items("/v1/sessions").await, "session_id");
    assert_eq!(left, json!([paused, dead, concerning]));
    school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn a_large_session_is_a_batch_of_its_own_and_what_changes_before_the_next_one_is_spared() {
    let school = School::new().set("retention.erase_after", "400d");
    let school = school.set("retention.erase_unfinished_after", "400d");
    let node = start_long_ago(&school).await;
    let large = node.begin(of("large")).await;
    for (turn, role) in [(1, "student"), (1, "tutor"), (2, "student"), (2, "tutor"), (3, "student")]
    {
        node.say(&large, turn, role, &"Tilt. ".repeat(40_000)).await.ok();
    }
    let returns = node.begin(of("returns")).await;
    let (replayed, concerning) = (delivered(&node, "a").await, delivered(&node, "b").await);
    node.say(&concerning, 2, "student", DISCLOSURE).await.error(409, "SESSION_NOT_ACTIVE");
    acknowledge(&node, &concerning).await;
    let last = delivered(&node, "last").await;

    // All five are due when they are read. These changes come with the first batch's commit.
    let changes = format!(
        "UPDATE chat_sessions SET last_activity_at = NEW.at WHERE id = '{returns}';
         UPDATE export_queue SET status = 'dead' WHERE session_id = '{replayed}';
         UPDATE concerns SET acknowledged_at = NULL;"
    );
    let trigger = "CREATE TRIGGER meanwhile AFTER INSERT ON erasures FOR EACH ROW";
    let sql = match school.database.url() {
        None => format!("{trigger} BEGIN {changes} END"),
        Some(_) => format!(
            "CREATE FUNCTION meanwhile() RETURNS trigger LANGUAGE plpgsql
             AS $$ BEGIN {changes} RETURN NULL; END $$; {trigger} EXECUTE FUNCTION meanwhile()"
        ),
    };
    school.database.execute(&sql).unwrap();
    node.controls.shift(LONG_AGO);
    goes(&school, &last).await;
    let kept = [&large, &returns, &replayed, &concerning].map(|id| is_kept(&school, id));
    assert_eq!(kept, [false, true, true, true]);
}

#[actix::test]
async fn two_nodes_erase_each_of_many_sessions_once() {
    let school = School::new().set("retention.erase_after", "400d");
    let node = start_long_ago(&school).await;
    node.finish_many(230).await;
    node.shows(|it| it["queue"]["delivered"] == 230).await;
    let _other = school.start_with(node.controls.clone()).await;
    doctor_says(&school, &["erases now: 230."]).await;
    node.controls.shift(LONG_AGO);
    until("all to go", async || (school.database.count("chat_sessions") == 0).then_some(())).await;
    assert_eq!(school.database.count("erasures"), 230);
}

#[actix::test]
async fn research_chapters_and_usage_go_with_the_sessions_that_needed_them() {
    let lab = Lab::new();
    let school = lab.school.set("retention.erase_unfinished_after", "400d");
    let node = start_long_ago(&school).await;
    node.begin(json!({ "chapter": { "id": "c", "content": "A chapter." } })).await;
    let mut last = String::new();
    for student in ["leaves", "stays"] {
        let study = lab.begin(&node, student).await;
        study.say("Of marimbas.", calling("structurer")).await;
        study.observed().await;
        let recall = decision(json!({ "consult": "memory", "memory_keywords": "marimbas" }));
        lab.model.will("decision", [recall]);
        study.say("What did I say?", json!({})).await;
        study.observed().await;
        last = study.id;
    }
    node.controls.shift(TimeDelta::days(300));
    let recent = node.begin(of("stays")).await;
    node.turn(&recent, 1, "The tilt.").await.ok();
    let lines =
        |whose: &str| school.database.count(&format!("token_usage WHERE student_id = '{whose}'"));
    until("the usage", async || (lines("stays") >= 2).then_some(())).await;
    assert!(school.database.count("memories") > 0 && lines("leaves") > 0);

    let totals = lines("");
    node.controls.shift(TimeDelta::days(200));
    goes(&school, &last).await;
    for table in ["research_turns", "artifacts", "observations", "memories", "chapter_texts"] {
        assert_eq!(school.database.count(table), 0, "{table}");
    }
    assert_eq!([lines("leaves"), lines("stays"), lines("")], [0, 1, totals]);
    school.run(&["verify"]).output().await.ok();
}

#[actix::test]
async fn delivered_copies_stay_and_a_later_erasure_removes_the_files_and_lists_the_others() {
    let (inbox, school) = (Inbox::up(), School::new().set("retention.erase_after", "400d"));
    let school = school.posting_to(&inbox);
    let school = school.set("export.folder", school.path("data/exports").to_str().unwrap());
    let node = start_long_ago(&school).await;
    let (id, other) = (delivered(&node, "XYZZY").await, delivered(&node, "s-2").await);
    node.controls.shift(LONG_AGO);
    goes(&school, &other).await;
    let has_file = |id| school.path(&format!("data/exports/{id}.html")).exists();
    assert!(has_file(&id));

    let export = school.run(&["export", "--student", "XYZZY"]).output().await.json();
    let count = |list: &str| export[list].as_array().unwrap().len();
    assert_eq!(
        ["sessions", "files_in_export_folder", "copies_delivered_elsewhere"].map(count),
        [0, 2, 1]
    );
    let erase = ["erase", "--student", "XYZZY", "--yes"];
    let asked = school.run(&erase[..3]).output().await;
    assert!(asked.stdout.contains("already erased: 1.") && asked.failure().contains("--yes"));
    for command in [&erase[..], &erase[..3]] {
        let printed = school.run(command).output().await.ok();
        assert_eq!(printed.matches(&format!("{id}: webhook")).count(), 1, "{printed}");
        assert!(!printed.contains(": folder"), "{printed}");
    }
    assert!(school.data_files_with("XYZZY").is_empty() && !has_file(&id) && has_file(&other));
}

#[actix::test]
async fn a_restore_repeats_it_unless_the_period_is_now_longer_and_always_repeats_an_erasure() {
    let school = School::on(Database::sqlite).set("retention.erase_after", "40d");
    let node = start_long_ago(&school).await;
    let (erased, id) = (delivered(&node, "erased").await, delivered(&node, "s-2").await);
    school.run(&["backup", "copy.db"]).output().await.ok();
    node.controls.shift(LONG_AGO);
    goes(&school, &id).await;
    node.stop().await;
    school.run(&["erase", "--student", "erased", "--yes"]).output().await.ok();

    let restore = ["restore", "copy.db", "--yes"];
    let printed = school.set("retention.erase_after", "400d").run(&restore).output().await.ok();
    assert!(printed.contains("backup: 1. They stay erased"), "{printed}");
    assert_eq!(school.database.count("chat_sessions"), 0);
    assert!(school.path(&format!("data/exports/{id}.json")).exists());

    let printed = school.set("retention.erase_after", "2y").run(&restore).output().await.ok();
    assert!(printed.contains("now keep them: 1."), "{printed}");
    assert!(is_kept(&school, &id) && !is_kept(&school, &erased));
    school.run(&["verify"]).output().await.ok();
}
