//! LTI 1.3, as a tool: the protocol's messages and their checks. What a launch leads to is for
//! `classroom` to say.
//!
//! ```text
//! browser --> /lti/login --cookie, state, nonce--> the platform --id_token--> /lti/launch
//!                                                      ^   ^
//!            a registration, a deep link's answer -----'   '----- an access token, then the course's
//!                                                                 list or its gradebook
//! ```

mod claims;
mod deep_link;
mod gradebook;
mod id_token;
mod key;
mod key_sets;
mod login;
mod members;
mod refusal;
mod registration;
mod remote;
mod services;

pub(crate) use claims::{Launch, LaunchMessage, OpenedLink, person_id};
pub(crate) use deep_link::answer_deep_link;
pub(crate) use gradebook::{Gradebook, NewScore, ScoreReply, no_column, number};
pub(crate) use id_token::IdToken;
pub(crate) use key::ToolKey;
pub(crate) use key_sets::KeySets;
pub(crate) use login::{LOGIN_LASTS, Login, LoginRequest, LoginState};
pub(crate) use refusal::LaunchRefusal;
pub(crate) use registration::{NewPlatform, register};
pub(crate) use services::{PlatformService, PlatformServices};

pub(crate) const TOOL_NAME: &str = "Organizer";

/// The custom parameter in which a link names its draft.
const DRAFT_PARAMETER: &str = "organizer_draft";

/// The one that the platform fills with a course's ancestors. It is set at the registration, where
/// no teacher can override it.
const COURSES_PARAMETER: &str = "organizer_courses";

/// The one that Moodle fills with the person's groups, and the variable that asks for them.
const GROUPS_PARAMETER: &str = "organizer_groups";
const GROUPS_VARIABLE: &str = "$Moodle.Person.userGroupIds";

const VERSION: &str = "1.3.0";

/// jsonwebtoken chooses by its features, and panics where the embedding program has turned on
/// another beside ours. A choice that the program has made stands.
fn choose_cryptography() {
    let _ = jsonwebtoken::crypto::rust_crypto::DEFAULT_PROVIDER.install_default();
}
