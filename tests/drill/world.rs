//! The nodes, their database, and the services around them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use diesel::connection::SimpleConnection;
use diesel::{Connection, PgConnection, SqliteConnection};
use fastrand::Rng;

use crate::SetUp;
use crate::model::ScriptedModel;
use crate::played::Played;
use crate::support::{
    Api, Cluster, Database, Inbox, Moodle, Platform, Proxy, School, Server, until,
};
use crate::tally::Tally;

/// Only a failing drill waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct World {
    pub nodes: Vec<Node>,
    pub school: School,
    /// Takes the notes.
    pub moodle: Moodle,
    /// Launches, and takes the marks. It is another site, so its transcripts go to the folder.
    pub platform: Platform,
    pub model: ScriptedModel,
    /// Is told of concerns.
    pub webhook: Inbox,
    pub cluster: Option<Cluster>,
    pub tally: Tally,
    /// The sessions that their clients are done with.
    pub played: RefCell<VecDeque<Played>>,
    /// How many requests the clients have had answered.
    pub answers: Cell<u32>,
    pub last_kill: Cell<Instant>,
    /// Set when the faults are over. Each client then finishes the session that it is in.
    pub is_calm: Cell<bool>,
}

pub(crate) struct Node {
    school: School,
    /// Its own line to PostgreSQL.
    pub proxy: Option<Proxy>,
    server: RefCell<Option<Server>>,
}

impl World {
    pub(crate) async fn new(set_up: SetUp, rng: Rng) -> Self {
        let (platform, model, webhook) = (Platform::up(), ScriptedModel::up(rng), Inbox::up());
        let (cluster, moodle) = ((set_up == SetUp::Postgres).then(Cluster::start), Moodle::up());
        let school = School::on(|data_dir| match &cluster {
            Some(cluster) => Database::postgres(&cluster.url),
            None => Database::sqlite(data_dir),
        });
        // Short waits, so that leases expire and rows are retried many times in one run.
        let school = (school.with(&moodle).set("export.timeout", "1s"))
            .set("export.retry_delays", "2s")
            .set("export.give_up_after", "1000")
            .taught_by(&model.server)
            .set("model.idle_timeout", "1s")
            .set("safeguarding.webhook_url", &webhook.url)
            // Nobody calls it. It stands for the one address of nodes whose ports change.
            .set("public_url", "https://tutor.example.invalid");

        let mut nodes = Vec::new();
        for _ in 0..if cluster.is_some() { 3 } else { 1 } {
            let mut node = Node { school: school.clone(), proxy: None, server: None.into() };
            if let Some(url) = school.database.url() {
                let proxy = node.proxy.insert(Proxy::before(url).await);
                node.school = school.set("database_url", proxy.url.as_str());
            }
            node.start().await;
            nodes.push(node);
        }
        let (tally, played, answers, is_calm) = Default::default();
        let last_kill = Instant::now().into();
        Self {
            nodes,
            school,
            moodle,
            platform,
            model,
            webhook,
            cluster,
            tally,
            played,
            answers,
            last_kill,
            is_calm,
        }
    }

    /// Tries until `attempt` has something. On a slow machine the kills may spoil every try, so the
    /// time counts from the last of them.
    pub(crate) async fn persist<T>(
        &self,
        what: &str,
        mut attempt: impl AsyncFnMut() -> Option<T>,
    ) -> T {
        let began = Instant::now();
        loop {
            if let Some(found) = attempt().await {
                return found;
            }
            let waited = began.max(self.last_kill.get()).elapsed();
            assert!(waited < PATIENCE, "gave up waiting for {what}");
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    pub(crate) fn any_node(&self, rng: &mut Rng) -> &Node {
        &self.nodes[rng.usize(..self.nodes.len())]
    }

    /// Ends the wait of each message to the webhook, as time would. No setting shortens its lease
    /// or its back-off. While the database is away this does nothing.
    pub(crate) async fn hurry_notices(&self) {
        const HURRY: &str = "UPDATE alert_notices SET due_at = created_at WHERE attempts > 0";
        let (url, file) = (self.school.database.url(), self.school.path("data/organizer.db"));
        let hurry = move || match url {
            Some(url) => PgConnection::establish(url.as_str()).ok()?.batch_execute(HURRY).ok(),
            None => SqliteConnection::establish(file.to_str()?)
                .ok()?
                .batch_execute(&format!("PRAGMA busy_timeout = 1000; {HURRY}"))
                .ok(),
        };
        tokio::task::spawn_blocking(hurry).await.unwrap();
    }
}

impl Node {
    /// `None` while it is down.
    pub(crate) fn api(&self) -> Option<Api> {
        self.server.borrow().as_deref().cloned()
    }

    pub(crate) async fn kill(&self) {
        let output = self.server.take().unwrap().kill().await;
        assert!(
            output.status.code().is_none() && !output.stderr.contains("panicked"),
            "{output:?}"
        );
    }

    /// A start fails while the database is away, so this tries again as a process manager would.
    pub(crate) async fn start(&self) {
        let server = until("a node to start", async || self.school.run(&[]).try_serve().await.ok());
        self.server.replace(Some(server.await));
    }
}
