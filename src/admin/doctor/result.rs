//! What one check found.

use serde::Serialize;

use crate::domain::named_enum;

named_enum! {
    pub(crate) enum CheckStatus {
        Ok = "ok",
        /// Worth a look, but nothing fails for it.
        Warning = "warning",
        Fault = "fault",
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct CheckResult {
    /// What was tried: `database`, `lti`, a destination, `model`, `diagnosis`, `prompts`, `analyst`,
    /// `safeguarding`, `retention`, or a channel's setting.
    pub check: String,
    pub verdict: CheckStatus,
    pub message: String,
}
