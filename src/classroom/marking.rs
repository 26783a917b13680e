//! What a teacher decides about a student's work: its mark, and how to read a message.

use super::Classroom;
use crate::domain::classroom::Teacher;
use crate::domain::rules::{Action, Command};
use crate::domain::{ActivityId, ChangedBy, Result, SessionId, Understanding, limits};

impl Classroom {
    /// No points take the mark back.
    pub(crate) async fn set_mark(
        &self,
        session_id: SessionId,
        (points, comment): (Option<f64>, Option<String>),
        actor: ChangedBy,
    ) -> Result<()> {
        let comment = comment.filter(|text| !text.trim().is_empty());
        limits::check_length("comment", comment.as_deref(), limits::LONGEST_COMMENT)?;
        let action = Action::SetMark { points, comment };
        self.sessions.execute(Command { session_id, actor, action }).await.map(drop)
    }

    /// Gives full marks to each student whom they see and whose mark waits. Returns how many.
    pub(crate) async fn accept_attempts(
        &self,
        id: ActivityId,
        teacher: Option<Teacher>,
        actor: ChangedBy,
    ) -> Result<u64> {
        let class = self.class(id, teacher).await?;
        let members = self.members(&class).await?;
        let held = members.iter().filter_map(|it| it.held_attempt(class.activity.marking()));
        let ids = held.map(|entry| entry.state.id).collect();
        self.sessions.execute_for_all(ids, actor, Action::AcceptAttempt).await
    }

    pub(crate) async fn correct_diagnosis(
        &self,
        (session_id, turn): (SessionId, u32),
        (understanding, misconception): (Understanding, Option<String>),
        actor: ChangedBy,
    ) -> Result<()> {
        let misconception =
            misconception.map(|it| it.trim().to_owned()).filter(|it| !it.is_empty());
        limits::check_length("misconception", misconception.as_deref(), limits::LONGEST_NAME)?;
        let action = Action::CorrectDiagnosis { turn, understanding, misconception };
        self.sessions.execute(Command { session_id, actor, action }).await.map(drop)
    }
}
