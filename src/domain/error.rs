//! Which error goes where:
//!
//! - [`Error`] is what a caller gets, over HTTP or from the library. It never holds a credential
//!   or an internal cause; those go to the log.
//! - [`Failure`](super::Failure) is why one delivery attempt failed. It is stored with the row.
//! - `persistence::DbError`, `outbound::CallError` and `orchestrator::ModelError` stay beside
//!   their I/O, which turns them into one of the two above.

use super::{Locale, Phrase, QueuedExport, SessionId, named_enum, phrase};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

named_enum! {
    /// The stable name of a kind of error.
    pub enum ErrorCode {
        /// A field or a setting has a value that it does not take.
        Validation = "VALIDATION_ERROR",
        /// The turn is outside the session's range.
        InvalidTurn = "INVALID_TURN",
        /// The key or token is missing, wrong or revoked.
        Unauthorized = "UNAUTHORIZED",
        /// The holder of this key or token may not do that.
        Forbidden = "FORBIDDEN",
        /// No session has that id, as far as this caller may know.
        SessionNotFound = "SESSION_NOT_FOUND",
        /// No such route or key.
        NotFound = "NOT_FOUND",
        /// The route does not take that HTTP method.
        MethodNotAllowed = "METHOD_NOT_ALLOWED",
        /// The session has ended.
        SessionNotActive = "SESSION_NOT_ACTIVE",
        /// The session has not ended.
        SessionNotCompleted = "SESSION_NOT_COMPLETED",
        /// The session has no student message.
        SessionEmpty = "SESSION_EMPTY",
        /// That session id is another student's.
        SessionExists = "SESSION_EXISTS",
        /// The slot holds other content.
        DuplicateMessage = "DUPLICATE_MESSAGE",
        /// The session's next turn is still being answered.
        TurnInProgress = "TURN_IN_PROGRESS",
        /// Somebody else has saved the activity since that version.
        ActivityChanged = "ACTIVITY_CHANGED",
        /// A delivery attempt is running.
        ExportInProgress = "EXPORT_IN_PROGRESS",
        /// The export is dead or cancelled, until an admin replays it.
        ExportNeedsReplay = "EXPORT_NEEDS_REPLAY",
        /// A message, its metadata or the request is past its size limit.
        PayloadTooLarge = "PAYLOAD_TOO_LARGE",
        /// A session token has written too often.
        RateLimited = "RATE_LIMITED",
        /// The student's tokens for the day, or the installation's for the month, are used up.
        BudgetExceeded = "BUDGET_EXCEEDED",
        /// Moodle cannot take this one session: its user, its course or its content.
        MoodleInvalidPayload = "MOODLE_INVALID_PAYLOAD",
        /// Moodle refuses the token, or lacks a setting or a capability.
        MoodleAuthError = "MOODLE_AUTH_ERROR",
        /// Moodle cannot be reached, or the delivery has to wait.
        MoodleUnavailable = "MOODLE_UNAVAILABLE",
        /// Moodle did not answer in time.
        MoodleTimeout = "MOODLE_TIMEOUT",
        /// The settings name no Moodle.
        MoodleNotConfigured = "MOODLE_NOT_CONFIGURED",
        /// The model's server refuses the key, the model's name or the request.
        ModelError = "MODEL_ERROR",
        /// The model gave no whole reply in time.
        ModelUnavailable = "MODEL_UNAVAILABLE",
        /// The settings name no model.
        ModelNotConfigured = "MODEL_NOT_CONFIGURED",
        /// No outside tutor has answered in time.
        TutorUnavailable = "TUTOR_UNAVAILABLE",
        /// The analyst gave no findings. It stands in a timeline, and fails no request.
        AnalystUnavailable = "ANALYST_UNAVAILABLE",
        /// The webhook's receiver cannot be reached, or did not confirm.
        WebhookUnavailable = "WEBHOOK_UNAVAILABLE",
        /// The webhook's receiver will not take this one session.
        WebhookRefused = "WEBHOOK_REFUSED",
        /// The export folder cannot be written.
        FolderUnavailable = "FOLDER_UNAVAILABLE",
        /// A fault in Organizer or on its machine.
        Internal = "INTERNAL_ERROR",
        /// The database did not answer.
        Database = "DB_ERROR",
        /// One of the actors is not running.
        Unhealthy = "UNHEALTHY",
        /// More work is waiting than Organizer will hold.
        Overloaded = "OVERLOADED",
    }
}

impl ErrorCode {
    /// Whether the same request may succeed later with nothing changed.
    pub fn is_retryable(self) -> bool {
        matches!(
            self,
            Self::ExportInProgress
                | Self::TurnInProgress
                | Self::ModelUnavailable
                | Self::TutorUnavailable
                | Self::RateLimited
                | Self::BudgetExceeded
                | Self::MoodleUnavailable
                | Self::MoodleTimeout
                | Self::WebhookUnavailable
                | Self::FolderUnavailable
                | Self::Internal
                | Self::Database
                | Self::Unhealthy
                | Self::Overloaded
        )
    }
}

