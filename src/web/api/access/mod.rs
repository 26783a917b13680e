//! Signing in and out, and what an officer asks: who did what, and what is stored of somebody.

pub(super) mod audit_log;
pub(super) mod dashboard;
pub(super) mod launch;
pub(super) mod student_export;
