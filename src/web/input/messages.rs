//! The typed messages, from their fields.

use std::str::FromStr;

use uuid::Uuid;

use crate::app::requests::{
    CreateSession, ExpectedTurn, ExportToMoodle, GetSessionStatus, RetryExport, SaveMessage,
    TakeTurn,
};
use crate::domain::fields::{Fields, Verbatim};
use crate::domain::rules::{Correction, NewMessage};
use crate::domain::{
    Chapter, Error, JsonObject, PageRequest, Question, Result, Role, SessionId, Student, phrase,
};

const USUAL_PAGE: i64 = 100;
const LARGEST_PAGE: u32 = 500;

pub(in crate::web) fn create_session(fields: &mut Fields) -> Result<CreateSession> {
    let mut student = fields.object("student")?.unwrap_or_default();
    let id = nested_or_flat(student.optional("id")?, fields, "student_id")?;
    let student = Student {
        id: id.ok_or_else(|| fields.refuse::<String>("student.id"))?,
        external_id: student.optional("external_id")?,
        name: student.optional("name")?,
        email: student.optional("email")?,
    };
    Ok(CreateSession {
        student,
        chapter: new_chapter(fields)?,
        question: question(fields)?,
        session_id: fields.optional::<Uuid>("session_id")?.map(Into::into),
        mode: fields.optional("mode")?.unwrap_or_default(),
        max_turns: fields.optional("max_turns")?,
        locale: fields.optional("locale")?,
        persona: fields.optional("persona")?.unwrap_or_default(),
        is_trial: false,
        activity: None,
    })
}

fn new_chapter(fields: &mut Fields) -> Result<Chapter> {
    let chapter = chapter(fields)?;
    if chapter.id.is_none() && chapter != Chapter::default() {
        return Err(fields.refuse::<String>("chapter.id"));
    }
    Ok(chapter)
}

fn chapter(fields: &mut Fields) -> Result<Chapter> {
    let mut chapter = fields.object("chapter")?.unwrap_or_default();
    Ok(Chapter {
        id: nested_or_flat(chapter.optional("id")?, fields, "chapter_id")?,
        title: chapter.optional("title")?,
        course_id: chapter.optional("course_id")?,
        content: chapter.optional("content")?,
    })
}

/// A flat `question_id` may stand alone, for a school that keeps the text to itself.
fn question(fields: &mut Fields) -> Result<Question> {
    let mut nested = fields.object("question")?.unwrap_or_default();
    let needs_text = nested.has_values();
    let question = Question {
        id: nested_or_flat(nested.optional("id")?, fields, "question_id")?,
        text: nested_or_flat(nested.optional("text")?, fields, "question_text")?,
        expected_answer: nested.optional("expected_answer")?,
    };
    if needs_text && question.text.is_none() {
        return Err(fields.refuse::<String>("question.text"));
    }
    Ok(question)
}

/// `student_id` stands for `student.id`, and so on. Where both are given they must agree.
fn nested_or_flat(
    nested: Option<String>,
    fields: &mut Fields,
    flat: &str,
) -> Result<Option<String>> {
    match (nested, fields.optional(flat)?) {
        (Some(nested), Some(other)) if nested != other => {
            let words = phrase!("fields-disagree", field = flat, other = flat.replace('_', "."));
            Err(Error::invalid(words))
        }
        (nested, flat) => Ok(nested.or(flat)),
    }
}

pub(in crate::web) fn save_message(
    session_id: SessionId,
    fields: &mut Fields,
    envelope_metadata: Option<Fields>,
) -> Result<SaveMessage> {
    let role = fields.required("role")?;
    Ok(SaveMessage { session_id, message: message(role, fields, envelope_metadata)? })
}

pub(in crate::web) fn take_turn(session_id: SessionId, fields: &mut Fields) -> Result<TakeTurn> {
    Ok(TakeTurn(SaveMessage { session_id, message: message(Role::Student, fields, None)? }))
}

/// The analyst's fields belong in the metadata, of the envelope or of the message. Ones that stand
/// beside `content` are taken too, so that no finding is dropped as an unknown field.
fn message(
    role: Role,
    fields: &mut Fields,
    envelope_metadata: Option<Fields>,
) -> Result<NewMessage> {
    let content = fields.required::<Verbatim>("content")?.0;
    let mut message = NewMessage::new(fields.required("turn_number")?, role, content);
    fields.analysis(&mut message.analysis)?;
    for mut metadata in [fields.object("metadata")?, envelope_metadata].into_iter().flatten() {
        metadata.analysis(&mut message.analysis)?;
        message.metadata.extend(metadata.into_rest());
    }
    Ok(message)
}

pub(in crate::web) fn correction(fields: &mut Fields) -> Result<Correction> {
    let mut student = fields.object("student")?.unwrap_or_default();
    let correction = Correction {
        student_id: nested_or_flat(student.optional("id")?, fields, "student_id")?,
        external_id: student.optional("external_id")?,
        name: student.optional("name")?,
        email: student.optional("email")?,
        chapter: chapter(fields)?,
    };
    // A misplaced field must not pass for a correction that was made.
    if correction == Correction::default() {
        return Err(Error::invalid(phrase!("nothing-to-correct")));
    }
    Ok(correction)
}

pub(in crate::web) fn export_to_moodle(fields: &mut Fields) -> Result<ExportToMoodle> {
    let session_id = fields.session()?;
    let mut payload = fields.object("export_payload")?.unwrap_or_default();
    let turns = payload.optional::<Vec<JsonObject>>("conversation")?;
    let expected = turns.map(|turns| turns.into_iter().map(expected_turn).collect());
    let differs = |_| Error::invalid(phrase!("export-payload-differs"));
    Ok(ExportToMoodle {
        session_id,
        expected: expected.map(|turns: Result<_>| turns.map_err(differs)).transpose()?,
    })
}

fn expected_turn(turn: JsonObject) -> Result<ExpectedTurn> {
    let mut turn = Fields::from(turn);
    let number = turn.required("turn")?;
    let mut content = |slot| turn.object(slot)?.unwrap_or_default().optional("content");
    Ok((number, content("student_message")?, content("tutor_response")?))
}

pub(in crate::web) fn retry_export(fields: &mut Fields) -> Result<RetryExport> {
    Ok(RetryExport {
        session_id: fields.optional_session()?,
        destination: fields.optional("destination")?,
    })
}

pub(in crate::web) fn get_session_status(fields: &mut Fields) -> Result<GetSessionStatus> {
    let message = GetSessionStatus::new(fields.session()?);
    Ok(message.include_messages(fields.optional("include_messages")?.unwrap_or(false)))
}

pub(in crate::web) fn page<C: FromStr>(query: &mut Fields) -> Result<PageRequest<C>> {
    let limit = query.optional("limit")?.unwrap_or(USUAL_PAGE);
    if limit < 1 {
        return Err(query.refuse::<i64>("limit"));
    }
    let cursor = query.optional::<String>("cursor")?.filter(|cursor| !cursor.is_empty());
    let cursor = cursor.map(|cursor| cursor.parse());
    Ok(PageRequest {
        limit: u32::try_from(limit).map_or(LARGEST_PAGE, |limit| limit.min(LARGEST_PAGE)),
        after: cursor.transpose().map_err(|_| Error::invalid(phrase!("takes-cursor")))?,
    })
}
