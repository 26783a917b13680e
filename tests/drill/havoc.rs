//! The faults. Servers, the database and Moodle each fail on a schedule of their own, so their
//! failures overlap.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use fastrand::Rng;
use futures_util::future::join3;

use crate::support::moodle::{CREATE_NOTE, LIST_COURSES, LIST_NOTES, exception};
use crate::support::{Act, Line, until};
use crate::world::World;

/// How often each fault happened.
type Tally = BTreeMap<&'static str, u32>;

struct Havoc<'a> {
    world: &'a World,
    tally: &'a RefCell<Tally>,
    rng: Rng,
}

pub(crate) async fn wreak(world: &World, kills: u32, mut rng: Rng) -> Tally {
    let tally = RefCell::default();
    let mut havoc = || Havoc { world, tally: &tally, rng: rng.fork() };
    join3(havoc().kill_servers(kills), havoc().break_database(), havoc().break_moodle()).await;
    tally.take()
}

impl Havoc<'_> {
    async fn kill_servers(mut self, kills: u32) {
        for _ in 0..kills {
            // Now and then a node lives long enough for its own time-outs to run.
            let life = if self.rng.u8(..8) == 0 { 1000..2500 } else { 30..500 };
            self.wait(life).await;
            let node = &self.world.nodes[self.rng.usize(..self.world.nodes.len())];
            node.kill().await;
            self.count("server killed");
            node.start().await;
        }
        // However few the kills, each other kind of fault has its turn.
        let kinds = if self.world.cluster.is_some() { 9 } else { 7 };
        until("every kind of fault", async || (self.tally.borrow().len() >= kinds).then_some(()))
            .await;
        self.world.is_calm.set(true);
    }

    async fn break_database(mut self) {
        let mut kinds = (0..3).cycle().skip(self.rng.usize(..3));
        while self.goes_on_after(1000..4000).await {
            let node = &self.world.nodes[self.rng.usize(..self.world.nodes.len())];
            let (Some(cluster), Some(proxy)) = (&self.world.cluster, &node.proxy) else {
                let mut other = self.world.school.database.connect();
                other.batch_execute("BEGIN IMMEDIATE").unwrap();
                self.count("database locked");
                self.wait(100..1500).await;
                continue;
            };
            let (line, name) = match kinds.next().unwrap() {
                0 => (Line::Cut, "line to database cut"),
                1 => (Line::Frozen, "line to database frozen"),
                _ => {
                    cluster.crash_and_recover().await;
                    self.count("database crashed");
                    continue;
                }
            };
            proxy.set(line);
            self.count(name);
            self.wait(100..3000).await;
            proxy.set(Line::Open);
        }
    }

    async fn break_moodle(mut self) {
        let maintenance =
            Act::json(exception("moodle_exception", "sitemaintenance", "Maintenance"));
        let mut faults = [
            ("Moodle hung", LIST_NOTES, Act::Hang),
            ("Moodle failed", LIST_COURSES, maintenance),
            ("Moodle failed", CREATE_NOTE, Act::page(502)),
            ("Moodle stored and hung", CREATE_NOTE, Act::WorkThenHang),
            ("Moodle stored and dropped the reply", CREATE_NOTE, Act::WorkThenDrop),
            // After the attempt's time-out, and within the first retry delay.
            ("Moodle stored late", CREATE_NOTE, Act::WorkAfter(Duration::from_millis(1100))),
        ];
        self.rng.shuffle(&mut faults);
        let mut faults = faults.into_iter().cycle();
        while self.goes_on_after(200..1500).await {
            let (name, function, act) = faults.next().unwrap();
            self.world.moodle.on(function, act);
            self.count(name);
            self.wait(100..1500).await;
            self.world.moodle.mend();
        }
    }

    async fn goes_on_after(&mut self, milliseconds: Range<u64>) -> bool {
        self.wait(milliseconds).await;
        !self.world.is_calm.get()
    }

    async fn wait(&mut self, milliseconds: Range<u64>) {
        tokio::time::sleep(Duration::from_millis(self.rng.u64(milliseconds))).await;
    }

    fn count(&self, fault: &'static str) {
        *self.tally.borrow_mut().entry(fault).or_default() += 1;
    }
}
