//! The audit log: who did what to the installation.

use chrono::TimeDelta;
use serde_json::{Value, json};

use crate::support::{ADMIN_KEY, Campus, Database, Moodle, School, pick, text};

/// The SHA-256 of `s-1`.
const HASH: &str = "6a840baf5d8c3ff241688aeb14546e653774cd5387faf1cb982b0fbbf1fbb810";

async fn run(school: &School, command: &str) -> String {
    let run = school.run(&command.split(' ').collect::<Vec<_>>());
    run.env("USER", "organizer").env("SUDO_USER", "operator").output().await.ok()
}

fn entry<'a>(log: &'a [Value], action: &str) -> &'a Value {
    log.iter().find(|entry| entry["action"] == action).unwrap()
}

#[actix::test]
async fn each_command_and_request_is_recorded_with_who_made_it_and_no_credential() {
    let campus = Campus::open().await;
    let (node, school) = (&campus.node, &campus.node.school);
    let link = campus.add(json!({})).await;
    campus.student(5, link).await;
    let session = node.begin(json!({})).await;
    let key = run(school, "key create --role admin --name Office").await;
    let (key, id) = (key.trim(), key.split('_').nth(1).unwrap());
    let office = node.holding(key).at_dashboard().await;
    office.steer("pause", json!({ "destination": "moodle" })).await.ok();
    // The dashboard's "Cancel all" names each session.
    office.steer("cancel", json!({ "session_id": session })).await.ok();
    office.steer("replay", json!({ "destination": "moodle" })).await.ok();
    run(school, "queue resume").await;
    assert_eq!(campus.teacher(link).await.read("/report").await.status, 200);
    let platform = "--issuer https://other.example.invalid --client-id 7";
    let urls = ["auth", "token", "keys"]
        .map(|it| format!("--{it}-url https://other.example.invalid/{it}"));
    for command in [
        "session report --student s-1 --search One",
        "export --student s-1",
        "erase --student s-1 --yes",
        "erase --student s-1 --yes",
        &format!("lti add {platform} --deployment-id 1 {}", urls.join(" ")),
        &format!("lti remove {platform}"),
        &format!("key revoke {key}"),
        &format!("key revoke {id}"),
    ] {
        run(school, command).await;
    }

    let log = node.audit_log().await;
    let who_did_what: Vec<_> =
        log.iter().map(|it| format!("{} {}", text(&it["actor"]), text(&it["action"]))).collect();
    let expected = format!(
        "command platform_invited, invitation platform_registered, command key_created, \
         admin:{id} dashboard_signed_in, admin:{id} deliveries_paused, admin:{id} deliveries_cancelled, \
         admin:{id} deliveries_replayed, command deliveries_resumed, teacher:3 class_downloaded, \
         command report_written, command student_exported, command student_erased, \
         command platform_added, command platform_removed, command key_revoked"
    );
    assert_eq!(who_did_what.join(", "), expected);
    let user = text(&entry(&log, "key_revoked")["actor_name"]);
    assert!(user.starts_with("organizer (uid ") && user.ends_with(", sudo operator)"), "{user}");
    assert_eq!(entry(&log, "deliveries_paused")["actor_name"], "Office");
    assert_eq!(entry(&log, "deliveries_cancelled")["data"]["session_id"], session);
    assert_eq!(entry(&log, "class_downloaded")["actor_name"], "Teacher 3");
    assert_eq!(
        entry(&log, "key_revoked")["data"],
        json!({ "key_id": id, "role": "admin", "name": "Office" })
    );
    assert_eq!(
        entry(&log, "student_erased")["data"],
        json!({ "student_hash": HASH, "sessions": 1, "messages": 0 })
    );
    let whole = json!(log).to_string();
    for absent in [key.split_at(13).1, ADMIN_KEY, "\"s-1", "One", "invite="] {
        assert!(!whole.contains(absent), "{absent} in {whole}");
    }
}

