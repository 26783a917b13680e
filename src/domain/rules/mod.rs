//! The session rules: one pure function of state and command, [`SessionBatch::apply`].
//!
//! ```text
//! active --last turn, finalize, or closing--> completed --------> exported
//!   |  ^                                        ^   |                ^
//!   v  | the student returns                    |   v                |
//! abandoned ---------finalize, or closing-------+  export_failed ----+
//! ```
//!
//! The write path loads what a batch of commands [needs](DataNeeded) into a [`SessionBatch`], applies the
//! commands in order, and stores what each [`SessionRecord`] has [unsaved](record::UnsavedChanges), all in one
//! transaction.

mod audit;
mod closing;
mod command;
mod concerns;
mod deliveries;
mod diagnoses;
mod lifecycle;
mod marks;
mod messages;
mod record;
mod session_batch;
mod size;
#[cfg(test)]
mod tests;
mod turns;

use std::time::Duration;

use uuid::Uuid;

pub(crate) use audit::SessionSnapshot;
pub(crate) use command::{
    Action, Command, CommandOutcome, Correction, DataNeeded, Effect, NewMessage, NewObservation,
    NewReply, NewSession, TurnOpening,
};
pub(crate) use concerns::concern_not_found;
pub(crate) use diagnoses::no_such_message;
pub(crate) use record::SessionRecord;
pub(crate) use session_batch::SessionBatch;

use super::{Mode, RetryPolicy, Routing, Time};

/// The settings that the rules depend on.
#[derive(Debug, Clone)]
pub(crate) struct SessionPolicy {
    pub abandon_after: Duration,
    pub abandon_research_after: Duration,
    pub routing: Routing,
    pub retry: RetryPolicy,
}

impl SessionPolicy {
    /// A session of this mode with no activity since the returned time is idle for too long.
    pub(crate) fn idle_cutoff(&self, mode: Mode, now: Time) -> Time {
        now - match mode {
            Mode::Socratic => self.abandon_after,
            Mode::Research => self.abandon_research_after,
        }
    }
}

/// All that the rules know of the world.
#[derive(Clone, Copy)]
pub(crate) struct RuleContext<'a> {
    pub policy: &'a SessionPolicy,
    pub now: Time,
    pub new_id: &'a dyn Fn() -> Uuid,
}
