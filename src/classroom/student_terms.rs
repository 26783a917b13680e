//! What its activity means for one student now: its closing time, its answer and their mark.

use crate::domain::classroom::{Activity, Marking, PlanVersion};
use crate::domain::{Question, SessionMark, StoredSession, Time};
use crate::persistence::classroom::{activities, closing, marks, plans};
use crate::persistence::{Connection, DbResult};

/// A session that no activity launched has the default.
#[derive(Debug, Default)]
pub(crate) struct StudentTerms {
    /// `None` where none binds this session.
    pub closes_at: Option<Time>,
    pub is_closed: bool,
    pub marking: Marking,
    pub revealed_answer: Option<String>,
    /// Their mark, where it was given for another attempt.
    pub earlier_mark: Option<SessionMark>,
}

impl StudentTerms {
    pub(crate) fn of(db: &mut Connection, session: &StoredSession) -> DbResult<Self> {
        let state = &session.state;
        let Some(id) = state.activity else { return Ok(Self::default()) };
        let (activity, now) = (activities::get(db, id)?, db.now()?);
        let is_bound = !(state.is_trial || closing::has_late_attempt(db, state.id)?);
        let (has_ended, is_closed) =
            (state.status.has_ended(), is_bound && activity.is_closed(now));
        // Nobody is shown the answer beside an attempt that they can still write in.
        let revealed_answer =
            match (has_ended || is_closed) && activity.reveals_answer(has_ended, now) {
                true => answer_to(db, &activity, &session.details.question)?,
                false => None,
            };
        let mark = marks::of_session(db, state.id)?;
        Ok(Self {
            closes_at: activity.closes_at.filter(|_| is_bound),
            is_closed,
            marking: activity.marking(),
            revealed_answer,
            earlier_mark: mark
                .filter(|it| it.session_id != state.id && !state.is_trial)
                .and_then(|it| it.shown()),
        })
    }
}

/// From the latest plan that has this session's question, or else its answer. The session's own
/// answer will not do: the teacher may have mended it since, or it may be a borrowed one.
fn answer_to(
    db: &mut Connection,
    activity: &Activity,
    asked: &Question,
) -> DbResult<Option<String>> {
    let fits = |it: &PlanVersion| {
        let plan = &it.authored.plan;
        plan.question == asked.text
            || (plan.expected_answer.is_some() && plan.expected_answer == asked.expected_answer)
    };
    for version in (1..=activity.version).rev() {
        if let Some(found) = plans::of_activity(db, activity.id, version)?.filter(fits) {
            return Ok(found.authored.answer_for_students().map(Into::into));
        }
    }
    Ok(None)
}
