//! Why an attempt or a whole call failed.

use std::time::Duration;

use crate::domain::{Error, ErrorCode, Phrase, phrase};
use crate::metrics::ModelFailure;

/// The longest wait that a caller is told of.
const LONGEST_ASKED_WAIT: Duration = Duration::from_secs(3600);

/// Why a call brought no reply. Its phrases are for an operator.
#[derive(Debug, Clone)]
pub(crate) enum ModelError {
    /// The model will not answer this conversation.
    Declined,
    /// The server refuses the key, the name or the request, until an operator mends that.
    Refused(Phrase),
    /// It was cut off twice, or broke its schema twice.
    Unusable(Phrase),
    Unavailable {
        cause: Phrase,
        retry_after: Option<Duration>,
    },
}

impl ModelError {
    pub(crate) fn cause(&self) -> Phrase {
        match self {
            Self::Declined => phrase!("model-declined"),
            Self::Refused(cause) | Self::Unusable(cause) | Self::Unavailable { cause, .. } => {
                cause.clone()
            }
        }
    }
}

impl From<ModelError> for Error {
    fn from(error: ModelError) -> Self {
        let for_student = match &error {
            ModelError::Unavailable { retry_after, .. } => {
                Self::new(ErrorCode::ModelUnavailable, phrase!("turn-model-unavailable"))
                    .with_retry_after(retry_after.unwrap_or_default().min(LONGEST_ASKED_WAIT))
            }
            ModelError::Unusable(_) => {
                Self::new(ErrorCode::ModelUnavailable, phrase!("turn-model-unavailable"))
            }
            _ => Self::new(ErrorCode::ModelError, phrase!("turn-model-error")),
        };
        for_student.with_detail(Some(error.cause()))
    }
}

/// Why one attempt brought no reply.
#[derive(Debug)]
pub(super) enum AttemptError {
    /// It may pass by itself.
    Passing {
        kind: ModelFailure,
        cause: Phrase,
    },
    /// The provider asks for fewer calls, which holds for everybody's.
    RateLimited {
        cause: Phrase,
        retry_after: Option<Duration>,
    },
    Refused(Phrase),
    /// The server refused a form of the request, and the next attempt uses a plainer one.
    SteppedDown,
    /// The prompt does not fit the model's context, whose size the server may have `stated`.
    TooLong {
        stated: Option<u32>,
        said: String,
    },
    CutOff,
    Declined,
}

impl AttemptError {
    pub(super) fn passing(cause: Phrase) -> Self {
        Self::Passing { kind: ModelFailure::Unavailable, cause }
    }

    pub(super) fn kind(&self) -> ModelFailure {
        match self {
            Self::Passing { kind, .. } => *kind,
            Self::RateLimited { .. } => ModelFailure::Unavailable,
            Self::Refused(_) | Self::SteppedDown | Self::TooLong { .. } => ModelFailure::Refused,
            Self::CutOff => ModelFailure::CutOff,
            Self::Declined => ModelFailure::Declined,
        }
    }
}
