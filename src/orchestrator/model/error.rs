//! Why an attempt or a whole call failed, and what a server's complaint means.

use std::time::Duration;

use serde_json::Value;

use super::request::{count_at, text_at};
use crate::config::ChosenModel;
use crate::domain::{Error, ErrorCode, Phrase, phrase};
use crate::metrics::ModelFailure;
use crate::outbound::Reply;

/// The longest wait that a caller is told of.
const LONGEST_ASKED_WAIT: Duration = Duration::from_secs(3600);

/// How servers name a conversation that their policy will not answer.
const BY_POLICY: [&str; 4] = ["content_filter", "content filtering", "_policy", "invalid_prompt"];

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
pub(super) enum Setback {
    /// It may pass by itself.
    Passing {
        kind: ModelFailure,
        cause: Phrase,
        retry_after: Option<Duration>,
    },
    Refused(Phrase),
    /// The server refused a form of the request, and the next attempt uses a plainer one.
    SteppedDown,
    CutOff,
    Declined,
}

impl Setback {
    pub(super) fn passing(cause: Phrase) -> Self {
        Self::Passing { kind: ModelFailure::Unavailable, cause, retry_after: None }
    }

    pub(super) fn kind(&self) -> ModelFailure {
        match self {
            Self::Passing { kind, .. } => *kind,
            Self::Refused(_) | Self::SteppedDown => ModelFailure::Refused,
            Self::CutOff => ModelFailure::CutOff,
            Self::Declined => ModelFailure::Declined,
        }
    }
}

/// An error, in any of the shapes that servers give one.
pub(super) struct Complaint {
    status: u16,
    pub message: String,
    /// Its type, its code and the field that it is about.
    labels: String,
    retry_after: Option<Duration>,
}

impl Complaint {
    pub(super) fn in_reply(head: &Reply, body: &[u8]) -> Self {
        let json =
            serde_json::from_slice(body).unwrap_or_else(|_| String::from_utf8_lossy(body).into());
        Self { retry_after: head.retry_after, ..Self::new(head.status.as_u16(), &json) }
    }

    /// After a 200, an error is the server's own unless its code or its type says otherwise.
    pub(super) fn in_stream(json: &Value) -> Self {
        let code = count_at(json, "/error/code").and_then(|code| u16::try_from(code).ok());
        let by_type = match text_at(json, "/error/type") {
            Some("invalid_request_error") => 400,
            Some("rate_limit_error") => 429,
            Some("overloaded_error") => 529,
            _ => 500,
        };
        Self::new(code.filter(|code| (400..600).contains(code)).unwrap_or(by_type), json)
    }

    /// Of a JSON body only the message is taken: its other fields may echo the request.
    fn new(status: u16, json: &Value) -> Self {
        let places = ["/error/message", "/error", "/message", "/detail", "/detail/0/msg", ""];
        let message = places.into_iter().find_map(|place| text_at(json, place));
        let labels = ["/error/type", "/error/code", "/error/param", "/detail/0/loc/1"]
            .map(|at| text_at(json, at));
        Self {
            status,
            message: message.unwrap_or_default().to_owned(),
            labels: labels.into_iter().flatten().collect::<Vec<_>>().join(" "),
            retry_after: None,
        }
    }

    pub(super) fn is_about_request(&self) -> bool {
        matches!(self.status, 400 | 422)
    }

    pub(super) fn names(&self, any_of: &[&str]) -> bool {
        let words = format!("{} {}", self.labels, self.message).to_lowercase();
        any_of.iter().any(|word| words.contains(word))
    }

    /// `said` is the message, made safe to show.
    pub(super) fn setback(&self, model: &ChosenModel, said: &str) -> Setback {
        let (site, status) = (&model.endpoint, self.status);
        Setback::Refused(match status {
            // Its message may quote a part of the key.
            401 => phrase!("model-key-refused", site = site),
            300..=399 | 404 | 405 => {
                phrase!(
                    "model-not-there",
                    site = site,
                    status = status,
                    name = model.name,
                    said = said
                )
            }
            400 if self.names(&BY_POLICY) => return Setback::Declined,
            400 | 413
                if self.names(&[
                    "context size",
                    "context length",
                    "context_length",
                    "too long",
                ]) =>
            {
                phrase!("model-context-exceeded", tokens = model.context_tokens, said = said)
            }
            408 | 409 | 429 | 500.. if !self.names(&["insufficient_quota"]) => {
                let cause = phrase!("model-busy", site = site, status = status, said = said);
                let (kind, retry_after) = (ModelFailure::Unavailable, self.retry_after);
                return Setback::Passing { kind, cause, retry_after };
            }
            _ => phrase!("model-refused", site = site, status = status, said = said),
        })
    }
}
