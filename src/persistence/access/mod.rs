//! The SQL of keys, sign-ins, invitations, LTI platforms and the audit log.

pub(crate) mod audit_log;
mod auditing;
pub(crate) mod keys;
pub(crate) mod platforms;
pub(crate) mod sign_ins;
pub(crate) mod tickets;
