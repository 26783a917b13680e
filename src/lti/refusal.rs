//! Why a login or a launch is refused.

use crate::domain::text::excerpt;
use crate::domain::{Error, ErrorCode, Phrase, phrase};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum LaunchRefusal {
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

impl From<LaunchRefusal> for Error {
    fn from(refusal: LaunchRefusal) -> Self {
        use ErrorCode::{Forbidden, Unauthorized, Validation};
        let quote = |text: String| excerpt(&text, LONGEST_QUOTE);
        let (code, words, cause) = match refusal {
            LaunchRefusal::Lacks(name) => (Validation, phrase!("launch-lacks", name = name), None),
            LaunchRefusal::ByPlatform(said) => {
                (Validation, phrase!("launch-by-platform", said = quote(said)), None)
            }
            LaunchRefusal::MessageType(kind) => {
                (Validation, phrase!("launch-message-type", kind = quote(kind)), None)
            }
            LaunchRefusal::Algorithm => (Unauthorized, phrase!("launch-algorithm"), None),
            LaunchRefusal::Issuer(issuer) => {
                (Unauthorized, phrase!("launch-issuer", issuer = quote(issuer)), None)
            }
            LaunchRefusal::Audience(id) => {
                (Unauthorized, phrase!("launch-audience", id = quote(id)), None)
            }
            LaunchRefusal::Deployment(id) => {
                (Unauthorized, phrase!("launch-deployment", id = quote(id)), None)
            }
            LaunchRefusal::KeysUnavailable(cause) => {
                (Unauthorized, phrase!("launch-no-keys"), Some(cause))
            }
            LaunchRefusal::Signature => (Unauthorized, phrase!("launch-signature"), None),
            LaunchRefusal::Expired => (Unauthorized, phrase!("launch-expired"), None),
            LaunchRefusal::Nonce => (Unauthorized, phrase!("launch-nonce"), None),
            LaunchRefusal::Replayed => (Unauthorized, phrase!("launch-replayed"), None),
            LaunchRefusal::Role => (Forbidden, phrase!("launch-role"), None),
        };
        Error::new(code, words).with_detail(cause)
    }
}
