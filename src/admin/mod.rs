//! An operator's work on the whole database. All of it can run beside a server.

mod verify;

pub(crate) use verify::{Breach, verify};
