//! A session's timeline: every change, who made it and when. It also has who read the transcript.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::domain::classroom::Score;
use crate::domain::{
    Addressee, Analysis, AttemptResult, ConcernId, Destination, Diagnosis, ErrorCode, Event,
    Failure, FixedReply, JsonObject, MessageId, Mode, NextStep, Role, SessionId, SessionStatus,
    Step, Time,
};

/// Who made a change.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ChangedBy {
    /// The holder of an API key, as its role and the key's id: `agent:3fa85f64`.
    Key(Arc<str>),
    /// The holder of the session's token.
    Student,
    /// A teacher in the class view, as their id at the platform: `teacher:3`.
    Teacher(Arc<str>),
    /// An LTI launch.
    Launch,
    /// The program that embeds the library.
    Library,
    /// An operator at the command line.
    Command,
    /// Organizer itself: a sweep, an exporter, or the orchestrator.
    System,
}

impl ChangedBy {
    pub(crate) fn as_str(&self) -> &str {
        match self {
            Self::Key(label) | Self::Teacher(label) => label,
            Self::Launch => "launch",
            Self::Student => "student",
            Self::Library => "library",
            Self::Command => "command",
            Self::System => "system",
        }
    }
}

/// A line of the timeline that is yet to be stored.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TimelineEntry {
    pub at: Time,
    pub actor: ChangedBy,
    pub what: TimelineEvent,
}

/// The `type` and `data` of a line of the timeline. Both are part of the API.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", content = "data", rename_all = "snake_case")]
pub(crate) enum TimelineEvent {
    SessionCreated {
        mode: Mode,
        max_turns: Option<u32>,
    },
    SessionCorrected {
        /// Each corrected field, with its value before and after.
        changes: BTreeMap<&'static str, Value>,
    },
    /// The student's next launch begins a new session.
    SessionSetAside {},
    MarkGiven {
        #[serde(flatten)]
        score: Score,
        comment: Option<String>,
    },
    /// Every message was diagnosed as no attempt, so the mark waits for a teacher.
    MarkHeld {},
    MarkWithdrawn {},
    DiagnosisCorrected {
        turn_number: u32,
        from: Option<Diagnosis>,
        to: Diagnosis,
    },
    StatusChanged {
        from: SessionStatus,
        to: SessionStatus,
        reason: &'static str,
    },
    MessageSaved {
        message_id: MessageId,
        turn_number: u32,
        role: Role,
    },
    AnalysisAdded {
        message_id: MessageId,
    },
    AnalystAsked {
        turn_number: u32,
    },
    AnalystAnswered {
        turn_number: u32,
    },
    AnalystFailed {
        turn_number: u32,
        error: Failure,
    },
    TurnAnswered {
        turn_number: u32,
        backstage: Vec<Step>,
    },
    /// The provider's filter stopped the student's message of this turn.
    MessageFiltered {
        turn_number: u32,
    },
    /// The reply of this turn was a notice, so the session has one more.
    ExtraTurnGiven {
        turn_number: u32,
        reason: FixedReply,
    },
    ConcernRaised {
        concern_id: ConcernId,
        turn_number: i64,
    },
    ConcernAcknowledged {
        concern_id: ConcernId,
    },
    DecisionMade {
        turn_number: u32,
        next_step: NextStep,
        agent: Option<String>,
        options: Vec<String>,
        choice: Option<String>,
    },
    ArtifactAdded {
        turn_number: u32,
        kind: String,
        version: u32,
    },
    TurnObserved {
        turn_number: u32,
        backstage: Vec<Step>,
    },
    MessageRefused {
        turn_number: i64,
        role: Role,
        code: ErrorCode,
        content: String,
        #[serde(skip_serializing_if = "Analysis::is_empty")]
        analysis: Analysis,
        #[serde(skip_serializing_if = "JsonObject::is_empty")]
        metadata: JsonObject,
    },
    /// From here on, refused messages are only counted.
    RefusalsNoLongerKept {},
    ExportQueued {
        destination: Destination,
        due_at: Time,
    },
    ExportRequeued {
        destination: Destination,
        due_at: Time,
        reason: RequeueReason,
    },
    ExportDelivered {
        destination: Destination,
        recipient: Addressee,
        receipt: Value,
    },
    ExportFailed {
        destination: Destination,
        recipient: Option<Addressee>,
        error: Failure,
        retry_count: u32,
        /// `None` where the row was given up.
        next_retry_at: Option<Time>,
    },
    ExportCancelled {
        destination: Destination,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RequeueReason {
    Requested,
    Replayed,
    Interrupted,
    ProbeFailed,
    LateMessageArrived,
    AnalystFinished,
    HoldEnded,
}

/// The two parts of an enum that serde writes as a `tag` and its `data`.
pub(crate) fn tag_and_data(event: &impl Serialize, tag: &str) -> (String, Value) {
    let mut json = serde_json::to_value(event).unwrap_or_default();
    let mut take = |field: &str| json.get_mut(field).map(Value::take).unwrap_or_default();
    let kind = take(tag).as_str().unwrap_or_default().to_owned();
    (kind, take("data"))
}

impl TimelineEvent {
    pub(crate) fn type_and_data(&self) -> (String, Value) {
        tag_and_data(self, "type")
    }

    /// The attempt that it tells of, if it does.
    pub(crate) fn attempt(&self) -> Option<(Destination, AttemptResult)> {
        Some(match *self {
            Self::ExportDelivered { destination, .. } => (destination, AttemptResult::Delivered),
            Self::ExportFailed { destination, next_retry_at: None, .. } => {
                (destination, AttemptResult::GivenUp)
            }
            Self::ExportFailed { destination, .. } => (destination, AttemptResult::Failed),
            _ => return None,
        })
    }

    /// What subscribers hear of it, if anything.
    pub(crate) fn event(&self, session_id: SessionId) -> Option<Event> {
        Some(match *self {
            Self::SessionCreated { .. } => Event::SessionCreated { session_id },
            Self::StatusChanged { from, to, .. } => Event::StatusChanged { session_id, from, to },
            Self::MessageSaved { message_id, turn_number, role } => {
                Event::MessageSaved { session_id, message_id, turn_number, role }
            }
            Self::ExportQueued { destination, .. } | Self::ExportRequeued { destination, .. } => {
                Event::ExportQueued { session_id, destination }
            }
            Self::ExportDelivered { destination, .. } => {
                Event::ExportDelivered { session_id, destination }
            }
            Self::ExportFailed { destination, next_retry_at, .. } => {
                Event::ExportFailed { session_id, destination, given_up: next_retry_at.is_none() }
            }
            _ => return None,
        })
    }
}

/// A stored line of the timeline.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub(crate) struct TimelineItem {
    #[schema(value_type = String, format = DateTime)]
    pub at: Time,
    /// What happened, such as `message_saved` or `export_failed`.
    #[serde(rename = "type")]
    pub kind: String,
    /// `student`, `system`, `library`, `command`, or an API key as `role:id`.
    pub actor: String,
    #[schema(value_type = Object)]
    pub data: Value,
}
