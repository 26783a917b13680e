//! `save_message`

use std::time::Instant;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::limits::{self, DEEPEST_METADATA, LARGEST_MESSAGE, LARGEST_METADATA};
use super::{Access, App, Caller, Handle, Request};
use crate::app::{Disclose, StudentReply};
use crate::domain::rules::{Action, Effect, NewMessage, Outcome};
use crate::domain::text::is_deeper_than;
use crate::domain::{
    Analysis, Error, JsonObject, Locale, MessageId, Result, Role, SessionId, SessionStatus, phrase,
};
use crate::metrics::SaveResult;

const ANALYSTS_KEYS: [&str; 5] =
    ["ai_probability", "ai_verdict", "ai_confidence", "flags", "metrics"];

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
        let message = NewMessage {
            turn: turn_number.into(),
            role,
            content: content.into(),
            analysis: Analysis::default(),
            metadata: JsonObject::new(),
        };
        Self { session_id, message }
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

    fn check_metadata(&self) -> Result<()> {
        let NewMessage { analysis, metadata, .. } = &self.message;
        if analysis.ai_probability.is_some_and(|p| !(0.0..=1.0).contains(&p)) {
            return Err(Error::invalid(phrase!(
                "takes-probability",
                field = "metadata.ai_probability"
            )));
        }
        if let Some(key) = ANALYSTS_KEYS.iter().find(|key| metadata.contains_key(**key)) {
            return Err(Error::invalid(phrase!("key-is-the-analysts", key = key)));
        }
        // The metadata object is the first level, and its `metrics` the second.
        let is_too_deep = |object: &JsonObject, level| {
            object.values().any(|value| is_deeper_than(DEEPEST_METADATA - level, value))
        };
        if is_too_deep(metadata, 1) || is_too_deep(&analysis.metrics, 2) {
            let words = phrase!("too-deep", field = "metadata", levels = DEEPEST_METADATA);
            return Err(Error::invalid(words));
        }
        limits::check_size("metadata", size_as_sent(analysis, metadata), LARGEST_METADATA)
    }
}

/// The bytes of the one compact JSON object that would bring both.
fn size_as_sent(analysis: &Analysis, metadata: &JsonObject) -> usize {
    let analysis = serde_json::to_value(analysis).unwrap_or_default();
    let is_given = |(_, value): &(&String, &Value)| match value {
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        other => !other.is_null(),
    };
    let given = analysis.as_object().into_iter().flatten().filter(is_given);
    let size = |(key, value): (&String, &Value)| {
        Value::from(key.as_str()).to_string().len() + value.to_string().len() + ":,".len()
    };
    1 + given.chain(metadata).map(size).sum::<usize>()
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
    locale: Locale,
}

impl Request for SaveMessage {}

impl Handle for SaveMessage {
    type Reply = SavedMessage;

    fn access(&self) -> Access {
        match self.message.role == Role::Student && !self.has_metadata() {
            true => Access::StudentWrites(self.session_id),
            false => Access::AgentOn(self.session_id),
        }
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<SavedMessage> {
        limits::check_size("content", self.message.content.len(), LARGEST_MESSAGE)?;
        limits::check_not_blank("content", &self.message.content)?;
        if self.has_metadata() {
            self.check_metadata()?;
        }
        let command = caller.command(self.session_id, Action::Save(Box::new(self.message)));
        let began = Instant::now();
        let outcome = app.sessions.execute(command).await;
        app.metrics.count_save(result_of(&outcome), began.elapsed());
        let outcome = outcome?;
        let (Effect::Saved(message_id) | Effect::Repeated(message_id)) = outcome.effect else {
            return Err(Error::internal());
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

fn result_of(outcome: &Result<Outcome>) -> SaveResult {
    match outcome {
        Ok(Outcome { effect: Effect::Repeated(_), .. }) => SaveResult::Repeated,
        Ok(_) => SaveResult::Stored,
        Err(error) if error.is_retryable() => SaveResult::Failed,
        Err(_) => SaveResult::Refused,
    }
}

impl Disclose for SavedMessage {
    fn for_student(self) -> Option<StudentReply> {
        Some(StudentReply::Saved(self))
    }

    fn locale(&self) -> Option<Locale> {
        Some(self.locale)
    }
}
