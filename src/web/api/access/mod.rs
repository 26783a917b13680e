//! Signing in and out.

pub(super) mod dashboard;
pub(super) mod launch;
