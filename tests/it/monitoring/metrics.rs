//! `/metrics`, and the counts behind the dashboard.

use chrono::TimeDelta;
use organizer::test_support::Fault;
use serde_json::{Value, json};

use crate::support::{Api, Moodle, Run, School, postgres_school, text, until};

#[actix::test]
async fn metrics_count_saves_attempts_and_restarts() {
    let node = School::new().start().await;
    node.controls.freeze("2026-03-02T10:00:00Z".parse().unwrap());
    let id = node.finish(json!({})).await;
    node.reaches(&id, "exported").await;
    node.say(&id, 1, "student", "The tilt.").await.ok();
    node.say(&id, 1, "student", "Other").await.error(409, "DUPLICATE_MESSAGE");
    node.controls.inject(Fault::AttemptPanics);
    node.row_reaches(&node.finish(json!({})).await, "failed", 1).await;
    node.controls.shift(TimeDelta::seconds(30));

    let key = node.school.run(&["key", "create", "--role", "monitor"]).output().await.ok();
    let expected = [
        r#"organizer_saves_total{outcome="stored"} 4"#,
        r#"organizer_saves_total{outcome="repeated"} 1"#,
        r#"organizer_saves_total{outcome="refused"} 1"#,
        "organizer_save_duration_seconds_count 6",
        "# TYPE organizer_batch_size histogram",
        r#"organizer_export_attempts_total{destination="folder",outcome="delivered"} 1"#,
        r#"organizer_export_attempts_total{destination="folder",outcome="failed"} 1"#,
        r#"organizer_actor_restarts_total{actor="exporter"} 1"#,
        r#"organizer_queue_depth{destination="folder",status="failed"} 1"#,
        r#"organizer_queue_oldest_age_seconds{destination="folder"} 30"#,
    ];
    let scrape = async || {
        let page = node.holding(key.trim()).get("/metrics").await.text;
        expected.iter().all(|wanted| page.lines().any(|line| line == *wanted)).then_some(page)
    };
    until("the metrics", scrape).await;
}

#[actix::test]
#[ignore = "needs promtool"]
async fn promtool_takes_the_metrics() {
    let node = School::new().start().await;
    node.controls.inject(Fault::AttemptPanics);
    node.row_reaches(&node.finish(json!({})).await, "failed", 1).await;
    node.reaches(&node.finish(json!({})).await, "exported").await;
    let file = node.school.write("metrics", node.get("/metrics").await.text);
    Run::other("sh", &["-c", r#"promtool check metrics < "$0""#, &file]).output().await.ok();
}

#[actix::test]
async fn metrics_need_a_key_and_a_monitor_key_gets_nothing_else() {
    let node = School::new().start().await;
    Api::anonymous(node.address).get("/metrics").await.error(401, "UNAUTHORIZED");
    let token = text(&node.create(json!({})).await.ok()["session_token"]);
    node.holding(&token).get("/metrics").await.error(403, "FORBIDDEN");
    let key = node.school.run(&["key", "create", "--role", "monitor"]).output().await.ok();
    for route in ["alerts", "snapshot", "activity"] {
        node.holding(key.trim()).get(&format!("/v1/admin/{route}")).await.error(403, "FORBIDDEN");
    }
}

#[actix::test]
async fn the_counts_stay_exact_in_few_rows_as_deliveries_pile_up() {
    let moodle = Moodle::up();
    let node = School::new().with(&moodle).start().await;
    node.finish_many(400).await;
    let [dead, _] = [
        node.finish(json!({ "chapter": null })).await,
        node.finish(json!({ "chapter": null })).await,
    ];
    node.shows(|s| s["queue"]["delivered"] == 400 && s["queue"]["dead"] == 2).await;
    node.steer("cancel", json!({ "session_id": dead })).await.ok();
    let rows =
        || node.school.database.count("tallies") + node.school.database.count("export_attempts");
    until("the rows to be merged", async || (rows() <= 256).then_some(())).await;

    let snapshot = node.get("/v1/admin/snapshot").await.ok();
    let queue = json!({ "pending": 0, "processing": 0, "failed": 0, "delivered": 400, "dead": 1, "cancelled": 1 });
    assert_eq!(
        (&snapshot["queue"], &snapshot["sessions"]),
        (&queue, &json!({ "ended": 402, "exported": 400 }))
    );
    let sums = async |hours| {
        let activity = node.get(&format!("/v1/admin/activity?hours={hours}")).await.ok();
        let periods = activity["periods"].as_array().unwrap();
        ["delivered", "failed"]
            .map(|kind| periods.iter().map(|p| &p[kind]).filter_map(Value::as_u64).sum::<u64>())
    };
    assert_eq!(sums(1).await, [400, 2]);
    node.controls.shift(TimeDelta::hours(2));
    assert_eq!((sums(1).await, sums(24).await), ([0, 0], [400, 2]));
    assert!(
        node.get("/v1/admin/activity?hours=25")
            .await
            .error(400, "VALIDATION_ERROR")
            .contains("hours")
    );
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn the_pages_that_a_burst_of_counts_took_are_given_back_with_no_autovacuum() {
    let school = postgres_school();
    let node = school.start().await;
    let database = &school.database;
    let add = |rows: u32, amount: u32| {
        let rows = format!("'sessions', 'ended', {amount} FROM generate_series(1, {rows})");
        format!("INSERT INTO tallies SELECT {rows} WHERE (SELECT count(*) FROM tallies) < 10")
    };
    database.execute("ALTER TABLE tallies SET (autovacuum_enabled = false)").unwrap();
    database.execute(&add(50_000, 1)).unwrap();

    let is_small = async || {
        database.execute(&add(300, 0)).unwrap();
        (database.count("pg_relation_size('tallies') AS bytes WHERE bytes < 1e6") == 1)
            .then_some(())
    };
    until("the table to shrink", is_small).await;
    node.shows(|s| s["sessions"]["ended"] == 50_000).await;
}
