//! Sessions, their messages and their timelines.

pub(super) mod message;
pub(super) mod payload;
pub(super) mod session;
pub(super) mod student_view;
pub(super) mod timeline;
pub(super) mod turn;
