//! Types, rules, events and errors. Nothing here does I/O or reads a clock.

mod access;
pub(crate) mod classroom;
mod delivery;
mod error;
mod event;
mod ids;
pub(crate) mod lenient;
pub(crate) mod limits;
mod locale;
mod monitoring;
mod named;
mod page;
mod phrase;
mod research;
pub(crate) mod rules;
mod sessions;
pub(crate) mod text;

pub use delivery::export::{Destination, ExportError, ExportState, ExportStatus, QueuedExport};
pub use error::{Error, ErrorCode};
pub use event::Event;
pub use ids::{ExportId, MessageId, SessionId};
pub use locale::Locale;
pub use research::{
    AgentCall, Artifact, Conflict, FocalArgument, Intent, NextStep, Position, ResearchState,
    ResearchTurn,
};
pub use sessions::message::{Analysis, Message, Role};
pub use sessions::payload::{
    ExportPayload, PayloadChapter, PayloadQuestion, SessionInfo, SessionMetrics, StudentMessage,
    Turn, TutorResponse,
};
pub use sessions::session::{Chapter, Mode, Persona, Question, Session, SessionStatus, Student};
pub use sessions::turn::{Step, TakenTurn};

pub(crate) use access::key::{ApiKey, KeyRole};
pub(crate) use access::platform::{Person, Platform, is_same_site};
pub(crate) use classroom::Origin;
pub(crate) use delivery::export::{
    Addressee, AttemptOutcome, AttemptResult, Claim, Delivery, ExportRow, Failure, Routing,
};
pub(crate) use delivery::pause_and_hold::{Hold, PauseAndHold, Probe};
pub(crate) use delivery::retry::RetryPolicy;
pub(crate) use error::Result;
pub(crate) use ids::{ActivityId, DraftId, PlanId};
pub(crate) use monitoring::alert::{AlertKind, Channel, ModelFailures, OpenAlert, Severity};
pub(crate) use monitoring::figures::{
    Attempts, DestinationFigures, Figures, RowCounts, SessionCounts,
};
pub(crate) use named::{Named, named_enum};
pub(crate) use page::{Cursor, Page, PageRequest};
pub(crate) use phrase::{Phrase, phrase};
pub(crate) use research::{Memory, MemoryKind, Observation, TurnRecord};
pub(crate) use sessions::message::{JsonObject, Slot};
pub(crate) use sessions::session::{Details, SessionState, StoredSession};
pub(crate) use sessions::student_view::{StudentPayload, StudentSession};
pub(crate) use sessions::timeline::{ChangedBy, Entry, RequeueReason, TimelineEvent, TimelineItem};
pub(crate) use sessions::turn::{Agent, FixedReply, Tokens, TurnEvent};

/// A moment in UTC. Stored ones have whole microseconds.
pub(crate) type Time = chrono::DateTime<chrono::Utc>;
