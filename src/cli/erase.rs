//! `organizer erase`

use super::output::{self, ProgressLine, print, print_list, visible};
use crate::admin::erase::{self, StudentDataSummary};
use crate::admin::restore;
use crate::app::Organizer;
use crate::config::Config;
use crate::domain::{Error, Phrase, Result, phrase};

#[derive(clap::Args)]
pub(super) struct EraseArguments {
    /// The student's id, as sessions have it in student.id
    #[arg(long, value_name = "ID")]
    student: String,
    /// Do it. Without this, only show what would be erased, or list the copies of an earlier erasure
    #[arg(long)]
    yes: bool,
}

pub(super) async fn run(
    organizer: &Organizer,
    EraseArguments { student, yes }: EraseArguments,
) -> Result<()> {
    let config = organizer.config();
    let locale = config.locale;
    let found = erase::survey(organizer, &student).await?;
    if found.is_empty() && found.erased_at.is_none() {
        describe_restore(&found, config);
        return Err(Error::invalid(phrase!("erase-unknown", student = visible(&student))));
    }
    let done_before = |at| phrase!("erase-done-before", time = output::time(at, config));
    if !yes && found.is_empty() {
        describe(&found, done_before(found.erased_at), config);
        return Ok(());
    }
    if !yes {
        let (sessions, messages) = (found.sessions, found.messages);
        describe(&found, phrase!("erase-would", sessions = sessions, messages = messages), config);
        return Err(Error::invalid(phrase!("erase-needs-yes")));
    }

    let mut record = StudentDataSummary::earlier(organizer, &student).await?;
    let erasing = erase::erase(organizer, &student, &mut record);
    let erased = ProgressLine::during(locale.say(&phrase!("erase-progress")), erasing).await;
    let headline = match found.is_empty() {
        true => done_before(found.erased_at),
        false => phrase!("erase-done", sessions = record.sessions, messages = record.messages),
    };
    describe(&record, headline, config);
    erased?;
    ProgressLine::during(locale.say(&phrase!("erase-wiping")), erase::wipe(organizer)).await?;
    print(locale.say(&match config.database_url {
        Some(_) => phrase!("erase-left-on-postgres"),
        None => phrase!("erase-left-in-backups"),
    }));
    Ok(())
}

fn describe(record: &StudentDataSummary, headline: Phrase, config: &Config) {
    let say = |phrase: &Phrase| config.locale.say(phrase);
    print(say(&headline));
    if record.expired.count() > 0 {
        print(say(&phrase!("erase-expired", count = record.expired.count())));
    }
    for file in &record.files {
        print(format_args!("  {}", file.display()));
    }
    print_list(&say(&phrase!("erase-copies")), record.copies.iter().map(say));
    describe_restore(record, config);
}

/// Where else a student can be after a restore.
fn describe_restore(record: &StudentDataSummary, config: &Config) {
    let say = |phrase: &Phrase| config.locale.say(phrase);
    if record.restored_at.is_some() {
        let time = output::time(record.restored_at, config);
        print(say(&phrase!("erase-after-restore", time = time)));
    }
    let kept = restore::kept_databases(config);
    print_list(
        &say(&phrase!("erase-kept-databases")),
        kept.iter().map(|file| file.display().to_string()),
    );
}
