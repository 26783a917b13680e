//! `organizer erase`

use super::output::{self, Progress, print, visible};
use crate::admin::erase::{self, Record};
use crate::app::Organizer;
use crate::domain::{Error, Locale, Phrase, Result, phrase};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The student's id, as sessions have it in student.id
    #[arg(long, value_name = "ID")]
    student: String,
    /// Do it. Without this, only show what would be erased
    #[arg(long)]
    yes: bool,
}

pub(super) async fn run(
    organizer: &Organizer,
    Arguments { student, yes }: Arguments,
) -> Result<()> {
    let config = organizer.config();
    let locale = config.locale;
    let (earlier, found) =
        (erase::last_erased(organizer, &student).await?, erase::survey(organizer, &student).await?);
    if found.sessions == 0 && !found.has_taught && earlier.is_none() {
        return Err(Error::invalid(phrase!("erase-unknown", student = visible(&student))));
    }
    if let Some(at) = earlier.filter(|_| found.sessions == 0 && !found.has_taught && !yes) {
        print(locale.say(&phrase!("erase-done-before", time = output::time(Some(at), config))));
        return Ok(());
    }
    if !yes {
        let (sessions, messages) = (found.sessions, found.messages);
        describe(&found, phrase!("erase-would", sessions = sessions, messages = messages), locale);
        return Err(Error::invalid(phrase!("erase-needs-yes")));
    }

    let mut record = Record::default();
    let erasing = erase::erase(organizer, &student, &mut record);
    let erased = Progress::during(locale.say(&phrase!("erase-progress")), erasing).await;
    let headline = match (record.sessions, earlier) {
        (0, Some(at)) => phrase!("erase-done-before", time = output::time(Some(at), config)),
        (sessions, _) => phrase!("erase-done", sessions = sessions, messages = record.messages),
    };
    describe(&record, headline, locale);
    erased?;
    Progress::during(locale.say(&phrase!("erase-wiping")), erase::wipe(organizer)).await?;
    print(locale.say(&match config.database_url {
        Some(_) => phrase!("erase-left-on-postgres"),
        None => phrase!("erase-left-in-backups"),
    }));
    Ok(())
}

fn describe(record: &Record, headline: Phrase, locale: Locale) {
    print(locale.say(&headline));
    for file in &record.files {
        print(format_args!("  {}", file.display()));
    }
    if !record.copies.is_empty() {
        print(locale.say(&phrase!("erase-copies")));
    }
    for copy in &record.copies {
        print(format_args!("  {}", visible(&locale.say(copy))));
    }
}
