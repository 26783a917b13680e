//! The SQL of keys, sign-ins, invitations and LTI platforms.

pub(crate) mod keys;
pub(crate) mod platforms;
pub(crate) mod sign_ins;
pub(crate) mod tickets;
