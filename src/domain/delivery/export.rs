//! The export queue's rows, and what an attempt can come to.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;
use utoipa::ToSchema;

use crate::domain::{
    Error, ErrorCode, ExportId, LaunchOrigin, Phrase, QueuedExport, SessionId, Time, is_same_site,
    named_enum,
};

named_enum! {
    /// A place that a finished session goes to.
    pub enum Destination {
        /// A course note in Moodle, or a call of `moodle.function`.
        Moodle = "moodle",
        /// A JSON file and an HTML file in the export folder.
        Folder = "folder",
        /// A signed request to `webhook.url`.
        Webhook = "webhook",
        /// The student's mark, in the gradebook of the course that launched the session.
        LtiScore = "lti_score",
    }
}

named_enum! {
    /// Where one delivery stands.
    pub enum ExportStatus {
        /// It waits for its first attempt.
        Pending = "pending",
        /// An attempt is running.
        Processing = "processing",
        /// It waits for its retry.
        Failed = "failed",
        /// The destination confirmed it.
        Delivered = "delivered",
        /// It was given up, and waits for an admin's replay.
        Dead = "dead",
        /// An admin cancelled it.
        Cancelled = "cancelled",
    }
}

impl ExportStatus {
    /// Whether the row will be claimed once it is due.
    pub(crate) fn is_waiting(self) -> bool {
        matches!(self, Self::Pending | Self::Failed)
    }
}

/// Which destinations the settings have turned on.
#[derive(Debug, Clone)]
pub(crate) struct Routing {
    pub moodle: Option<Url>,
    pub webhook: bool,
    pub folder: bool,
}

impl Routing {
    /// Where a finished session goes, given the activity that launched it, if one did.
    ///
    /// A launch's ids mean nothing at another Moodle. The folder takes a transcript that would
    /// otherwise go nowhere, and a score is no transcript.
    pub(crate) fn destinations_of(&self, origin: Option<&LaunchOrigin>) -> Vec<Destination> {
        let is_home = |site| origin.is_none_or(|origin| is_same_site(&origin.issuer, site));
        let moodle = self.moodle.as_ref().is_some_and(is_home);
        let applying = [
            moodle.then_some(Destination::Moodle),
            self.webhook.then_some(Destination::Webhook),
            (self.folder || !(moodle || self.webhook)).then_some(Destination::Folder),
            origin.filter(|origin| origin.sends_marks()).map(|_| Destination::LtiScore),
        ];
        applying.into_iter().flatten().collect()
    }

    /// Where a session goes that no activity launched.
    pub(crate) fn destinations(&self) -> Vec<Destination> {
        self.destinations_of(None)
    }

    /// Whether rows for `destination` can be delivered. The folder and scores need no settings.
    pub(crate) fn reaches(&self, destination: Destination) -> bool {
        match destination {
            Destination::Moodle => self.moodle.is_some(),
            Destination::Webhook => self.webhook,
            Destination::Folder | Destination::LtiScore => true,
        }
    }
}

/// One session's delivery to one destination.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ExportRow {
    pub id: ExportId,
    pub session_id: SessionId,
    pub destination: Destination,
    pub status: ExportStatus,
    /// Failed attempts since the row was queued or replayed.
    pub retry_count: u32,
    /// Claims ever made. A result names its claim, so one from an earlier holder is known as late.
    pub claims: u32,
    pub last_error: Option<Failure>,
    /// What the destination answered when it confirmed.
    pub receipt: Option<Value>,
    /// Set exactly while the row waits.
    pub next_retry_at: Option<Time>,
    /// Set exactly while the row is processing.
    pub lease_expires_at: Option<Time>,
    /// The end of a wait that no request shortens: for a late message, or a write that may land.
    pub not_before: Option<Time>,
    /// When the row was queued or last replayed. Its age counts from here.
    pub queued_at: Time,
    pub created_at: Time,
}

