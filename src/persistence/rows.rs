//! The domain's types as rows, and back.

use std::collections::BTreeMap;

use diesel::prelude::*;
use serde_json::Value;

use super::columns::{At, Count, Doc, Key, Name, Words};
use super::schema::{chat_messages, chat_sessions, export_queue, session_events};
use crate::domain::{
    Analysis, Chapter, Cursor, Destination, Details, Entry, ExportRow, ExportStatus, Failure,
    JsonObject, Locale, Message, Mode, Persona, Question, Role, SessionId, SessionState,
    SessionStatus, Student, Time, TimelineItem,
};

pub(super) fn words(text: &Option<String>) -> Option<Words> {
    text.clone().map(Words)
}

pub(super) fn text(words: Option<Words>) -> Option<String> {
    words.map(|words| words.0)
}

/// What is fixed when a session begins.
#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = chat_sessions, treat_none_as_default_value = false)]
pub(super) struct OriginRow {
    pub id: Key,
    pub mode: Name<Mode>,
    locale: Name<Locale>,
    is_trial: bool,
    activity_id: Option<Key>,
    max_turns: Option<Count>,
    created_at: At,
}

impl OriginRow {
    pub(super) fn cursor(&self) -> Cursor {
        Cursor { created_at: self.created_at.0, id: self.id.id() }
    }
}

/// What any write may change.
#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = chat_sessions, treat_none_as_default_value = false)]
pub(super) struct ProgressRow {
    pub status: Name<SessionStatus>,
    pub interactions_remaining: Option<Count>,
    pub student_messages: Count,
    pub overtaken_turns: Count,
    pub flagged: bool,
    pub retry_count: Count,
    pub last_activity_at: At,
    pub completed_at: Option<At>,
    pub exported_at: Option<At>,
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = chat_sessions)]
pub(super) struct StateRow {
    #[diesel(embed)]
    pub origin: OriginRow,
    #[diesel(embed)]
    pub progress: ProgressRow,
    /// These two are written by statements of their own, so that a plain save does not pay for them.
    pub with_analyst: Option<Doc<BTreeMap<u32, Time>>>,
    is_set_aside: bool,
}

impl From<&SessionState> for StateRow {
    fn from(state: &SessionState) -> Self {
        Self {
            origin: OriginRow {
                id: Key::of(state.id),
                mode: Name(state.mode),
                locale: Name(state.locale),
                is_trial: state.is_trial,
                activity_id: state.activity.map(Key::of),
                max_turns: state.max_turns.map(Count),
                created_at: At(state.created_at),
            },
            progress: ProgressRow {
                status: Name(state.status),
                interactions_remaining: state.interactions_remaining.map(Count),
                student_messages: Count(state.student_messages),
                overtaken_turns: Count(state.overtaken_turns),
                flagged: state.flagged,
                retry_count: Count(state.retry_count),
                last_activity_at: At(state.last_activity_at),
                completed_at: state.completed_at.map(At),
                exported_at: state.exported_at.map(At),
            },
            with_analyst: (!state.with_analyst.is_empty()).then(|| Doc(state.with_analyst.clone())),
            is_set_aside: state.is_set_aside,
        }
    }
}

impl From<StateRow> for SessionState {
    fn from(StateRow { origin, progress, with_analyst, is_set_aside }: StateRow) -> Self {
        Self {
            id: origin.id.id(),
            mode: origin.mode.0,
            locale: origin.locale.0,
            is_trial: origin.is_trial,
            activity: origin.activity_id.map(Key::id),
            is_set_aside,
            with_analyst: with_analyst.map(|doc| doc.0).unwrap_or_default(),
            max_turns: origin.max_turns.map(|count| count.0),
            created_at: origin.created_at.0,
            status: progress.status.0,
            interactions_remaining: progress.interactions_remaining.map(|count| count.0),
            student_messages: progress.student_messages.0,
            overtaken_turns: progress.overtaken_turns.0,
            flagged: progress.flagged,
            retry_count: progress.retry_count.0,
            last_activity_at: progress.last_activity_at.0,
            completed_at: progress.completed_at.map(|at| at.0),
            exported_at: progress.exported_at.map(|at| at.0),
        }
    }
}

