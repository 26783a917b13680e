//! The session that a chat holds: a new one, or one that is resumed.

use std::path::PathBuf;

use super::keyboard::Keyboard;
use crate::app::Organizer;
use crate::app::requests::CreateSession;
use crate::cli::arguments::named;
use crate::cli::output::{tell, wrapped};
use crate::domain::{Chapter, Mode, Persona, Question, Result, SessionId, Student, Tutor, phrase};
use crate::files;

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// Go on with this session
    #[arg(long, value_name = "ID", alias = "session", conflicts_with = "new")]
    resume: Option<String>,
    /// Where a research session's article is saved [default: article-ID-vN.md]
    #[arg(long, value_name = "FILE")]
    pub(super) article: Option<PathBuf>,
    #[command(flatten)]
    new: NewChatOptions,
}

#[derive(clap::Args)]
#[group(id = "new", multiple = true)]
struct NewChatOptions {
    /// A tutor for one question, or a facilitator from an idea to an article
    #[arg(long, default_value = "socratic", ignore_case = true, value_parser = named::<Mode>())]
    mode: Mode,
    /// The opening question [default: a Socratic session asks for it, on a terminal]
    #[arg(long, value_name = "TEXT")]
    question: Option<String>,
    /// The expected answer, which the tutor is to keep to itself
    #[arg(long, value_name = "TEXT", alias = "expected-answer")]
    answer: Option<String>,
    /// A text file that the tutor reads
    #[arg(long, value_name = "FILE")]
    chapter: Option<PathBuf>,
    /// The number of turns [default: sessions.max_turns]
    #[arg(long, value_name = "N", alias = "max-turns")]
    turns: Option<u32>,
    /// The tutor's manner
    #[arg(long, default_value = "friendly", ignore_case = true, value_parser = named::<Persona>())]
    persona: Persona,
    /// The student's id
    #[arg(long, value_name = "ID", default_value = "terminal", alias = "student-id")]
    student: String,
    /// The student in Moodle, by moodle.user_field
    #[arg(long)]
    user: Option<String>,
    /// The number of the Moodle course
    #[arg(long)]
    course: Option<String>,
    /// Store the session, but deliver it nowhere
    #[arg(long)]
    trial: bool,
}

/// `None` where the person left before there was a session.
pub(super) async fn session(
    organizer: &Organizer,
    Arguments { resume, mut new, .. }: Arguments,
    keyboard: &mut Keyboard,
) -> Result<Option<SessionId>> {
    if let Some(id) = resume {
        return id.parse().map(Some);
    }
    let content = new.chapter.as_deref().map(files::read_text).transpose()?;
    let lacks_question = |new: &NewChatOptions| {
        new.mode.has_fixed_turns() && new.question.as_ref().is_none_or(|it| it.trim().is_empty())
    };
    while lacks_question(&new) && keyboard.has_person() {
        let prompt = organizer.config().locale.say(&phrase!("chat-which-question"));
        let Some(question) = keyboard.read(&format!("{prompt} "))? else { return Ok(None) };
        new.question = Some(question);
    }
    let title = new.chapter.as_deref().and_then(|file| file.file_stem());
    let chapter = Chapter {
        id: None,
        title: title.map(|title| title.to_string_lossy().into()),
        course_id: new.course,
        content,
    };
    let create = CreateSession::new(Student { external_id: new.user, ..Student::new(new.student) })
        .chapter(chapter)
        .question(Question {
            text: new.question,
            expected_answer: new.answer,
            ..Question::default()
        })
        .mode(new.mode)
        .tutor(Tutor::Builtin)
        .persona(new.persona);
    let create =
        CreateSession { max_turns: new.turns.map(Into::into), is_trial: new.trial, ..create };
    let created = organizer.ask(create).await?;
    if !created.warnings.is_empty() {
        let advice = organizer.config().locale.say(&phrase!("chat-lacks-moodle"));
        tell(wrapped(&advice, ""));
    }
    Ok(Some(created.session.session_id))
}
