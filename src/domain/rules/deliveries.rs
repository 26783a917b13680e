//! The life of a queue row, and what it does to its session's state.
//!
//! ```text
//! pending --claim--> processing --> delivered
//!    ^                 |  ^   \
//!    |                 v  |    '--> dead      pending, failed and dead can be cancelled
//!    |                failed
//!    '--replay-- dead, cancelled, and a delivered mark that is to be sent again
//! ```
//!
//! The claim is the one step that is not here: it is a single SQL statement in `persistence`.

use std::sync::Arc;

use serde_json::Value;

use super::Effect;
use super::record::SessionEdit;
use crate::domain::{
    Addressee, AttemptOutcome, Claim, ConfirmedDelivery, Destination, Error, ErrorCode, ExportRow,
    ExportStatus, Failure, LaunchOrigin, RequeueReason, Result, SessionStatus, Time, TimelineEvent,
    phrase,
};

pub(super) fn in_progress() -> Error {
    Error::new(ErrorCode::ExportInProgress, phrase!("export-in-progress"))
}

impl SessionEdit<'_> {
    /// Where this session goes when it ends.
    pub(super) fn destinations(&self) -> Vec<Destination> {
        let mut all = self.context.policy.routing.destinations_of(self.record.origin.as_ref());
        let has_something = |it: &Destination| *it != Destination::LtiScore || self.carries_mark();
        all.retain(|it| !self.record.state.is_trial && has_something(it));
        all
    }

    /// A note is written once. So a first attempt waits for a student's message that may still
    /// arrive, and for the analyst, until one first retry delay after the session's end.
    fn end_of_wait(&self) -> Option<Time> {
        let state = &self.record.state;
        let latest = state.completed_at? + self.context.policy.retry.first_delay();
        let findings_by = state.with_analyst.values().max().filter(|by| **by > self.context.now);
        match state.overtaken_turns {
            0 => findings_by.map(|by| latest.min(*by)),
            _ => Some(latest),
        }
    }

    pub(super) fn enqueue(&mut self, destination: Destination) {
        let (state, now, not_before) = (&self.record.state, self.context.now, self.end_of_wait());
        let due_at = not_before.map_or(now, |end| end.max(now));
        let row = ExportRow {
            id: (self.context.new_id)().into(),
            session_id: state.id,
            destination,
            status: ExportStatus::Pending,
            retry_count: 0,
            claims: 0,
            last_error: None,
            receipt: None,
            next_retry_at: Some(due_at),
            lease_expires_at: None,
            not_before,
            queued_at: now,
            created_at: now,
        };
        self.put(row, TimelineEvent::ExportQueued { destination, due_at });
    }

    /// Lets the rows go that waited for something, if nothing more is awaited.
    pub(super) fn review_wait(&mut self, reason: RequeueReason) {
        if self.end_of_wait().is_some() {
            return;
        }
        let waits = |row: &ExportRow| row.claims == 0 && row.not_before.is_some();
        for mut row in self.rows(|row| row.status.is_waiting() && waits(row)) {
            row.not_before = None;
            self.make_due(row, reason);
        }
    }

    pub(super) fn export_now(&mut self) -> Result<Effect> {
        if !self.record.state.status.has_ended() {
            let words = phrase!("session-not-completed");
            return Err(Error::new(ErrorCode::SessionNotCompleted, words));
        }
        if self.record.state.is_trial {
            return Err(Error::invalid(phrase!("trial-is-not-delivered")));
        }
        self.backfill(Destination::Moodle);
        let is_configured = self.context.policy.routing.reaches(Destination::Moodle);
        let row = self.row(Destination::Moodle);
        let Some(row) = row.filter(|row| is_configured || row.status == ExportStatus::Delivered)
        else {
            let words = match is_configured {
                true => phrase!("moodle-is-another-site"),
                false => phrase!("moodle-not-configured"),
            };
            return Err(Error::new(ErrorCode::MoodleNotConfigured, words));
        };
        let claim = row.claims + u32::from(row.status.is_waiting());
        if row.status.is_waiting() {
            self.hasten(row, RequeueReason::Requested);
        }
        Ok(Effect::AwaitClaim(claim))
    }

    pub(super) fn retry(&mut self, only: Option<Destination>) -> Effect {
        let is_named = |row: &ExportRow| only.is_none_or(|place| place == row.destination);
        let rows = self.rows(|row| row.status == ExportStatus::Failed && is_named(row));
        self.for_each(rows, |edit, row| edit.hasten(row, RequeueReason::Requested))
    }

    pub(super) fn end_hold(&mut self, place: Destination) -> Effect {
        let rows = self.rows(|row| row.status == ExportStatus::Failed && row.destination == place);
        self.for_each(rows, |edit, row| edit.hasten(row, RequeueReason::HoldEnded))
    }

    pub(super) fn replay(&mut self, only: Option<Destination>, cancelled: bool) -> Effect {
        let rows = self.rows(|row| {
            let given_up = row.status == ExportStatus::Dead
                || (cancelled && row.status == ExportStatus::Cancelled);
            given_up && only.is_none_or(|destination| destination == row.destination)
        });
        self.for_each(rows, Self::start_afresh)
    }

    pub(super) fn start_afresh(&mut self, mut row: ExportRow) {
        row.status = ExportStatus::Pending;
        row.retry_count = 0;
        row.receipt = None;
        row.queued_at = self.context.now;
        self.make_due(row, RequeueReason::Replayed);
    }

    pub(super) fn backfill(&mut self, destination: Destination) -> Effect {
        let is_missing = self.record.state.status.has_ended()
            && self.destinations().contains(&destination)
            && self.row(destination).is_none();
        if is_missing {
            self.enqueue(destination);
        }
        Effect::Rows(is_missing.into())
    }

    /// A running attempt cannot be called back, so its row is left to its result.
    pub(super) fn cancel(&mut self, only: Option<Destination>) -> Result<Effect> {
        let named = self.rows(|row| only.is_none_or(|destination| destination == row.destination));
        if named.iter().any(|row| row.status == ExportStatus::Processing) {
            return Err(in_progress());
        }
        let is_open = |row: &ExportRow| row.status.is_waiting() || row.status == ExportStatus::Dead;
        let rows = named.into_iter().filter(is_open).collect();
        Ok(self.for_each(rows, |edit, mut row| {
            row.status = ExportStatus::Cancelled;
            row.next_retry_at = None;
            let destination = row.destination;
            edit.put(row, TimelineEvent::ExportCancelled { destination });
        }))
    }

    pub(super) fn record_attempt(&mut self, claim: &Claim, outcome: &AttemptOutcome) -> Effect {
        let rows = self.rows_held_by(claim, LeaseState::Running);
        self.for_each(rows, |edit, row| match outcome.clone() {
            AttemptOutcome::Delivered(delivery) => edit.deliver(row, delivery),
            AttemptOutcome::Failed { failure, recipient, payload } => {
                edit.fail(row, claim, failure, recipient, payload)
            }
            AttemptOutcome::Interrupted { may_have_landed } => {
                edit.release(row, may_have_landed, RequeueReason::Interrupted)
            }
            AttemptOutcome::ProbeFailed { may_have_landed } => {
                edit.release(row, may_have_landed, RequeueReason::ProbeFailed)
            }
        })
    }

    pub(super) fn expire_lease(&mut self, claim: &Claim) -> Effect {
        let rows = self.rows_held_by(claim, LeaseState::Expired);
        self.for_each(rows, |edit, row| {
            let failure = Failure::new(ErrorCode::Internal, phrase!("export-lease-expired"));
            edit.fail(row, claim, failure.may_have_landed(true), None, None);
        })
    }

    fn deliver(
        &mut self,
        mut row: ExportRow,
        ConfirmedDelivery { recipient, receipt }: ConfirmedDelivery,
    ) {
        if row.last_error.take().is_some() {
            self.record.unsaved.payloads.push((row.id, None));
        }
        row.status = ExportStatus::Delivered;
        row.lease_expires_at = None;
        row.receipt = Some(receipt.clone());
        let destination = row.destination;
        self.put(
            row,
            TimelineEvent::ExportDelivered { destination, recipient, receipt: receipt.clone() },
        );
        if destination == Destination::LtiScore {
            self.send_mark_if_newer(&receipt);
        }
    }

    fn fail(
        &mut self,
        mut row: ExportRow,
        claim: &Claim,
        failure: Failure,
        recipient: Option<Addressee>,
        payload: Option<Arc<Value>>,
    ) {
        self.end_lease(&mut row, failure.may_have_landed);
        row.retry_count += 1;
        let aged_from = claim.resumed_at.map_or(row.queued_at, |at| at.max(row.queued_at));
        let retry = &self.context.policy.retry;
        row.next_retry_at = retry.next_attempt(&row, &failure, aged_from, self.context.now);
        row.status = match row.next_retry_at {
            Some(_) => ExportStatus::Failed,
            None => ExportStatus::Dead,
        };
        row.last_error = Some(failure.clone());
        if payload.is_some() {
            self.record.unsaved.payloads.push((row.id, payload));
        }
        let what = TimelineEvent::ExportFailed {
            destination: row.destination,
            recipient,
            error: failure,
            retry_count: row.retry_count,
            next_retry_at: row.next_retry_at,
        };
        let destination = row.destination;
        self.put(row, what);
        // The teacher turned marks off while this attempt ran, when it could not be cancelled.
        let is_off = |origin: &LaunchOrigin| !origin.gives_marks();
        if destination == Destination::LtiScore && self.record.origin.as_ref().is_some_and(is_off) {
            drop(self.cancel(Some(destination)));
        }
    }

    /// Puts a row back as it was before its claim.
    fn release(&mut self, mut row: ExportRow, may_have_landed: bool, reason: RequeueReason) {
        self.end_lease(&mut row, may_have_landed);
        row.status = match row.retry_count {
            0 => ExportStatus::Pending,
            _ => ExportStatus::Failed,
        };
        self.make_due(row, reason);
    }

    /// A write with an unknown outcome may yet land. Looking for it too soon would repeat it.
    fn end_lease(&self, row: &mut ExportRow, may_have_landed: bool) {
        row.lease_expires_at = None;
        if may_have_landed {
            row.not_before = Some(self.context.now + self.context.policy.retry.first_delay());
        }
    }

    /// Brings a waiting row's due time as far forward as it may come.
    pub(super) fn hasten(&mut self, row: ExportRow, reason: RequeueReason) {
        let earliest = row.not_before.max(Some(self.context.now));
        if row.next_retry_at > earliest {
            self.make_due(row, reason);
        }
    }

    fn make_due(&mut self, mut row: ExportRow, reason: RequeueReason) {
        let now = self.context.now;
        let due_at = row.not_before.map_or(now, |end| end.max(now));
        row.next_retry_at = Some(due_at);
        let what = TimelineEvent::ExportRequeued { destination: row.destination, due_at, reason };
        self.put(row, what);
    }

    /// Stores a row, and works out the session's state from all of its rows.
    fn put(&mut self, row: ExportRow, what: TimelineEvent) {
        self.note(what);
        let record = &mut *self.record;
        record.unsaved.exports.push(row.id);
        match record.exports.iter_mut().find(|stored| stored.id == row.id) {
            Some(stored) => *stored = row,
            None => record.exports.push(row),
        }

        let rows = || record.exports.iter();
        let is_delivered = |row: &ExportRow| row.status == ExportStatus::Delivered;
        let is_settled =
            |row: &ExportRow| is_delivered(row) || row.status == ExportStatus::Cancelled;
        record.state.retry_count = rows().map(|row| row.retry_count).max().unwrap_or(0);
        if record.state.status == SessionStatus::Exported {
            return;
        }
        if rows().any(is_delivered) && rows().all(is_settled) {
            record.state.exported_at = Some(self.context.now);
            self.move_to(SessionStatus::Exported, "delivered");
        } else if record.state.retry_count > 0 {
            self.move_to(SessionStatus::ExportFailed, "attempt_failed");
        }
    }

    fn for_each(&mut self, rows: Vec<ExportRow>, change: impl Fn(&mut Self, ExportRow)) -> Effect {
        let count = rows.len() as u64;
        for row in rows {
            change(self, row);
        }
        Effect::Rows(count)
    }

    fn rows(&self, wanted: impl Fn(&ExportRow) -> bool) -> Vec<ExportRow> {
        let rows = self.record.exports.iter();
        rows.filter(|row| wanted(row)).cloned().collect()
    }

    pub(super) fn row(&self, destination: Destination) -> Option<ExportRow> {
        self.rows(|row| row.destination == destination).pop()
    }

    /// The row that `claim` holds, if its lease is in that state. A later claim's row is not it.
    fn rows_held_by(&self, claim: &Claim, lease: LeaseState) -> Vec<ExportRow> {
        let state = |end| match end > self.context.now {
            true => LeaseState::Running,
            false => LeaseState::Expired,
        };
        self.rows(|row| {
            row.destination == claim.destination
                && row.claims == claim.number
                && row.lease_expires_at.map(state) == Some(lease)
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum LeaseState {
    Running,
    Expired,
}
