//! What an activity's closing time does to its sessions.
//!
//! Each command first looks at the time. So nothing is written past it, however late the sweep is
//! that hands in the rest.

use super::SessionRecord;
use super::record::SessionEdit;
use crate::domain::Time;

impl SessionRecord {
    /// A try-out is not bound by the closing time, and neither is a late attempt.
    pub(crate) fn is_closed(&self, now: Time) -> bool {
        let closes_at = self.origin.as_ref().and_then(|origin| origin.closes_at);
        !self.state.is_trial && !self.has_late_attempt && closes_at.is_some_and(|at| at <= now)
    }
}

impl SessionEdit<'_> {
    /// A session with no message stays as it is, so that its student can begin if the time is moved.
    pub(super) fn hand_in_if_closed(&mut self) {
        let state = &self.record.state;
        let is_unfinished = !state.status.has_ended() && state.student_messages > 0;
        if is_unfinished && self.record.is_closed(self.context.now) {
            self.complete("closed");
        }
    }
}
