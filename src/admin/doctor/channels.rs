//! Sends a test to each channel, and says whether a concern would reach a person.

use super::Doctor;
use crate::app::Organizer;
use crate::domain::{AlertChannel, KeyRole, phrase};
use crate::monitor::AlertSender;
use crate::persistence::access::keys;

impl Doctor<'_> {
    pub(super) async fn channels(&mut self) {
        let config = self.config;
        if !config.alerts.has_channel() {
            self.warn("alerts", &phrase!("doctor-no-channel"));
        }
        let mut reaches_a_person = false;
        for sender in AlertSender::all(config) {
            let check = match sender.channel {
                AlertChannel::Webhook => "alerts.webhook_url",
                AlertChannel::Email => "alerts.smtp_url",
                AlertChannel::SafeguardingWebhook => "safeguarding.webhook_url",
                AlertChannel::SafeguardingEmail => "safeguarding.email_to",
            };
            let results = sender.test(config.locale).await;
            reaches_a_person |=
                config.sends_concerns_to(sender.channel) && results.iter().any(Result::is_ok);
            if results.iter().all(Result::is_ok) {
                self.pass(check, &phrase!("doctor-channel-ok", address = sender.address()));
            }
            results.into_iter().filter_map(Result::err).for_each(|words| self.fail(check, &words));
        }
        match (reaches_a_person, config.safeguarding.has_channel()) {
            (true, true) => self.pass("safeguarding", &phrase!("doctor-concerns-ok")),
            (true, false) => self.pass("safeguarding", &phrase!("doctor-concerns-to-alerts")),
            // With a public address, real students can reach the server.
            (false, _) if config.public_url.is_some() => {
                self.fail("safeguarding", &phrase!("doctor-concerns-unsent"));
            }
            (false, _) => self.warn("safeguarding", &phrase!("doctor-concerns-unsent")),
        }
    }

    /// Those who get the messages need a key to open their link.
    pub(super) async fn safeguarding_key(&mut self, organizer: &Organizer) {
        let Ok(keys) = organizer.persistence().read(keys::list).await else { return };
        let has_one =
            keys.iter().any(|it| it.role == KeyRole::Safeguarding && it.revoked_at.is_none());
        if self.config.safeguarding.has_channel() && !has_one {
            self.warn("safeguarding", &phrase!("doctor-no-safeguarding-key"));
        }
    }
}
