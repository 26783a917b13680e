//! Whether the token's user has the capabilities that a note needs, found out without writing one.
//!
//! Moodle tells nobody their capabilities. Some show in any course; the rest only on a student.

use serde::Deserialize;

use super::MoodleClient;
use super::address::{self, UserLookup};
use super::probe::SiteInfo;
use super::reply::{MoodleStep, refused, undeliverable};
use crate::config::UserField;
use crate::domain::{Failure, JsonObject, Student, phrase};

/// The courses and users that are tried where none is named. 1 is the front page, and the guest.
const GUESSES: std::ops::RangeInclusive<u64> = 2..=31;

/// Every site has its guest.
const GUEST: &str = "1";

/// A student and a course of theirs, as a session would name them.
#[derive(Debug, Clone)]
pub(crate) struct SampleStudent {
    pub user: String,
    pub course: String,
}

pub(crate) enum ProfileGap {
    /// It sees no profile, unless by a role in the person's course.
    Whole,
    /// It lacks this capability for the field that students are looked up by.
    Field(&'static str),
}

#[derive(Deserialize)]
struct NoteCapabilities {
    /// Sites before 3.7 do not say.
    canmanagecoursenotes: Option<bool>,
}

impl MoodleClient {
    pub(crate) fn writes_notes(&self) -> bool {
        self.function.is_none()
    }

    /// Takes each step of a delivery to `example`, but for the write.
    pub(crate) async fn rehearse(
        &self,
        site: &SiteInfo,
        example: &SampleStudent,
    ) -> Result<(), Failure> {
        let student = Student::new("").external_id(&example.user);
        let user = address::user(self.user_field, &student).map_err(undeliverable)?;
        let course = address::course(Some(&example.course)).map_err(undeliverable)?;
        self.check_rights(site, course).await?;
        let user = match user {
            UserLookup::Id(id) => id,
            UserLookup::LookUp(value) => self.find_user(&value).await?,
        };
        match self.is_enrolled(user, course).await? {
            true => Ok(()),
            false => {
                Err(undeliverable(phrase!("moodle-not-enrolled", user = user, course = course)))
            }
        }
    }

    /// The first course that the token's user can enter, once its notes have passed the check.
    /// `None` where no guess was a course.
    pub(crate) async fn try_any_course(&self, site: &SiteInfo) -> Result<Option<u64>, Failure> {
        let mut closed = None;
        for course in GUESSES {
            match self.check_rights(site, course).await {
                Ok(()) => return Ok(Some(course)),
                Err(failure) if failure.phrase.id == "moodle-course-closed" => {
                    closed = Some(failure);
                }
                Err(failure) if failure.is_final() => {}
                Err(failure) => return Err(failure),
            }
        }
        closed.map_or(Ok(None), Err)
    }

    /// Whether Moodle shows the courses of any of its first users, as it must a student's.
    pub(crate) async fn shows_any_enrolment(&self, site: &SiteInfo) -> Result<bool, Failure> {
        for user in GUESSES.filter(|user| *user != site.userid) {
            match self.courses_of(user).await {
                Ok(courses) if !courses.is_empty() => return Ok(true),
                Err(failure) if !failure.is_final() => return Err(failure),
                _ => {}
            }
        }
        Ok(false)
    }

    /// What the token's user lacks for reading the profiles of the whole site.
    pub(crate) async fn profile_gap(&self, site: &SiteInfo) -> Result<Option<ProfileGap>, Failure> {
        if !site.offers(MoodleStep::FindUser) {
            return Ok(None);
        }
        let arguments = [("field", "id"), ("values[0]", GUEST)];
        let users: Vec<JsonObject> = self.call(MoodleStep::FindUser, &arguments).await?;
        let Some(guest) = users.first() else {
            return Ok(Some(ProfileGap::Whole));
        };
        let (field, capability) = match self.user_field {
            UserField::Id => return Ok(None),
            UserField::IdNumber | UserField::Username => ("username", "moodle/user:viewalldetails"),
            UserField::Email => ("email", "moodle/site:viewuseridentity"),
        };
        Ok((!guest.contains_key(field)).then_some(ProfileGap::Field(capability)))
    }

    /// It asks for the notes on the token's own user, so no student's are read.
    async fn check_rights(&self, site: &SiteInfo, course: u64) -> Result<(), Failure> {
        let arguments = [("courseid", &*course.to_string()), ("userid", &site.userid.to_string())];
        let rights: NoteCapabilities = self.call(MoodleStep::ListNotes, &arguments).await?;
        if rights.canmanagecoursenotes == Some(false) {
            let (function, said) = (MoodleStep::CreateNote.function(), "moodle/notes:manage");
            let words = phrase!("moodle-capability-missing", function = function, said = said);
            return Err(refused(words));
        }
        Ok(())
    }
}