impl ExportRow {
    pub(crate) fn view(&self, say: impl Fn(&Phrase) -> String) -> ExportState {
        ExportState {
            destination: self.destination,
            status: self.status,
            retry_count: self.retry_count,
            next_retry_at: self.next_retry_at,
            last_error: self.last_error.as_ref().map(|failure| failure.view(say)),
        }
    }

    pub(crate) fn as_queued(&self) -> QueuedExport {
        QueuedExport {
            queued: self.status.is_waiting() || self.status == ExportStatus::Processing,
            queue_id: self.id,
            retry_count: self.retry_count,
            next_retry_at: self.next_retry_at,
        }
    }
}

/// The right to make one attempt at a row, until its lease ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Claim {
    pub session_id: SessionId,
    pub destination: Destination,
    /// The row's count of claims, with this one.
    pub number: u32,
    /// The end of the destination's latest pause or hold. No row's age counts from earlier.
    pub resumed_at: Option<Time>,
}

/// How an attempt ended.
#[derive(Debug, Clone)]
pub(crate) enum AttemptOutcome {
    Delivered(ConfirmedDelivery),
    Failed {
        failure: Failure,
        recipient: Option<Addressee>,
        /// The document that was not taken, kept for the operator.
        payload: Option<Arc<Value>>,
    },
    /// The row was sent as a probe, and the destination is still down. It does not count.
    ProbeFailed {
        may_have_landed: bool,
    },
    /// Organizer itself cut the attempt short, so it does not count.
    Interrupted {
        may_have_landed: bool,
    },
}

named_enum! {
    /// What an attempt that counts came to, for the figures.
    pub(crate) enum AttemptResult {
        Delivered = "delivered",
        Failed = "failed",
        GivenUp = "given_up",
    }
}

#[derive(Debug, Clone)]
pub(crate) struct ConfirmedDelivery {
    pub recipient: Addressee,
    pub receipt: Value,
}

/// Whom an attempt was for, as the timeline records it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Addressee {
    Note { site: String, user_field: &'static str, user: Option<String>, course_id: Option<String> },
    Function { site: String, function: String },
    Webhook { site: String },
    Folder { folder: String },
    Score { site: Option<String>, user: Option<String>, course_id: Option<String> },
}

/// Why an attempt failed. The code and the phrase are stored; the rest steers the retry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Failure {
    pub code: ErrorCode,
    pub phrase: Phrase,
    /// A write was sent and its outcome is unknown.
    #[serde(skip)]
    pub may_have_landed: bool,
    #[serde(skip)]
    pub retry_after: Option<Duration>,
}

impl Failure {
    pub(crate) fn new(code: ErrorCode, phrase: Phrase) -> Self {
        Self { code, phrase, may_have_landed: false, retry_after: None }
    }

    pub(crate) fn may_have_landed(mut self, may_have_landed: bool) -> Self {
        self.may_have_landed = may_have_landed;
        self
    }

    /// Whether the fault is this session's alone, so that no retry can help.
    pub(crate) fn is_final(&self) -> bool {
        matches!(self.code, ErrorCode::MoodleInvalidPayload | ErrorCode::WebhookRefused)
    }

    pub(crate) fn view(&self, say: impl Fn(&Phrase) -> String) -> ExportError {
        ExportError { code: self.code, message: say(&self.phrase) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(error.code(), error.phrase().clone())
    }
}

/// One of a session's deliveries.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ExportState {
    /// Where it goes.
    pub destination: Destination,
    /// Where it stands.
    pub status: ExportStatus,
    /// How many attempts have failed since it was queued or replayed.
    pub retry_count: u32,
    /// When it is next due, while it waits.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub next_retry_at: Option<Time>,
    /// Why the latest attempt failed, until one succeeds.
    pub last_error: Option<ExportError>,
}

/// Why a delivery attempt failed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ExportError {
    /// The kind of failure.
    pub code: ErrorCode,
    /// The cause and the remedy.
    pub message: String,
}
