//! Whose note it is, and in which course. Neither is ever guessed: a transcript on the wrong
//! person is worse than a late one.

use crate::config::{MoodleSettings, UserField};
use crate::domain::{Phrase, Student, phrase};

/// How to find the student in Moodle.
pub(super) enum UserLookup {
    Id(u64),
    LookUp(String),
}

/// What a note for this student and course would lack, where notes are what the settings ask for.
pub(crate) fn gaps(
    settings: &MoodleSettings,
    student: &Student,
    course_id: Option<&str>,
) -> Vec<Phrase> {
    if settings.url.is_none() || settings.function.is_some() {
        return Vec::new();
    }
    let gaps = [user(settings.user_field, student).err(), course(course_id).err()];
    gaps.into_iter().flatten().collect()
}

/// Fails for a user or a course that no note could ever be written for. An empty one is none.
pub(crate) fn check_ids(
    settings: &MoodleSettings,
    user_id: Option<&str>,
    course_id: Option<&str>,
) -> Result<(), Phrase> {
    let is_checked =
        |id: &&str| !id.is_empty() && settings.url.is_some() && settings.function.is_none();
    let given = |id| Student::new("").external_id(id);
    user_id.filter(is_checked).map(|id| user(settings.user_field, &given(id))).transpose()?;
    course_id.filter(is_checked).map(|id| course(Some(id))).transpose().map(drop)
}

pub(super) fn user(field: UserField, student: &Student) -> Result<UserLookup, Phrase> {
    let given = student.external_id.as_deref().map(str::trim);
    let given = given.ok_or_else(|| phrase!("moodle-user-missing", field = field))?;
    match field {
        UserField::Id => {
            let id = number(given).map(UserLookup::Id);
            id.ok_or_else(|| phrase!("moodle-user-not-a-number", user = given))
        }
        // Moodle's usernames are all in lower case, and it refuses to look up any other.
        UserField::Username => Ok(UserLookup::LookUp(given.to_lowercase())),
        UserField::IdNumber | UserField::Email => Ok(UserLookup::LookUp(given.to_owned())),
    }
}

pub(super) fn course(course_id: Option<&str>) -> Result<u64, Phrase> {
    let given = course_id.ok_or_else(|| phrase!("moodle-course-missing"))?;
    number(given.trim()).ok_or_else(|| phrase!("moodle-course-not-a-number", course = given))
}

/// Moodle reads an id of 0 as "the caller" or "any".
fn number(text: &str) -> Option<u64> {
    text.parse().ok().filter(|id| *id > 0)
}
