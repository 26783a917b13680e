//! The faults of the servers and the database. Each target fails on a schedule of its own, so
//! their failures overlap.

use std::ops::Range;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::support::{Line, until};
use crate::world::World;

const KILLED: &str = "server: killed";
const LOCKED: &str = "database: locked";
const CUT: &str = "database: line cut";
const FROZEN: &str = "database: line frozen";
const CRASHED: &str = "database: crashed";

pub(crate) struct Havoc<'a> {
    pub world: &'a World,
    pub rng: Rng,
}

pub(crate) async fn wreak(world: &World, kills: u32, mut rng: Rng) {
    let mut havoc = || Havoc { world, rng: rng.fork() };
    tokio::join!(
        havoc().break_database(),
        havoc().break_moodle(),
        havoc().break_gradebook(),
        havoc().break_model(),
        havoc().break_webhook(),
        havoc().hurry_notices(),
        havoc().kill_servers(kills),
    );
}

impl Havoc<'_> {
    async fn kill_servers(mut self, kills: u32) {
        let tally = &self.world.tally;
        tally.require([KILLED]);
        for _ in 0..kills {
            // However slowly a node starts, most kills come when it is at work.
            let (answers, more) = (&self.world.answers, self.rng.u32(..40).saturating_sub(10));
            let enough = answers.get() + more;
            until("some answers", async || (answers.get() >= enough).then_some(())).await;
            // Now and then a node lives long enough for its own time-outs to run.
            let life = if self.rng.u8(..8) == 0 { 1000..2500 } else { 30..500 };
            self.wait(life).await;
            let node = self.world.any_node(&mut self.rng);
            node.kill().await;
            self.world.last_kill.set(Instant::now());
            tally.count(KILLED);
            node.start().await;
        }
        // However few the kills, everything else has its turn.
        while let Some(event) = tally.missing() {
            until(event, async || (tally.missing() != Some(event)).then_some(())).await;
        }
        self.world.is_calm.set(true);
    }

    async fn break_database(mut self) {
        let tally = &self.world.tally;
        match self.world.cluster {
            Some(_) => tally.require([CUT, FROZEN, CRASHED]),
            None => tally.require([LOCKED]),
        }
        let mut kinds = (0..3).cycle().skip(self.rng.usize(..3));
        while self.goes_on_after(1000..4000).await {
            let node = self.world.any_node(&mut self.rng);
            let (Some(cluster), Some(proxy)) = (&self.world.cluster, &node.proxy) else {
                let mut other = self.world.school.database.connect();
                other.batch_execute("BEGIN IMMEDIATE").unwrap();
                tally.count(LOCKED);
                self.wait(100..1500).await;
                continue;
            };
            let (line, name) = match kinds.next().unwrap() {
                0 => (Line::Cut, CUT),
                1 => (Line::Frozen, FROZEN),
                _ => {
                    cluster.crash_and_recover().await;
                    tally.count(CRASHED);
                    continue;
                }
            };
            proxy.set(line);
            tally.count(name);
            self.wait(100..3000).await;
            proxy.set(Line::Open);
        }
    }

    async fn hurry_notices(mut self) {
        while self.goes_on_after(500..1500).await {
            self.world.hurry_notices().await;
        }
    }

    pub(crate) async fn goes_on_after(&mut self, milliseconds: Range<u64>) -> bool {
        self.wait(milliseconds).await;
        !self.world.is_calm.get()
    }

    pub(crate) async fn wait(&mut self, milliseconds: Range<u64>) {
        tokio::time::sleep(Duration::from_millis(self.rng.u64(milliseconds))).await;
    }
}
