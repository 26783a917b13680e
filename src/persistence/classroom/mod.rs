//! The SQL of courses and their activities.

pub(crate) mod activities;
pub(crate) mod answers;
pub(crate) mod closing;
pub(crate) mod courses;
pub(crate) mod erasure;
pub(crate) mod marks;
pub(crate) mod plans;
pub(crate) mod roster;
pub(super) mod teacher_actions;
pub(crate) mod tokens;
