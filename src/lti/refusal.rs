//! Why a login or a launch is refused.

use crate::domain::text::excerpt;
use crate::domain::{Error, ErrorCode, Phrase, phrase};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// The request lacks this parameter or claim, or it cannot be read.
    Lacks(&'static str),
    /// The platform sent this error in place of a token.
    ByPlatform(String),
    Algorithm,
    Issuer(String),
    Audience(String),
    Deployment(String),
    KeysUnavailable(Phrase),
    Signature,
    Expired,
    /// The token does not answer a login that Organizer began, or came too long after it.
    Nonce,
    Replayed,
    MessageType(String),
    Role,
}

/// What came with a refused request may be anybody's, so little of it is shown.
const LONGEST_QUOTE: usize = 120;

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        use ErrorCode::{Forbidden, Unauthorized, Validation};
        let quote = |text: String| excerpt(&text, LONGEST_QUOTE);
        let (code, words, cause) = match refusal {
            Refusal::Lacks(name) => (Validation, phrase!("launch-lacks", name = name), None),
            Refusal::ByPlatform(said) => {
                (Validation, phrase!("launch-by-platform", said = quote(said)), None)
            }
            Refusal::MessageType(kind) => {
                (Validation, phrase!("launch-message-type", kind = quote(kind)), None)
            }
            Refusal::Algorithm => (Unauthorized, phrase!("launch-algorithm"), None),
            Refusal::Issuer(issuer) => {
                (Unauthorized, phrase!("launch-issuer", issuer = quote(issuer)), None)
            }
            Refusal::Audience(id) => {
                (Unauthorized, phrase!("launch-audience", id = quote(id)), None)
            }
            Refusal::Deployment(id) => {
                (Unauthorized, phrase!("launch-deployment", id = quote(id)), None)
            }
            Refusal::KeysUnavailable(cause) => {
                (Unauthorized, phrase!("launch-no-keys"), Some(cause))
            }
            Refusal::Signature => (Unauthorized, phrase!("launch-signature"), None),
            Refusal::Expired => (Unauthorized, phrase!("launch-expired"), None),
            Refusal::Nonce => (Unauthorized, phrase!("launch-nonce"), None),
            Refusal::Replayed => (Unauthorized, phrase!("launch-replayed"), None),
            Refusal::Role => (Forbidden, phrase!("launch-role"), None),
        };
        Error::new(code, words).with_detail(cause)
    }
}
