//! Organizer under measurement: the release binary, with an agent's key.

use std::cell::Cell;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::json;

use crate::load::{MESSAGE_BYTES, Target, Timed, content, session_id};
use crate::receiver::Receiver;
use crate::support::moodle::SUBMIT;
use crate::support::{Database, School, Server, until};

const THIS_BUILD: &str = env!("CARGO_BIN_EXE_organizer");

/// SQLite, or the PostgreSQL server at a URL.
#[derive(Clone, Copy)]
pub(crate) struct Store<'a>(pub Option<&'a str>);

impl Store<'_> {
    pub(crate) fn name(self) -> &'static str {
        self.0.map_or("SQLite", |_| "PostgreSQL")
    }

    /// With a new database.
    pub(crate) fn school(self) -> School {
        School::on(|folder| self.0.map_or_else(|| Database::sqlite(folder), Database::postgres))
    }
}

pub(crate) struct Subject {
    pub server: Server,
    pub school: School,
    pub target: Target,
    pub receiver: Rc<Receiver>,
    next_session: Cell<u64>,
}

impl Subject {
    /// On a new database, with delivery paused.
    pub(crate) async fn start(store: Store<'_>) -> Self {
        Self::start_build(store, Path::new(THIS_BUILD)).await
    }

    pub(crate) async fn start_build(store: Store<'_>, binary: &Path) -> Self {
        let receiver = Receiver::start().await;
        let school = store
            .school()
            .set("moodle.url", &receiver.url)
            .set("moodle.token", "token")
            .set("moodle.function", SUBMIT)
            // An attempt that hangs is then still running when its run is over.
            .set("export.timeout", "5m");
        let server = school.run_build(binary, &[]).serve().await;
        server.steer("pause", json!({})).await.ok();
        let key =
            school.run_build(binary, &["key", "create", "--role", "agent"]).output().await.ok();
        let target = Target { address: server.address, key: key.trim().to_owned() };
        Self { server, school, target, receiver, next_session: 0.into() }
    }

    pub(crate) async fn with_concurrency(self, attempts: &str) -> Self {
        self.with(|school| school.set("export.concurrency", attempts)).await
    }

    /// The same database and key, under other settings.
    pub(crate) async fn with(self, change: impl FnOnce(&School) -> School) -> Self {
        self.server.terminate().await.ok();
        let server = change(&self.school).run(&[]).serve().await;
        Self { target: Target { address: server.address, ..self.target }, server, ..self }
    }

    /// The numbers of `count` new sessions.
    pub(crate) async fn create(&self, count: u64) -> Range<u64> {
        let first = self.next_session.replace(self.next_session.get() + count);
        self.target.create(first..first + count).await;
        first..first + count
    }

    /// Creates sessions, and times their six saves each.
    pub(crate) async fn play(&self, count: u64) -> Timed {
        let sessions = self.create(count).await;
        settle(&self.school.database);
        let timed = self.target.save(sessions, 6, MESSAGE_BYTES).await;
        assert_stored(&self.school.database, self.next_session.get());
        timed
    }

    /// Delivers the rows that wait, and returns how many went a second. Then it pauses again.
    pub(crate) async fn drain(&self) -> f64 {
        let before = self.receiver.confirmed.get();
        let rows = self.next_session.get() - before;
        self.server.steer("resume", json!({})).await.ok();
        until("the first delivery", async || {
            (self.receiver.confirmed.get() > before).then_some(())
        })
        .await;
        let start = Instant::now();
        while self.receiver.confirmed.get() < before + rows {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        let open = || self.school.database.count("export_queue WHERE lease_expires_at IS NOT NULL");
        until("the last result", async || (open() == 0).then_some(())).await;
        let per_second = rows as f64 / start.elapsed().as_secs_f64();

        let exported = self.school.database.count("chat_sessions WHERE status = 'exported'");
        assert_eq!(
            (exported as u64, self.receiver.confirmed.get()),
            (self.next_session.get(), before + rows)
        );
        self.server.steer("pause", json!({})).await.ok();
        per_second
    }

    /// The median time to end ten sessions and have them delivered, in ms.
    pub(crate) async fn ten_due_rows(&self) -> f64 {
        self.server.steer("resume", json!({})).await.ok();
        let mut times = Vec::new();
        for _ in 0..21 {
            let sessions = self.create(10).await;
            self.target.save(sessions.clone(), 5, MESSAGE_BYTES).await;
            let (start, text) = (Instant::now(), content(MESSAGE_BYTES));
            let end = async |number| {
                let id = session_id(number).to_string();
                self.server.say(&id, 3, "tutor", &text).await.ok();
                self.server.export(&id).await.ok();
            };
            join_all(sessions.map(end)).await;
            times.push(start.elapsed());
        }
        self.server.steer("pause", json!({})).await.ok();
        median_ms(times)
    }

    /// The median time to read all that the dashboard's first tab shows, in ms.
    pub(crate) async fn dashboard(&self) -> f64 {
        let mut times = Vec::new();
        for _ in 0..101 {
            let start = Instant::now();
            for route in ["snapshot", "activity", "queue?status=dead", "queue?status=failed"] {
                self.server.get(&format!("/v1/admin/{route}")).await.ok();
            }
            times.push(start.elapsed());
        }
        median_ms(times)
    }

    /// The most memory that the server has held, in MB.
    pub(crate) fn peak_memory(&self) -> f64 {
        self.server.peak_memory().expect("memory is read from Linux's /proc") as f64 / 1e6
    }
}

pub(crate) fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

/// Lets no contender pay for the writes that came before its run.
pub(crate) fn settle(database: &Database) {
    if database.url().is_some() {
        database.execute("CHECKPOINT").unwrap();
    }
}

/// Every contender must have written the same rows for that many whole sessions.
pub(crate) fn assert_stored(database: &Database, sessions: u64) {
    let counts = [
        "chat_messages",
        "export_queue",
        "session_events WHERE type = 'message_saved'",
        "chat_sessions WHERE interactions_remaining = 0",
    ];
    assert_eq!(
        counts.map(|rows| database.count(rows) as u64),
        [6 * sessions, sessions, 6 * sessions, sessions]
    );
}
