//! Holding a destination's rows while it is down, so that they spend no attempts.
//!
//! A probe is leased like a row. After a kill its lease runs out, and any node makes it again.

use std::cell::Cell;

use futures_util::{StreamExt, stream};

use super::ExportContext;
use crate::domain::rules::{Action, Command};
use crate::domain::{
    AttemptOutcome, ChangedBy, Claim, Destination, ExportStatus, Failure, Probe, Result,
};
use crate::persistence::Persistence;
use crate::persistence::delivery::pauses_and_holds;
use crate::persistence::delivery::queue::{self, QueueFilter};

const FAILURES_IN_A_ROW: u32 = 3;

/// This node's attempts at one destination.
#[derive(Default)]
pub(super) struct FailureStreak {
    /// Since one succeeded.
    failures: Cell<u32>,
    has_delivered: Cell<bool>,
}

impl FailureStreak {
    /// Asks for a probe where one is called for. That is stored before the outcome is, so no alert
    /// about the failures gets ahead of the probe that may explain them.
    pub(super) async fn note(
        &self,
        persistence: &Persistence,
        claim: Claim,
        outcome: &AttemptOutcome,
    ) {
        match outcome {
            _ if claim.destination == Destination::Folder => {}
            AttemptOutcome::Delivered(_) => {
                self.failures.set(0);
                self.has_delivered.set(true);
            }
            AttemptOutcome::Failed { failure, .. } if !failure.is_final() => {
                self.failures.update(|failures| failures.saturating_add(1));
                // One row's failures may be spread over nodes and restarts. But a webhook's probe
                // may be this very row, which would then hold a receiver that takes all others.
                let is_own_fault =
                    claim.destination == Destination::Webhook && self.has_delivered.get();
                let of_row = if is_own_fault { 0 } else { claim.number };
                if self.failures.get().max(of_row) >= FAILURES_IN_A_ROW {
                    // If this is lost, the next failure asks again.
                    let _ = persistence
                        .write(move |db| pauses_and_holds::ask_for_probe(db, claim.destination))
                        .await;
                }
            }
            _ => {}
        }
    }
}

/// What an attempt that was a probe means for its row, and the probe's answer.
pub(super) fn as_probe(outcome: AttemptOutcome) -> (AttemptOutcome, Option<Result<(), Failure>>) {
    match outcome {
        AttemptOutcome::Failed { failure, .. } if !failure.is_final() => {
            let may_have_landed = failure.may_have_landed;
            (AttemptOutcome::ProbeFailed { may_have_landed }, Some(Err(failure)))
        }
        // A receiver that refuses one session for good is there.
        AttemptOutcome::Delivered(_) | AttemptOutcome::Failed { .. } => (outcome, Some(Ok(()))),
        AttemptOutcome::Interrupted { .. } | AttemptOutcome::ProbeFailed { .. } => (outcome, None),
    }
}

/// Stores a probe's answer, or with `None` puts the probe back.
pub(super) async fn settle(
    context: &ExportContext,
    probe: Probe,
    answer: Option<Result<(), Failure>>,
) -> Result<()> {
    let (persistence, destination) = (&context.persistence, probe.destination);
    match answer {
        None => {
            persistence
                .write(move |db| {
                    pauses_and_holds::probe_again(db, probe, Probe::PUT_BACK_FOR).map(drop)
                })
                .await
        }
        Some(Err(cause)) => {
            log::warn!(destination:%, code:% = cause.code; "probe_failed");
            let wait = context.config.export.retry.probe_delay(&cause);
            persistence.write(move |db| pauses_and_holds::fail_probe(db, probe, cause, wait)).await
        }
        Some(Ok(())) => {
            log::info!(destination:%, was_held = probe.is_held; "probe_passed");
            // The rows come first: a kill between the two leaves the hold, and so another probe.
            if probe.is_held {
                make_failed_rows_due(persistence, destination).await?;
            }
            persistence.write(move |db| pauses_and_holds::pass_probe(db, probe)).await
        }
    }
}

async fn make_failed_rows_due(persistence: &Persistence, destination: Destination) -> Result<()> {
    let statuses = vec![ExportStatus::Failed];
    let filter = QueueFilter { statuses, destination: Some(destination), since: None };
    let sessions = persistence.read(move |db| queue::sessions_with_rows(db, &filter)).await?;
    let make_due = async |session_id| {
        let action = Action::EndHold(destination);
        // A row that this misses goes at its own due time.
        let _ = persistence
            .write_session(Command { session_id, actor: ChangedBy::System, action })
            .await;
    };
    stream::iter(sessions).for_each_concurrent(64, make_due).await;
    Ok(())
}
