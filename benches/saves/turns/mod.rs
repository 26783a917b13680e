//! Whole turns over HTTP: what they cost beside a peer, and what becomes of too many.

mod contender;
mod model;
mod student;

use std::cell::Cell;
use std::ops::{Range, RangeInclusive};
use std::time::{Duration, Instant};

use futures_util::future::{join, join_all};
use serde_json::json;
use tokio::time::sleep;

use contender::{Contender, ContenderProcess};
use model::FastModel;
use student::{Student, TurnEnd};

use crate::baselines;
use crate::load::{CLIENTS, MESSAGE_BYTES};
use crate::scenes::Stage;
use crate::subject::{Store, settle};

/// `model.concurrency` and `model.timeout` that hold no turn back.
const UNBOUNDED: (&str, &str) = ("1024", "10m");

/// Five of these are as long as 85 turns.
const LONG_MESSAGE: usize = 10_500;

/// The diagnosis, the reply and the leak check.
const TUTORS_CALLS: u32 = 3;

const PEER: &str = "LangGraph";

impl Stage {
    pub(crate) async fn peer(&mut self, postgres: &str) {
        let model = FastModel::start();
        let contenders = warm_contenders(postgres, &model).await;
        for (_, students) in (0..self.rounds).flat_map(|round| [(round, CLIENTS), (round, 500)]) {
            let measure = format!("turns for each CPU second, {students} at once");
            for (name, contender) in &contenders {
                let sessions = self.scaled(if *name == PEER { 500 } else { 3000 });
                let (numbers, calls) =
                    (contender.begin(sessions, json!({})).await, model.calls.get());
                let cpu = play_with(contender, numbers, 1..=3, (students, MESSAGE_BYTES)).await;
                assert_eq!(model.calls.get() - calls, 3 * sessions * u64::from(TUTORS_CALLS));
                self.report.add(&format!("{name}: {measure}"), 3.0 * sessions as f64 / cpu);
            }
            self.compare_with_peer(&measure);
        }
        join_all(contenders.map(|(_, contender)| contender.stop())).await;
    }

    pub(crate) async fn delay(&mut self, postgres: &str) {
        let (model, measure) = (FastModel::start(), "p99 added to a turn, ms");
        let contenders = warm_contenders(postgres, &model).await;
        model.delay.set(Duration::from_secs(1));
        for (name, contender) in (0..self.rounds).flat_map(|_| &contenders) {
            settle(&contender.school.database);
            let (_, calls) = (model.time.take(), model.calls.get());
            let slowest = self.slowest_hundredth(contender).await;
            let calls = u32::try_from(model.calls.get() - calls).unwrap();
            let added = slowest - TUTORS_CALLS * model.time.get() / calls;
            self.report.add(&format!("{name}: {measure}"), added.as_secs_f64() * 1e3);
        }
        self.compare_with_peer(measure);
        join_all(contenders.map(|(_, contender)| contender.stop())).await;
    }

    fn compare_with_peer(&mut self, measure: &str) {
        for name in ["SQLite", "PostgreSQL"] {
            self.report.compare(&format!("{name}: {measure}"), &format!("{PEER}: {measure}"), 1.0);
        }
    }

    /// The 99th percentile of a turn, where 1,000 students each take one at some time in 30 s.
    async fn slowest_hundredth(&self, contender: &Contender) -> Duration {
        let (sessions, mut rng) =
            (contender.begin(self.scaled(1000), json!({})).await, fastrand::Rng::with_seed(1));
        let turns = sessions.map(|session| {
            let pause = Duration::from_millis(rng.u64(..self.scaled(30_000)));
            async move {
                sleep(pause).await;
                let (mut student, sent) =
                    (Student::connect(&contender.target).await, Instant::now());
                assert_eq!(student.take_turn(session, 1).await, TurnEnd::Answered);
                sent.elapsed()
            }
        });
        let mut times = join_all(turns).await;
        times.sort();
        times[times.len() * 99 / 100]
    }

    /// Eight places, 0.2 s a call, two calls and 8 s a turn: the model can give 160 replies.
    pub(crate) async fn overload(&mut self, store: Store<'_>) {
        const POSSIBLE: u64 = 160;
        for (_, times) in (0..self.rounds).flat_map(|round| [(round, 3), (round, 10)]) {
            let model = FastModel::start();
            model.delay.set(Duration::from_millis(200));
            let organizer = Contender::organizer(store, &model, ("8", "8s")).await;
            let sessions = organizer.begin(times * POSSIBLE, json!({ "mode": "research" })).await;
            let ends = at_once(&organizer, sessions).await;
            let took = |end| ends.iter().filter(move |it| it.0 == end).map(|it| it.1);
            let mut told: Vec<_> = took(TurnEnd::TurnedAway).collect();
            told.sort();
            let name = |measure| format!("{}: {times}× overload, {measure}", store.name());
            self.report.add(
                &name("% of possible replies"),
                took(TurnEnd::Answered).count() as f64 * 100.0 / POSSIBLE as f64,
            );
            self.report.add(&name("turns cut off"), took(TurnEnd::Failed).count() as f64);
            self.report
                .add(&name("median s until turned away"), told[told.len() / 2].as_secs_f64());
        }
    }

