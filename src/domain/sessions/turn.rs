//! A turn: what is heard of it, and its answer.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::{
    Agent, JsonObject, Locale, ResearchTurn, SessionId, SessionState, SessionStatus, named_enum,
};

named_enum! {
    /// Why a reply is a fixed text, and not the model's.
    pub(crate) enum FixedReply {
        Declined = "declined",
        ChecksFailed = "checks_failed",
        /// What the model wrote was cut off or unreadable.
        NoResult = "no_result",
        /// The student's message raised a concern, and this is the caring reply.
        Concern = "concern",
    }
}

impl FixedReply {
    /// The key of a message's metadata that marks it as a notice.
    pub(crate) const KEY: &str = "notice";

    pub(crate) fn of(metadata: &JsonObject) -> Option<Self> {
        Self::deserialize(metadata.get(Self::KEY)?).ok()
    }

    /// Whether the student's message of that turn is left out of every later prompt. A provider's
    /// filter would stop those too, and a disclosure must not turn up in a summary.
    pub(crate) fn withholds_message(self) -> bool {
        matches!(self, Self::Declined | Self::Concern)
    }
}

/// What those who follow a turn hear before its answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum TurnEvent {
    /// The message is stored, and waits behind other turns.
    Queued,
    /// The message is stored, and waits for an outside tutor. It comes with the caring words, if
    /// it raised a concern.
    Waiting(Option<String>),
    /// An agent starts. Any text before it is void.
    Step(Agent),
    /// More of the reply's text.
    Delta(String),
}

/// A student's message that waits for an outside tutor's reply.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct WaitingTurn {
    /// The session.
    pub session_id: SessionId,
    /// The turn, which the reply must name too.
    pub turn_number: u32,
    /// What the student wrote.
    pub content: String,
    /// When it was stored.
    pub created_at: DateTime<Utc>,
    /// Whether the student may be in danger. Their page already shows caring words.
    pub has_concern: bool,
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
    /// Whether the reply is a fixed notice, and not the model's. It mostly costs no turn.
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
