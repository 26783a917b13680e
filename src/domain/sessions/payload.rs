//! The export payload: a session as one document, with its figures.

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::sessions::session::given;
use crate::domain::{
    Artifact, LaunchOrigin, Locale, Message, Mode, Role, SessionDetails, SessionId, SessionState,
    Student, Time,
};

/// What a destination gets.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ExportPayload {
    /// The session. A receiver drops a repeated delivery by it.
    pub session_id: SessionId,
    /// The kind of conversation.
    pub mode: Mode,
    /// Who talked.
    pub student: Student,
    /// What the class was studying.
    pub chapter: Option<PayloadChapter>,
    /// The opening question.
    pub question: Option<PayloadQuestion>,
    /// The turns that have a message, in order.
    pub conversation: Vec<Turn>,
    /// Figures over the whole conversation.
    pub metrics: SessionMetrics,
    /// Its times and its length.
    pub session_info: SessionInfo,
    /// In a research session, the latest artifact of each kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub artifacts: Option<Vec<Artifact>>,
    #[serde(skip)]
    pub(crate) locale: Locale,
    #[serde(skip)]
    pub(crate) origin: Option<LaunchOrigin>,
}

/// A chapter, without its text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct PayloadChapter {
    /// The school's own id for the chapter.
    pub id: Option<String>,
    /// Its title.
    pub title: Option<String>,
    /// The number of the Moodle course.
    pub course_id: Option<String>,
}

/// A question, without its expected answer.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct PayloadQuestion {
    /// The school's own id for the question.
    pub id: Option<String>,
    /// What the student was asked.
    pub text: Option<String>,
}

/// One turn of a conversation.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Turn {
    /// Its number, from 1.
    pub turn: u32,
    /// What the student wrote, if that slot is filled.
    pub student_message: Option<StudentMessage>,
    /// What the tutor answered, if that slot is filled.
    pub tutor_response: Option<TutorResponse>,
}

/// A student's message, with the analyst's findings.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct StudentMessage {
    /// The text, byte for byte.
    pub content: String,
    /// When it was stored.
    pub timestamp: DateTime<Utc>,
    /// How likely the analyst thinks it that an AI wrote the text.
    pub ai_probability: Option<f64>,
    /// The analyst's verdict.
    pub ai_verdict: Option<String>,
    /// The analyst's flags.
    pub flags: Vec<String>,
    /// Shown beside the verdict in the readable forms.
    #[serde(skip)]
    pub(crate) ai_confidence: Option<String>,
}

/// A tutor's message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct TutorResponse {
    /// The text, byte for byte.
    pub content: String,
    /// When it was stored.
    pub timestamp: DateTime<Utc>,
}

/// Figures over a conversation. A mean is over the values given, and absent if there are none.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SessionMetrics {
    /// The student's words, as white space divides them.
    pub total_words_student: u64,
    /// The tutor's words, as white space divides them.
    pub total_words_tutor: u64,
    /// The mean time from the tutor's previous message, or the start, to the student's.
    pub avg_response_time_seconds: Option<f64>,
    /// The mean of the analyst's probabilities for the student's messages.
    pub avg_ai_probability: Option<f64>,
    /// The distinct flags on the student's messages, sorted.
    pub flags_triggered: Vec<String>,
}

/// A session's times and length.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SessionInfo {
    /// When it began.
    pub started_at: DateTime<Utc>,
    /// When it ended.
    pub completed_at: Option<DateTime<Utc>>,
    /// The whole seconds between the two.
    pub duration_seconds: Option<u64>,
    /// How many messages the tutor sent.
    pub total_interactions: u64,
}

impl ExportPayload {
    pub(crate) fn new(
        state: &SessionState,
        details: SessionDetails,
        mut messages: Vec<Message>,
        artifacts: Vec<Artifact>,
    ) -> Self {
        messages.sort_by_key(Message::slot);
        let answers = messages.iter().filter(|message| message.role == Role::Tutor).count();
        let conversation = pair_up(messages);
        let seconds_to = |end: Time| u64::try_from((end - state.created_at).num_seconds());
        Self {
            session_id: state.id,
            mode: state.mode,
            student: details.student,
            chapter: given(PayloadChapter {
                id: details.chapter.id,
                title: details.chapter.title,
                course_id: details.chapter.course_id,
            }),
            question: given(PayloadQuestion {
                id: details.question.id,
                text: details.question.text,
            }),
            metrics: measure(&conversation, state.created_at),
            session_info: SessionInfo {
                started_at: state.created_at,
                completed_at: state.completed_at,
                duration_seconds: state.completed_at.map(|end| seconds_to(end).unwrap_or(0)),
                total_interactions: answers as u64,
            },
            conversation,
            artifacts: state
                .mode
                .has_specialists()
                .then(|| Artifact::latest_of_each_kind(artifacts)),
            locale: state.locale,
            origin: None,
        }
    }
}

fn pair_up(messages: Vec<Message>) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    for message in messages {
        let begun = turns.pop_if(|turn| turn.turn == message.turn_number);
        let mut turn = begun.unwrap_or(Turn {
            turn: message.turn_number,
            student_message: None,
            tutor_response: None,
        });
        let (content, timestamp) = (message.content, message.created_at);
        match message.role {
            Role::Tutor => turn.tutor_response = Some(TutorResponse { content, timestamp }),
            Role::Student => {
                turn.student_message = Some(StudentMessage {
                    content,
                    timestamp,
                    ai_probability: message.analysis.ai_probability,
                    ai_verdict: message.analysis.ai_verdict,
                    flags: message.analysis.flags,
                    ai_confidence: message.analysis.ai_confidence,
                });
            }
        }
        turns.push(turn);
    }
    turns
}

fn measure(turns: &[Turn], started_at: Time) -> SessionMetrics {
    let students = || turns.iter().filter_map(|t| t.student_message.as_ref());
    let tutors = turns.iter().filter_map(|t| t.tutor_response.as_ref());
    let words = |text: &str| text.split_whitespace().count() as u64;
    let flags: BTreeSet<_> = students().flat_map(|message| &message.flags).collect();
    SessionMetrics {
        total_words_student: students().map(|message| words(&message.content)).sum(),
        total_words_tutor: tutors.map(|message| words(&message.content)).sum(),
        avg_response_time_seconds: mean(response_times(turns, started_at)),
        avg_ai_probability: mean(students().filter_map(|m| m.ai_probability).collect()),
        flags_triggered: flags.into_iter().cloned().collect(),
    }
}

/// A negative time, from a message that arrived out of order, is left out.
fn response_times(turns: &[Turn], started_at: Time) -> Vec<f64> {
    let mut asked_at = started_at;
    let mut seconds = Vec::new();
    for turn in turns {
        if let Some(message) = &turn.student_message {
            let taken = (message.timestamp - asked_at).to_std();
            seconds.extend(taken.ok().as_ref().map(std::time::Duration::as_secs_f64));
        }
        if let Some(response) = &turn.tutor_response {
            asked_at = response.timestamp;
        }
    }
    seconds
}

/// Rounded to twelve places, so that the mean of 0.1 and 0.2 reads 0.15.
fn mean(values: Vec<f64>) -> Option<f64> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (!values.is_empty()).then_some((mean * 1e12).round() / 1e12)
}
