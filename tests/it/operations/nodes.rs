//! Several nodes on one PostgreSQL. `storing` also runs its races through two.

use futures_util::future::{join, join_all};
use serde_json::json;

use crate::support::moodle::{CREATE_NOTE, LIST_COURSES, LIST_NOTES};
use crate::support::{Act, Line, Moodle, Proxy, Run, postgres_school, until};

const HOLDS_LOCKS: &str = "pg_stat_activity WHERE datname = current_database()
    AND state = 'idle in transaction' AND backend_xid IS NOT NULL";

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn any_node_takes_any_request_and_each_row_is_delivered_by_one() {
    let school = postgres_school();
    let moodle = Moodle::up();
    let school = school.with(&moodle);
    let nodes = join_all((0..3).map(|_| school.start())).await;
    nodes[0].steer("pause", json!({})).await.ok();
    let play = async |n: usize| {
        let id = nodes[n % 3].begin(json!({ "max_turns": 1 })).await;
        nodes[(n + 1) % 3].say(&id, 1, "student", "The tilt.").await.ok();
        nodes[(n + 2) % 3].say(&id, 1, "tutor", "Yes?").await.ok();
        id
    };
    let ids = join_all((0..60).map(play)).await;
    assert_eq!(moodle.calls(LIST_COURSES), 0);

    nodes[1].steer("resume", json!({})).await.ok();
    for (n, id) in ids.iter().enumerate() {
        nodes[n % 3].export(id).await.ok();
    }
    assert_eq!((moodle.calls(LIST_COURSES), moodle.notes().len()), (60, 60));
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_that_is_cut_off_with_a_lock_holds_up_that_session_alone_and_not_for_ever() {
    let school = postgres_school();
    let proxy = Proxy::before(school.database.url().unwrap()).await;
    let cut_off = school.set("database_url", proxy.url.as_str()).run(&[]).serve().await;
    let other = school.start().await;
    let id = other.begin(json!({})).await;

    proxy.set(Line::FreezesAt("Never arrives"));
    let meanwhile = async {
        proxy.is_frozen().await;
        other.finish(json!({})).await;
        assert!(school.database.count(HOLDS_LOCKS) > 0);
        let say = async || {
            Some(other.say(&id, 1, "student", "Arrives").await).filter(|r| r.status != 503)
        };
        assert_eq!(until("the lock to end", say).await.ok()["duplicate"], false);
    };
    let (lost, ()) = join(cut_off.say(&id, 1, "student", "Never arrives"), meanwhile).await;
    lost.error(503, "DB_ERROR");
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn a_claim_that_never_commits_fails_no_other_sessions_save() {
    let school = postgres_school();
    let node = school.start().await;
    let id = node.finish(json!({})).await;
    node.reaches(&id, "exported").await;
    let mut claim = school.database.connect();
    claim.batch_execute("BEGIN; SELECT FROM export_queue FOR UPDATE").unwrap();

    let ids = join_all((0..100).map(|_| node.begin(json!({})))).await;
    let saves = join_all(ids.iter().map(|id| node.say(id, 1, "student", "Meanwhile")));
    let (held, saves) = join(node.finalize(&id), saves).await;
    held.error(503, "DB_ERROR");
    assert!(saves.iter().all(|save| save.status == 200), "{saves:?}");
    drop(claim);
    node.finalize(&id).await.ok();
}

#[actix::test]
#[ignore = "needs PostgreSQL and faketime"]
async fn a_node_whose_clock_is_ten_minutes_ahead_leaves_a_slow_delivery_alone() {
    let school = postgres_school();
    let moodle = Moodle::up();
    moodle.on(CREATE_NOTE, Act::Hang);
    let school = school.with(&moodle);
    let first = school.start().await;
    let id = first.finish(json!({})).await;
    moodle.has_been_called(CREATE_NOTE, 1).await;

    let library =
        Run::other("faketime", &["-m", "now", "printenv", "LD_PRELOAD"]).output().await.ok();
    let ahead = school.run(&[]).env("LD_PRELOAD", library.trim()).env("FAKETIME", "+10m");
    let ahead = ahead.env("FAKETIME_DONT_FAKE_MONOTONIC", "1").serve().await;
    let its_clock =
        ahead.action("retry_export", json!({})).await.ok()["metadata"]["timestamp"].take();
    let its_clock: chrono::DateTime<chrono::Utc> = serde_json::from_value(its_clock).unwrap();
    assert!((its_clock - chrono::Utc::now()).num_minutes() >= 9);

    // A node looks for expired leases and due rows when it starts. It has claimed since.
    ahead.row_reaches(&ahead.finish(json!({ "chapter": null })).await, "dead", 1).await;
    moodle.mend();
    assert_eq!(ahead.reaches(&id, "exported").await["retry_count"], 0);
    assert_eq!(moodle.calls(LIST_COURSES), 1);
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_that_wakes_after_its_lease_writes_no_second_note() {
    let school = postgres_school();
    let moodle = Moodle::up();
    moodle.on(LIST_NOTES, Act::WorkThenHang);
    let school =
        school.with(&moodle).set("export.timeout", "2s").set("export.retry_delays", "100ms");
    let sleeper = school.run(&[]).serve().await;
    let id = sleeper.finish(json!({})).await;
    moodle.has_been_called(LIST_NOTES, 1).await;
    sleeper.signal("STOP");
    // The answer that there is no note yet now waits in its socket.
    moodle.mend();
    school.start().await.reaches(&id, "exported").await;

    sleeper.signal("CONT");
    sleeper.terminate().await.ok();
    assert_eq!(moodle.notes().len(), 1);
}
