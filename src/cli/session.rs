//! `organizer session`

use std::io::{BufWriter, IsTerminal, stdout};

use serde_json::json;

use super::arguments::{ListOptions, named, time};
use super::output::{self, ProgressLine, print, print_json, print_listing, tell, visible};
use crate::admin;
use crate::app::Organizer;
use crate::app::requests::{CorrectSession, GetSessionStatus, GetTranscript, ListSessions};
use crate::config::Config;
use crate::domain::rules::Correction;
use crate::domain::{
    Chapter, Destination, ExportStatus, Result, Session, SessionId, SessionStatus, Time, phrase,
};
use crate::moodle;
use crate::persistence::sessions::SessionFilter;
use crate::spreadsheet::Delimiter;
use crate::transcript::ReadableTranscript;

#[derive(clap::Subcommand)]
pub(super) enum SessionSubcommand {
    /// List sessions
    List {
        #[command(flatten)]
        filter: FilterArguments,
        #[command(flatten)]
        listing: ListOptions,
    },
    /// Show a session's transcript and deliveries
    Show {
        id: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Correct a session's Moodle user or course, so that a replay can deliver it
    #[command(group = clap::ArgGroup::new("change").required(true).multiple(true))]
    Correct {
        id: String,
        /// The student in Moodle, by moodle.user_field
        #[arg(long, group = "change")]
        user: Option<String>,
        /// The number of the Moodle course
        #[arg(long, group = "change")]
        course: Option<String>,
    },
    /// Write CSV for a spreadsheet to standard output, a row for each session
    Report {
        #[command(flatten)]
        filter: FilterArguments,
        /// semicolon also writes decimal commas, for a spreadsheet in Portuguese
        #[arg(long, default_value = "comma", ignore_case = true, value_parser = named::<Delimiter>())]
        delimiter: Delimiter,
    },
}

#[derive(clap::Args)]
pub(super) struct FilterArguments {
    /// Only sessions in this state
    #[arg(long, ignore_case = true, value_parser = named::<SessionStatus>())]
    status: Option<SessionStatus>,
    /// Only this student's
    #[arg(long, value_name = "ID", alias = "student-id")]
    student: Option<String>,
    /// Only this chapter's
    #[arg(long, value_name = "ID", alias = "chapter-id")]
    chapter: Option<String>,
    /// Only this Moodle course's
    #[arg(long, value_name = "ID", alias = "course-id")]
    course: Option<String>,
    /// Only those in which the analyst flagged a message
    #[arg(long)]
    flagged: bool,
    /// Only those that began at this time or later (in UTC, unless it has an offset)
    #[arg(long, value_parser = time)]
    since: Option<Time>,
    /// Only those with these words in their student's or chapter's ids and names
    #[arg(long, value_name = "WORDS")]
    search: Option<String>,
}

impl From<FilterArguments> for SessionFilter {
    fn from(filter: FilterArguments) -> Self {
        Self {
            status: filter.status,
            student_id: filter.student,
            chapter_id: filter.chapter,
            course_id: filter.course,
            flagged: filter.flagged.then_some(true),
            trial: None,
            since: filter.since,
            search: filter.search,
        }
    }
}

pub(super) async fn run(organizer: &Organizer, command: SessionSubcommand) -> Result<()> {
    let config = organizer.config();
    match command {
        SessionSubcommand::List { filter, listing } => {
            let (filter, with_chapter_text) = (SessionFilter::from(filter), listing.json);
            let ask = async |page| {
                organizer
                    .ask(ListSessions { filter: filter.clone(), page, with_chapter_text })
                    .await
            };
            let sessions = listing.gather(config.locale, ask).await?;
            if listing.json { print_json(&json!(sessions)) } else { list(sessions, config) }
        }
        SessionSubcommand::Show { id, json: true } => {
            let read = GetSessionStatus::new(id.parse()?).include_messages(true);
            let session = organizer.ask(read).await?;
            organizer.record_read(session.session_id).await?;
            print_json(&json!(session));
        }
        SessionSubcommand::Show { id, json: false } => show(organizer, id.parse()?).await?,
        SessionSubcommand::Correct { id, user, course } => {
            correct(organizer, id.parse()?, user, course).await?
        }
        SessionSubcommand::Report { filter, delimiter } => {
            // On a terminal the rows are their own progress.
            let label =
                (!stdout().is_terminal()).then(|| config.locale.say(&phrase!("report-progress")));
            let mut progress = label.map(ProgressLine::new);
            let count = |done| progress.iter_mut().for_each(|progress| progress.count(done));
            admin::report(organizer, &filter.into(), delimiter, BufWriter::new(stdout()), count)
                .await?;
        }
    }
    Ok(())
}

async fn correct(
    organizer: &Organizer,
    session_id: SessionId,
    user: Option<String>,
    course: Option<String>,
) -> Result<()> {
    let chapter = Chapter { course_id: course, ..Chapter::default() };
    let correction = Correction { external_id: user, chapter, ..Correction::default() };
    let session = organizer.ask(CorrectSession { session_id, correction }).await?;
    let config = organizer.config();
    let row = session.exports.iter().find(|row| row.destination == Destination::Moodle);
    print(config.locale.say(&match row.map(|row| row.status) {
        Some(ExportStatus::Delivered) => phrase!("session-corrected-too-late"),
        Some(ExportStatus::Dead | ExportStatus::Cancelled) => {
            phrase!("session-corrected-now-replay", session = session_id)
        }
        _ => phrase!("session-corrected"),
    }));
    let course = session.chapter.and_then(|chapter| chapter.course_id);
    for gap in moodle::gaps(&config.moodle, &session.student, course.as_deref()) {
        tell(visible(&config.locale.say(&gap)));
    }
    Ok(())
}

fn list(sessions: Vec<Session>, config: &Config) {
    let heading = [
        phrase!("column-session"),
        phrase!("column-started"),
        phrase!("column-status"),
        phrase!("column-student"),
        phrase!("column-name"),
        phrase!("column-chapter"),
    ];
    let row = |session: Session| {
        [
            session.session_id.to_string(),
            output::time(Some(session.created_at), config),
            session.status.to_string(),
            session.student.id,
            session.student.name.unwrap_or_default(),
            session.chapter.and_then(|chapter| chapter.title.or(chapter.id)).unwrap_or_default(),
        ]
    };
    print_listing(config.locale, heading, sessions.into_iter().map(row));
}

async fn show(organizer: &Organizer, id: SessionId) -> Result<()> {
    let Config { locale, timezone, .. } = *organizer.config();
    let transcript = organizer.ask(GetTranscript(id)).await?;
    let session = organizer.ask(GetSessionStatus::new(id)).await?;
    organizer.record_read(id).await?;
    print(ReadableTranscript::for_teacher(&transcript, locale, timezone).to_plain());
    let [user, course] = [session.student.external_id, session.chapter.and_then(|c| c.course_id)]
        .map(|given| given.unwrap_or_else(|| "-".into()));
    let (status, student) = (session.status, session.student.id);
    let facts =
        phrase!("session-facts", status = status, student = student, user = user, course = course);
    print(format_args!("\n{}", visible(&locale.say(&facts))));
    for export in session.exports {
        let cause =
            export.last_error.map(|error| format!(". {}", error.message)).unwrap_or_default();
        print(visible(&format!("{}: {}{cause}", export.destination, export.status)));
    }
    Ok(())
}
