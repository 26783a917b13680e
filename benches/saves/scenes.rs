//! What is measured, and against what.

use std::cell::Cell;
use std::path::Path;
use std::time::{Duration, Instant};

use futures_util::future::{join, join_all};
use serde_json::json;

use crate::baselines;
use crate::class::Class;
use crate::load::{CLIENTS, MESSAGE_BYTES, content};
use crate::report::Report;
use crate::subject::{Store, Subject, settle};
use crate::support::Model;

/// Sessions in one timed run of Organizer. The baselines get fewer, for a run of like length.
const SESSIONS: u64 = 10_000;

pub(crate) struct Stage {
    pub report: Report,
    pub rounds: u32,
    pub shrink: u64,
}

impl Stage {
    pub(crate) async fn saves(&mut self, postgres: &str) {
        let python = baselines::install_python();
        for _ in 0..self.rounds {
            for contender in ["SQLite", "FastAPI", "PostgreSQL", "pgbench"] {
                // Each is stopped, and its database dropped, before the next begins.
                let timed = match contender {
                    "FastAPI" => baselines::fastapi(&python, postgres, self.scaled(1000)).await,
                    "pgbench" => baselines::pgbench(postgres, self.scaled(40) * CLIENTS).await,
                    _ => {
                        let store = Store((contender == "PostgreSQL").then_some(postgres));
                        Subject::start(store).await.play(self.scaled(SESSIONS)).await
                    }
                };
                self.report.add(&format!("{contender}: saves/s"), timed.per_second);
                self.report.add(&format!("{contender}: p99, ms"), timed.p99_ms);
            }
        }
        for name in ["SQLite", "PostgreSQL"] {
            self.report.compare(&format!("{name}: saves/s"), "FastAPI: saves/s", 1.0);
            self.report.compare(&format!("{name}: p99, ms"), "FastAPI: p99, ms", 1.0);
        }
        self.report.compare("PostgreSQL: saves/s", "pgbench: saves/s", 1.0);
    }

    pub(crate) async fn against(&mut self, store: Store<'_>, other: &Path) {
        let [this_build, other_build] = names(store, ["saves/s, this build", "saves/s, the other"]);
        let this = Subject::start(store).await;
        let other = Subject::start_build(store, other).await;
        let mut builds = [(&this_build, this), (&other_build, other)];
        for _ in 0..4 * self.rounds {
            for (name, subject) in &builds {
                self.report.add(name, subject.play(self.scaled(SESSIONS / 4)).await.per_second);
            }
            builds.reverse();
        }
        self.report.compare(&this_build, &other_build, 1.0);
    }

    pub(crate) async fn queue(&mut self, store: Store<'_>) {
        let [quiet, hanging] = names(store, ["saves/s, quiet queue", "saves/s, Moodle hangs"]);
        let [drain, wide_drain] = names(store, ["rows/s drained", "rows/s drained, 64 at once"]);
        for _ in 0..self.rounds {
            // Both store the same rows. One has them paused, and the other tries to deliver them.
            let (calm, stuck) = (Subject::start(store).await, Subject::start(store).await);
            calm.play(self.scaled(SESSIONS)).await;
            stuck.play(self.scaled(SESSIONS)).await;
            stuck.receiver.hangs.set(true);
            stuck.server.steer("resume", json!({})).await.ok();
            for _ in 0..5 {
                self.report.add(&quiet, calm.play(self.scaled(SESSIONS / 5)).await.per_second);
                self.report.add(&hanging, stuck.play(self.scaled(SESSIONS / 5)).await.per_second);
            }
            stuck.server.steer("pause", json!({})).await.ok();
            stuck.receiver.hangs.set(false);
            self.report.add(&wide_drain, stuck.with_concurrency("64").await.drain().await);
            self.report.add(&drain, calm.drain().await);
        }
        self.report.compare(&hanging, &quiet, 1.0);
        self.report.compare(&drain, &quiet, 1.0 / 6.0);
        self.report.compare(&wide_drain, &quiet, 1.0 / 6.0);
    }

    pub(crate) async fn large(&mut self, store: Store<'_>) {
        let start = async || Subject::start(store).await.with_concurrency("64").await;
        let large = start().await;
        for _ in 0..4 {
            large.play(self.scaled(50_000)).await;
            large.drain().await;
        }
        let sessions = self.scaled(SESSIONS);
        let saves = names(store, ["saves/s, empty", "saves/s, large"]);
        let claims = names(store, ["ten due rows, empty, ms", "ten due rows, large, ms"]);
        let looks = names(store, ["dashboard, empty, ms", "dashboard, large, ms"]);
        for _ in 0..self.rounds {
            let empty = start().await;
            for (n, subject) in [&empty, &large].into_iter().enumerate() {
                self.report.add(&claims[n], subject.ten_due_rows().await);
                self.report.add(&looks[n], subject.dashboard().await);
                self.report.add(&saves[n], subject.play(sessions).await.per_second);
            }
            large.drain().await;
        }
        self.report.compare(&saves[1], &saves[0], 1.0);
        self.report.compare(&claims[1], &claims[0], 1.0);
        self.report.compare(&looks[1], &looks[0], 1.0);
    }

