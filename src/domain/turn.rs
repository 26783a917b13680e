//! A turn that Organizer holds itself: who works on it, what is heard of it, and its answer.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{JsonObject, Locale, SessionId, SessionState, SessionStatus, named_enum};

named_enum! {
    /// A role in which a model is called.
    pub(crate) enum Agent {
        Tutor = "tutor",
        /// Labels the replies of an eval.
        Judge = "judge",
    }
}

/// As the provider counts them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tokens {
    pub input_tokens: u64,
    pub output_tokens: u64,
}

impl AddAssign for Tokens {
    fn add_assign(&mut self, more: Self) {
        self.input_tokens = self.input_tokens.saturating_add(more.input_tokens);
        self.output_tokens = self.output_tokens.saturating_add(more.output_tokens);
    }
}

/// One agent's part in a turn, with its waits and repeated attempts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Step {
    pub agent: Agent,
    pub duration_ms: u64,
    #[serde(flatten)]
    pub tokens: Tokens,
}

named_enum! {
    /// Why a reply is a fixed text, and not the model's.
    pub(crate) enum Notice {
        Declined = "declined",
        ChecksFailed = "checks_failed",
    }
}

impl Notice {
    /// The key of a message's metadata that marks it as a notice.
    pub(crate) const KEY: &str = "notice";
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
    #[serde(skip)]
    pub(crate) locale: Locale,
}

impl TakenTurn {
    pub(crate) fn new(
        state: &SessionState,
        turn: u32,
        message: String,
        metadata: &JsonObject,
    ) -> Self {
        Self {
            session_id: state.id,
            turn_number: turn,
            message,
            notice: metadata.contains_key(Notice::KEY),
            session_status: state.status,
            interactions_remaining: state.interactions_remaining,
            locale: state.locale,
        }
    }
}
