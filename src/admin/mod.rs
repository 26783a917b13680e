//! An operator's work on the whole database. All of it can run beside a server.

mod backup;
pub(crate) mod doctor;
pub(crate) mod erase;
mod report;
mod verify;

pub(crate) use backup::{backup, check_backup};
pub(crate) use report::{Delimiter, report};
pub(crate) use verify::{Breach, verify};
