//! Each alert is raised once, says what to do, reaches each channel, and is resolved.

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::{Value, json};

use crate::support::moodle::LIST_COURSES;
use crate::support::{Act, Cluster, Database, Inbox, Mailbox, Moodle, School, pick, text, until};

#[actix::test]
async fn a_row_that_fails_at_a_healthy_moodle_alerts_at_three_dies_at_ten_and_is_replayed() {
    let (moodle, inbox) = (Moodle::up(), Inbox::up());
    moodle.on(LIST_COURSES, Act::page(500));
    let node = School::new().with(&moodle).telling(&inbox).start().await;
    let id = node.finish(json!({})).await;
    for failures in 1..10 {
        node.row_reaches(&id, "failed", failures).await;
        if failures == 3 {
            let time = |at: &Value| text(at).parse::<DateTime<Utc>>().unwrap();
            let third = time(&node.timeline_events(&id, "export_failed").await[2]["at"]);
            assert!(time(&inbox.hears("raised export_failing").await["raised_at"]) >= third);
        }
        node.controls.shift(TimeDelta::minutes(34));
    }
    node.row_reaches(&id, "dead", 10).await;
    let mut alert = inbox.hears("raised export_dead").await;
    let open = node.items("/v1/admin/alerts").await;
    assert_eq!(
        (pick(open.clone(), "kind"), &open[0]["raised_at"]),
        (json!(["export_dead"]), &alert["raised_at"])
    );
    (alert["at"], alert["raised_at"]) = (json!("[time]"), json!("[time]"));
    insta::assert_snapshot!(format!("{alert:#}"));

    moodle.mend();
    node.school.run(&["queue", "replay"]).output().await.ok();
    node.reaches(&id, "exported").await;
    inbox.hears("resolved export_dead").await;
    let sent = [
        "raised export_failing",
        "resolved export_failing",
        "raised export_dead",
        "resolved export_dead",
    ];
    assert_eq!(inbox.notices(), sent);
}

#[actix::test]
async fn a_paused_queue_that_grows_long_and_old_says_to_resume() {
    let inbox = Inbox::up();
    let node = School::new().telling(&inbox).start().await;
    node.steer("pause", json!({})).await.ok();
    node.finish_many(501).await;
    let alert = inbox.hears("raised queue_backlog").await;
    assert!(
        text(&alert["message"])
            .starts_with("501 deliveries wait for folder. Deliveries to folder are paused.")
    );
    node.controls.shift(TimeDelta::hours(24));
    assert_eq!(inbox.hears("raised export_stale").await["severity"], "info");

    node.steer("resume", json!({})).await.ok();
    inbox.hears("resolved export_stale").await;
    assert_eq!(inbox.notices()[2..], ["resolved queue_backlog", "resolved export_stale"]);
}

#[actix::test]
async fn a_low_rate_of_success_lasts_until_the_failed_rows_are_delivered() {
    let (receiver, inbox) = (Inbox::up(), Inbox::up());
    let school = School::new().posting_to(&receiver).telling(&inbox);
    let node = school.set("export.retry_delays", "1h").set("locale", "pt-BR").start().await;
    // Three failures in a row would begin a hold.
    for answer in [200, 500, 500, 200, 500, 500, 200, 500, 500, 200] {
        receiver.answer(answer);
        let (status, failures) = if answer == 200 { ("delivered", 0) } else { ("failed", 1) };
        node.row_reaches(&node.finish(json!({})).await, status, failures).await;
    }
    let alert = inbox.hears("raised export_success_low").await;
    assert!(text(&alert["message"]).starts_with("Só 4 das 10 tentativas"), "{alert}");

    receiver.answer(200);
    node.controls.shift(TimeDelta::minutes(67));
    inbox.hears("resolved export_success_low").await;
    assert_eq!(inbox.notices().len(), 2);
}

