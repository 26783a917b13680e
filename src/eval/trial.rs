//! The sessions that an eval stores.

use crate::app::requests::CreateSession;
use crate::domain::{Student, Tutor};

/// The `student.id` of each, by which `erase` removes them.
const STUDENT: &str = "organizer-eval";

pub(super) fn trial(name: &str) -> CreateSession {
    let student = Student::new(STUDENT).name(format!("eval: {name}"));
    CreateSession { is_trial: true, ..CreateSession::new(student).tutor(Tutor::Builtin) }
}
