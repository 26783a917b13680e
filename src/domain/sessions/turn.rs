//! A turn that Organizer holds itself: who works on it, what is heard of it, and its answer.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::{
    JsonObject, Locale, ResearchTurn, SessionId, SessionState, SessionStatus, named_enum,
};

/// A role in which the orchestrator works. Its name is part of the API.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct Agent(pub &'static str);

impl std::fmt::Display for Agent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

/// As the provider counts them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tokens {
    pub input_tokens: u64,
    pub output_tokens: u64,
}

impl Add for Tokens {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self {
            input_tokens: self.input_tokens.saturating_add(more.input_tokens),
            output_tokens: self.output_tokens.saturating_add(more.output_tokens),
        }
    }
}

/// One agent's part in a turn, with its waits and repeated attempts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Step {
    /// Who worked, such as `decision` or `writer`.
    pub agent: String,
    /// How long it took.
    pub duration_ms: u64,
    /// What the model read, as the provider counts.
    pub input_tokens: u64,
    /// What the model wrote, with its reasoning.
    pub output_tokens: u64,
}

named_enum! {
    /// Why a reply is a fixed text, and not the model's.
    pub(crate) enum FixedReply {
        Declined = "declined",
        ChecksFailed = "checks_failed",
        /// What the model wrote was cut off or unreadable.
        NoResult = "no_result",
    }
}

impl FixedReply {
    /// The key of a message's metadata that marks it as a notice.
    pub(crate) const KEY: &str = "notice";

    pub(crate) fn of(metadata: &JsonObject) -> Option<Self> {
        Self::deserialize(metadata.get(Self::KEY)?).ok()
    }
}

/// What those who follow a turn hear before its answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum TurnEvent {
    /// An agent starts. Any text before it is void.
    Step(Agent),
    /// More of the reply's text.
    Delta(String),
}

/// The answer to [`TakeTurn`](crate::TakeTurn).
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct TakenTurn {
    /// The session.
    pub session_id: SessionId,
    /// The turn that was answered.
    pub turn_number: u32,
    /// The reply's text, as it is stored.
    pub message: String,
    /// Whether the reply is a fixed notice, because the model gave none that could be sent.
    pub notice: bool,
    /// The session's state now.
    pub session_status: SessionStatus,
    /// How many turns the session still has. A research session has no limit.
    pub interactions_remaining: Option<u32>,
    /// What was decided and made, in a research session.
    #[serde(flatten)]
    pub research: Option<ResearchTurn>,
    #[serde(skip)]
    pub(crate) locale: Locale,
}

impl TakenTurn {
    pub(crate) fn new(
        state: &SessionState,
        turn: u32,
        message: String,
        metadata: &JsonObject,
        research: Option<ResearchTurn>,
    ) -> Self {
        Self {
            session_id: state.id,
            turn_number: turn,
            message,
            notice: FixedReply::of(metadata).is_some(),
            session_status: state.status,
            interactions_remaining: state.interactions_remaining,
            research,
            locale: state.locale,
        }
    }
}
