//! Activities, and the students in them.

pub(super) mod activities;
pub(super) mod documents;
pub(super) mod marks;
pub(super) mod preparation;
pub(super) mod students;
