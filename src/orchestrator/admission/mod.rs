//! Which turns get to use the model.
//!
//! ```text
//! a stored message --> FairQueue --> admitted: its calls go before any later turn's --> done
//!                          '--> it cannot finish in time: turned away, with a time to come back
//! ```
//!
//! About as many turns are admitted as the model takes calls. So one that has begun does not queue
//! again, and one that is turned away has cost nothing. It is all in memory, for one node.

mod fair_queue;
mod turn_times;

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::Instant;

use fair_queue::FairQueue;
pub(crate) use fair_queue::TurnOwner;
use turn_times::TurnTimes;

use super::model::{Model, ModelCapacity};
use crate::domain::{Error, Result};

/// How often the waiting turns are compared with what the model can do.
pub(super) const REVIEW_EVERY: Duration = Duration::from_millis(100);

/// A wait is an estimate. A turn is sent away at once only if it is this much too long, and
/// otherwise as that becomes sure.
const DOUBT: f64 = 1.25;

/// Nobody is told to wait longer, since the model may have recovered by then.
const LONGEST_RETRY: Duration = Duration::from_mins(1);

#[derive(Default)]
pub(super) struct Admission(RefCell<Line>);

#[derive(Default)]
struct Line {
    waiting: FairQueue<WaitingTurn>,
    admitted: usize,
    /// Each student's turns that wait or run.
    under_way: HashMap<String, usize>,
    times: TurnTimes,
    /// When the last one who was turned away was told to come back.
    last_return_at: Option<Instant>,
}

struct WaitingTurn {
    deadline: Instant,
    /// `Err` has the time to wait before sending the turn again.
    verdict: oneshot::Sender<Result<(), Duration>>,
}

/// A turn's place, in the line and then at the model, until it is dropped.
pub(super) struct AdmittedTurn<'a> {
    admission: &'a Admission,
    model: &'a Model,
    student: String,
    verdict: oneshot::Receiver<Result<(), Duration>>,
    admitted_at: Option<Instant>,
}

impl Admission {
    /// Resolves when the turn may use the model. `on_wait` is called if that is not at once.
    pub(super) async fn admit<'a>(
        &'a self,
        model: &'a Model,
        (owner, deadline): (TurnOwner, Instant),
        on_wait: impl FnOnce(),
    ) -> Result<AdmittedTurn<'a>> {
        let (sender, verdict) = oneshot::channel();
        self.0.borrow_mut().join(&owner, WaitingTurn { deadline, verdict: sender }, model);
        let mut turn = AdmittedTurn {
            admission: self,
            model,
            student: owner.student,
            verdict,
            admitted_at: None,
        };
        if turn.verdict.is_empty() {
            on_wait();
        }
        (&mut turn.verdict).await.map_err(|_| Error::stopped())?.map_err(Error::turned_away)?;
        turn.admitted_at = Some(Instant::now());
        Ok(turn)
    }

    /// Admits whom it can, and turns away those who would not be answered in time.
    pub(super) fn review(&self, model: &Model) {
        let mut line = self.0.borrow_mut();
        line.turn_away_the_late(model);
        line.admit_next(model);
    }
}

impl AdmittedTurn<'_> {
    pub(super) fn end(self, at_model: Duration) {
        let took = self.admitted_at.map(|at| at.elapsed()).unwrap_or_default();
        self.admission.0.borrow_mut().times.add(took, at_model);
    }
}

impl Drop for AdmittedTurn<'_> {
    fn drop(&mut self) {
        let mut line = self.admission.0.borrow_mut();
        if self.admitted_at.is_some() || self.verdict.try_recv() == Ok(Ok(())) {
            line.admitted -= 1;
        }
        self.verdict.close();
        match line.under_way.get_mut(&self.student) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(line.under_way.remove(&self.student)),
        }
        line.admit_next(self.model);
    }
}

/// A few more turns than calls, so that a place is used while a turn is between two calls.
fn turns_at_once(calls: usize) -> usize {
    calls + calls / 4
}

impl Line {
    fn join(&mut self, owner: &TurnOwner, turn: WaitingTurn, model: &Model) {
        let count = self.under_way.entry(owner.student.clone()).or_default();
        let others = std::mem::replace(count, *count + 1);
        let now = Instant::now();
        let ModelCapacity { calls, free_at, .. } = model.call_limiter.capacity(now);
        // However slow turns have been, a free model is tried. Otherwise nothing would show its recovery.
        if self.waiting.is_empty() && self.admitted < calls && free_at <= now {
            self.last_return_at = None;
            return self.start(turn, model);
        }
        self.waiting.push(owner, others, turn);
        self.admit_next(model);
    }

    fn start(&mut self, turn: WaitingTurn, model: &Model) {
        if turn.verdict.send(Ok(())).is_ok() {
            self.admitted += 1;
        }
        model.call_limiter.expect_turns(self.admitted);
    }

    fn admit_next(&mut self, model: &Model) {
        let now = Instant::now();
        let capacity = model.call_limiter.capacity(now);
        while capacity.free_at <= now
            && self.admitted < turns_at_once(capacity.calls)
            && let Some(turn) = self.waiting.pop()
        {
            match turn.deadline > now + self.times.needed(model.settings.timeout) {
                true => self.start(turn, model),
                false => self.turn_away(turn, capacity, now),
            }
        }
        model.call_limiter.expect_turns(self.admitted);
    }

    fn turn_away_the_late(&mut self, model: &Model) {
        let now = Instant::now();
        let capacity = model.call_limiter.capacity(now);
        let (gap, needed) = (self.gap(capacity), self.times.needed(model.settings.timeout));
        let late = self.waiting.sift(|turn, ahead| {
            let begins_at = capacity.free_at + gap.mul_f64(ahead as f64 / DOUBT);
            !turn.verdict.is_closed() && begins_at + needed + REVIEW_EVERY < turn.deadline
        });
        late.into_iter().for_each(|turn| self.turn_away(turn, capacity, now));
    }

    /// The time from one turn's admission to the next one's.
    fn gap(&self, capacity: ModelCapacity) -> Duration {
        // Where no call has ended for longer than a turn takes, the model has become slower than that.
        self.times.at_model.max(capacity.stalled_for).div_f64(capacity.expected_calls as f64)
    }

    /// Each is told a later time than the one before, so that they come back at the model's pace.
    fn turn_away(&mut self, turn: WaitingTurn, capacity: ModelCapacity, now: Instant) {
        let return_at =
            self.last_return_at.unwrap_or(now).max(capacity.free_at) + self.gap(capacity);
        let (wait, longest) = (return_at - now, LONGEST_RETRY + (capacity.free_at - now));
        self.last_return_at = Some(return_at.min(now + longest));
        let spread = || longest - LONGEST_RETRY.mul_f64(fastrand::f64() / 2.0);
        let _ = turn.verdict.send(Err(if wait < longest { wait } else { spread() }));
    }
}
