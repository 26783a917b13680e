//! Tries a destination, and delivers no transcript.

use std::time::Duration;

use tokio::time::timeout;

use super::CheckStatus;
use crate::config::Config;
use crate::domain::{Destination, Failure, Phrase, phrase};
use crate::export::{Webhook, folder};
use crate::files;
use crate::moodle::{self, MoodleClient, ProfileGap, SampleStudent, SiteInfo};

type DestinationChecks = Result<Vec<(CheckStatus, Phrase)>, Failure>;

pub(super) async fn try_destination(
    config: &Config,
    which: Destination,
    example: Option<&SampleStudent>,
) -> DestinationChecks {
    let (address, limit) = (config.address_of(which).unwrap_or_default(), config.export.timeout);
    match (which, MoodleClient::new(&config.moodle), Webhook::new(&config.webhook)) {
        (Destination::Moodle, Some(moodle), _) => {
            try_moodle(&moodle, &address, example, limit).await
        }
        (Destination::Webhook, _, Some(webhook)) => {
            timeout(limit, webhook.test())
                .await
                .map_err(|_| webhook.endpoint.timed_out(limit))??;
            Ok(vec![(CheckStatus::Ok, phrase!("doctor-webhook-ok", address = address))])
        }
        _ => {
            // The default one is in the data folder, which is for the first start to create.
            let default = config.default_export_folder();
            folder::test(
                config.export.folder.as_deref().unwrap_or(files::nearest_existing(&default)),
            )?;
            Ok(vec![(CheckStatus::Ok, phrase!("doctor-folder-ok", address = address))])
        }
    }
}

async fn try_moodle(
    moodle: &MoodleClient,
    address: &str,
    example: Option<&SampleStudent>,
    limit: Duration,
) -> DestinationChecks {
    let late = |_| moodle::timed_out(limit);
    let site = timeout(limit, moodle.probe()).await.map_err(late)??;
    let mut findings = vec![(
        CheckStatus::Ok,
        phrase!("doctor-moodle-ok", address = address, release = site.release),
    )];
    match example {
        _ if !moodle.writes_notes() => {}
        Some(example) => {
            timeout(limit, moodle.rehearse(&site, example)).await.map_err(late)??;
            let SampleStudent { user, course } = example;
            findings.push((
                CheckStatus::Ok,
                phrase!("doctor-student-ok", user = user, course = course),
            ));
        }
        None => {
            let guessed = timeout(limit, guess_at_capabilities(moodle, &site)).await;
            findings
                .push(guessed.unwrap_or(Ok((CheckStatus::Warning, phrase!("doctor-no-course"))))?);
        }
    }
    Ok(findings)
}

/// With no student named, what Moodle hides may also just not be there.
async fn guess_at_capabilities(
    moodle: &MoodleClient,
    site: &SiteInfo,
) -> Result<(CheckStatus, Phrase), Failure> {
    let Some(course) = moodle.try_any_course(site).await? else {
        return Ok((CheckStatus::Warning, phrase!("doctor-no-course")));
    };
    let lacks =
        |name: &str| (CheckStatus::Fault, phrase!("doctor-lacks-capability", capability = name));
    Ok(match (moodle.profile_gap(site).await?, moodle.shows_any_enrolment(site).await?) {
        (Some(ProfileGap::Field(capability)), _) => lacks(capability),
        (Some(ProfileGap::Whole), false) => lacks("moodle/user:viewdetails"),
        (None, false) => (CheckStatus::Warning, phrase!("doctor-no-enrolment")),
        (_, true) => (CheckStatus::Ok, phrase!("doctor-notes-ok", course = course)),
    })
}
