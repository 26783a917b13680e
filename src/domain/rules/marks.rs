//! When a session gives its student a mark, and when that is sent.

use serde_json::Value;

use super::record::SessionEdit;
use super::{Action, Effect, SessionRecord};
use crate::domain::classroom::{MarkSource, Marking, NewMark, Progress, Score};
use crate::domain::{
    Destination, Error, ErrorCode, ExportStatus, RequeueReason, Result, Time, TimelineEvent,
    limits, phrase,
};

const GRADEBOOK: Destination = Destination::LtiScore;

impl SessionRecord {
    /// Whether these commands may read its student's mark or its diagnoses. Most saves cannot, since
    /// they are too far from the session's end.
    pub(crate) fn needs_marking(&self, actions: &[&Action], now: Time) -> bool {
        let is_any = |wanted: fn(&Action) -> bool| actions.iter().any(|it| wanted(it));
        let may_be_over = || {
            self.state.status.has_ended()
                || self.is_closed(now)
                || self.state.interactions_remaining.is_some_and(|it| it as usize <= actions.len())
                || is_any(|it| matches!(it, Action::Finalize))
        };
        is_any(|it| matches!(it, Action::CorrectDiagnosis { .. }))
            || (self.origin.as_ref().is_some_and(|it| it.gives_marks()) && may_be_over())
    }
}

impl SessionEdit<'_> {
    /// For a session that is ending. A teacher's own mark stands through a later attempt.
    pub(super) fn mark_at_the_end(&mut self) {
        let marks = || self.record.mark.iter().filter(|mark| mark.score.is_some());
        let (has_mark, is_teachers) =
            (marks().next().is_some(), marks().any(|it| it.given_by == MarkSource::Teacher));
        match (self.participation(), self.is_no_attempt()) {
            (Some(mark), false) if !is_teachers => self.add_mark(mark),
            (Some(_), true) if !has_mark => self.note(TimelineEvent::MarkHeld {}),
            _ => {}
        }
    }

    pub(super) fn give_late_mark(&mut self) -> Effect {
        if self.is_no_attempt() { Effect::Rows(0) } else { self.accept_attempt() }
    }

    /// Counts 1 if it has given a mark.
    pub(super) fn accept_attempt(&mut self) -> Effect {
        let SessionRecord { state, mark, .. } = &*self.record;
        let is_settled = mark.as_ref().is_some_and(|mark| mark.settles(state.id));
        let Some(mark) = self.participation().filter(|_| !is_settled) else {
            return Effect::Rows(0);
        };
        self.add_mark(mark);
        self.send_mark(true);
        Effect::Rows(1)
    }

    pub(super) fn set_mark(
        &mut self,
        points: Option<f64>,
        comment: Option<String>,
    ) -> Result<Effect> {
        let SessionRecord { state, origin, mark: present, .. } = &*self.record;
        let max_mark = match origin {
            None => return Err(Error::invalid(phrase!("mark-needs-launch"))),
            Some(_) if state.is_trial => return Err(Error::invalid(phrase!("trial-has-no-mark"))),
            Some(it) if !it.gives_marks() => return Err(Error::invalid(phrase!("marks-are-off"))),
            Some(origin) => origin.max_mark,
        };
        if !state.status.has_ended() {
            return Err(Error::new(ErrorCode::SessionNotCompleted, phrase!("mark-needs-end")));
        }
        points.iter().try_for_each(|it| limits::check_number("points", *it, 0.0..=max_mark))?;
        if points.is_none()
            && comment.is_some()
            && comment != present.as_ref().and_then(|it| it.comment.clone())
        {
            return Err(Error::invalid(phrase!("comment-needs-mark")));
        }
        let score = points.map(|points| Score { points, max_mark });
        let is_repeat = match present {
            Some(it) if score.is_some() => {
                (it.score, &it.comment, it.given_by, it.session_id)
                    == (score, &comment, MarkSource::Teacher, state.id)
            }
            Some(it) => it.score.is_none(),
            None => score.is_none(),
        };
        if !is_repeat {
            self.add_mark(NewMark { score, comment, given_by: MarkSource::Teacher });
            self.send_mark(true);
        }
        Ok(Effect::Done)
    }

    /// Full marks, if the session has ended in an activity that gives them.
    fn participation(&self) -> Option<NewMark> {
        let (state, origin) = (&self.record.state, self.record.origin.as_ref()?);
        let is_earned =
            origin.marking == Marking::Participation && state.status.has_ended() && !state.is_trial;
        is_earned.then(|| NewMark {
            score: Some(Score::full(origin.max_mark)),
            comment: None,
            given_by: MarkSource::Participation,
        })
    }

    fn is_no_attempt(&self) -> bool {
        Progress::of(self.record.diagnoses.values())
            .is_no_attempt(self.record.state.student_messages)
    }

    fn add_mark(&mut self, mark: NewMark) {
        let comment = mark.comment.clone();
        self.note(match mark.score {
            Some(score) => TimelineEvent::MarkGiven { score, comment },
            None => TimelineEvent::MarkWithdrawn {},
        });
        self.record.unsaved.mark = Some(mark);
    }

    /// Whether the student's mark was given for this attempt, or once was and has its row here.
    pub(super) fn carries_mark(&self) -> bool {
        let SessionRecord { state, mark, unsaved, .. } = &*self.record;
        unsaved.mark.is_some()
            || mark.as_ref().is_some_and(|mark| mark.session_id == state.id)
            || self.row(GRADEBOOK).is_some()
    }

    /// A mark that changed while an earlier version was on its way could not be queued then.
    pub(super) fn send_mark_if_newer(&mut self, receipt: &Value) {
        let SessionRecord { state, mark, unsaved, .. } = &*self.record;
        let delivered = receipt.get("version").and_then(Value::as_u64);
        let mut own = mark.iter().filter(|mark| mark.session_id == state.id);
        if unsaved.mark.is_some() || own.any(|mark| Some(mark.version.into()) > delivered) {
            self.send_mark(false);
        }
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
