//! A session: as it is stored, and as callers see it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::{
    ActivityId, ExportRow, ExportState, Locale, Message, Observation, Phrase, ResearchState,
    ResearchTurn, SessionId, Time, named_enum,
};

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

named_enum! {
    /// Where a session is in its life.
    pub enum SessionStatus {
        /// It takes messages.
        Active = "active",
        /// It was idle for too long. A new message makes it active again.
        Abandoned = "abandoned",
        /// It has ended, and its delivery is on its way.
        Completed = "completed",
        /// It has ended, and a delivery attempt has failed.
        ExportFailed = "export_failed",
        /// The destinations have confirmed it. This state is final.
        Exported = "exported",
    }
}

impl SessionStatus {
    /// Whether the conversation is over, by its last turn or by finalize.
    pub fn has_ended(self) -> bool {
        !matches!(self, Self::Active | Self::Abandoned)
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

/// Gives a struct one builder method for each of these optional texts.
macro_rules! text_setters {
    ($($field:ident),+) => {$(
        #[doc = concat!("Sets `", stringify!($field), "`.")]
        #[must_use]
        pub fn $field(mut self, $field: impl Into<String>) -> Self {
            self.$field = Some($field.into());
            self
        }
    )+};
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
}

impl Question {
    /// A question with this text.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    text_setters!(id, expected_answer);
}

/// The part of a session that every write loads, and so is kept small.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SessionState {
    pub id: SessionId,
    pub mode: Mode,
    pub status: SessionStatus,
    pub locale: Locale,
    /// A try-out, which is never delivered.
    pub is_trial: bool,
    /// The activity that launched it.
    pub activity: Option<ActivityId>,
    /// The student may start that activity again, or has got a newer plan before saying anything.
    pub is_set_aside: bool,
    pub max_turns: Option<u32>,
    pub interactions_remaining: Option<u32>,
    pub student_messages: u32,
    /// Turns that the tutor has answered while their student slot is still empty.
    pub overtaken_turns: u32,
    /// The turns whose message is with the analyst, each with the end of the wait for it.
    pub with_analyst: BTreeMap<u32, Time>,
    /// Whether the analyst flagged any student message.
    pub flagged: bool,
    pub retry_count: u32,
    pub created_at: Time,
    pub last_activity_at: Time,
    pub completed_at: Option<Time>,
    pub exported_at: Option<Time>,
}

/// Whom and what a session is about.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Details {
    pub student: Student,
    pub chapter: Chapter,
    pub question: Question,
    pub persona: Persona,
}

/// A session as read from one snapshot of the database.
#[derive(Debug, Clone)]
pub(crate) struct StoredSession {
    pub state: SessionState,
    pub details: Details,
    pub exports: Vec<ExportRow>,
    /// The turns that have a tutor message, in order.
    pub answered_turns: Vec<u32>,
    /// In the order of the transcript, where they were asked for.
    pub messages: Option<Vec<Message>>,
    /// The latest turn that the research facilitator held.
    pub research: Option<ResearchTurn>,
    /// The latest one, loaded with the messages.
    pub observation: Option<Observation>,
}

/// A session, as agents and admins see it.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Session {
    /// Its id.
    pub session_id: SessionId,
    /// The kind of conversation.
    pub mode: Mode,
    /// Where it is in its life.
    pub status: SessionStatus,
    /// Whether it is a try-out, which is never delivered.
    pub trial: bool,
    /// How many turns it has. A research session has no limit.
    pub max_turns: Option<u32>,
    /// How many tutor messages it still takes: 0 once it has ended, none in research.
    pub interactions_remaining: Option<u32>,
    /// The lowest turn with no tutor message, until the session ends.
    pub next_turn: Option<u32>,
    /// The language of its transcript.
    pub locale: Locale,
    /// The manner that it asks of its tutor.
    pub persona: Persona,
    /// Who talks.
    pub student: Student,
    /// What the class is studying.
    pub chapter: Option<Chapter>,
    /// The opening question.
    pub question: Option<Question>,
    /// When it began.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
    /// When it ended.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub completed_at: Option<Time>,
    /// When the last destination confirmed it.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub exported_at: Option<Time>,
    /// The highest count of failed attempts among its deliveries.
    pub retry_count: u32,
    /// Its deliveries, one for each destination.
    pub exports: Vec<ExportState>,
    /// Where a research session stands.
    #[serde(flatten)]
    pub research: Option<ResearchState>,
    /// The Observer's latest picture of the student's argument. It comes with the messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub cognitive_model: Option<serde_json::Map<String, serde_json::Value>>,
    /// Its messages by turn, student first, where they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages: Option<Vec<Message>>,
}

impl StoredSession {
    /// The caller's view, with stored failures put into words by `say`.
    pub(crate) fn into_view(self, say: impl Fn(&Phrase) -> String) -> Session {
        let next_turn = self.next_turn();
        let Self { state, details, .. } = self;
        Session {
            session_id: state.id,
            mode: state.mode,
            status: state.status,
            trial: state.is_trial,
            max_turns: state.max_turns,
            interactions_remaining: state.interactions_remaining,
            next_turn,
            locale: state.locale,
            persona: details.persona,
            student: details.student,
            chapter: given(details.chapter),
            question: given(details.question),
            created_at: state.created_at,
            completed_at: state.completed_at,
            exported_at: state.exported_at,
            retry_count: state.retry_count,
            exports: self.exports.iter().map(|row| row.view(&say)).collect(),
            research: (state.mode == Mode::Research)
                .then(|| self.research.map(Into::into).unwrap_or_default()),
            cognitive_model: self.observation.map(|observation| observation.cognitive_model),
            messages: self.messages,
        }
    }

    pub(crate) fn next_turn(&self) -> Option<u32> {
        if self.state.status.has_ended() {
            return None;
        }
        (1..).find(|turn| self.answered_turns.binary_search(turn).is_err())
    }
}

/// `None` for a chapter or a question of which nothing is known.
pub(in crate::domain) fn given<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}
