//! The limits on input, which hold for every caller.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::text::is_deeper_than;
use super::{Analysis, Chapter, Error, ErrorCode, JsonObject, Result, phrase};

pub(crate) const LARGEST_REQUEST: usize = 2 << 20;
pub(crate) const LARGEST_MESSAGE: usize = 256 << 10;
/// Of all of a session's messages.
pub(crate) const LARGEST_SESSION: usize = 8 << 20;
/// Of a plan. With the longest question and expected answer, it fills a request.
pub(crate) const LARGEST_CHAPTER: usize = 1536 << 10;
const LARGEST_METADATA: usize = 32 << 10;
const DEEPEST_METADATA: usize = 32;

/// Ids are indexed, and PostgreSQL bounds the size of an index entry.
pub(crate) const LONGEST_ID: usize = 255;
pub(crate) const LONGEST_NAME: usize = 1000;
const LONGEST_GUIDANCE: usize = 10_000;
const MOST_MISCONCEPTIONS: usize = 50;
pub(crate) const LONGEST_COMMENT: usize = 5000;
pub(crate) const HIGHEST_MARK: f64 = 1000.0;

pub(crate) const ANALYSTS_KEYS: [&str; 5] =
    ["ai_probability", "ai_verdict", "ai_confidence", "flags", "metrics"];

pub(crate) fn check_size(field: &str, bytes: usize, most: usize) -> Result<()> {
    if bytes > most {
        let words = phrase!("too-large", field = field, kib = most >> 10);
        return Err(Error::new(ErrorCode::PayloadTooLarge, words));
    }
    Ok(())
}

pub(crate) fn check_not_blank(field: &str, text: &str) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Error::invalid(phrase!("takes-some-text", field = field)));
    }
    Ok(())
}

pub(crate) fn check_id(field: &str, id: Option<&str>) -> Result<()> {
    check_length(field, id, LONGEST_ID)
}

pub(crate) fn check_person(
    external_id: Option<&str>,
    name: Option<&str>,
    email: Option<&str>,
) -> Result<()> {
    check_id("student.external_id", external_id)?;
    check_length("student.name", name, LONGEST_NAME)?;
    check_length("student.email", email, LONGEST_NAME)
}

pub(crate) fn check_chapter(chapter: &Chapter) -> Result<()> {
    check_id("chapter.id", chapter.id.as_deref())?;
    check_id("chapter.course_id", chapter.course_id.as_deref())?;
    check_length("chapter.title", chapter.title.as_deref(), LONGEST_NAME)
}

/// Drops what is blank. Both go whole into each diagnosis's prompt, so they are kept short.
pub(crate) fn tidy_guidance(
    prefix: &str,
    guidance: &mut Option<String>,
    misconceptions: &mut Vec<String>,
) -> Result<()> {
    guidance.take_if(|text| text.trim().is_empty());
    check_length(&format!("{prefix}guidance"), guidance.as_deref(), LONGEST_GUIDANCE)?;
    misconceptions.retain(|text| !text.trim().is_empty());
    let field = format!("{prefix}misconceptions");
    if misconceptions.len() > MOST_MISCONCEPTIONS {
        let most = MOST_MISCONCEPTIONS;
        return Err(Error::invalid(phrase!("takes-fewer-items", field = field, most = most)));
    }
    misconceptions.iter().try_for_each(|text| check_length(&field, Some(text), LONGEST_NAME))
}

pub(crate) fn check_metadata(analysis: &Analysis, metadata: &JsonObject) -> Result<()> {
    if analysis.ai_probability.is_some_and(|p| !(0.0..=1.0).contains(&p)) {
        return Err(Error::invalid(phrase!(
            "takes-probability",
            field = "metadata.ai_probability"
        )));
    }
    if let Some(key) = ANALYSTS_KEYS.iter().find(|key| metadata.contains_key(**key)) {
        return Err(Error::invalid(phrase!("key-is-the-analysts", key = key)));
    }
    // The metadata object is the first level, and its `metrics` the second.
    let is_too_deep = |object: &JsonObject, level| {
        object.values().any(|value| is_deeper_than(DEEPEST_METADATA - level, value))
    };
    if is_too_deep(metadata, 1) || is_too_deep(&analysis.metrics, 2) {
        let words = phrase!("too-deep", field = "metadata", levels = DEEPEST_METADATA);
        return Err(Error::invalid(words));
    }
    check_size("metadata", size_as_sent(analysis, metadata), LARGEST_METADATA)
}

/// The bytes of the one compact JSON object that would bring both.
fn size_as_sent(analysis: &Analysis, metadata: &JsonObject) -> usize {
    let analysis = serde_json::to_value(analysis).unwrap_or_default();
    let is_given = |(_, value): &(&String, &Value)| match value {
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        other => !other.is_null(),
    };
    let given = analysis.as_object().into_iter().flatten().filter(is_given);
    let size = |(key, value): (&String, &Value)| {
        Value::from(key.as_str()).to_string().len() + value.to_string().len() + ":,".len()
    };
    1 + given.chain(metadata).map(size).sum::<usize>()
}

pub(crate) fn check_number(field: &str, number: f64, range: RangeInclusive<f64>) -> Result<()> {
    if !range.contains(&number) {
        let (least, most) = range.into_inner();
        let words = phrase!("takes-number-between", field = field, least = least, most = most);
        return Err(Error::invalid(words));
    }
    Ok(())
}

pub(crate) fn check_length(field: &str, text: Option<&str>, most: usize) -> Result<()> {
    if text.is_some_and(|text| text.chars().nth(most).is_some()) {
        return Err(Error::invalid(phrase!("takes-shorter-text", field = field, most = most)));
    }
    Ok(())
}
