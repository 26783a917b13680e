//! The domain's types as rows, and back.

use std::collections::BTreeMap;

use diesel::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::columns::{DbCount, DbEnum, DbId, DbJson, DbText, DbTime};
use super::schema::{
    MessageBytesColumn, RefusalsColumn, TutorColumn, chat_messages, chat_sessions, export_queue,
    session_events,
};
use crate::domain::{
    Analysis, Chapter, ChapterHash, Cursor, Destination, ExportRow, ExportStatus, ExtraTurns,
    Failure, JsonObject, Locale, Message, Mode, Persona, Question, Refusals, Role, SessionDetails,
    SessionId, SessionState, SessionStatus, Student, Time, TimelineEntry, TimelineItem, Tutor,
};

pub(super) fn words(text: &Option<String>) -> Option<DbText> {
    text.clone().map(DbText)
}

pub(super) fn text(words: Option<DbText>) -> Option<String> {
    words.map(|words| words.0)
}

/// What is fixed when a session begins.
#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = chat_sessions, treat_none_as_default_value = false)]
pub(super) struct OriginRow {
    pub id: DbId,
    pub mode: DbEnum<Mode>,
    locale: DbEnum<Locale>,
    is_trial: bool,
    activity_id: Option<DbId>,
    max_turns: Option<DbCount>,
    created_at: DbTime,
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
    pub status: DbEnum<SessionStatus>,
    pub interactions_remaining: Option<DbCount>,
    pub student_messages: DbCount,
    pub overtaken_turns: DbCount,
    pub flagged: bool,
    pub retry_count: DbCount,
    pub last_activity_at: DbTime,
    pub completed_at: Option<DbTime>,
    pub exported_at: Option<DbTime>,
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = chat_sessions)]
pub(super) struct StateRow {
    #[diesel(embed)]
    pub origin: OriginRow,
    #[diesel(embed)]
    pub progress: ProgressRow,
    #[diesel(select_expression = MessageBytesColumn, select_expression_type = MessageBytesColumn)]
    pub message_bytes: i64,
    /// These are written by statements of their own, so that a plain save does not pay for them.
    pub with_analyst: Option<DbJson<BTreeMap<u32, Time>>>,
    is_set_aside: bool,
    extra_turns: Option<DbJson<ExtraTurns>>,
    #[diesel(select_expression = RefusalsColumn, select_expression_type = RefusalsColumn)]
    refusals: Option<DbJson<Refusals>>,
    #[diesel(select_expression = TutorColumn, select_expression_type = TutorColumn)]
    tutor: DbEnum<Tutor>,
}

impl From<&SessionState> for StateRow {
    fn from(state: &SessionState) -> Self {
        Self {
            origin: OriginRow {
                id: DbId::of(state.id),
                mode: DbEnum(state.mode),
                locale: DbEnum(state.locale),
                is_trial: state.is_trial,
                activity_id: state.activity.map(DbId::of),
                max_turns: state.max_turns.map(DbCount),
                created_at: DbTime(state.created_at),
            },
            progress: ProgressRow {
                status: DbEnum(state.status),
                interactions_remaining: state.interactions_remaining.map(DbCount),
                student_messages: DbCount(state.student_messages),
                overtaken_turns: DbCount(state.overtaken_turns),
                flagged: state.flagged,
                retry_count: DbCount(state.retry_count),
                last_activity_at: DbTime(state.last_activity_at),
                completed_at: state.completed_at.map(DbTime),
                exported_at: state.exported_at.map(DbTime),
            },
            with_analyst: (!state.with_analyst.is_empty())
                .then(|| DbJson(state.with_analyst.clone())),
            is_set_aside: state.is_set_aside,
            extra_turns: Some(DbJson(state.extra_turns)),
            message_bytes: state.message_bytes.try_into().unwrap_or(i64::MAX),
            refusals: Some(DbJson(state.refusals)),
            tutor: DbEnum(state.tutor),
        }
    }
}

