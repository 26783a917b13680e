//! A transcript as a course note: find the user, check the enrolment, look, and only then write.
//!
//! Moodle makes a second note of a repeat. So each note carries its session's id, and an attempt
//! that finds it is done. A kill anywhere in here is mended by the next attempt's look.

use std::io::Write;

use serde::Deserialize;

use super::address::{self, UserLookup};
use super::reply::{MoodleStep, quote, undeliverable};
use super::{LongText, MoodleClient, WriteInDoubt};
use crate::domain::{ExportPayload, Failure, Named, SessionId, phrase};

#[derive(Deserialize)]
struct MoodleId {
    id: u64,
}

#[derive(Deserialize)]
struct NoteList {
    coursenotes: Vec<Note>,
}

#[derive(Deserialize)]
struct Note {
    id: u64,
    content: String,
}

#[derive(Deserialize)]
struct CreatedNote {
    noteid: i64,
    #[serde(default)]
    errormessage: String,
}

impl MoodleClient {
    /// The id of the session's note, which is written unless it is there.
    pub(super) async fn ensure_note<T: LongText>(
        &self,
        payload: &ExportPayload,
        transcript: impl FnOnce() -> T,
        doubt: &WriteInDoubt,
    ) -> Result<u64, Failure> {
        let course = payload.chapter.as_ref().and_then(|c| c.course_id.as_deref());
        let user = address::user(self.user_field_of(payload), &payload.student);
        let user = user.map_err(undeliverable)?;
        let course = address::course(course).map_err(undeliverable)?;
        let user = match user {
            UserLookup::Id(id) => id,
            UserLookup::LookUp(value) => self.find_user(&value).await?,
        };
        let is_enrolled = self.is_enrolled(user, course).await?;
        // An earlier attempt may have written the note before the student left the course.
        match self.find_note(user, course, payload.session_id).await {
            Ok(Some(note)) => Ok(note),
            Err(failure) if is_enrolled || !failure.is_final() => Err(failure),
            _ if is_enrolled => {
                let (marker, transcript) = (marker(payload.session_id), transcript());
                let text = move |out: &mut dyn Write| {
                    write!(out, "<div {marker}>")?;
                    transcript(out)?;
                    write!(out, "</div>")
                };
                self.create_note(user, course, text, doubt).await
            }
            _ => Err(undeliverable(phrase!("moodle-not-enrolled", user = user, course = course))),
        }
    }

    pub(super) async fn find_user(&self, value: &str) -> Result<u64, Failure> {
        let field = self.user_field.name();
        let arguments = [("field", field), ("values[0]", value)];
        let users: Vec<MoodleId> = self.call(MoodleStep::FindUser, &arguments).await?;
        match users.as_slice() {
            [user] => Ok(user.id),
            [] => Err(undeliverable(phrase!("moodle-user-unknown", field = field, user = value))),
            _ => Err(undeliverable(phrase!("moodle-user-ambiguous", field = field, user = value))),
        }
    }

    /// Moodle takes a note on anybody, so a wrong id would go unnoticed without this.
    pub(super) async fn is_enrolled(&self, user: u64, course: u64) -> Result<bool, Failure> {
        Ok(self.courses_of(user).await?.contains(&course))
    }

    pub(super) async fn courses_of(&self, user: u64) -> Result<Vec<u64>, Failure> {
        let arguments = [("userid", &*user.to_string()), ("returnusercount", "0")];
        let courses: Vec<MoodleId> = self.call(MoodleStep::ListCourses, &arguments).await?;
        Ok(courses.into_iter().map(|course| course.id).collect())
    }

    async fn find_note(
        &self,
        user: u64,
        course: u64,
        session: SessionId,
    ) -> Result<Option<u64>, Failure> {
        let arguments = [
            ("courseid", &*course.to_string()),
            ("userid", &user.to_string()),
            ("moodlewssettingraw", "1"),
        ];
        let notes: NoteList = self.call(MoodleStep::ListNotes, &arguments).await?;
        let ours = notes.coursenotes.iter().find(|note| is_marked(&note.content, session));
        Ok(ours.map(|note| note.id))
    }

    async fn create_note(
        &self,
        user: u64,
        course: u64,
        text: impl LongText,
        doubt: &WriteInDoubt,
    ) -> Result<u64, Failure> {
        let arguments = [
            ("notes[0][userid]", &*user.to_string()),
            ("notes[0][courseid]", &course.to_string()),
            ("notes[0][publishstate]", "course"),
            ("notes[0][format]", "1"),
        ];
        let [created]: [CreatedNote; 1] =
            self.write(MoodleStep::CreateNote, &arguments, ("notes[0][text]", text), doubt).await?;
        let note = u64::try_from(created.noteid).ok().filter(|id| *id > 0);
        note.ok_or_else(|| {
            doubt.set(false);
            undeliverable(phrase!("moodle-note-refused", said = quote(&created.errormessage)))
        })
    }
}

/// An `id` survives Moodle's cleaning and a teacher's edit. Released notes carry this form, so it
/// never changes.
fn marker(session: SessionId) -> String {
    format!("id=\"organizer-session-{session}\"")
}

/// The marker counts only inside a tag. A student can quote it, but their `<` arrives escaped.
fn is_marked(html: &str, session: SessionId) -> bool {
    let marker = marker(session);
    let mut tags = html.split('<').skip(1).filter_map(|rest| rest.split_once('>'));
    tags.any(|(tag, _)| tag.contains(&marker))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marker_counts_in_a_tag_and_not_in_text() {
        let session = uuid::Uuid::now_v7().into();
        let marker = marker(session);
        assert!(is_marked(&format!("<div {marker}>x</div>"), session));
        assert!(is_marked(&format!("<p>Seen.</p><div class=\"a\" {marker}>"), session));
        assert!(!is_marked(&format!("<p>&lt;div {marker}&gt;</p>"), session));
        assert!(!is_marked(&format!("{marker}>"), session));
    }
}
