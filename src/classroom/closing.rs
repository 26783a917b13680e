//! An activity's closing time, and new attempts before and after it.
//!
//! The session rules refuse every message past that time. This hands in the sessions that nobody
//! touches. A kill halfway leaves the activity due, and the next sweep on any node does the rest.

use std::time::{Duration, Instant};

use actix::prelude::*;

use super::Classroom;
use crate::domain::classroom::{AuthoredPlan, Teacher};
use crate::domain::rules::{Action, Command};
use crate::domain::{ActivityId, ChangedBy, Error, ErrorCode, Result, SessionId, phrase};
use crate::persistence::classroom::closing::DueActivity;
use crate::persistence::classroom::{activities, closing, roster};
use crate::persistence::sessions;

const PERIOD: Duration = Duration::from_secs(1);
const FORGETS_EVERY: Duration = Duration::from_hours(1);

impl Classroom {
    /// Hands in the work of the `wanted` activities, if they have closed and that is still to do.
    pub(super) async fn hand_in_if_due(&self, wanted: impl Fn(&DueActivity) -> bool) -> Result<()> {
        let due = self.persistence.read(closing::due).await?.into_iter().filter(wanted);
        for DueActivity { id, closed_at, .. } in due {
            let open = self.persistence.read(move |db| closing::open_sessions(db, id)).await?;
            self.sessions.execute_for_all(open, ChangedBy::System, Action::HandInIfClosed).await?;
            self.persistence.write(move |db| closing::note_handed_in(db, id, closed_at)).await?;
            log::info!(activity:% = id; "activity_closed");
        }
        Ok(())
    }

    /// By the database's clock, which the rules go by. It ends late attempts too.
    pub(crate) async fn close_now(&self, id: ActivityId, actor: ChangedBy) -> Result<()> {
        self.change_plan(id, actor, |db, activity| {
            let described =
                |plan| AuthoredPlan::edited(Vec::new(), plan, &activity.link.course.id, None);
            let saved = activity.saved.clone().map(|saved| saved.authored);
            let Some(mut authored) = saved.or_else(|| activity.plan().map(described)) else {
                return Ok(Err(Error::invalid(phrase!("activity-has-no-plan"))));
            };
            authored.plan.closes_at = Some(db.now()?);
            Ok(Ok(authored))
        })
        .await
    }

    /// The student's next launch begins a new session, also past the closing time. This one stays
    /// as it is.
    pub(crate) async fn restart(&self, session_id: SessionId, actor: ChangedBy) -> Result<()> {
        let read = move |db: &mut _| {
            Ok((sessions::find_state(db, session_id)?, roster::owner(db, session_id)?))
        };
        let (state, owner) = self.persistence.read(read).await?;
        let is_trial = state.ok_or_else(Error::session_not_found)?.is_trial;
        let (id, student) = owner.ok_or_else(|| Error::invalid(phrase!("restart-needs-launch")))?;
        self.sessions.execute(Command { session_id, actor, action: Action::SetAside }).await?;
        let give = self.persistence.write(move |db| {
            match !is_trial && activities::get(db, id)?.is_closed(db.now()?) {
                true => closing::give_late_attempt(db, id, student),
                false => Ok(()),
            }
        });
        give.await
    }

    /// Lets one student work past the closing time, whether or not they had begun.
    pub(crate) async fn give_late_attempt(
        &self,
        id: ActivityId,
        teacher: Option<Teacher>,
        student_id: String,
        actor: ChangedBy,
    ) -> Result<()> {
        self.hand_in_if_due(|due| due.id == id).await?;
        let class = self.class(id, teacher).await?;
        let member = self.some_members(&class, std::slice::from_ref(&student_id)).await?.pop();
        let member = member
            .ok_or_else(|| Error::new(ErrorCode::NotFound, phrase!("student-not-in-class")))?;
        if !class.activity.is_closed(class.now) {
            return Err(Error::invalid(phrase!("activity-is-open")));
        }
        match member.attempts.last().filter(|it| it.state.status.has_ended()) {
            Some(ended) => self.restart(ended.state.id, actor).await,
            None => {
                self.persistence
                    .write(move |db| closing::give_late_attempt(db, id, student_id))
                    .await
            }
        }
    }
}

/// Hands work in at its closing time, or at the start if no server ran then.
pub(crate) struct ClosingSweep {
    classroom: Classroom,
    /// When it last dropped the late attempts of people who never came.
    forgot_at: Option<Instant>,
}

impl ClosingSweep {
    pub(crate) fn new(classroom: Classroom) -> Self {
        Self { classroom, forgot_at: None }
    }

    fn sweep_and_repeat(&mut self, ctx: &mut Context<Self>) {
        let classroom = self.classroom.clone();
        let forgets = self.forgot_at.is_none_or(|at| at.elapsed() >= FORGETS_EVERY);
        if forgets {
            self.forgot_at = Some(Instant::now());
        }
        let sweep = async move {
            if forgets {
                classroom.persistence.write(closing::forget_unused_attempts).await?;
            }
            classroom.hand_in_if_due(|_| true).await
        };
        // What one sweep fails to do, the next does.
        ctx.spawn(sweep.into_actor(self).map(|swept, _, ctx| {
            if let Err(error) = swept {
                log::debug!(code:% = error.code(); "closing_postponed");
            }
            ctx.run_later(PERIOD, Self::sweep_and_repeat);
        }));
    }
}

impl Actor for ClosingSweep {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        self.sweep_and_repeat(ctx);
    }
}
