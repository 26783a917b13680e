//! Tries the database, each LTI platform and destination, the model, the analyst and each alert
//! channel, and says what to mend.
//!
//! It delivers no transcript. The webhook and the channels get a message that says it is a test.

mod conversation;
mod destinations;
mod lti;

use serde::Serialize;

use destinations::try_destination;
pub(crate) use lti::address_warning;

use crate::app::Organizer;
use crate::app::requests::GetSnapshot;
use crate::config::Config;
use crate::domain::{Channel, Destination, Phrase, named_enum, phrase};
use crate::monitor::Messenger;
use crate::moodle::Example;

named_enum! {
    pub(crate) enum Verdict {
        Ok = "ok",
        /// Worth a look, but nothing fails for it.
        Warning = "warning",
        Fault = "fault",
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Finding {
    /// What was tried: `database`, `lti`, a destination, `model`, `prompts`, `analyst`, or an alert setting.
    pub check: String,
    pub verdict: Verdict,
    pub message: String,
}

/// Each check is made, whatever came of those before it.
pub(crate) async fn examine(config: &Config, example: Option<&Example>) -> Vec<Finding> {
    let mut doctor = Doctor { config, findings: Vec::new() };
    doctor.database().await;
    if example.is_some() && (config.moodle.url.is_none() || config.moodle.function.is_some()) {
        doctor.found(Destination::Moodle, Verdict::Fault, &phrase!("doctor-writes-no-notes"));
    }
    for destination in config.routing().destinations() {
        let findings = try_destination(config, destination, example).await;
        for (verdict, words) in findings.unwrap_or_else(|f| vec![(Verdict::Fault, f.phrase)]) {
            doctor.found(destination, verdict, &words);
        }
    }
    doctor.conversation().await;
    doctor.channels().await;
    doctor.findings
}

struct Doctor<'a> {
    config: &'a Config,
    findings: Vec<Finding>,
}

impl Doctor<'_> {
    async fn database(&mut self) {
        let database = self.config.database_name();
        let organizer =
            match Organizer::builder(self.config.clone()).beside_a_server().start().await {
                Ok(organizer) => organizer,
                Err(error) if error.phrase().id == "database-cannot-open" => {
                    let words = phrase!("doctor-database-closed", cause = error);
                    return self.found("database", Verdict::Fault, &words);
                }
                Err(error) => return self.found("database", Verdict::Fault, error.phrase()),
            };
        let (verdict, words) = match organizer.persistence().try_writing().await {
            Ok(()) => (Verdict::Ok, phrase!("doctor-database-ok", database = database)),
            Err(_) => (Verdict::Fault, phrase!("doctor-database-read-only", database = database)),
        };
        self.found("database", verdict, &words);
        if let Ok(snapshot) = organizer.ask(GetSnapshot).await {
            for of in snapshot.destinations {
                let place = of.destination;
                if of.address.is_none() && of.queue.open() > 0 {
                    self.found(
                        "queue",
                        Verdict::Warning,
                        &phrase!("advice-not-configured", place = place),
                    );
                } else if of.paused {
                    self.found("queue", Verdict::Warning, &phrase!("advice-paused", place = place));
                }
            }
            for alert in snapshot.alerts.into_iter().filter(|alert| !alert.explained_by_hold) {
                let (check, message) = ("queue".into(), alert.message);
                self.findings.push(Finding { check, verdict: Verdict::Warning, message });
            }
        }
        self.lti(&organizer).await;
        organizer.shutdown().await;
    }

    async fn channels(&mut self) {
        let messengers = Messenger::all(self.config);
        if messengers.is_empty() {
            self.found("alerts", Verdict::Warning, &phrase!("doctor-no-channel"));
        }
        for messenger in messengers {
            let check = match messenger.channel() {
                Channel::Webhook => "alerts.webhook_url",
                Channel::Email => "alerts.smtp_url",
            };
            let faults = messenger.test(self.config.locale).await;
            if faults.is_empty() {
                self.found(
                    check,
                    Verdict::Ok,
                    &phrase!("doctor-channel-ok", address = messenger.address()),
                );
            }
            faults.iter().for_each(|words| self.found(check, Verdict::Fault, words));
        }
    }

    fn found(&mut self, check: impl ToString, verdict: Verdict, words: &Phrase) {
        let message = self.config.locale.say(words);
        self.findings.push(Finding { check: check.to_string(), verdict, message });
    }
}
