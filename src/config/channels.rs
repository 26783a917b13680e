//! The settings of the channels that reach a person: with an alert, or with a concern.

use lettre::message::Mailbox;

use super::SecretUrl;

#[derive(Debug, Clone, Default)]
pub(crate) struct AlertSettings {
    pub webhook_url: Option<SecretUrl>,
    pub smtp_url: Option<SecretUrl>,
    pub email_from: Option<Mailbox>,
    pub email_to: Vec<Mailbox>,
}

impl AlertSettings {
    pub(crate) fn has_channel(&self) -> bool {
        self.webhook_url.is_some() || !self.email_to.is_empty()
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct SafeguardingSettings {
    /// Whom a student can turn to, in the school's own words.
    pub contact: Option<String>,
    pub webhook_url: Option<SecretUrl>,
    /// It is sent through the mail server under `[alerts]`.
    pub email_to: Vec<Mailbox>,
}

impl SafeguardingSettings {
    pub(crate) fn has_channel(&self) -> bool {
        self.webhook_url.is_some() || !self.email_to.is_empty()
    }
}
