//! Tries the database, each LTI platform and destination, the model, the analyst and each alert
//! channel, and says what to mend.
//!
//! It delivers no transcript. The webhook and the channels get a message that says it is a test.

mod channels;
mod conversation;
mod destinations;
mod lti;
mod result;
mod retention;

pub(crate) use conversation::try_model;
use destinations::try_destination;
pub(crate) use lti::address_warning;
pub(crate) use result::{CheckResult, CheckStatus};

use crate::app::Organizer;
use crate::app::requests::GetSnapshot;
use crate::config::Config;
use crate::domain::{AlertKind, Destination, ErrorCode, Phrase, phrase};
use crate::files;
use crate::monitor::Alert;
use crate::moodle::SampleStudent;
use crate::session::ModelWatch;

/// Each check is made, whatever came of those before it.
pub(crate) async fn examine(
    config: &Config,
    example: Option<&SampleStudent>,
    retests_model: bool,
) -> Vec<CheckResult> {
    let mut doctor = Doctor { config, findings: Vec::new() };
    let organizer = doctor.database().await;
    if let Some(organizer) = &organizer {
        doctor.queue(organizer).await;
        doctor.retention(organizer).await;
        doctor.lti(organizer).await;
        doctor.safeguarding_key(organizer).await;
    }
    if example.is_some() && (config.moodle.url.is_none() || config.moodle.function.is_some()) {
        doctor.fail(Destination::Moodle, &phrase!("doctor-writes-no-notes"));
    }
    doctor.proxies();
    for destination in config.routing().destinations() {
        let findings = try_destination(config, destination, example).await;
        for (verdict, words) in findings.unwrap_or_else(|f| vec![(CheckStatus::Fault, f.phrase)]) {
            doctor.found(destination, verdict, &words);
        }
    }
    doctor.conversation().await;
    if doctor.model_has_answered() {
        doctor.diagnosis(organizer.as_ref().map(Organizer::persistence), retests_model).await;
    }
    if let Some(organizer) = organizer {
        // Whoever has mended the model need not wait for a student's turn to end its alert.
        if doctor.model_has_answered() {
            let _ = ModelWatch::new(organizer.persistence().clone()).clear().await;
        }
        organizer.shutdown().await;
    }
    doctor.channels().await;
    doctor.findings
}

struct Doctor<'a> {
    config: &'a Config,
    findings: Vec<CheckResult>,
}

impl Doctor<'_> {
    /// The database, if there is one and it opens.
    async fn database(&mut self) -> Option<Organizer> {
        let database = self.config.database_name();
        let opened = Organizer::builder(self.config.clone()).beside_a_server().start().await;
        let (verdict, words) = match &opened {
            Ok(organizer) => match organizer.persistence().try_writing().await {
                Ok(()) => (CheckStatus::Ok, phrase!("doctor-database-ok", database = database)),
                Err(_) => {
                    (CheckStatus::Fault, phrase!("doctor-database-read-only", database = database))
                }
            },
            Err(error) if error.code() == ErrorCode::NotFound => self.missing_database(),
            Err(error) if error.phrase().id == "database-cannot-open" => {
                (CheckStatus::Fault, phrase!("doctor-database-closed", cause = error))
            }
            Err(error) => (CheckStatus::Fault, error.phrase().clone()),
        };
        self.found("database", verdict, &words);
        opened.ok()
    }

    /// That is no fault, as long as the first start could make one.
    fn missing_database(&self) -> (CheckStatus, Phrase) {
        let Config { data_dir, database_url, .. } = self.config;
        let tried = database_url
            .is_none()
            .then(|| files::try_writing_in(files::nearest_existing(data_dir)));
        match tried {
            Some(Err(cause)) => {
                (CheckStatus::Fault, files::unusable_data_dir(data_dir, cause).phrase().clone())
            }
            _ => (
                CheckStatus::Ok,
                phrase!("doctor-no-database", database = self.config.database_name()),
            ),
        }
    }

    async fn queue(&mut self, organizer: &Organizer) {
        let Ok(snapshot) = organizer.ask(GetSnapshot).await else { return };
        for of in snapshot.destinations {
            let place = of.destination;
            if of.address.is_none() && of.queue.open() > 0 {
                let words = phrase!("advice-not-configured", place = place);
                self.warn("queue", &words);
            } else if of.paused {
                self.warn("queue", &phrase!("advice-paused", place = place));
            }
        }
        // The model gets a check of its own, which is newer than its alert.
        let is_told =
            |alert: &Alert| !alert.explained_by_hold && alert.kind != AlertKind::ModelUnavailable;
        for alert in snapshot.alerts.into_iter().filter(is_told) {
            let (check, message) = ("queue".into(), alert.message);
            self.findings.push(CheckResult { check, verdict: CheckStatus::Warning, message });
        }
    }

    fn model_has_answered(&self) -> bool {
        let mut verdicts = self.findings.iter().filter(|finding| finding.check == "model");
        self.config.model.chosen().is_some() && verdicts.all(|it| it.verdict == CheckStatus::Ok)
    }

    fn proxies(&mut self) {
        for (name, address) in crate::outbound::proxy_variables() {
            match address {
                Some(address) => {
                    self.pass("proxy", &phrase!("doctor-proxy", name = name, address = address))
                }
                None => self.fail("proxy", &phrase!("doctor-proxy-unusable", name = name)),
            }
        }
    }

    fn pass(&mut self, check: impl ToString, words: &Phrase) {
        self.found(check, CheckStatus::Ok, words);
    }

    fn warn(&mut self, check: impl ToString, words: &Phrase) {
        self.found(check, CheckStatus::Warning, words);
    }

    fn fail(&mut self, check: impl ToString, words: &Phrase) {
        self.found(check, CheckStatus::Fault, words);
    }

    fn found(&mut self, check: impl ToString, verdict: CheckStatus, words: &Phrase) {
        let message = self.config.locale.say(words);
        self.findings.push(CheckResult { check: check.to_string(), verdict, message });
    }
}
