//! LTI 1.3, as a tool: the protocol's messages and their checks. What a launch leads to is for
//! `app` to say.
//!
//! ```text
//! browser --> /lti/login --cookie, state, nonce--> the platform --id_token--> /lti/launch
//!                                                      ^   ^
//!            a registration, a deep link's answer -----'   '----- an access token, then a score
//! ```

mod claims;
mod deep_link;
mod id_token;
mod key;
mod key_sets;
mod login;
mod refusal;
mod registration;
mod remote;
mod scores;

pub(crate) use claims::{Launch, Message, Standing};
pub(crate) use deep_link::{NewLink, answer_deep_link};
pub(crate) use id_token::IdToken;
pub(crate) use key::ToolKey;
pub(crate) use key_sets::KeySets;
pub(crate) use login::{LOGIN_LASTS, Login, LoginRequest, State};
pub(crate) use refusal::Refusal;
pub(crate) use registration::{NewPlatform, register};
pub(crate) use scores::Scores;

/// The custom parameter in which a link names its draft.
const DRAFT_PARAMETER: &str = "organizer_draft";

/// The one that the platform fills with a course's ancestors. It is set at the registration, where
/// no teacher can override it.
const COURSES_PARAMETER: &str = "organizer_courses";

const VERSION: &str = "1.3.0";

/// The one service that Organizer asks a platform for.
const SCORE_SCOPE: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/score";

/// jsonwebtoken chooses by its features, and panics where the embedding program has turned on
/// another beside ours. A choice that the program has made stands.
fn choose_cryptography() {
    let _ = jsonwebtoken::crypto::rust_crypto::DEFAULT_PROVIDER.install_default();
}
