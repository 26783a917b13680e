//! What a student sees of an answer. All that they can ever be answered stands in this file.

use serde::Serialize;
use utoipa::ToSchema;

use super::Caller;
use super::permissions::not_for_students;
use super::requests::{
    ChatPage, CreatedSession, ExportedSession, FinalizedForStudent, FinalizedSession, Requeued,
    SavedMessage,
};
use crate::domain::{
    Artifact, ExportPayload, Locale, Page, Result, Session, StudentPayload, StudentSession,
    TakenTurn,
};

/// An answer to a request that a student may send.
pub(crate) trait Redact: Serialize + Sized + Send + Sync + 'static {
    type ForStudent: Serialize + Send + Sync;

    fn for_student(self) -> Option<Self::ForStudent>;

    /// The language of the session that it is about.
    fn locale(&self) -> Option<Locale>;
}

/// A key or a teacher gets the whole answer, and a student their view of it.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub(crate) enum Redacted<Whole, ForStudent> {
    Whole(Whole),
    Student(ForStudent),
}

/// `answer => what a student gets, |answer| how that is made, the session's language;`
macro_rules! redactions {
    ($($answer:ty => $view:ty, |$it:pat_param| $for_student:expr, $locale:expr;)+) => {$(
        #[allow(unused_variables, reason = "some rows use the answer in one function only")]
        impl Redact for $answer {
            type ForStudent = $view;

            fn for_student(self) -> Option<$view> {
                let $it = self;
                $for_student
            }

            fn locale(&self) -> Option<Locale> {
                let $it = self;
                $locale
            }
        }
    )+};
}

redactions! {
    Session => StudentSession, |it| Some(it.into()), Some(it.locale);
    ExportPayload => StudentPayload, |it| Some((&it).into()), Some(it.locale);
    FinalizedSession => FinalizedForStudent, |it| Some(it.into()), Some(it.export_payload.locale);
    SavedMessage => Self, |it| Some(it), Some(it.locale);
    TakenTurn => Self, |it| Some(it), Some(it.locale);
    Page<Artifact> => Self, |it| Some(it), None;
    ChatPage => Self, |it| Some(it), None;
    CreatedSession => (), |it| None, Some(it.session.locale);
    ExportedSession => (), |it| None, Some(it.locale);
    Requeued => (), |_| None, None;
}

impl Caller {
    pub(crate) fn show<T: Redact>(&self, reply: T) -> Result<Redacted<T, T::ForStudent>> {
        if !self.is_student() {
            return Ok(Redacted::Whole(reply));
        }
        reply.for_student().map(Redacted::Student).ok_or_else(not_for_students)
    }
}
