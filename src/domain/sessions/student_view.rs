//! What a student may see. These types have no place for the analyst's fields, a message's
//! metadata or diagnosis, a hidden answer or the deliveries, so a field added elsewhere cannot leak.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::{
    Artifact, Chapter, ExportPayload, Locale, MessageId, Mode, PayloadChapter, PayloadQuestion,
    Persona, ResearchState, Role, Session, SessionId, SessionInfo, SessionMark, SessionStatus,
    Student, Tutor,
};

/// A session, as the holder of its token sees it.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct StudentSession {
    session_id: SessionId,
    mode: Mode,
    tutor: Tutor,
    status: SessionStatus,
    max_turns: Option<u32>,
    extra_turns: u32,
    interactions_remaining: Option<u32>,
    next_turn: Option<u32>,
    locale: Locale,
    persona: Persona,
    student: Student,
    chapter: Option<Chapter>,
    question: Option<PayloadQuestion>,
    created_at: DateTime<Utc>,
    completed_at: Option<DateTime<Utc>>,
    exported_at: Option<DateTime<Utc>>,
    retry_count: u32,
    mark: Option<SessionMark>,
    /// The expected answer, once the activity's plan reveals it.
    revealed_answer: Option<String>,
    #[serde(flatten)]
    research: Option<ResearchState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<Vec<RedactedMessage>>,
}

#[derive(Debug, Serialize, ToSchema)]
struct RedactedMessage {
    id: MessageId,
    turn_number: u32,
    role: Role,
    content: String,
    created_at: DateTime<Utc>,
}

impl From<Session> for StudentSession {
    fn from(session: Session) -> Self {
        let plain = |message: crate::domain::Message| RedactedMessage {
            id: message.id,
            turn_number: message.turn_number,
            role: message.role,
            content: message.content,
            created_at: message.created_at,
        };
        Self {
            session_id: session.session_id,
            mode: session.mode,
            status: session.status,
            max_turns: session.max_turns,
            extra_turns: session.extra_turns,
            interactions_remaining: session.interactions_remaining,
            next_turn: session.next_turn,
            locale: session.locale,
            persona: session.persona,
            tutor: session.tutor,
            student: session.student,
            chapter: session.chapter,
            question: session
                .question
                .map(|question| PayloadQuestion { id: question.id, text: question.text }),
            created_at: session.created_at,
            completed_at: session.completed_at,
            exported_at: session.exported_at,
            retry_count: session.retry_count,
            mark: session.mark,
            revealed_answer: session.revealed_answer,
            research: session.research,
            messages: session.messages.map(|all| all.into_iter().map(plain).collect()),
        }
    }
}

/// A transcript, as the holder of its session's token sees it.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct StudentPayload {
    pub session_id: SessionId,
    pub mode: Mode,
    pub student: Student,
    pub chapter: Option<PayloadChapter>,
    pub question: Option<PayloadQuestion>,
    pub conversation: Vec<RedactedTurn>,
    pub metrics: RedactedMetrics,
    pub session_info: SessionInfo,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub artifacts: Option<Vec<Artifact>>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct RedactedTurn {
    pub turn: u32,
    pub student_message: Option<RedactedText>,
    pub tutor_response: Option<RedactedText>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct RedactedText {
    pub content: String,
    pub timestamp: DateTime<Utc>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct RedactedMetrics {
    pub total_words_student: u64,
    pub total_words_tutor: u64,
    pub avg_response_time_seconds: Option<f64>,
}

impl From<&ExportPayload> for StudentPayload {
    fn from(payload: &ExportPayload) -> Self {
        let text =
            |content: &str, timestamp| RedactedText { content: content.to_owned(), timestamp };
        let turns = payload.conversation.iter().map(|turn| RedactedTurn {
            turn: turn.turn,
            student_message: (turn.student_message.as_ref()).map(|m| text(&m.content, m.timestamp)),
            tutor_response: (turn.tutor_response.as_ref()).map(|m| text(&m.content, m.timestamp)),
        });
        Self {
            session_id: payload.session_id,
            mode: payload.mode,
            student: payload.student.clone(),
            chapter: payload.chapter.clone(),
            question: payload.question.clone(),
            conversation: turns.collect(),
            metrics: RedactedMetrics {
                total_words_student: payload.metrics.total_words_student,
                total_words_tutor: payload.metrics.total_words_tutor,
                avg_response_time_seconds: payload.metrics.avg_response_time_seconds,
            },
            session_info: payload.session_info.clone(),
            artifacts: payload.artifacts.clone(),
        }
    }
}
