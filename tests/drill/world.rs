//! The nodes, their database and their Moodle.

use std::cell::{Cell, RefCell};

use crate::SetUp;
use crate::support::{Api, Cluster, Database, Moodle, Proxy, School, Server, until};

pub(crate) struct World {
    pub nodes: Vec<Node>,
    pub school: School,
    pub moodle: Moodle,
    pub cluster: Option<Cluster>,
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
    pub(crate) async fn new(set_up: SetUp) -> Self {
        let (cluster, moodle) = ((set_up == SetUp::Postgres).then(Cluster::start), Moodle::up());
        let school = School::on(|data_dir| match &cluster {
            Some(cluster) => Database::postgres(&cluster.url),
            None => Database::sqlite(data_dir),
        });
        // Short waits, so that leases expire and rows are retried many times in one run.
        let school = (school.with(&moodle).set("export.timeout", "1s"))
            .set("export.retry_delays", "2s")
            .set("export.give_up_after", "1000");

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
        Self { nodes, school, moodle, cluster, is_calm: false.into() }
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
