//! Whose note it is, and in which course. Neither is ever guessed: a transcript on the wrong
//! person is worse than a late one.

use crate::config::{MoodleSettings, UserField};
use crate::domain::{Phrase, Student, phrase};

/// How to find the student in Moodle.
pub(super) enum User {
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

pub(super) fn user(field: UserField, student: &Student) -> Result<User, Phrase> {
    let given = student.external_id.as_deref().map(str::trim);
    let given = given.ok_or_else(|| phrase!("moodle-user-missing", field = field))?;
    match field {
        UserField::Id => {
            let id = number(given).map(User::Id);
            id.ok_or_else(|| phrase!("moodle-user-not-a-number", user = given))
        }
        // Moodle's usernames are all in lower case, and it refuses to look up any other.
        UserField::Username => Ok(User::LookUp(given.to_lowercase())),
        UserField::IdNumber | UserField::Email => Ok(User::LookUp(given.to_owned())),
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
