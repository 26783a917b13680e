//! A turn: the student speaks, and the orchestrator answers.

use serde_json::Value;

use super::{Access, App, Caller, Handle, Request, SaveMessage};
use crate::app::{Disclose, StudentReply};
use crate::domain::rules::Opening;
use crate::domain::{
    Analysis, Error, ErrorCode, Locale, Result, Role, SessionId, TakenTurn, phrase,
};
use crate::session::{Listener, NewTurn};

/// Stores the student's message, and answers with the reply of Organizer's own tutor or facilitator.
///
/// It is safe to send again: a finished turn gives its stored answer, a running one is joined, and
/// a failed one is resumed. The turn goes on if its future is dropped.
#[derive(Debug, Clone, actix::Message)]
#[rtype(result = "Result<TakenTurn, Error>")]
#[must_use = "a message does nothing until it is sent"]
pub struct TakeTurn(pub(crate) SaveMessage);

impl TakeTurn {
    /// What the student says in turn `turn_number`. A new turn must be the session's `next_turn`.
    pub fn new(session_id: SessionId, turn_number: u32, content: impl Into<String>) -> Self {
        Self(SaveMessage::new(session_id, turn_number, Role::Student, content))
    }

    /// Adds findings that the caller already has, so that `analyst.url` is not asked.
    pub fn analysis(self, analysis: Analysis) -> Self {
        Self(self.0.analysis(analysis))
    }

    /// Adds a value of the caller's own, which is stored with the student's message.
    pub fn metadata(self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        Self(self.0.metadata(key, value))
    }
}

impl Request for TakeTurn {}

impl Handle for TakeTurn {
    type Reply = TakenTurn;

    fn access(&self) -> Access {
        self.0.access()
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<TakenTurn> {
        let (listener, locale) = FollowTurn(self).handle(app, caller).await?;
        listener.answer().await.map_err(|error| error.or_locale(locale))
    }
}

impl Disclose for TakenTurn {
    fn for_student(self) -> Option<StudentReply> {
        Some(StudentReply::Turn(Box::new(self)))
    }

    fn locale(&self) -> Option<Locale> {
        Some(self.locale)
    }
}

/// The same turn, answered as soon as the student's message is stored, with the session's language.
#[derive(Debug)]
pub(crate) struct FollowTurn(pub TakeTurn);

impl Handle for FollowTurn {
    type Reply = (Listener, Locale);

    fn access(&self) -> Access {
        self.0.access()
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Self::Reply> {
        let Self(TakeTurn(save)) = self;
        save.check()?;
        let session = app.session(save.session_id, false).await?;
        let (next_turn, state) = (session.next_turn(), session.state);
        drop(session.details);
        let begin = async {
            let orchestrator = app.orchestrator.clone().ok_or_else(model_not_configured)?;
            let analyst_time = orchestrator.analyst_time.filter(|_| !state.is_trial);
            let opening = Opening { message: save.message, next_turn, analyst_time };
            let turn = NewTurn { actor: caller.holder.actor(), opening, orchestrator };
            app.sessions.take_turn(state.id, turn).await
        };
        Ok((begin.await.map_err(|error| error.or_locale(state.locale))?, state.locale))
    }
}

pub(crate) fn model_not_configured() -> Error {
    Error::new(ErrorCode::ModelNotConfigured, phrase!("model-not-configured"))
}
