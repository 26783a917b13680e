//! Types, rules, events and errors. Nothing here does I/O or reads a clock.

mod access;
pub(crate) mod classroom;
mod delivery;
mod error;
mod event;
mod ids;
pub(crate) mod lenient;
pub(crate) mod limits;
mod locale;
mod monitoring;
mod named;
mod page;
mod phrase;
mod research;
pub(crate) mod retention;
pub(crate) mod rules;
mod safeguarding;
mod sessions;
pub(crate) mod text;

// `lib.rs` lists what is public.
pub(crate) use access::{audit_log::*, key::*, platform::*};
pub(crate) use classroom::LaunchOrigin;
pub use classroom::SessionMark;
pub use delivery::{export::*, queued::*};
pub(crate) use delivery::{pause_and_hold::*, retry::*};
pub(crate) use monitoring::{alert::*, figures::*, usage::*};
pub use sessions::{
    details::*, diagnosis::*, message::*, payload::*, session::*, step::*, turn::*,
};
pub(crate) use sessions::{student_view::*, timeline::*};
pub use {error::*, event::*, ids::*, locale::*, research::*, safeguarding::*};
pub(crate) use {named::*, page::*, phrase::*};

/// A moment in UTC. Stored ones have whole microseconds.
pub(crate) type Time = chrono::DateTime<chrono::Utc>;