impl From<StateRow> for SessionState {
    fn from(row: StateRow) -> Self {
        let StateRow { origin, progress, with_analyst, is_set_aside, extra_turns, .. } = row;
        Self {
            id: origin.id.id(),
            mode: origin.mode.0,
            tutor: row.tutor.0,
            locale: origin.locale.0,
            is_trial: origin.is_trial,
            activity: origin.activity_id.map(DbId::id),
            is_set_aside,
            with_analyst: with_analyst.map(|doc| doc.0).unwrap_or_default(),
            max_turns: origin.max_turns.map(|count| count.0),
            extra_turns: extra_turns.map(|doc| doc.0).unwrap_or_default(),
            created_at: origin.created_at.0,
            status: progress.status.0,
            interactions_remaining: progress.interactions_remaining.map(|count| count.0),
            student_messages: progress.student_messages.0,
            message_bytes: row.message_bytes.try_into().unwrap_or(usize::MAX),
            refusals: row.refusals.map(|doc| doc.0).unwrap_or_default(),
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
    persona: DbEnum<Persona>,
    student_id: DbText,
    student_external_id: Option<DbText>,
    student_name: Option<DbText>,
    student_email: Option<DbText>,
    chapter_id: Option<DbText>,
    chapter_title: Option<DbText>,
    course_id: Option<DbText>,
    chapter_hash: Option<String>,
    question_id: Option<DbText>,
    question_text: Option<DbText>,
    expected_answer: Option<DbText>,
    teachers_notes: Option<DbJson<TeachersNotes>>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct TeachersNotes {
    guidance: Option<String>,
    misconceptions: Vec<String>,
}

impl DetailsRow {
    /// The bytes of the texts that can be long.
    pub(super) fn size(&self) -> usize {
        let texts = [&self.question_text, &self.expected_answer];
        texts.into_iter().flatten().map(|words| words.0.len()).sum()
    }
}

impl From<&SessionDetails> for DetailsRow {
    fn from(details: &SessionDetails) -> Self {
        let (student, chapter, question) = (&details.student, &details.chapter, &details.question);
        let notes = TeachersNotes {
            guidance: question.guidance.clone(),
            misconceptions: question.misconceptions.clone(),
        };
        Self {
            persona: DbEnum(details.persona),
            student_id: DbText(student.id.clone()),
            student_external_id: words(&student.external_id),
            student_name: words(&student.name),
            student_email: words(&student.email),
            chapter_id: words(&chapter.id),
            chapter_title: words(&chapter.title),
            course_id: words(&chapter.course_id),
            chapter_hash: details.chapter_hash.clone().map(|hash| hash.0),
            question_id: words(&question.id),
            question_text: words(&question.text),
            expected_answer: words(&question.expected_answer),
            teachers_notes: (notes != TeachersNotes::default()).then_some(DbJson(notes)),
        }
    }
}

impl From<DetailsRow> for SessionDetails {
    fn from(row: DetailsRow) -> Self {
        let TeachersNotes { guidance, misconceptions } =
            row.teachers_notes.map(|doc| doc.0).unwrap_or_default();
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
                content: None,
            },
            chapter_hash: row.chapter_hash.map(ChapterHash),
            question: Question {
                id: text(row.question_id),
                text: text(row.question_text),
                expected_answer: text(row.expected_answer),
                guidance,
                misconceptions,
            },
        }
    }
}

#[derive(Queryable, QueryableByName, Selectable, Insertable)]
#[diesel(table_name = chat_messages)]
pub(super) struct MessageRow {
    pub id: DbId,
    pub session_id: DbId,
    pub turn_number: DbCount,
    pub role: DbEnum<Role>,
    pub created_at: DbTime,
    pub content: DbText,
    #[diesel(embed)]
    pub notes: NotesRow,
}

/// The part of a message that a repeat may fill in. An empty list or object is stored as null.
#[derive(Queryable, QueryableByName, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = chat_messages, treat_none_as_default_value = false, treat_none_as_null = true)]
pub(super) struct NotesRow {
    pub ai_probability: Option<f64>,
    pub ai_verdict: Option<DbText>,
    pub ai_confidence: Option<DbText>,
    pub flags: Option<DbJson<Vec<String>>>,
    pub metrics: Option<DbJson<JsonObject>>,
    pub metadata: Option<DbJson<JsonObject>>,
}

impl MessageRow {
    pub(super) fn new(session_id: SessionId, message: &Message) -> Self {
        let analysis = &message.analysis;
        let object = |object: &JsonObject| (!object.is_empty()).then(|| DbJson(object.clone()));
        Self {
            id: DbId::of(message.id),
            session_id: DbId::of(session_id),
            turn_number: DbCount(message.turn_number),
            role: DbEnum(message.role),
            created_at: DbTime(message.created_at),
            content: DbText(message.content.clone()),
            notes: NotesRow {
                ai_probability: analysis.ai_probability,
                ai_verdict: words(&analysis.ai_verdict),
                ai_confidence: words(&analysis.ai_confidence),
                flags: (!analysis.flags.is_empty()).then(|| DbJson(analysis.flags.clone())),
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
            diagnosis: None,
        }
    }
}

/// A row of the queue, but for its `payload`, which can be as large as the session.
#[derive(Queryable, Selectable)]
#[diesel(table_name = export_queue)]
pub(super) struct QueueRow {
    pub id: DbId,
    pub session_id: DbId,
    pub destination: DbEnum<Destination>,
    pub created_at: DbTime,
    pub status: DbEnum<ExportStatus>,
    pub retry_count: DbCount,
    pub claims: DbCount,
    pub next_retry_at: Option<DbTime>,
    pub lease_expires_at: Option<DbTime>,
    pub not_before: Option<DbTime>,
    pub queued_at: DbTime,
    pub last_error: Option<DbJson<Failure>>,
    pub receipt: Option<DbJson<Value>>,
}

impl From<&ExportRow> for QueueRow {
    fn from(row: &ExportRow) -> Self {
        Self {
            id: DbId::of(row.id),
            session_id: DbId::of(row.session_id),
            destination: DbEnum(row.destination),
            created_at: DbTime(row.created_at),
            status: DbEnum(row.status),
            retry_count: DbCount(row.retry_count),
            claims: DbCount(row.claims),
            next_retry_at: row.next_retry_at.map(DbTime),
            lease_expires_at: row.lease_expires_at.map(DbTime),
            not_before: row.not_before.map(DbTime),
            queued_at: DbTime(row.queued_at),
            last_error: row.last_error.clone().map(DbJson),
            receipt: row.receipt.clone().map(DbJson),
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
    pub session_id: DbId,
    pub at: DbTime,
    pub kind: String,
    pub actor: String,
    pub data: DbJson<Value>,
}

impl EventRow {
    pub(super) fn new(session_id: SessionId, entry: &TimelineEntry) -> Self {
        let (kind, data) = entry.what.type_and_data();
        Self {
            session_id: DbId::of(session_id),
            at: DbTime(entry.at),
            kind,
            actor: entry.actor.as_str().to_owned(),
            data: DbJson(data),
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

/// A passage's session, turn and text.
pub(super) type MemoryRow = (DbId, DbCount, DbText);
