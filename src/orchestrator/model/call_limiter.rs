//! The bound on calls to the model. The call with the nearest deadline goes first, which is the
//! oldest turn's. Work in the background uses only the places that no turn wants.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, sleep_until};

use super::throttle::Throttle;

/// Calls wait in this order: whether it is background work, its deadline, and its arrival.
type Rank = (bool, Instant, u64);

pub(crate) struct CallLimiter {
    /// `model.concurrency`.
    most: usize,
    throttle: Cell<Option<Throttle>>,
    running: Cell<usize>,
    /// Those of the running calls that are background work.
    lent: Cell<usize>,
    /// The turns that are under way. Each will want a place, also if it has none at the moment.
    turns: Cell<usize>,
    waiting: RefCell<BTreeMap<Rank, Rc<Notify>>>,
    arrivals: Cell<u64>,
    last_began_at: Cell<Instant>,
    wanted_back: Notify,
}

/// How much the model can be asked, as things stand.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ModelCapacity {
    /// Calls at once: now, and once the provider has answered a few.
    pub calls: usize,
    pub expected_calls: usize,
    /// No call begins before this.
    pub free_at: Instant,
    /// With every place taken, how long even the latest call has run.
    pub stalled_for: Duration,
}

impl CallLimiter {
    pub(super) fn new(most: usize) -> Self {
        Self {
            most,
            throttle: Cell::default(),
            running: Cell::default(),
            lent: Cell::default(),
            turns: Cell::default(),
            waiting: RefCell::default(),
            arrivals: Cell::default(),
            last_began_at: Instant::now().into(),
            wanted_back: Notify::new(),
        }
    }

    pub(crate) fn capacity(&self, now: Instant) -> ModelCapacity {
        let throttle = self.throttle(now);
        let bounded =
            |calls: fn(Throttle) -> usize| throttle.map_or(self.most, calls).min(self.most);
        let calls = bounded(Throttle::limit);
        let is_full = self.running.get() >= calls;
        ModelCapacity {
            calls,
            stalled_for: if is_full { now - self.last_began_at.get() } else { Duration::ZERO },
            expected_calls: bounded(Throttle::expected),
            free_at: throttle.map_or(now, |it| it.paused_until.max(now)),
        }
    }

    pub(crate) fn expect_turns(&self, turns: usize) {
        self.turns.set(turns);
        self.wake_first();
    }

    /// The provider has asked for fewer calls, and for this wait.
    pub(super) fn slow_down(&self, asked: Duration, turn_timeout: Duration) {
        let now = Instant::now();
        let (before, running) = (self.throttle(now), self.running.get());
        let asked = Throttle::wait_to_share(before, asked, turn_timeout, now);
        self.throttle.set(Some(Throttle::after_refusal(
            before,
            running,
            asked,
            (now, fastrand::f64()),
        )));
    }

    pub(super) fn note_answer(&self) {
        let now = Instant::now();
        self.throttle.set(self.throttle(now).map(|it| it.after_answer(now)));
    }

    /// Does `work` when it is this caller's turn for a place.
    pub(super) async fn hold<T>(&self, deadline: Instant, work: impl Future<Output = T>) -> T {
        let _place = self.place(false, deadline).await;
        work.await
    }

    /// Does `work` on a free place, and starts it again each time that a turn takes the place back.
    pub(super) async fn borrow<T>(&self, deadline: Instant, work: impl AsyncFn() -> T) -> T {
        loop {
            let _place = self.place(true, deadline).await;
            let is_wanted = async {
                self.wanted_back.notified().await;
                while !self.is_wanted_back() {
                    self.wanted_back.notified().await;
                }
            };
            tokio::select! {
                done = work() => return done,
                () = is_wanted => {}
            }
        }
    }

    /// Only the first in line ever takes a place, and it wakes the next as it leaves the line.
    async fn place(&self, is_background: bool, deadline: Instant) -> Place<'_> {
        let rank = (is_background, deadline, self.arrivals.replace(self.arrivals.get() + 1));
        let woken = Rc::new(Notify::new());
        self.waiting.borrow_mut().insert(rank, woken.clone());
        let _in_line = InLine(self, rank);
        loop {
            let now = Instant::now();
            let ModelCapacity { calls, free_at, .. } = self.capacity(now);
            let is_first = self.waiting.borrow().keys().next() == Some(&rank);
            let (running, lent) = (self.running.get(), self.lent.get());
            let taken = if is_background { running.max(lent + self.turns.get()) } else { running };
            if is_first && free_at > now {
                sleep_until(free_at).await;
            } else if is_first && taken < calls {
                self.running.set(running + 1);
                self.last_began_at.set(now);
                self.lent.set(lent + usize::from(is_background));
                return Place { limiter: self, is_background };
            } else {
                if is_first && self.is_wanted_back() {
                    self.wanted_back.notify_one();
                }
                woken.notified().await;
            }
        }
    }

    /// Whether a turn's call waits for a place that background work has.
    fn is_wanted_back(&self) -> bool {
        let turn_waits = self.waiting.borrow().keys().next().is_some_and(|rank| !rank.0);
        let (running, lent) = (self.running.get(), self.lent.get());
        let calls = self.capacity(Instant::now()).calls;
        turn_waits && running >= calls && running - lent < calls
    }

    fn throttle(&self, now: Instant) -> Option<Throttle> {
        self.throttle.get().filter(|throttle| !throttle.is_over(now))
    }

    fn wake_first(&self) {
        if let Some(first) = self.waiting.borrow().values().next() {
            first.notify_one();
        }
    }
}

struct InLine<'a>(&'a CallLimiter, Rank);

impl Drop for InLine<'_> {
    fn drop(&mut self) {
        self.0.waiting.borrow_mut().remove(&self.1);
        self.0.wake_first();
    }
}

struct Place<'a> {
    limiter: &'a CallLimiter,
    is_background: bool,
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.limiter.running.update(|count| count - 1);
        self.limiter.lent.update(|count| count - usize::from(self.is_background));
        self.limiter.wake_first();
    }
}