#[actix::test]
async fn only_an_admin_reads_it_a_page_at_a_time_and_by_action() {
    let node = School::new().start().await;
    let agent = node.holding(run(&node.school, "key create --role agent").await.trim());
    agent.get("/v1/admin/audit").await.error(403, "FORBIDDEN");
    agent.steer("pause", json!({})).await.error(403, "FORBIDDEN");
    // Entries of one moment still have an order.
    node.controls.freeze("2041-03-02T12:00:00Z".parse().unwrap());
    for verb in ["pause", "resume", "pause"] {
        node.steer(verb, json!({})).await.ok();
    }
    let first = node.get("/v1/admin/audit?limit=2").await.ok();
    assert_eq!(
        pick(first["items"].clone(), "action"),
        json!(["deliveries_paused", "deliveries_resumed"])
    );
    let next = format!("/v1/admin/audit?limit=2&cursor={}", text(&first["next_cursor"]));
    let last = node.get(&next).await.ok();
    assert_eq!(pick(last["items"].clone(), "action"), json!(["deliveries_paused", "key_created"]));
    assert_eq!(last["next_cursor"], Value::Null);
    assert_eq!(node.items("/v1/admin/audit?action=deliveries_paused").await.len(), 2);
    assert_eq!(node.items("/v1/admin/audit?action=%00").await.len(), 0);
    node.get("/v1/admin/audit?cursor=x").await.error(400, "VALIDATION_ERROR");
}

#[actix::test]
async fn a_list_of_the_queue_is_recorded_once_a_day_and_only_if_it_holds_transcripts() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    let id = node.finish(json!({ "student": { "id": "s-2", "external_id": 2 } })).await;
    node.row_reaches(&id, "dead", 1).await;
    run(&node.school, "queue list").await;
    assert_eq!(node.items("/v1/admin/queue?payload=false").await[0]["payload"], Value::Null);
    assert_eq!(node.audit_log().await, [] as [Value; 0]);

    assert!(run(&node.school, "queue list --json").await.contains("The tilt."));
    node.controls.freeze("2041-03-02T12:00:00Z".parse().unwrap());
    for days in [0, 0, 1] {
        node.controls.shift(TimeDelta::days(days));
        assert_eq!(node.items("/v1/admin/queue").await[0]["payload"]["session_id"], id);
    }
    let listers = pick(node.audit_log().await, "actor");
    assert_eq!(listers, json!(["command", "admin:settings", "admin:settings"]));
}

#[actix::test]
async fn a_change_that_cannot_be_recorded_is_not_made_and_a_download_goes_to_the_log() {
    let campus = Campus::open().await;
    let (node, school) = (&campus.node, &campus.node.school);
    let teacher = campus.teacher(campus.add(json!({})).await).await;
    let id = node.begin(json!({})).await;
    school.database.refuse_inserts("audit_log", "NEW.action <> ''");
    school.database.refuse_inserts("session_events", "NEW.type = 'transcript_read'");

    assert_eq!(teacher.read("/report").await.status, 200);
    let mut reads = vec![
        (vec!["export", "--student", "s-1"], "student_exported"),
        (vec!["session", "report"], "report_written"),
        (vec!["session", "show", &id], "transcript_read_not_stored"),
    ];
    if school.database.url().is_none() {
        reads.push((vec!["backup", "copy.db"], "backup_made"));
    }
    for (command, logged) in reads {
        let output = school.run(&command).output().await;
        assert!(output.stderr.contains(logged) && !output.stderr.contains("s-1"), "{output:?}");
        output.ok();
    }
    assert_eq!(school.path("copy.db").exists(), school.database.url().is_none());

    assert_eq!(node.steer("pause", json!({})).await.status, 503);
    for command in
        [&["erase", "--student", "s-1", "--yes"][..], &["key", "create", "--role", "admin"]]
    {
        let output = school.run(command).output().await;
        assert!(!output.stdout.contains("org_"), "{output:?}");
        output.failure();
    }
    let rows = ["chat_sessions", "api_keys", "export_destinations WHERE paused"];
    assert_eq!(rows.map(|rows| school.database.count(rows)), [1, 0, 0]);
}

#[actix::test]
async fn a_restore_keeps_the_entries_since_the_backup_and_an_erased_teacher_stays_unnamed() {
    let campus = Campus::open_at(School::on(Database::sqlite), |school| school).await;
    let teacher = campus.teacher(campus.add(json!({})).await).await;
    assert_eq!(teacher.read("/report").await.status, 200);
    drop(teacher);
    let school = campus.node.stop().await;
    run(&school, "backup copy.db").await;
    run(&school, &format!("erase --student lti:{}#3 --yes", campus.platform.issuer)).await;
    run(&school, "restore copy.db --yes").await;
    run(&school, "restore copy.db --yes").await;

    let log = school.start().await.audit_log().await.split_off(2);
    let since = ["backup_made", "student_erased", "backup_restored", "backup_restored"];
    let actions = [&["class_downloaded"][..], &since, &["restore_detected"]].concat();
    assert_eq!(pick(log.clone(), "action"), json!(actions));
    assert!(
        text(&log[0]["actor"]).starts_with("teacher:erased:") && log[0]["actor_name"].is_null()
    );
    assert_eq!(log[1]["data"]["file"], log[3]["data"]["file"]);
}
