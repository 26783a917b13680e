//! Many connections, many searches, and many sessions that have nothing to do with a request.

use futures_util::future::{join, join_all};
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::{Api, Database, Model, School, text, until};

/// Adds sessions of another course, each with two messages. They are newer than all others.
pub(super) fn add_sessions(database: &Database, numbers: std::ops::Range<u32>) {
    let (id, time) = match database.url() {
        Some(_) => ("CAST(md5(CAST(# AS TEXT)) AS UUID)", "now()"),
        None => (
            "printf('%08x-0000-7000-8000-%012x', (#) * 2654435761 % 4294967296, #)",
            "strftime('%Y-%m-%dT%H:%M:%f000Z')",
        ),
    };
    let (session, message) = (id.replace('#', "n"), id.replace('#', "10000000 + 2 * n + turn"));
    let (first, last) = (numbers.start, numbers.end - 1);
    let all = format!(
        "WITH RECURSIVE numbers (n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})"
    );
    let rows = format!(
        "{all} INSERT INTO chat_sessions (id, mode, status, locale, student_messages, overtaken_turns, flagged,
             retry_count, created_at, last_activity_at, persona, student_id, student_name, course_id, chapter_id)
         SELECT {session}, 'research', 'active', 'en', 2, 0, FALSE, 0, {time}, {time}, 'friendly', 'other-' || n,
             'Sample Student ' || n, 'other', 'other' FROM numbers;
         {all} INSERT INTO chat_messages (id, session_id, turn_number, role, created_at, content)
         SELECT {message}, {session}, turn, 'student', {time}, 'A sample message about the tilt of the Earth.'
         FROM numbers, (SELECT 1 AS turn UNION ALL SELECT 2) AS turns;"
    );
    database.execute(&rows).unwrap();
}

#[cfg(unix)]
#[actix::test]
async fn the_server_takes_more_connections_than_its_soft_limit_of_open_files() {
    let school = School::new();
    let server = school.run(&[]).after("ulimit -S -n 256").serve().await;
    let mut open = Vec::new();
    for _ in 0..600 {
        let mut socket = TcpStream::connect(server.address).await.unwrap();
        socket.write_all(b"GET /healthz HTTP/1.1\r\nhost: x\r\n\r\n").await.unwrap();
        open.push(socket);
    }
    server.begin(json!({})).await;
    for socket in &mut open {
        let mut status = [0; 12];
        socket.read_exact(&mut status).await.unwrap();
        assert_eq!(&status, b"HTTP/1.1 200");
    }
}

#[actix::test]
#[ignore = "needs PostgreSQL"]
async fn a_key_check_a_save_and_a_turn_overtake_the_searches_that_wait() {
    let model = Model::up();
    let node = crate::support::postgres_school().taught_by(&model).start().await;
    let database = &node.school.database;
    let key = node.school.run(&["key", "create", "--role", "agent"]).output().await.ok();
    let key = key.split_whitespace().find(|word| word.len() > 40).unwrap();
    let agent = Api::anonymous(node.address).holding(key);
    let id = text(&node.create(json!({ "chapter": null })).await.ok()["session_id"]);
    node.begin(json!({ "chapter": { "id": "c-1", "content": "The Earth is tilted." } })).await;

    // A list has its sessions' chapters, so each one now stalls.
    let mut stall = database.connect();
    stall.batch_execute("BEGIN; LOCK chapter_texts").unwrap();
    let stalled = "pg_locks WHERE NOT granted AND relation = 'chapter_texts'::regclass
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";
    let student = async {
        until("two searches", async || (database.count(stalled) >= 2).then_some(())).await;
        agent.say(&id, 1, "student", "The distance.").await.ok();
        agent.turn(&id, 1, "The distance.").await.ok();
        assert!(database.count(stalled) <= 2);
        drop(stall);
    };
    join(join_all((0..40).map(|_| node.get("/v1/sessions"))), student).await;
}

/// What the commands of `work` have read: on SQLite the bytes that the last of them prints from
/// `/proc`, and on PostgreSQL the rows that its statistics count.
#[cfg(target_os = "linux")]
async fn amount_read(database: &Database, work: impl Future<Output = String>) -> i64 {
    if database.url().is_none() {
        let io = work.await;
        return io
            .split("rchar:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse()
            .unwrap();
    }
    let rows = async || {
        // A connection reports its counts as it ends.
        let others =
            "pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()";
        until("connections to end", async || (database.count(others) == 0).then_some(())).await;
        database.count(
            "generate_series(1, (SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_user_tables
             WHERE relname IN ('chat_sessions', 'chat_messages')))",
        )
    };
    let before = rows().await;
    work.await;
    rows().await - before
}

#[cfg(target_os = "linux")]
#[actix::test]
async fn a_class_spreadsheet_and_filtered_reports_read_no_more_beside_ten_times_the_sessions() {
    let campus = crate::support::Campus::open().await;
    let link = campus.add(json!({})).await;
    for user in 5..8 {
        campus.node.reaches(&campus.finish(user, link).await, "exported").await;
    }
    let activity = campus.teacher(link).await.path;
    campus.node.begin(json!({})).await;
    let school = campus.node.stop().await;

    let spreadsheet = async || {
        let server = school.run(&[]).serve().await;
        server.get(&format!("{activity}/report")).await.ok();
        std::fs::read_to_string(format!("/proc/{}/io", server.id())).unwrap()
    };
    let report = async |filter: &str| {
        let arguments: Vec<_> =
            ["session", "report"].into_iter().chain(filter.split(' ')).collect();
        let counted = r#""$0" "$@" > /dev/null && cat /proc/$$/io; exit"#;
        school.run(&arguments).after(counted).output().await.ok()
    };
    let database = &school.database;
    let add = |more| {
        add_sessions(database, more);
        if database.url().is_some() {
            database.execute("ANALYZE").unwrap();
        }
    };
    let amounts = async || {
        let mut read = vec![amount_read(database, spreadsheet()).await];
        for filter in [
            "--course 4 --status active",
            "--student s-1 --status active",
            "--chapter c-1",
            "--flagged",
        ] {
            read.push(amount_read(database, report(filter)).await);
        }
        read
    };
    // A server merges the counts of new sessions in the background, and reads them all for it.
    let settle = async || {
        let server = school.run(&[]).serve().await;
        until("the counts to be merged", async || (database.count("tallies") <= 256).then_some(()))
            .await;
        server.terminate().await;
    };
    add(0..2000);
    settle().await;
    let few = amounts().await;
    add(2000..20_000);
    settle().await;
    // Other background work can only add to an amount, so one level reading proves it.
    until("a level reading", async || {
        let many = amounts().await;
        eprintln!("{few:?} beside 2,000 sessions, and {many:?} beside 20,000");
        few.iter().zip(&many).all(|(few, many)| *many <= few * 3 / 2 + 100).then_some(())
    })
    .await;
}
