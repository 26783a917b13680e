//! What a student is told in answer to a concern. It is fixed, so that no model can get it wrong.

use crate::config::Config;
use crate::domain::{Locale, phrase};

/// The reply of a turn.
pub(crate) fn caring_reply(config: &Config, locale: Locale, is_trial: bool) -> String {
    format!("{} {}", caring_words(config, locale, is_trial), locale.say(&phrase!("caring-go-on")))
}

/// They say that it matters, whom to turn to, and who will really hear of it.
pub(crate) fn caring_words(config: &Config, locale: Locale, is_trial: bool) -> String {
    let whom_to_ask = match &config.safeguarding.contact {
        Some(contact) => phrase!("caring-contact", contact = contact),
        None => phrase!("caring-trusted-adult"),
    };
    let who_is_told = if is_trial {
        phrase!("caring-trial")
    } else if config.safeguarding.has_channel() {
        phrase!("caring-safeguarding-is-told")
    } else if config.alerts.has_channel() {
        phrase!("caring-school-is-told")
    } else {
        phrase!("caring-nobody-is-told")
    };
    let paragraphs =
        [phrase!("caring-opening"), whom_to_ask, phrase!("caring-emergency"), who_is_told];
    paragraphs.map(|words| locale.say(&words)).join("\n\n")
}