    pub(crate) async fn class(&mut self, store: Store<'_>) {
        let small = Class::teach(store, self.scaled(100), 0).await;
        let large = Class::teach(store, self.scaled(1000), self.scaled(200_000)).await;
        let lists = names(store, ["class list, 100 alone, ms", "class list, 1,000 among many, ms"]);
        let insights = names(store, ["insights, 100 alone, ms", "insights, 1,000 among many, ms"]);
        for _ in 0..2 * self.rounds {
            for (n, class) in [&small, &large].into_iter().enumerate() {
                self.report.add(&lists[n], class.list().await);
                self.report.add(&insights[n], class.insights().await);
            }
        }
        self.report.compare(&lists[1], &lists[0], 1.0);
        self.report.compare(&insights[1], &insights[0], 1.0);
    }

    pub(crate) async fn turns(&mut self, store: Store<'_>) {
        let model = Model::up();
        model.slow_down(Duration::from_secs(2));
        let subject = Subject::start(store).await.with(|school| school.taught_by(&model)).await;
        let [quiet, busy] = names(store, ["saves/s, no turns", "saves/s, 200 turns"]);
        let count = self.scaled(SESSIONS / 5);
        let saves = async || {
            let sessions = subject.create(count).await;
            settle(&subject.school.database);
            subject.target.save(sessions, 6, MESSAGE_BYTES).await.per_second
        };
        for _ in 0..2 * self.rounds {
            self.report.add(&quiet, saves().await);
            let is_over = Cell::new(false);
            let talk = async |_| {
                while !is_over.get() {
                    subject.server.first_turn().await.ok();
                }
            };
            let meanwhile = async {
                model.take_calls();
                model.has_been_called(32).await;
                self.report.add(&busy, saves().await);
                is_over.set(true);
            };
            join(join_all((0..200).map(talk)), meanwhile).await;
        }
        self.report.compare(&busy, &quiet, 1.0);
    }

    pub(crate) async fn memory(&mut self, store: Store<'_>) {
        let subject = Subject::start(store).await;
        let sessions = subject.create(self.scaled(100_000)).await;
        subject.target.save(sessions.clone(), 2, MESSAGE_BYTES).await;
        assert_eq!(
            subject.school.database.count("chat_sessions WHERE status = 'active'") as u64,
            sessions.end
        );
        let [name] = names(store, ["peak MB, active sessions"]);
        self.report.add(&name, subject.peak_memory());
    }

    pub(crate) async fn sizes(&mut self, store: Store<'_>) {
        let usual =
            ["µs a save", "peak MB", "ms a transcript"].map(|what| format!("{what}, usual size"));
        let usual = names(store, usual.each_ref().map(String::as_str));
        for _ in 0..self.rounds {
            for (factor, size) in [(1, "usual"), (10, "tenfold"), (100, "hundredfold")] {
                let [save, memory, transcript] =
                    usual.each_ref().map(|name| name.replace("usual", size));
                let subject = Subject::start(store).await;
                let sessions = subject.create(self.scaled(1000)).await;
                let timed = subject.target.save(sessions, 6, factor * MESSAGE_BYTES).await;
                self.report.add(&save, 1e6 / timed.per_second);
                self.report.add(&transcript, transcript_ms(&subject, 3 * factor as i64).await);
                self.report.add(&memory, subject.peak_memory());
                for (name, base) in
                    [save, memory, transcript].iter().zip(&usual).filter(|_| factor > 1)
                {
                    self.report.compare(name, base, 1.0);
                }
            }
        }
    }

    pub(crate) fn scaled(&self, count: u64) -> u64 {
        count.div_ceil(self.shrink)
    }
}

pub(crate) fn names<const N: usize>(store: Store<'_>, measures: [&str; N]) -> [String; N] {
    measures.map(|measure| format!("{}: {measure}", store.name()))
}

/// The mean time to read and render a session of that many turns.
async fn transcript_ms(subject: &Subject, turns: i64) -> f64 {
    let (api, text) = (&subject.server, content(MESSAGE_BYTES));
    let id = api.begin(json!({ "mode": "research" })).await;
    for turn in 1..=turns {
        api.say(&id, turn, "student", &text).await.ok();
        api.say(&id, turn, "tutor", &text).await.ok();
    }
    let start = Instant::now();
    for _ in 0..20 {
        assert_eq!(api.transcript(&id, "html").await.status, 200);
    }
    start.elapsed().as_secs_f64() * 1e3 / 20.0
}
