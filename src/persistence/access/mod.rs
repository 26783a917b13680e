//! The SQL of keys, sign-ins, invitations, LTI platforms and the audit log.

pub(crate) mod audit_log;
pub(crate) mod keys;
pub(crate) mod platforms;
pub(crate) mod sign_ins;
pub(crate) mod tickets;
