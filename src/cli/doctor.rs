//! `organizer doctor`

use serde_json::json;

use super::output::{Progress, print, print_json, visible};
use crate::admin::doctor::{self, Finding, Verdict};
use crate::config::Config;
use crate::domain::{Error, ErrorCode, Locale, Result, phrase};
use crate::moodle::Example;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A student in Moodle, by moodle.user_field, on whom to try all but the writing of a note
    #[arg(long, requires = "course")]
    user: Option<String>,
    /// The number of a course of that student's
    #[arg(long, requires = "user")]
    course: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) async fn run(
    config: &Config,
    Arguments { user, course, json }: Arguments,
) -> Result<()> {
    super::logger::limit_unless_verbose(log::LevelFilter::Error);
    let locale = config.locale;
    let example = user.zip(course).map(|(user, course)| Example { user, course });
    let examine = doctor::examine(config, example.as_ref());
    let findings = Progress::during(locale.say(&phrase!("doctor-progress")), examine).await;
    match json {
        true => print_json(&json!(findings)),
        false => findings.iter().for_each(|finding| print(line(finding, locale))),
    }
    match findings.iter().filter(|finding| finding.verdict == Verdict::Fault).count() {
        0 => Ok(()),
        faults => Err(Error::new(ErrorCode::Internal, phrase!("doctor-failed", count = faults))),
    }
}

fn line(Finding { check, verdict, message }: &Finding, locale: Locale) -> String {
    let verdict = locale.say(&match verdict {
        Verdict::Ok => phrase!("doctor-ok"),
        Verdict::Warning => phrase!("doctor-warning"),
        Verdict::Fault => phrase!("doctor-fault"),
    });
    let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
    visible(&format!("{verdict:8} {check}: {message}"))
}
