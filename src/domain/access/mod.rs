//! Who may come in: API keys, and LTI platforms.

pub(super) mod key;
pub(super) mod platform;
