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
use crate::domain::{AlertKind, Channel, Destination, ErrorCode, Phrase, named_enum, phrase};
use crate::files;
use crate::monitor::{Alert, Messenger};
use crate::moodle::Example;
use crate::session::ModelWatch;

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
    let organizer = doctor.database().await;
    if let Some(organizer) = &organizer {
        doctor.queue(organizer).await;
        doctor.lti(organizer).await;
    }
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
    if let Some(organizer) = organizer {
        // Whoever has mended the model need not wait for a student's turn to end its alert.
        if doctor.model_has_answered() {
            let _ = ModelWatch(organizer.persistence().clone()).clear().await;
        }
        organizer.shutdown().await;
    }
    doctor.channels().await;
    doctor.findings
}

struct Doctor<'a> {
    config: &'a Config,
    findings: Vec<Finding>,
}

impl Doctor<'_> {
    /// The database, if there is one and it opens.
    async fn database(&mut self) -> Option<Organizer> {
        let database = self.config.database_name();
        let opened = Organizer::builder(self.config.clone()).beside_a_server().start().await;
        let (verdict, words) = match &opened {
            Ok(organizer) => match organizer.persistence().try_writing().await {
                Ok(()) => (Verdict::Ok, phrase!("doctor-database-ok", database = database)),
                Err(_) => {
                    (Verdict::Fault, phrase!("doctor-database-read-only", database = database))
                }
            },
            Err(error) if error.code() == ErrorCode::NotFound => self.missing_database(),
            Err(error) if error.phrase().id == "database-cannot-open" => {
                (Verdict::Fault, phrase!("doctor-database-closed", cause = error))
            }
            Err(error) => (Verdict::Fault, error.phrase().clone()),
        };
        self.found("database", verdict, &words);
        opened.ok()
    }

    /// That is no fault, as long as the first start could make one.
    fn missing_database(&self) -> (Verdict, Phrase) {
        let Config { data_dir, database_url, .. } = self.config;
        let tried = database_url
            .is_none()
            .then(|| files::try_writing_in(files::nearest_existing(data_dir)));
        match tried {
            Some(Err(cause)) => {
                (Verdict::Fault, files::unusable_data_dir(data_dir, cause).phrase().clone())
            }
            _ => {
                (Verdict::Ok, phrase!("doctor-no-database", database = self.config.database_name()))
            }
        }
    }

    async fn queue(&mut self, organizer: &Organizer) {
        let Ok(snapshot) = organizer.ask(GetSnapshot).await else { return };
        for of in snapshot.destinations {
            let place = of.destination;
            if of.address.is_none() && of.queue.open() > 0 {
                let words = phrase!("advice-not-configured", place = place);
                self.found("queue", Verdict::Warning, &words);
            } else if of.paused {
                self.found("queue", Verdict::Warning, &phrase!("advice-paused", place = place));
            }
        }
        // The model gets a check of its own, which is newer than its alert.
        let is_told =
            |alert: &Alert| !alert.explained_by_hold && alert.kind != AlertKind::ModelUnavailable;
        for alert in snapshot.alerts.into_iter().filter(is_told) {
            let (check, message) = ("queue".into(), alert.message);
            self.findings.push(Finding { check, verdict: Verdict::Warning, message });
        }
    }

    fn model_has_answered(&self) -> bool {
        let mut verdicts = self.findings.iter().filter(|finding| finding.check == "model");
        self.config.model.chosen().is_some() && verdicts.all(|it| it.verdict == Verdict::Ok)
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
