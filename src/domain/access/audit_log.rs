//! The audit log: who did what to the installation.
//!
//! It outlives the people in it. So a student is only ever named by the hash of their id, and an
//! erasure takes a teacher's id and name out.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;
use uuid::Uuid;

use super::key::KeyRole;
use super::platform::Person;
use crate::domain::{ActivityId, Destination, SessionId, Time, tag_and_data};

/// Who did something that the audit log records, or read a transcript.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum AuditActor {
    /// The holder of an API key, as its role and the key's id: `admin:3fa85f64`.
    Key(Arc<str>),
    Teacher(Person),
    /// An operator at the command line, as the system describes them.
    Command(String),
    /// The program that embeds the library.
    Library,
    /// The holder of the address that `lti invite` printed.
    Invitation,
    /// The `retention` settings.
    Retention,
    /// Organizer itself.
    System,
}

impl AuditActor {
    /// In the form that timelines use.
    pub(crate) fn label(&self) -> String {
        match self {
            Self::Key(label) => label.to_string(),
            Self::Teacher(person) => teacher_label(&person.user_id),
            Self::Command(_) => "command".into(),
            Self::Library => "library".into(),
            Self::Invitation => "invitation".into(),
            Self::Retention => "retention".into(),
            Self::System => "system".into(),
        }
    }
}

/// `user_id` is the platform's own.
pub(crate) fn teacher_label(user_id: &str) -> String {
    format!("teacher:{}", user_id.escape_debug())
}

/// What stands for a teacher after their erasure. It has the start of their id's hash, so two of
/// them can still be told apart.
pub(crate) fn erased_teacher_label(hash: &str) -> String {
    format!("teacher:erased:{hash:.12}")
}

/// The `action` and `data` of an entry. Both are part of the API.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "action", content = "data", rename_all = "snake_case")]
pub(crate) enum AuditEvent {
    KeyCreated {
        key_id: String,
        role: KeyRole,
        name: Option<String>,
    },
    KeyRevoked {
        key_id: String,
        role: KeyRole,
        name: Option<String>,
    },
    DashboardSignedIn {},
    PlatformInvited {},
    PlatformAdded {
        issuer: String,
        client_id: String,
    },
    PlatformRegistered {
        issuer: String,
        client_id: String,
    },
    PlatformRemoved {
        issuer: String,
        client_id: String,
    },
    // In these four, no destination or session means all.
    DeliveriesPaused {
        destination: Option<Destination>,
    },
    DeliveriesResumed {
        destination: Option<Destination>,
    },
    DeliveriesReplayed {
        destination: Option<Destination>,
        session_id: Option<SessionId>,
        backfill: bool,
    },
    DeliveriesCancelled {
        destination: Option<Destination>,
        session_id: Option<SessionId>,
    },
    QueuePayloadsListed {},
    FilesRewritten {
        sessions: usize,
    },
    BackupMade {
        file: String,
        sessions: u64,
    },
    BackupRestored {
        file: String,
        sessions: u64,
    },
    // However the copy came to be in place. Every destination is then paused.
    RestoreDetected {},
    DatabaseCopied {
        file: String,
    },
    StudentErased {
        student_hash: String,
        sessions: u32,
        messages: u32,
    },
    RetentionErased {
        sessions: u32,
        messages: u32,
    },
    StudentExported {
        student_hash: String,
        sessions: usize,
    },
    ClassDownloaded {
        activity_id: ActivityId,
        title: Option<String>,
        students: usize,
    },
    ReportWritten {
        course_id: Option<String>,
        student_hash: Option<String>,
    },
}

impl AuditEvent {
    pub(crate) fn action_and_data(&self) -> (String, Value) {
        tag_and_data(self, "action")
    }
}

/// A stored entry of the audit log.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub(crate) struct AuditEntry {
    pub id: Uuid,
    #[schema(value_type = String, format = DateTime)]
    pub at: Time,
    /// What was done, such as `key_created` or `student_erased`.
    pub action: String,
    /// A key as `role:id`, `teacher:id`, `command`, `library`, `invitation`, `retention` or `system`.
    pub actor: String,
    /// The key's name, the teacher's, or the system user who ran the command.
    pub actor_name: Option<String>,
    #[schema(value_type = Object)]
    pub data: Value,
}
