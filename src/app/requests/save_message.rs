//! `save_message`

use std::time::Instant;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{App, Caller, HandleRequest, Permission, Request};
use crate::domain::rules::{Action, CommandOutcome, Effect, NewMessage};
use crate::domain::{
    Analysis, Error, ErrorCode, Locale, MessageId, Result, Role, SessionId, SessionStatus, limits,
};
use crate::metrics::SaveResult;
use crate::safeguarding::{Disclosure, disclosing_passage, read_message};

/// Stores a message in its slot. It is safe to send again: the same content gets the same id.
#[derive(Debug, Clone, actix::Message)]
#[rtype(result = "Result<SavedMessage, Error>")]
#[must_use = "a message does nothing until it is sent"]
pub struct SaveMessage {
    pub(crate) session_id: SessionId,
    pub(crate) message: NewMessage,
}

impl SaveMessage {
    /// What `role` said in turn `turn_number`, which counts from 1.
    pub fn new(
        session_id: SessionId,
        turn_number: u32,
        role: Role,
        content: impl Into<String>,
    ) -> Self {
        Self { session_id, message: NewMessage::new(turn_number.into(), role, content.into()) }
    }

    /// Adds the analyst's findings. They may also come with a later repeat of the message.
    pub fn analysis(mut self, analysis: Analysis) -> Self {
        self.message.analysis = analysis;
        self
    }

    /// Adds a value of the caller's own, which is stored with the message. The analyst's keys
    /// are refused: they go in [`analysis`](Self::analysis).
    pub fn metadata(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.message.metadata.insert(key.into(), value.into());
        self
    }

    fn has_metadata(&self) -> bool {
        !self.message.analysis.is_empty() || !self.message.metadata.is_empty()
    }

    /// Reads a student's message for a disclosure, and checks the limits. A disclosure that breaks
    /// one is refused like any message, and still raises its concern.
    pub(super) async fn screen(
        &mut self,
        app: &App,
        caller: &Caller,
    ) -> Result<Option<Disclosure>> {
        let found = match self.message.role {
            Role::Student => read_message(&self.message.content).await?,
            Role::Tutor => None,
        };
        self.message.concern = found.map(|it| it.kind);
        let Err(refusal) = self.check() else { return Ok(found) };
        if found.is_some() {
            self.keep_concern(app, caller, refusal.code()).await?;
        }
        Err(refusal)
    }

    /// Raises the concern of a message that fills no slot, for the reason that `code` gives.
    pub(super) async fn keep_concern(
        &self,
        app: &App,
        caller: &Caller,
        code: ErrorCode,
    ) -> Result<CommandOutcome> {
        // Its metadata may be what is too large or too deep, and of a long text a part will do.
        let content = disclosing_passage(&self.message.content).to_owned();
        let bare = NewMessage::new(self.message.turn, Role::Student, content);
        let kept = Box::new(NewMessage { concern: self.message.concern, ..bare });
        app.sessions.execute(caller.command(self.session_id, Action::KeepRefused(kept, code))).await
    }

    fn check(&self) -> Result<()> {
        let NewMessage { content, analysis, metadata, .. } = &self.message;
        limits::check_size("content", content.len(), limits::LARGEST_MESSAGE)?;
        limits::check_not_blank("content", content)?;
        if self.has_metadata() {
            limits::check_metadata(analysis, metadata)?;
        }
        Ok(())
    }
}

/// The answer to [`SaveMessage`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SavedMessage {
    /// The stored message.
    pub message_id: MessageId,
    /// Its session.
    pub session_id: SessionId,
    /// The session's state after the save.
    pub session_status: SessionStatus,
    /// How many tutor messages the session still takes. A research session has no limit.
    pub interactions_remaining: Option<u32>,
    /// Whether this very request ended the session and queued its delivery.
    pub export_initiated: bool,
    /// Whether the slot already held this content.
    pub duplicate: bool,
    #[serde(skip)]
    pub(crate) locale: Locale,
}

impl Request for SaveMessage {}

impl HandleRequest for SaveMessage {
    type Reply = SavedMessage;

    fn access(&self) -> Permission {
        match self.message.role == Role::Student && !self.has_metadata() {
            true => Permission::StudentWrites(self.session_id),
            false => Permission::AgentOn(self.session_id),
        }
    }

    async fn handle(mut self, app: &App, caller: &Caller) -> Result<SavedMessage> {
        self.screen(app, caller).await?;
        let command = caller.command(self.session_id, Action::Save(Box::new(self.message)));
        let began = Instant::now();
        let outcome = app.sessions.execute(command).await;
        app.metrics.count_save(result_of(&outcome), began.elapsed());
        let outcome = outcome?;
        let (Effect::Saved(message_id) | Effect::Repeated(message_id)) = outcome.effect else {
            return Err(Error::internal("the rules saved no message"));
        };
        Ok(SavedMessage {
            message_id,
            session_id: outcome.state.id,
            session_status: outcome.state.status,
            interactions_remaining: outcome.state.interactions_remaining,
            export_initiated: outcome.ended,
            duplicate: matches!(outcome.effect, Effect::Repeated(_)),
            locale: outcome.state.locale,
        })
    }
}

fn result_of(outcome: &Result<CommandOutcome>) -> SaveResult {
    match outcome {
        Ok(CommandOutcome { effect: Effect::Repeated(_), .. }) => SaveResult::Repeated,
        Ok(_) => SaveResult::Stored,
        Err(error) if error.is_retryable() => SaveResult::Failed,
        Err(_) => SaveResult::Refused,
    }
}
