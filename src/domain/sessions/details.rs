//! Whom and what a session is about.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::text::sha256;
use crate::domain::{Phrase, named_enum, phrase};

named_enum! {
    /// The kind of conversation.
    #[derive(Default)]
    pub enum Mode {
        /// A fixed number of turns about one question.
        #[default]
        Socratic = "socratic",
        /// Any number of turns, until the session is finalized.
        Research = "research",
    }
}

/// Each is an exhaustive match, so that a new mode has to answer it.
impl Mode {
    /// Whether a session needs a question, and ends by itself after `max_turns`. Otherwise its
    /// student may end it.
    pub(crate) fn has_fixed_turns(self) -> bool {
        match self {
            Self::Socratic => true,
            Self::Research => false,
        }
    }

    /// Whether the facilitator holds it, with its specialists, artifacts, Memory and Observer.
    pub(crate) fn has_specialists(self) -> bool {
        match self {
            Self::Socratic => false,
            Self::Research => true,
        }
    }

    /// What the student's partner is called.
    pub(crate) fn speaker(self) -> Phrase {
        match self {
            Self::Socratic => phrase!("transcript-tutor"),
            Self::Research => phrase!("transcript-facilitator"),
        }
    }
}

named_enum! {
    /// The manner that the session asks of its tutor.
    #[derive(Default)]
    pub enum Persona {
        /// Warm and informal.
        #[default]
        Friendly = "friendly",
        /// Academic.
        Formal = "formal",
        /// Brief and exact.
        Technical = "technical",
    }
}

named_enum! {
    /// Who answers a session's turns.
    #[derive(Default)]
    pub enum Tutor {
        /// Organizer's own tutor or facilitator, on the configured model.
        #[default]
        Builtin = "builtin",
        /// An agent of the school's, which finds its work in the waiting turns.
        External = "external",
    }
}

/// The person who talks to the tutor.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Student {
    /// The school's own id for the student.
    pub id: String,
    /// The student in Moodle, by the field that `moodle.user_field` names.
    pub external_id: Option<String>,
    /// The name that the transcript shows.
    pub name: Option<String>,
    /// An e-mail address.
    pub email: Option<String>,
}

impl Student {
    /// A student known by id alone.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), external_id: None, name: None, email: None }
    }

    text_setters!(external_id, name, email);
}

/// What the class is studying.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Chapter {
    /// The school's own id for the chapter.
    pub id: Option<String>,
    /// The title that the transcript shows.
    pub title: Option<String>,
    /// The number of the Moodle course that gets the note.
    pub course_id: Option<String>,
    /// The chapter's text, for a tutor to read.
    pub content: Option<String>,
}

impl Chapter {
    /// A chapter known by id alone.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..Self::default() }
    }

    text_setters!(title, course_id, content);
}

/// Names a chapter's text, which is stored once however many sessions and plans have it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct ChapterHash(pub String);

impl ChapterHash {
    pub(crate) fn of(text: &str) -> Self {
        Self(sha256(text))
    }
}

/// The opening question. It belongs to the session and uses no turn.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Question {
    /// The school's own id for the question. With it, a student resumes their unfinished session.
    pub id: Option<String>,
    /// What the student is asked.
    pub text: Option<String>,
    /// For the tutor alone: neither a student nor a transcript gets it.
    pub expected_answer: Option<String>,
    /// The teacher's own words to the tutor, such as the students' age or what to stress.
    pub guidance: Option<String>,
    /// The mistaken ideas that the teacher expects. A diagnosis uses their words where one fits.
    #[serde(default)]
    pub misconceptions: Vec<String>,
}

impl Question {
    /// A question with this text.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    text_setters!(id, expected_answer, guidance);

    /// Adds a mistaken idea that the teacher expects.
    #[must_use]
    pub fn misconception(mut self, misconception: impl Into<String>) -> Self {
        self.misconceptions.push(misconception.into());
        self
    }
}

/// Whom and what a session is about.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SessionDetails {
    pub student: Student,
    /// Its `content` is there only where the text is new, or has been loaded for a reader.
    pub chapter: Chapter,
    pub chapter_hash: Option<ChapterHash>,
    pub question: Question,
    pub persona: Persona,
}
