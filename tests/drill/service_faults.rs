//! The faults of Moodle, the gradebook, the model and the webhook. One counts only once a call
//! has met it.

use std::time::Duration;

use crate::havoc::Havoc;
use crate::support::moodle::{CREATE_NOTE, LIST_COURSES, LIST_NOTES, exception};
use crate::support::platform::ScoreFault;
use crate::support::{Act, Move};

/// After the attempt's time-out, and within the first retry delay.
pub(crate) const LATE: Duration = Duration::from_millis(1100);

impl Havoc<'_> {
    pub(crate) async fn break_moodle(self) {
        let moodle = &self.world.moodle;
        let maintenance =
            Act::json(exception("moodle_exception", "sitemaintenance", "Maintenance"));
        let faults = [
            ("Moodle: hung", (LIST_NOTES, Act::Hang)),
            ("Moodle: in maintenance", (LIST_COURSES, maintenance)),
            ("Moodle: failed", (CREATE_NOTE, Act::page(502))),
            ("Moodle: stored and hung", (CREATE_NOTE, Act::WorkThenHang)),
            ("Moodle: stored and dropped the reply", (CREATE_NOTE, Act::WorkThenDrop)),
            ("Moodle: stored late", (CREATE_NOTE, Act::WorkAfter(LATE))),
        ];
        let set = |fault: Option<(&'static str, Act)>| match fault {
            Some((function, act)) => moodle.on(function, act),
            None => moodle.mend(),
        };
        self.take_turns(faults, 1200, set, |(function, _)| moodle.calls(function)).await;
    }

    pub(crate) async fn break_gradebook(self) {
        let platform = &self.world.platform;
        // `None` is a whole site that hangs.
        let faults = [
            ("gradebook: hung", None),
            ("gradebook: failed", Some(ScoreFault::Fail(502))),
            ("gradebook: answered 429", Some(ScoreFault::Fail(429))),
            ("gradebook: stored and hung", Some(ScoreFault::StoreThenHang)),
            ("gradebook: stored and dropped the reply", Some(ScoreFault::StoreThenDrop)),
            ("gradebook: stored late", Some(ScoreFault::StoreAfter(LATE))),
        ];
        let set = |fault: Option<Option<ScoreFault>>| {
            let mut site = platform.site();
            site.hangs = matches!(fault, Some(None));
            site.outage = site.hangs.then_some(503);
            site.score_fault = fault.flatten();
        };
        self.take_turns(faults, 1000, set, |_| platform.site().faults_met).await;
    }

    pub(crate) async fn break_model(self) {
        let (model, half) = (&self.world.model, || "You named half of a ".to_owned());
        let faults = [
            ("model: hung", Move::Stall(half())),
            ("model: failed", Move::fail(500, "Down")),
            ("model: answered 429", Move::limit("1")),
            ("model: cut its stream", Move::EndMidway(half())),
            ("model: failed in its stream", Move::FailMidway(half())),
        ];
        self.take_turns(faults, 100, |fault| model.set_fault(fault), |_| model.faults_met()).await;
    }

    pub(crate) async fn break_webhook(self) {
        let webhook = &self.world.webhook;
        let faults =
            [("webhook: hung", 504), ("webhook: failed", 500), ("webhook: answered 429", 429)];
        let set = |status: Option<u16>| {
            webhook.answer(status.unwrap_or(204));
            webhook.hang(status == Some(504));
        };
        self.take_turns(faults, 1000, set, |_| webhook.count()).await;
    }

    /// Sets each fault in turn, until `calls` shows that it was met, and for up to `longest`
    /// milliseconds more.
    async fn take_turns<Fault: Clone, const N: usize>(
        mut self,
        mut faults: [(&'static str, Fault); N],
        longest: u64,
        set: impl Fn(Option<Fault>),
        calls: impl Fn(&Fault) -> usize,
    ) {
        self.world.tally.require(faults.iter().map(|(name, _)| *name));
        self.rng.shuffle(&mut faults);
        for (name, fault) in faults.iter().cycle() {
            if !self.goes_on_after(200..1500).await {
                break;
            }
            set(Some(fault.clone()));
            let before = calls(fault);
            while calls(fault) == before && self.goes_on_after(10..20).await {}
            self.wait(0..longest).await;
            if calls(fault) > before {
                self.world.tally.count(name);
            }
            set(None);
        }
    }
}
