//! The limits on input, which hold for every caller.

use crate::domain::{Chapter, Error, ErrorCode, Result, phrase};

pub(crate) const LARGEST_REQUEST: usize = 2 << 20;
pub(super) const LARGEST_MESSAGE: usize = 256 << 10;
pub(super) const LARGEST_METADATA: usize = 32 << 10;
pub(super) const DEEPEST_METADATA: usize = 32;

/// Ids are indexed, and PostgreSQL bounds the size of an index entry.
const LONGEST_ID: usize = 255;
const LONGEST_NAME: usize = 1000;

pub(super) fn check_size(field: &str, bytes: usize, most: usize) -> Result<()> {
    if bytes > most {
        let words = phrase!("too-large", field = field, kib = most >> 10);
        return Err(Error::new(ErrorCode::PayloadTooLarge, words));
    }
    Ok(())
}

pub(super) fn check_not_blank(field: &str, text: &str) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Error::invalid(phrase!("takes-some-text", field = field)));
    }
    Ok(())
}

pub(super) fn check_id(field: &str, id: Option<&str>) -> Result<()> {
    check_length(field, id, LONGEST_ID)
}

pub(super) fn check_person(
    external_id: Option<&str>,
    name: Option<&str>,
    email: Option<&str>,
) -> Result<()> {
    check_id("student.external_id", external_id)?;
    check_length("student.name", name, LONGEST_NAME)?;
    check_length("student.email", email, LONGEST_NAME)
}

pub(super) fn check_chapter(chapter: &Chapter) -> Result<()> {
    check_id("chapter.id", chapter.id.as_deref())?;
    check_id("chapter.course_id", chapter.course_id.as_deref())?;
    check_length("chapter.title", chapter.title.as_deref(), LONGEST_NAME)
}

fn check_length(field: &str, text: Option<&str>, most: usize) -> Result<()> {
    if text.is_some_and(|text| text.chars().nth(most).is_some()) {
        return Err(Error::invalid(phrase!("takes-shorter-text", field = field, most = most)));
    }
    Ok(())
}