    /// The model answers nobody until every student's message is stored, and every stream is open.
    pub(crate) async fn crowd(&mut self, store: Store<'_>) {
        for students in [5000, 15_000].map(|count| self.scaled(count)) {
            let model = FastModel::start();
            let organizer = Contender::organizer(store, &model, UNBOUNDED).await;
            let (sessions, database) =
                (organizer.begin(students, json!({})).await, &organizer.school.database);
            model.is_held.send_replace(true);
            let release = async {
                while (database.count("chat_messages") as u64) < students {
                    sleep(Duration::from_millis(200)).await;
                }
                model.is_held.send_replace(false);
            };
            let (ends, ()) = join(at_once(&organizer, sessions), release).await;
            assert_eq!(ends.iter().filter(|(end, _)| *end != TurnEnd::Answered).count(), 0);
            assert_eq!(database.count("chat_messages") as u64, 2 * students);
            let ContenderProcess::Organizer(server) = &organizer.process else { unreachable!() };
            let name = format!("{}: peak MB, {students} students in a turn", store.name());
            self.report.add(&name, server.peak_memory().unwrap() as f64 / 1e6);
        }
    }

    /// In the third set-up, five long messages make a young session's prompts as large as an old one's.
    pub(crate) async fn long(&mut self, store: Store<'_>) {
        let model = FastModel::start();
        let organizer = Contender::organizer(store, &model, UNBOUNDED).await;
        let set_ups = ["turns 6 to 15", "turns 91 to 100", "turns 6 to 15 after long messages"];
        let [costs, prompts] = ["CPU ms", "prompt kB"]
            .map(|measure| set_ups.map(|it| format!("{}: {measure}, {it}", store.name())));
        for _ in 0..self.rounds {
            for (n, (first, bytes)) in
                [(6, MESSAGE_BYTES), (91, MESSAGE_BYTES), (6, LONG_MESSAGE)].into_iter().enumerate()
            {
                let sessions =
                    organizer.begin(self.scaled(CLIENTS), json!({ "max_turns": 100 })).await;
                let turns = 10.0 * sessions.clone().count() as f64;
                play_with(&organizer, sessions.clone(), 1..=first - 1, (CLIENTS, bytes)).await;
                model.prompt_bytes.set(0);
                let cpu = play(&organizer, sessions, first..=first + 9).await;
                self.report.add(&costs[n], cpu * 1e3 / turns);
                self.report.add(&prompts[n], model.prompt_bytes.get() as f64 / 1e3 / turns);
            }
        }
        for other in [0, 2] {
            self.report.compare(&costs[1], &costs[other], 1.0);
            self.report.compare(&prompts[1], &prompts[other], 1.0);
        }
    }
}

async fn warm_contenders(postgres: &str, model: &FastModel) -> [(&'static str, Contender); 3] {
    let contenders = [
        ("SQLite", Contender::organizer(Store(None), model, UNBOUNDED).await),
        ("PostgreSQL", Contender::organizer(Store(Some(postgres)), model, UNBOUNDED).await),
        (PEER, Contender::peer(&baselines::install_python(), postgres, model).await),
    ];
    for (_, contender) in &contenders {
        play(contender, contender.begin(CLIENTS, json!({})).await, 1..=3).await;
    }
    contenders
}

/// Each client takes the next session, and plays these turns of it. Returns the server's CPU seconds.
async fn play(contender: &Contender, sessions: Range<u64>, turns: RangeInclusive<u32>) -> f64 {
    play_with(contender, sessions, turns, (CLIENTS, MESSAGE_BYTES)).await
}

async fn play_with(
    contender: &Contender,
    sessions: Range<u64>,
    turns: RangeInclusive<u32>,
    (clients, bytes): (u64, usize),
) -> f64 {
    let (next, before) = (Cell::new(sessions.start), contender.cpu_seconds());
    let client = async |_| {
        let mut student = Student::connect(&contender.target).await;
        while let Some(session) =
            Some(next.replace(next.get() + 1)).filter(|it| sessions.contains(it))
        {
            for turn in turns.clone() {
                assert_eq!(student.write(session, turn, bytes).await, TurnEnd::Answered);
            }
        }
    };
    join_all((0..clients).map(client)).await;
    contender.cpu_seconds() - before
}

/// Every session's first turn, sent together once all have connected. Each comes with its time.
async fn at_once(contender: &Contender, sessions: Range<u64>) -> Vec<(TurnEnd, Duration)> {
    let mut students = Vec::new();
    for session in sessions {
        students.push((session, Student::connect(&contender.target).await));
    }
    let sent = Instant::now();
    let take = async |(session, mut student): (u64, Student<'_>)| {
        (student.take_turn(session, 1).await, sent.elapsed())
    };
    join_all(students.into_iter().map(take)).await
}
