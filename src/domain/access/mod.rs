//! Who may come in: API keys and LTI platforms. And who did what.

pub(super) mod audit_log;
pub(super) mod key;
pub(super) mod platform;
