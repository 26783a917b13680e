//! An operator's work on the whole database. All but a restore and a copy can run beside a server.

mod backup;
mod copy;
pub(crate) mod doctor;
pub(crate) mod erase;
pub(crate) mod export_files;
mod report;
pub(crate) mod restore;
mod student_export;
mod verify;

pub(crate) use backup::{backup, check_backup};
pub(crate) use copy::copy;
pub(crate) use report::report;
pub(crate) use student_export::export_student;
pub(crate) use verify::{Inconsistency, verify};
