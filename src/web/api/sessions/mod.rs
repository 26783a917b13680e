//! Sessions and their messages.

pub(super) mod actions;
mod bodies;
mod payloads;
pub(super) mod read;
pub(super) mod turns;
pub(super) mod write;