#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = chat_sessions, treat_none_as_default_value = false, treat_none_as_null = true)]
pub(super) struct DetailsRow {
    persona: Name<Persona>,
    student_id: Words,
    student_external_id: Option<Words>,
    student_name: Option<Words>,
    student_email: Option<Words>,
    chapter_id: Option<Words>,
    chapter_title: Option<Words>,
    course_id: Option<Words>,
    chapter_content: Option<Words>,
    question_id: Option<Words>,
    question_text: Option<Words>,
    expected_answer: Option<Words>,
}

impl DetailsRow {
    /// The bytes of the texts that can be long.
    pub(super) fn size(&self) -> usize {
        let texts = [&self.chapter_content, &self.question_text, &self.expected_answer];
        texts.into_iter().flatten().map(|words| words.0.len()).sum()
    }
}

impl From<&Details> for DetailsRow {
    fn from(details: &Details) -> Self {
        let (student, chapter, question) = (&details.student, &details.chapter, &details.question);
        Self {
            persona: Name(details.persona),
            student_id: Words(student.id.clone()),
            student_external_id: words(&student.external_id),
            student_name: words(&student.name),
            student_email: words(&student.email),
            chapter_id: words(&chapter.id),
            chapter_title: words(&chapter.title),
            course_id: words(&chapter.course_id),
            chapter_content: words(&chapter.content),
            question_id: words(&question.id),
            question_text: words(&question.text),
            expected_answer: words(&question.expected_answer),
        }
    }
}

impl From<DetailsRow> for Details {
    fn from(row: DetailsRow) -> Self {
        Self {
            persona: row.persona.0,
            student: Student {
                id: row.student_id.0,
                external_id: text(row.student_external_id),
                name: text(row.student_name),
                email: text(row.student_email),
            },
            chapter: Chapter {
                id: text(row.chapter_id),
                title: text(row.chapter_title),
                course_id: text(row.course_id),
                content: text(row.chapter_content),
            },
            question: Question {
                id: text(row.question_id),
                text: text(row.question_text),
                expected_answer: text(row.expected_answer),
            },
        }
    }
}

#[derive(Queryable, QueryableByName, Selectable, Insertable)]
#[diesel(table_name = chat_messages)]
pub(super) struct MessageRow {
    pub id: Key,
    pub session_id: Key,
    pub turn_number: Count,
    pub role: Name<Role>,
    pub created_at: At,
    pub content: Words,
    #[diesel(embed)]
    pub notes: NotesRow,
}

/// The part of a message that a repeat may fill in. An empty list or object is stored as null.
#[derive(Queryable, QueryableByName, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = chat_messages, treat_none_as_default_value = false, treat_none_as_null = true)]
pub(super) struct NotesRow {
    pub ai_probability: Option<f64>,
    pub ai_verdict: Option<Words>,
    pub ai_confidence: Option<Words>,
    pub flags: Option<Doc<Vec<String>>>,
    pub metrics: Option<Doc<JsonObject>>,
    pub metadata: Option<Doc<JsonObject>>,
}

impl MessageRow {
    pub(super) fn new(session_id: SessionId, message: &Message) -> Self {
        let analysis = &message.analysis;
        let object = |object: &JsonObject| (!object.is_empty()).then(|| Doc(object.clone()));
        Self {
            id: Key::of(message.id),
            session_id: Key::of(session_id),
            turn_number: Count(message.turn_number),
            role: Name(message.role),
            created_at: At(message.created_at),
            content: Words(message.content.clone()),
            notes: NotesRow {
                ai_probability: analysis.ai_probability,
                ai_verdict: words(&analysis.ai_verdict),
                ai_confidence: words(&analysis.ai_confidence),
                flags: (!analysis.flags.is_empty()).then(|| Doc(analysis.flags.clone())),
                metrics: object(&analysis.metrics),
                metadata: object(&message.metadata),
            },
        }
    }
}

