//! The bodies that a route and its action share, and the messages that they stand for.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::app::requests::CreateSession;
use crate::domain::lenient::{self, field};
use crate::domain::rules::{Correction, NewMessage};
use crate::domain::{
    Analysis, Chapter, Error, JsonObject, Locale, Mode, Persona, Question, Result, Role, Student,
    Tutor, limits, phrase,
};

#[derive(Default, Serialize, Deserialize, ToSchema)]
pub(super) struct StudentBody {
    /// The school's own id for the student. A new session needs it, and a correction cannot change it.
    id: Option<String>,
    /// The student in Moodle, by the field that `moodle.user_field` names.
    external_id: Option<String>,
    name: Option<String>,
    email: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct SessionBody {
    #[schema(value_type = Student, required = true)]
    student: Option<StudentBody>,
    /// Where given, it needs its `id`.
    chapter: Option<Chapter>,
    /// Where given, it needs its `text`.
    question: Option<Question>,
    /// The caller's own id for the session, which makes the request safe to send again.
    #[serde(default, deserialize_with = "field::uuid")]
    session_id: Option<Uuid>,
    #[serde(default)]
    mode: Mode,
    /// The setting `orchestrator.tutor` unless given.
    tutor: Option<Tutor>,
    #[schema(minimum = 1, maximum = 100)]
    max_turns: Option<i64>,
    #[serde(default, deserialize_with = "field::locale")]
    locale: Option<Locale>,
    #[serde(default)]
    persona: Persona,
    /// Stands for `student.id`.
    student_id: Option<String>,
    /// Stands for `chapter.id`.
    chapter_id: Option<String>,
    /// Stands for `question.id`. It may come with no text, where the school keeps that to itself.
    question_id: Option<String>,
    /// Stands for `question.text`.
    question_text: Option<String>,
}

impl SessionBody {
    pub(super) fn into_message(self) -> Result<CreateSession> {
        let (mut chapter, mut question) =
            (self.chapter.unwrap_or_default(), self.question.unwrap_or_default());
        let needs_text = question != Question::default();
        chapter.id = nested_or_flat(chapter.id, self.chapter_id, "chapter_id")?;
        question.id = nested_or_flat(question.id, self.question_id, "question_id")?;
        question.text = nested_or_flat(question.text, self.question_text, "question_text")?;
        let StudentBody { id, external_id, name, email } = self.student.unwrap_or_default();
        let missing = |field: &str| Error::invalid(phrase!("field-missing", field = field));
        let id = nested_or_flat(id, self.student_id, "student_id")?
            .ok_or_else(|| missing("student.id"))?;
        if chapter.id.is_none() && chapter != Chapter::default() {
            return Err(missing("chapter.id"));
        } else if needs_text && question.text.is_none() {
            return Err(missing("question.text"));
        }
        Ok(CreateSession {
            chapter,
            question,
            session_id: self.session_id.map(Into::into),
            mode: self.mode,
            max_turns: self.max_turns,
            locale: self.locale,
            persona: self.persona,
            tutor: self.tutor,
            ..CreateSession::new(Student { id, external_id, name, email })
        })
    }
}

/// A field that is absent or null keeps its value, and an empty text clears it.
#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub(super) struct CorrectionBody {
    student: StudentBody,
    chapter: Chapter,
    /// Stands for `student.id`.
    student_id: Option<String>,
    /// Stands for `chapter.id`.
    chapter_id: Option<String>,
}

impl CorrectionBody {
    pub(super) fn into_correction(self) -> Result<Correction> {
        let (StudentBody { id, external_id, name, email }, mut chapter) =
            (self.student, self.chapter);
        let student_id = nested_or_flat(id, self.student_id, "student_id")?;
        chapter.id = nested_or_flat(chapter.id, self.chapter_id, "chapter_id")?;
        let correction = Correction { student_id, external_id, name, email, chapter };
        // A misplaced field must not pass for a correction that was made.
        if correction == Correction::default() {
            return Err(Error::invalid(phrase!("nothing-to-correct")));
        }
        Ok(correction)
    }
}

/// Where both `student.id` and `student_id` are given they must agree, and so on.
fn nested_or_flat(
    nested: Option<String>,
    flat: Option<String>,
    name: &str,
) -> Result<Option<String>> {
    if nested.is_some() && flat.is_some() && nested != flat {
        let words = phrase!("fields-disagree", field = name, other = name.replace('_', "."));
        return Err(Error::invalid(words));
    }
    Ok(nested.or(flat))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct MessageRole {
    #[serde(deserialize_with = "field::role")]
    pub role: Role,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct MessageBody {
    /// At most 256 KiB.
    #[serde(deserialize_with = "field::exact_text")]
    #[schema(min_length = 1)]
    content: String,
    #[schema(minimum = 1)]
    turn_number: i64,
    /// The analyst's fields, and any keys of the caller's own.
    #[schema(value_type = Option<Analysis>)]
    metadata: Option<JsonObject>,
}

impl MessageBody {
    /// The analyst's fields belong in the metadata, of the message or of an action's envelope. Ones
    /// that stand beside `content` are taken too, so that no finding is dropped as an unknown field.
    pub(super) fn read(
        role: Role,
        mut json: Value,
        outer: Option<JsonObject>,
    ) -> Result<NewMessage> {
        let Self { content, turn_number, metadata } = lenient::read(&mut json)?;
        let mut message = NewMessage::new(turn_number, role, content);
        message.analysis = lenient::read(&mut json)?;
        for mut metadata in [metadata, outer].into_iter().flatten() {
            let take = |key: &str| metadata.remove_entry(key);
            let mut findings = limits::ANALYSTS_KEYS.into_iter().filter_map(take).collect();
            message.analysis.merge(lenient::read_inside(Some("metadata"), &mut findings)?);
            message.metadata.extend(metadata);
        }
        Ok(message)
    }
}

#[derive(Deserialize, ToSchema)]
#[expect(dead_code, reason = "each part is read by itself")]
pub(super) struct AuthoredMessage {
    #[serde(flatten)]
    author: MessageRole,
    #[serde(flatten)]
    message: MessageBody,
}
