//! Activities, and the students in them.

pub(super) mod activities;
pub(super) mod preparation;
pub(super) mod students;
