//! A server that takes turns: Organizer, or FastAPI with LangGraph.

use std::cell::Cell;
use std::fs::read_to_string;
use std::ops::Range;
use std::path::Path;

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use super::model::FastModel;
use crate::baselines;
use crate::load::{Target, session_id};
use crate::subject::Store;
use crate::support::{Process, School, Server};

pub(crate) struct Contender {
    pub target: Target,
    pub process: ContenderProcess,
    pub school: School,
    next_session: Cell<u64>,
}

pub(crate) enum ContenderProcess {
    Organizer(Server),
    Peer(Process),
}

impl Contender {
    pub(crate) async fn organizer(
        store: Store<'_>,
        model: &FastModel,
        (concurrency, timeout): (&str, &str),
    ) -> Self {
        let school = (store.school().set("model.provider", "openai").set("model.url", &model.url))
            .set("model.name", "stand-in")
            .set("model.diagnosis", "trust")
            .set("literature.url", &model.url)
            .set("model.concurrency", concurrency)
            .set("model.timeout", timeout)
            .set("model.idle_timeout", timeout);
        let server = school.run(&[]).serve().await;
        server.steer("pause", json!({})).await.ok();
        let key = school.run(&["key", "create", "--role", "agent"]).output().await.ok();
        let target = Target { address: server.address, key: key.trim().into() };
        Self {
            target,
            process: ContenderProcess::Organizer(server),
            school,
            next_session: 0.into(),
        }
    }

    pub(crate) async fn peer(python: &Path, postgres: &str, model: &FastModel) -> Self {
        let school = Store(Some(postgres)).school();
        let start = async |workers| {
            baselines::uvicorn(python, ("tutor", workers), &school, |run| {
                run.env("MODEL_URL", &model.url)
            })
            .await
        };
        // Workers that make the checkpointer's tables at once get in each other's way.
        start(1).await.0.terminate().await;
        let (uvicorn, target) = start(baselines::cores()).await;
        Self { target, process: ContenderProcess::Peer(uvicorn), school, next_session: 0.into() }
    }

    /// The numbers of so many new sessions, each of another student. The peer's begin with their first turn.
    pub(crate) async fn begin(&self, count: u64, fields: Value) -> Range<u64> {
        let first = self.next_session.replace(self.next_session.get() + count);
        if let ContenderProcess::Organizer(server) = &self.process {
            let create = |number| {
                let mut body = json!({ "session_id": session_id(number), "student": { "id": number },
                    "chapter": { "id": "c-1", "course_id": number % 20 },
                    "question": { "text": "Why is summer warmer than winter?", "expected_answer": "Axial tilt" } });
                body.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
                server.begin(body)
            };
            stream::iter(first..first + count).map(create).buffer_unordered(64).count().await;
        }
        first..first + count
    }

    /// What the server's own processes have used so far. PostgreSQL's is not in it, but SQLite's is.
    pub(crate) fn cpu_seconds(&self) -> f64 {
        cpu_seconds(match &self.process {
            ContenderProcess::Organizer(server) => server.id(),
            ContenderProcess::Peer(process) => process.id(),
        })
    }

    pub(crate) async fn stop(self) {
        match self.process {
            ContenderProcess::Organizer(server) => server.terminate().await,
            ContenderProcess::Peer(process) => process.terminate().await,
        };
    }
}

/// Of a process and its children. Linux counts it in hundredths of a second.
fn cpu_seconds(process: u32) -> f64 {
    let stat = read_to_string(format!("/proc/{process}/stat")).unwrap();
    let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
    let own: f64 = fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum();
    let children = Path::new("/proc").read_dir().unwrap().filter_map(|entry| {
        let id: u32 = entry.ok()?.file_name().to_str()?.parse().ok()?;
        let stat = read_to_string(format!("/proc/{id}/stat")).ok()?;
        (stat.rsplit_once(") ")?.1.split(' ').nth(1)?.parse() == Ok(process)).then_some(id)
    });
    own + children.map(cpu_seconds).sum::<f64>()
}
