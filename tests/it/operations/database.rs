//! The database is shared, goes away, fills up, or stands behind a pooler.

use std::cell::Cell;

use futures_util::future::{join, join_all};
use serde_json::json;

use crate::support::{
    Database, Inbox, Line, Proxy, Run, School, free_port, is_root, postgres_school, until,
};

#[actix::test]
async fn sqlite_is_never_locked_for_32_writers_and_a_command() {
    let node = School::on(Database::sqlite).start().await;
    let is_done = Cell::new(false);
    let writer = async || {
        while !is_done.get() {
            node.finish(json!({})).await;
        }
    };
    let commands = async {
        for _ in 0..10 {
            node.school.run(&["key", "create", "--role", "agent"]).output().await.ok();
        }
        node.school.run(&["verify"]).output().await.ok();
        is_done.set(true);
    };
    join(join_all((0..32).map(|_| writer())), commands).await;
    assert_eq!(node.school.database.count("api_keys"), 10);
}

#[actix::test]
async fn fifty_starts_at_once_on_a_new_database_all_succeed_and_agree_on_one_admin_key() {
    let school = School::new().set("admin_key", "");
    // PostgreSQL's connections are few, and other tests share them.
    let starts = if school.database.url().is_some() { 8 } else { 50 };
    let servers = join_all((0..starts).map(|_| school.run(&[]).serve())).await;
    let key = std::fs::read_to_string(school.path("data/admin.key")).unwrap();
    for server in &servers {
        server.holding(key.trim()).begin(json!({})).await;
    }
    assert_eq!(school.database.count("api_keys"), 1);
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn with_the_database_away_callers_get_db_error_and_it_recovers_with_no_restart() {
    let school = postgres_school();
    let proxy = Proxy::before(school.database.url().unwrap()).await;
    let node = school.set("database_url", proxy.url.as_str()).start().await;
    for line in [Line::Cut, Line::FreezesAt("The closing words")] {
        let id = node.begin(json!({ "max_turns": 1 })).await;
        node.say(&id, 1, "student", "Before").await.ok();
        proxy.set(line);
        node.say(&id, 1, "tutor", "The closing words").await.error(503, "DB_ERROR");
        node.get("/readyz").await.error(503, "DB_ERROR");
        node.get("/healthz").await.ok();
        proxy.set(Line::Cut);
        assert_eq!(school.database.count("chat_sessions WHERE status = 'active'"), 1);

        until("the cut to be felt", async || {
            (node.get("/v1/sessions").await.status == 503).then_some(())
        })
        .await;
        proxy.set(Line::Open);
        let again = async || {
            Some(node.say(&id, 1, "tutor", "The closing words").await).filter(|r| r.status != 503)
        };
        assert_eq!(until("a save", again).await.ok()["export_initiated"], true);
        node.reaches(&id, "exported").await;
        node.get("/readyz").await.ok();
    }
    school.run(&["verify"]).output().await.ok();
}

/// A limit on the size of the server's files stands for the disk, since it can be lifted.
#[cfg(target_os = "linux")]
#[actix::test]
#[ignore = "needs prlimit"]
async fn on_a_full_disk_nothing_is_half_written_and_saves_go_on_when_there_is_room() {
    let inbox = Inbox::up();
    let school = School::on(Database::sqlite).telling(&inbox);
    let server = school.run(&[]).after("trap '' XFSZ; ulimit -S -f 4096").serve().await;
    let (id, content) = (server.begin(json!({ "mode": "research" })).await, "a".repeat(100_000));
    let mut turn = 1;
    while server.say(&id, turn, "student", &content).await.status == 200 {
        turn += 1;
        assert!(turn < 200, "the limit never struck");
    }
    server.say(&id, turn, "student", &content).await.error(503, "DB_ERROR");
    assert_eq!(server.session(&id).await["messages"].as_array().unwrap().len() as i64, turn - 1);
    inbox.hears("raised database_unavailable").await;

    Run::other("prlimit", &["--fsize=unlimited", "--pid", &server.id().to_string()])
        .output()
        .await
        .ok();
    assert_eq!(server.say(&id, turn, "student", &content).await.ok()["duplicate"], false);
    inbox.hears("resolved database_unavailable").await;
    assert_eq!(inbox.notices().len(), 2);
    school.run(&["verify"]).output().await.ok();
}

#[actix::test]
#[ignore = "needs PostgreSQL and pgbouncer"]
async fn it_works_through_pgbouncer_in_transaction_mode() {
    let school = postgres_school();
    let (mut url, port) = (school.database.url().unwrap(), free_port());
    let (host, user) = (url.host_str().unwrap(), url.username());
    let password =
        url.password().map(|password| format!("password={password}")).unwrap_or_default();
    let settings = format!(
        "[databases]\n* = host={host} port={} user={user} {password}\n[pgbouncer]\nauth_type = any\n\
         listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
         pool_mode = transaction\ndefault_pool_size = 3\n{}",
        url.port().unwrap_or(5432),
        if is_root() { "user = nobody" } else { "" },
    );
    let file = school.path("pgbouncer.ini");
    std::fs::write(&file, settings).unwrap();
    let pooler = Run::other("pgbouncer", &[file.to_str().unwrap()]).spawn();
    until("PgBouncer", async || pooler.stderr().contains("process up").then_some(())).await;

    url.set_host(Some("127.0.0.1")).unwrap();
    url.set_port(Some(port)).unwrap();
    url.set_query(None);
    let school = school.set("database_url", url.as_str());
    let nodes = <[_; 2]>::from(join(school.start(), school.start()).await);
    let ids = join_all((0..40).map(|n| nodes[n % 2].finish(json!({})))).await;
    for id in &ids {
        assert_eq!(nodes[0].reaches(id, "exported").await["retry_count"], 0);
    }
    school.run(&["verify"]).output().await.ok();
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn a_postgresql_that_confirms_before_the_disk_is_refused() {
    let school = postgres_school();
    let name = school.database.url().unwrap().path().replace('/', "");
    school
        .database
        .execute(&format!("ALTER DATABASE {name} SET synchronous_commit = off"))
        .unwrap();
    assert!(school.run(&[]).output().await.failure().contains("synchronous_commit is off"));
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn with_sslmode_require_every_connection_is_encrypted_or_the_missing_feature_is_named() {
    let school = postgres_school();
    let mut url = school.database.url().unwrap();
    url.set_query(Some("sslmode=require"));
    let school = school.set("database_url", url.as_str());
    if !cfg!(feature = "postgres-tls") {
        let complaint = school.run(&[]).output().await.failure();
        return assert!(complaint.contains("--features postgres-tls"), "{complaint}");
    }
    let node = school.start().await;
    node.reaches(&node.finish(json!({})).await, "exported").await;
    let ours = "pg_stat_ssl JOIN pg_stat_activity USING (pid)
        WHERE datname = current_database() AND application_name = 'organizer'";
    assert!(school.database.count(&format!("{ours} AND ssl")) > 0);
    assert_eq!(school.database.count(&format!("{ours} AND NOT ssl")), 0);
}