impl From<MessageRow> for Message {
    fn from(row: MessageRow) -> Self {
        let notes = row.notes;
        Self {
            id: row.id.id(),
            turn_number: row.turn_number.0,
            role: row.role.0,
            content: row.content.0,
            created_at: row.created_at.0,
            analysis: Analysis {
                ai_probability: notes.ai_probability,
                ai_verdict: text(notes.ai_verdict),
                ai_confidence: text(notes.ai_confidence),
                flags: notes.flags.map(|doc| doc.0).unwrap_or_default(),
                metrics: notes.metrics.map(|doc| doc.0).unwrap_or_default(),
            },
            metadata: notes.metadata.map(|doc| doc.0).unwrap_or_default(),
        }
    }
}

/// A row of the queue, but for its `payload`, which can be as large as the session.
#[derive(Queryable, Selectable)]
#[diesel(table_name = export_queue)]
pub(super) struct QueueRow {
    pub id: Key,
    pub session_id: Key,
    pub destination: Name<Destination>,
    pub created_at: At,
    pub status: Name<ExportStatus>,
    pub retry_count: Count,
    pub claims: Count,
    pub next_retry_at: Option<At>,
    pub lease_expires_at: Option<At>,
    pub not_before: Option<At>,
    pub queued_at: At,
    pub last_error: Option<Doc<Failure>>,
    pub receipt: Option<Doc<Value>>,
}

impl From<&ExportRow> for QueueRow {
    fn from(row: &ExportRow) -> Self {
        Self {
            id: Key::of(row.id),
            session_id: Key::of(row.session_id),
            destination: Name(row.destination),
            created_at: At(row.created_at),
            status: Name(row.status),
            retry_count: Count(row.retry_count),
            claims: Count(row.claims),
            next_retry_at: row.next_retry_at.map(At),
            lease_expires_at: row.lease_expires_at.map(At),
            not_before: row.not_before.map(At),
            queued_at: At(row.queued_at),
            last_error: row.last_error.clone().map(Doc),
            receipt: row.receipt.clone().map(Doc),
        }
    }
}

impl From<QueueRow> for ExportRow {
    fn from(row: QueueRow) -> Self {
        Self {
            id: row.id.id(),
            session_id: row.session_id.id(),
            destination: row.destination.0,
            created_at: row.created_at.0,
            status: row.status.0,
            retry_count: row.retry_count.0,
            claims: row.claims.0,
            next_retry_at: row.next_retry_at.map(|at| at.0),
            lease_expires_at: row.lease_expires_at.map(|at| at.0),
            not_before: row.not_before.map(|at| at.0),
            queued_at: row.queued_at.0,
            last_error: row.last_error.map(|doc| doc.0),
            receipt: row.receipt.map(|doc| doc.0),
        }
    }
}

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = session_events)]
pub(super) struct EventRow {
    pub session_id: Key,
    pub at: At,
    pub kind: String,
    pub actor: String,
    pub data: Doc<Value>,
}

impl EventRow {
    pub(super) fn new(session_id: SessionId, entry: &Entry) -> Self {
        let (kind, data) = entry.what.type_and_data();
        Self {
            session_id: Key::of(session_id),
            at: At(entry.at),
            kind,
            actor: entry.actor.as_str().to_owned(),
            data: Doc(data),
        }
    }
}

impl From<EventRow> for TimelineItem {
    fn from(row: EventRow) -> Self {
        Self { at: row.at.0, kind: row.kind, actor: row.actor, data: row.data.0 }
    }
}

/// All that one batch stores.
#[derive(Default)]
pub(super) struct BatchRows {
    pub new_sessions: Vec<(OriginRow, ProgressRow, DetailsRow)>,
    pub sessions: Vec<StateRow>,
    pub messages: Vec<MessageRow>,
    pub exports: Vec<QueueRow>,
    pub events: Vec<EventRow>,
}
