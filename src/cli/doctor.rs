//! `organizer doctor`

use serde_json::json;

use super::output::{ProgressLine, print, print_json, visible};
use crate::admin::doctor::{self, CheckResult, CheckStatus};
use crate::config::Config;
use crate::domain::{Error, ErrorCode, Locale, Result, phrase};
use crate::moodle::SampleStudent;

#[derive(clap::Args)]
pub(super) struct DoctorArguments {
    /// A student in Moodle, by moodle.user_field, on whom to try all but the writing of a note
    #[arg(long, requires = "course")]
    user: Option<String>,
    /// The number of a course of that student's
    #[arg(long, requires = "user")]
    course: Option<String>,
    /// Test the model's diagnoses again, although a result is stored
    #[arg(long)]
    retest_model: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) async fn run(
    config: &Config,
    DoctorArguments { user, course, retest_model, json }: DoctorArguments,
) -> Result<()> {
    super::logger::limit_unless_verbose(log::LevelFilter::Error);
    let locale = config.locale;
    let example = user.zip(course).map(|(user, course)| SampleStudent { user, course });
    let examine = doctor::examine(config, example.as_ref(), retest_model);
    let findings = ProgressLine::during(locale.say(&phrase!("doctor-progress")), examine).await;
    match json {
        true => print_json(&json!(findings)),
        false => findings.iter().for_each(|finding| print(line(finding, locale))),
    }
    match findings.iter().filter(|finding| finding.verdict == CheckStatus::Fault).count() {
        0 => Ok(()),
        faults => Err(Error::new(ErrorCode::Internal, phrase!("doctor-failed", count = faults))),
    }
}

fn line(CheckResult { check, verdict, message }: &CheckResult, locale: Locale) -> String {
    let verdict = locale.say(&match verdict {
        CheckStatus::Ok => phrase!("doctor-ok"),
        CheckStatus::Warning => phrase!("doctor-warning"),
        CheckStatus::Fault => phrase!("doctor-fault"),
    });
    let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
    visible(&format!("{verdict:8} {check}: {message}"))
}
