//! Tries the database, each destination and each alert channel, and says what to mend.
//!
//! It delivers no transcript. The webhook and the channels get a message that says it is a test.

use std::time::Duration;

use serde::Serialize;
use tokio::time::timeout;

use crate::app::Organizer;
use crate::app::requests::GetSnapshot;
use crate::config::Config;
use crate::domain::{Channel, Destination, Failure, Phrase, named_enum, phrase};
use crate::export::{Webhook, folder};
use crate::monitor::Messenger;
use crate::moodle::{self, Example, Moodle, ProfileGap, SiteInfo};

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
    /// What was tried: `database`, a destination, or an alert setting.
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

type Findings = Result<Vec<(Verdict, Phrase)>, Failure>;

async fn try_destination(
    config: &Config,
    which: Destination,
    example: Option<&Example>,
) -> Findings {
    let (address, limit) = (config.address_of(which).unwrap_or_default(), config.export.timeout);
    match (which, Moodle::new(&config.moodle), Webhook::new(&config.webhook)) {
        (Destination::Moodle, Some(moodle), _) => {
            try_moodle(&moodle, &address, example, limit).await
        }
        (Destination::Webhook, _, Some(webhook)) => {
            timeout(limit, webhook.test())
                .await
                .map_err(|_| webhook.endpoint.timed_out(limit))??;
            Ok(vec![(Verdict::Ok, phrase!("doctor-webhook-ok", address = address))])
        }
        _ => {
            folder::test(&config.export_folder())?;
            Ok(vec![(Verdict::Ok, phrase!("doctor-folder-ok", address = address))])
        }
    }
}

async fn try_moodle(
    moodle: &Moodle,
    address: &str,
    example: Option<&Example>,
    limit: Duration,
) -> Findings {
    let late = |_| moodle::timed_out(limit);
    let site = timeout(limit, moodle.probe()).await.map_err(late)??;
    let mut findings =
        vec![(Verdict::Ok, phrase!("doctor-moodle-ok", address = address, release = site.release))];
    match example {
        _ if !moodle.writes_notes() => {}
        Some(example) => {
            timeout(limit, moodle.rehearse(&site, example)).await.map_err(late)??;
            let Example { user, course } = example;
            findings
                .push((Verdict::Ok, phrase!("doctor-student-ok", user = user, course = course)));
        }
        None => {
            let guessed = timeout(limit, guess_at_capabilities(moodle, &site)).await;
            findings.push(guessed.unwrap_or(Ok((Verdict::Warning, phrase!("doctor-no-course"))))?);
        }
    }
    Ok(findings)
}

/// With no student named, what Moodle hides may also just not be there.
async fn guess_at_capabilities(
    moodle: &Moodle,
    site: &SiteInfo,
) -> Result<(Verdict, Phrase), Failure> {
    let Some(course) = moodle.try_any_course(site).await? else {
        return Ok((Verdict::Warning, phrase!("doctor-no-course")));
    };
    let lacks =
        |name: &str| (Verdict::Fault, phrase!("doctor-lacks-capability", capability = name));
    Ok(match (moodle.profile_gap(site).await?, moodle.shows_any_enrolment(site).await?) {
        (Some(ProfileGap::Field(capability)), _) => lacks(capability),
        (Some(ProfileGap::Whole), false) => lacks("moodle/user:viewdetails"),
        (None, false) => (Verdict::Warning, phrase!("doctor-no-enrolment")),
        (_, true) => (Verdict::Ok, phrase!("doctor-notes-ok", course = course)),
    })
}
