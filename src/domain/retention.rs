//! Which sessions are old enough to be erased unasked, and what spares one that is.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::classroom::{GradebookState, Mark, Marking};
use super::{Destination, ExportStatus, SessionId, SessionState, Time};

/// How long a session is kept after its last change. `None` is for ever.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct RetentionPolicy {
    pub erase_after: Option<Duration>,
    pub erase_unfinished_after: Option<Duration>,
}

/// It is stored as it stands, in the record of an erasure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct SessionAge {
    pub has_ended: bool,
    pub changed_at: Time,
}

/// One student's attempts at one activity, or a single session of any other kind.
pub(crate) struct StudentWork {
    pub student_id: String,
    /// Oldest first.
    pub sessions: Vec<KeptSession>,
    pub marking: Marking,
    pub mark: Option<Mark>,
    /// The activity has a closing time, which has yet to hand in what is unfinished.
    pub awaits_closing: bool,
}

pub(crate) struct KeptSession {
    pub state: SessionState,
    pub changed_at: Time,
    pub deliveries: Vec<(Destination, ExportStatus)>,
    pub has_open_concern: bool,
    /// Its student has a page open that a launch signed in.
    pub is_signed_in: bool,
}

/// What becomes of a session that is old enough.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RetentionVerdict {
    Due,
    OpenConcern,
    Undelivered,
    AwaitsMark,
    MarkNotInGradebook,
    AwaitsClosing,
    SignedIn,
    /// It is as old as `erase_after`, and `erase_unfinished_after` is not set.
    NeverEnded,
    OtherAttemptStays,
}

impl RetentionPolicy {
    /// `None` while retention is off.
    pub(crate) fn shortest(&self) -> Option<Duration> {
        self.erase_after.into_iter().chain(self.erase_unfinished_after).min()
    }

    pub(crate) fn is_past(&self, age: SessionAge, now: Time) -> bool {
        let period = if age.has_ended { self.erase_after } else { self.erase_unfinished_after };
        period.is_some_and(|period| age.changed_at + period <= now)
    }

    /// A verdict for each session that is old enough.
    ///
    /// Attempts that have ended go together or not at all. A mark's versions are deleted with their
    /// attempts, so what remained of some could be sent over the mark in the gradebook.
    pub(crate) fn review<'a>(
        &self,
        work: &'a StudentWork,
        now: Time,
    ) -> Vec<(&'a KeptSession, RetentionVerdict)> {
        use RetentionVerdict::{Due, NeverEnded, OtherAttemptStays};
        let is_as_old_as_ended =
            |it: &KeptSession| self.is_past(SessionAge { has_ended: true, ..it.age() }, now);
        let alone = |it: &KeptSession| match self.is_past(it.age(), now) {
            true => Some(work.reason_to_spare(it).unwrap_or(Due)),
            false => (self.erase_unfinished_after.is_none() && is_as_old_as_ended(it))
                .then_some(NeverEnded),
        };
        // An attempt that was left unfinished has no mark, so once it is as old it holds nothing back.
        let holds_others = |it: &KeptSession| {
            alone(it) != Some(Due) && (it.age().has_ended || !is_as_old_as_ended(it))
        };
        let is_held = work.sessions.iter().any(holds_others);
        let verdict = |it: &'a KeptSession| match alone(it)? {
            Due if is_held && it.age().has_ended => Some((it, OtherAttemptStays)),
            verdict => Some((it, verdict)),
        };
        work.sessions.iter().filter_map(verdict).collect()
    }
}

impl KeptSession {
    pub(crate) fn age(&self) -> SessionAge {
        SessionAge { has_ended: self.state.status.has_ended(), changed_at: self.changed_at }
    }

    /// A try-out is never delivered. Any other session with no delivery is the only copy.
    fn is_delivered_or_cancelled(&self) -> bool {
        let is_settled =
            |status| matches!(status, ExportStatus::Delivered | ExportStatus::Cancelled);
        (self.state.is_trial || !self.deliveries.is_empty())
            && self.deliveries.iter().all(|(_, status)| is_settled(*status))
    }
}

impl StudentWork {
    fn reason_to_spare(&self, session: &KeptSession) -> Option<RetentionVerdict> {
        let (state, has_ended) = (&session.state, session.age().has_ended);
        let is_written = state.student_messages > 0;
        let reasons = [
            (session.has_open_concern, RetentionVerdict::OpenConcern),
            (has_ended && !session.is_delivered_or_cancelled(), RetentionVerdict::Undelivered),
            (has_ended && self.awaits_mark(state.id), RetentionVerdict::AwaitsMark),
            (has_ended && self.has_unsent_mark(session), RetentionVerdict::MarkNotInGradebook),
            (!has_ended && is_written && self.awaits_closing, RetentionVerdict::AwaitsClosing),
            (!has_ended && session.is_signed_in, RetentionVerdict::SignedIn),
        ];
        reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
    }

    /// Only the latest attempt that has ended is owed one.
    fn awaits_mark(&self, attempt: SessionId) -> bool {
        let latest = self.sessions.iter().rfind(|it| it.age().has_ended);
        let mark = self.mark.as_ref();
        latest.is_some_and(|it| it.state.id == attempt)
            && match self.marking {
                Marking::None => false,
                Marking::Participation => !mark.is_some_and(|it| it.settles(attempt)),
                Marking::Teacher => {
                    !mark.is_some_and(|it| it.score.is_some() && it.session_id == attempt)
                }
            }
    }

    /// With no column in the gradebook, a mark has no delivery that could spare its session.
    fn has_unsent_mark(&self, session: &KeptSession) -> bool {
        let is_unsent = |mark: &Mark| {
            mark.session_id == session.state.id
                && mark.score.is_some()
                && !mark.was_delivered
                && mark.gradebook == GradebookState::Unconfirmed
        };
        self.marking != Marking::None
            && self.mark.as_ref().is_some_and(is_unsent)
            && !session.deliveries.contains(&(Destination::LtiScore, ExportStatus::Cancelled))
    }
}
