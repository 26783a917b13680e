//! Types, rules, events and errors. Nothing here does I/O or reads a clock.

mod alert;
pub(crate) mod classroom;
mod error;
mod event;
mod export;
mod figures;
mod ids;
mod key;
pub(crate) mod lenient;
pub(crate) mod limits;
mod locale;
mod message;
mod named;
mod page;
mod pause_and_hold;
mod payload;
mod phrase;
mod platform;
mod research;
mod retry;
pub(crate) mod rules;
mod session;
mod student_view;
pub(crate) mod text;
mod timeline;
mod turn;

pub use error::{Error, ErrorCode};
pub use event::Event;
pub use export::{Destination, ExportError, ExportState, ExportStatus, QueuedExport};
pub use ids::{ExportId, MessageId, SessionId};
pub use locale::Locale;
pub use message::{Analysis, Message, Role};
pub use payload::{
    ExportPayload, PayloadChapter, PayloadQuestion, SessionInfo, SessionMetrics, StudentMessage,
    Turn, TutorResponse,
};
pub use research::{
    AgentCall, Artifact, Conflict, FocalArgument, Intent, NextStep, Position, ResearchState,
    ResearchTurn,
};
pub use session::{Chapter, Mode, Persona, Question, Session, SessionStatus, Student};
pub use turn::{Step, TakenTurn};

pub(crate) use alert::{AlertKind, Channel, ModelFailures, OpenAlert, Severity};
pub(crate) use classroom::Origin;
pub(crate) use error::Result;
pub(crate) use export::{
    Addressee, AttemptOutcome, AttemptResult, Claim, Delivery, ExportRow, Failure, Routing,
};
pub(crate) use figures::{Attempts, DestinationFigures, Figures, RowCounts, SessionCounts};
pub(crate) use ids::{ActivityId, DraftId, PlanId};
pub(crate) use key::{ApiKey, KeyRole};
pub(crate) use message::{JsonObject, Slot};
pub(crate) use named::{Named, named_enum};
pub(crate) use page::{Cursor, Page, PageRequest};
pub(crate) use pause_and_hold::{Hold, PauseAndHold, Probe};
pub(crate) use phrase::{Phrase, phrase};
pub(crate) use platform::{Person, Platform, is_same_site};
pub(crate) use research::{Memory, MemoryKind, Observation, TurnRecord};
pub(crate) use retry::RetryPolicy;
pub(crate) use session::{Details, SessionState, StoredSession};
pub(crate) use student_view::{StudentPayload, StudentSession};
pub(crate) use timeline::{ChangedBy, Entry, RequeueReason, TimelineEvent, TimelineItem};
pub(crate) use turn::{Agent, FixedReply, Tokens, TurnEvent};

/// A moment in UTC. Stored ones have whole microseconds.
pub(crate) type Time = chrono::DateTime<chrono::Utc>;