#[actix::test]
async fn an_alert_reaches_the_log_and_a_mail_server_and_holds_no_students_text() {
    let (moodle, mailbox) = (Moodle::up(), Mailbox::up().await);
    let school = School::new().with(&moodle).mailing(&mailbox);
    let server = school.set("public_url", "https://tutor.example.invalid").run(&[]).serve().await;
    let awkward = "PRIVATE<script>\r\nBcc: x@example.invalid";
    server.finish(json!({ "student": { "id": awkward, "name": awkward } })).await;
    mailbox.has(1).await;
    server.steer("cancel", json!({ "destination": "moodle" })).await.ok();

    let [raised, resolved] = &mailbox.has(2).await[..] else { panic!("too many mails") };
    assert_eq!(
        raised.recipients,
        ["RCPT TO:<it@example.invalid>", "RCPT TO:<head@example.invalid>"]
    );
    for part in [
        "Subject: [Organizer] Warning: deliveries were given up (moodle)",
        "organizer queue list --status dead",
        "https://tutor.example.invalid/admin",
        "export_dead raised",
    ] {
        assert!(raised.text.contains(part) && !raised.text.contains("PRIVATE"), "{}", raised.text);
    }
    assert!(resolved.text.contains("Subject: [Organizer] Resolved:"), "{}", resolved.text);
    let output = server.terminate().await;
    let mut log = output.log();
    log.retain(|line| text(&line["action"]).starts_with("alert_"));
    assert_eq!(pick(log, "action"), json!(["alert_raised", "alert_resolved"]));
    assert!(!format!("{output:?}").contains("HUSH"), "{output:?}");
}

#[actix::test]
async fn a_mailbox_that_is_gone_keeps_an_alert_from_nobody_else() {
    let (moodle, mailbox) = (Moodle::up(), Mailbox::up().await);
    let school = School::new().with(&moodle).mailing(&mailbox);
    let node =
        school.set("alerts.email_to", "gone@example.invalid, it@example.invalid").start().await;
    node.finish(json!({ "chapter": null })).await;
    assert_eq!(mailbox.has(1).await[0].recipients, ["RCPT TO:<it@example.invalid>"]);
    let checkup = node.school.run(&["doctor"]).output().await;
    assert!(
        checkup.stdout.contains("Cannot send e-mail to gone@example.invalid through"),
        "{checkup:?}"
    );
}

#[actix::test]
async fn a_channel_that_is_down_gets_its_notices_later_in_order_and_delays_no_other() {
    let (moodle, inbox, mailbox) = (Moodle::up(), Inbox::up(), Mailbox::up().await);
    inbox.answer(503);
    let node = School::new().with(&moodle).telling(&inbox).mailing(&mailbox).start().await;
    node.finish(json!({ "chapter": null })).await;
    inbox.has(1).await;
    node.steer("cancel", json!({ "destination": "moodle" })).await.ok();
    mailbox.has(2).await;

    let school = node.stop().await;
    inbox.answer(200);
    let _node = school.start().await;
    inbox.hears("resolved export_dead").await;
    assert_eq!(inbox.notices(), ["raised export_dead", "resolved export_dead"]);
    assert_eq!(mailbox.has(2).await.len(), 2);
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn with_postgresql_stopped_and_started_the_critical_alert_is_sent_and_resolved() {
    let (cluster, inbox) = (Cluster::start(), Inbox::up());
    let school = School::on(|_| Database::postgres(&cluster.url)).telling(&inbox);
    let server = school.run(&[]).serve().await;
    let mut socket = server.watch().await;
    server.get("/readyz").await.ok();

    cluster.order("stop").await;
    assert_eq!(inbox.hears("raised database_unavailable").await["severity"], "critical");
    server.get("/readyz").await.error(503, "DB_ERROR");
    assert_eq!(
        pick(server.items("/v1/admin/alerts").await, "kind"),
        json!(["database_unavailable"])
    );
    assert!(server.get("/metrics").await.text.contains("organizer_database_up 0"));
    socket.sees(|frame| frame["stale"] == true).await;

    cluster.order("start").await;
    inbox.hears("resolved database_unavailable").await;
    socket.sees(|frame| frame["stale"] == false).await;
    until("readiness", async || (server.get("/readyz").await.status == 200).then_some(())).await;
    server.reaches(&server.finish(json!({})).await, "exported").await;
    assert_eq!(inbox.notices().len(), 2);
}
