//! Whether a destination's rows may go. All nodes share it.
//!
//! ```text
//! open --third failure in a row--> probe due --it fails--> held --a probe passes--> open
//!   ^                                  |                   ^  |
//!   '------------it passes-------------'                   '--' each first retry delay
//! ```
//!
//! A pause is apart from this: an admin or a restore sets it, and only an admin ends it.

use std::time::Duration;

use crate::domain::{Destination, Failure, Time};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct PauseAndHold {
    pub paused: bool,
    /// The end of the latest pause or hold. No row's age counts from earlier than that.
    pub resumed_at: Option<Time>,
    /// When a probe is due, or must have reported. No row is claimed while it is set.
    pub probe_at: Option<Time>,
    /// When a probe last passed.
    pub probed_at: Option<Time>,
    pub hold: Option<Hold>,
    /// The end of the latest hold.
    pub released_at: Option<Time>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Hold {
    pub since: Time,
    /// Why the latest probe failed.
    pub cause: Failure,
}

/// The right to make one probe.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Probe {
    pub destination: Destination,
    /// The end of its lease, by which a late answer is known.
    pub until: Time,
    pub is_held: bool,
}

impl Probe {
    /// The wait for a probe that was not made after all.
    pub(crate) const PUT_BACK_FOR: Duration = Duration::from_secs(1);
}
