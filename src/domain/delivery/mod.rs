//! The export queue: its rows, their retries, and what stops a destination.

pub(super) mod export;
pub(super) mod pause_and_hold;
pub(super) mod queued;
pub(super) mod retry;
