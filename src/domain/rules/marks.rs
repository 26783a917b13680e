//! When a session gives its student a mark, and when that is sent.

use super::Effect;
use super::record::SessionEdit;
use crate::domain::classroom::Score;
use crate::domain::{Destination, ExportStatus, RequeueReason, TimelineEvent};

const GRADEBOOK: Destination = Destination::LtiScore;

impl SessionEdit<'_> {
    /// Full marks, if the session has ended in an activity that gives them.
    pub(super) fn give_mark(&mut self) {
        let (state, origin) = (&self.record.state, self.record.origin.as_ref());
        if state.status.has_ended() && !state.is_trial && origin.is_some_and(|it| it.gives_marks) {
            self.record.unsaved.mark = Some(Score::FULL);
            self.note(TimelineEvent::MarkGiven(Score::FULL));
        }
    }

    pub(super) fn give_late_mark(&mut self) -> Effect {
        self.give_mark();
        self.backfill(GRADEBOOK)
    }

    pub(super) fn send_mark(&mut self, even_if_cancelled: bool) -> Effect {
        let Some(row) = self.row(GRADEBOOK).filter(|_| self.destinations().contains(&GRADEBOOK))
        else {
            return self.backfill(GRADEBOOK);
        };
        match row.status {
            ExportStatus::Cancelled if !even_if_cancelled => return Effect::Rows(0),
            ExportStatus::Pending | ExportStatus::Processing => {}
            ExportStatus::Failed => self.hasten(row, RequeueReason::Requested),
            ExportStatus::Delivered | ExportStatus::Dead | ExportStatus::Cancelled => {
                self.start_afresh(row);
            }
        }
        Effect::Rows(1)
    }
}