/// Why a request failed. It displays as a sentence that names the cause and the remedy.
#[derive(Debug, Clone)]
pub struct Error(Box<ErrorParts>);

#[derive(Debug, Clone)]
struct ErrorParts {
    code: ErrorCode,
    phrase: Phrase,
    /// A second sentence, for an operator. A student never gets it.
    detail: Option<Phrase>,
    locale: Option<Locale>,
    retry_after: Option<std::time::Duration>,
    export: Option<QueuedExport>,
}

impl Error {
    /// The kind of error.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// Whether the same request may succeed later with nothing changed.
    pub fn is_retryable(&self) -> bool {
        self.0.code.is_retryable()
    }

    /// How long to wait before sending a retryable request again.
    pub fn retry_after(&self) -> Option<std::time::Duration> {
        let wait = self.0.retry_after.unwrap_or_default();
        let wait = wait.max(std::time::Duration::from_secs(1));
        self.is_retryable().then_some(wait)
    }

    /// Where the delivery stands, after a failed `ExportToMoodle`.
    pub fn export(&self) -> Option<&QueuedExport> {
        self.0.export.as_ref()
    }

    pub(crate) fn new(code: ErrorCode, phrase: Phrase) -> Self {
        Self(Box::new(ErrorParts {
            code,
            phrase,
            detail: None,
            locale: None,
            retry_after: None,
            export: None,
        }))
    }

    pub(crate) fn invalid(phrase: Phrase) -> Self {
        Self::new(ErrorCode::Validation, phrase)
    }

    pub(crate) fn forbidden(phrase: Phrase) -> Self {
        Self::new(ErrorCode::Forbidden, phrase)
    }

    pub(crate) fn session_not_found() -> Self {
        Self::new(ErrorCode::SessionNotFound, phrase!("session-not-found"))
    }

    pub(crate) fn overloaded() -> Self {
        Self::new(ErrorCode::Overloaded, phrase!("overloaded"))
    }

    /// A turn whose message is stored, and that the model is too busy to answer in time.
    pub(crate) fn turned_away(retry_after: std::time::Duration) -> Self {
        Self::new(ErrorCode::Overloaded, phrase!("turn-in-line")).with_retry_after(retry_after)
    }

    pub(crate) fn is_turned_away(&self) -> bool {
        *self.phrase() == phrase!("turn-in-line")
    }

    pub(crate) fn database_silent() -> Self {
        Self::new(ErrorCode::Database, phrase!("database-unavailable"))
    }

    /// The actors are gone: the server is shutting down, or one of them died.
    pub(crate) fn stopped() -> Self {
        Self::new(ErrorCode::Internal, phrase!("stopped"))
    }

    /// A fault in Organizer. The caller learns nothing of `cause`, which is logged at once,
    /// so that no way of handling the error can lose it.
    pub(crate) fn internal(cause: impl std::fmt::Display) -> Self {
        log::error!(cause:%; "internal_error");
        Self::new(ErrorCode::Internal, phrase!("internal"))
    }

    pub(crate) fn phrase(&self) -> &Phrase {
        &self.0.phrase
    }

    pub(crate) fn detail(&self) -> Option<&Phrase> {
        self.0.detail.as_ref()
    }

    pub(crate) fn with_phrase(mut self, phrase: Phrase) -> Self {
        (self.0.phrase, self.0.detail) = (phrase, None);
        self
    }

    pub(crate) fn with_detail(mut self, detail: Option<Phrase>) -> Self {
        self.0.detail = detail;
        self
    }

    pub(crate) fn locale(&self) -> Locale {
        self.0.locale.unwrap_or_default()
    }

    /// Chooses the language, unless one was chosen closer to the cause.
    pub(crate) fn or_locale(mut self, locale: Locale) -> Self {
        self.0.locale.get_or_insert(locale);
        self
    }

    pub(crate) fn with_locale(mut self, locale: Locale) -> Self {
        self.0.locale = Some(locale);
        self
    }

    pub(crate) fn with_retry_after(mut self, wait: std::time::Duration) -> Self {
        self.0.retry_after = Some(wait);
        self
    }

    pub(crate) fn with_export(mut self, export: QueuedExport) -> Self {
        self.0.export = Some(export);
        self
    }
}

impl std::str::FromStr for SessionId {
    type Err = Error;

    /// Text that is no UUID names no session, so the error is `SESSION_NOT_FOUND`.
    fn from_str(text: &str) -> Result<Self, Error> {
        uuid::Uuid::try_parse(text.trim()).map(Self::from).map_err(|_| Error::session_not_found())
    }
}
