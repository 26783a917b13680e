//! The running Organizer: its start and shutdown, its handle, and who may ask what of it.

mod events;
mod lifecycle;
mod lti;
mod organizer;
mod permissions;
mod recipients;
mod redaction;
pub(crate) mod requests;
mod state;
mod threads;
mod transcript_reads;

pub use events::Events;
pub use lifecycle::OrganizerBuilder;
pub(crate) use lifecycle::ShutdownGuard;
pub(crate) use lti::{LaunchForm, LaunchOutcome};
pub use organizer::Organizer;
pub(crate) use permissions::{Caller, Permission, not_for_students};
pub(crate) use redaction::{Redact, Redacted};
pub use requests::Request;
use state::App;
