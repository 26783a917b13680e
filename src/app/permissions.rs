//! Who may send which message, and what they see of its answer.

use std::time::Instant;

use serde::Serialize;

use super::App;
use super::requests::{ArtifactPage, Chat, FinalizedForStudent, SavedMessage};
use crate::auth::{Holder, LaunchToken};
use crate::classroom::activity_not_found;
use crate::domain::classroom::Teacher;
use crate::domain::rules::{Action, Command};
use crate::domain::{
    ActivityId, Error, KeyRole, Locale, Result, SessionId, StudentPayload, StudentSession,
    TakenTurn, phrase,
};

#[derive(Debug, Clone)]
pub(crate) struct Caller {
    pub holder: Holder,
    /// The language that they asked for.
    pub language: Option<Locale>,
}

/// The least that the sender of a message must hold. An admin may do all that an agent may, and an
/// agent all that a student may. An agent may do what a teacher may, unless that needs the person.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Access {
    Admin,
    Agent,
    /// An agent's business with one session.
    AgentOn(SessionId),
    /// The one thing that a monitor key may do.
    AnyKey,
    /// Its student may, and a teacher who sees them.
    StudentReads(SessionId),
    StudentWrites(SessionId),
    /// Its student may, and a teacher who sees them.
    Ends(SessionId),
    /// A teacher who sees its student may.
    Steers(SessionId),
    ReadsActivity(ActivityId),
    /// No assistant may.
    EditsActivity(ActivityId),
    /// Only a teacher may, since the try-out is theirs.
    TriesActivity(ActivityId),
    /// Only the teacher whom Select content has launched may.
    SelectsContent {
        writes: bool,
    },
}

impl Access {
    fn session(self) -> Option<SessionId> {
        use Access::*;
        match self {
            AgentOn(id) | StudentReads(id) | StudentWrites(id) | Ends(id) | Steers(id) => Some(id),
            _ => None,
        }
    }

    fn activity(self) -> Option<ActivityId> {
        use Access::*;
        match self {
            ReadsActivity(id) | EditsActivity(id) | TriesActivity(id) => Some(id),
            _ => None,
        }
    }

    /// Whether it counts as use of a launch's token. A page that only reads may have been left.
    fn is_use(self) -> bool {
        use Access::*;
        !matches!(self, StudentReads(_) | ReadsActivity(_) | SelectsContent { writes: false })
    }
}

impl App {
    pub(super) async fn authorize(&self, caller: &Caller, access: Access) -> Result<()> {
        match &caller.holder {
            Holder::Library | Holder::Command | Holder::Launch => {}
            Holder::Key { role, .. } => check_key(*role, access)?,
            Holder::Student(own, _) => self.check_student(*own, access)?,
            Holder::Teacher(teacher, _) => self.check_teacher(teacher, access).await?,
        }
        if let Some(token) = caller.holder.launch_token().filter(|_| access.is_use()) {
            self.authenticator.renew_token(token).await?;
        }
        Ok(())
    }

    fn check_student(&self, own: SessionId, access: Access) -> Result<()> {
        match access {
            // A student learns nothing of other sessions, not even that they exist.
            _ if access.session().is_some_and(|id| id != own) => Err(Error::session_not_found()),
            Access::StudentReads(_) => Ok(()),
            Access::StudentWrites(_) | Access::Ends(_) => {
                self.token_writes.admit(own, Instant::now())
            }
            _ => Err(not_for_students()),
        }
    }

    async fn check_teacher(&self, teacher: &Teacher, access: Access) -> Result<()> {
        use Access::*;
        if let Some(id) = access.session() {
            self.classroom.check_sees(teacher.clone(), id).await?;
        }
        match access {
            _ if access.activity().is_some_and(|id| Some(id) != teacher.activity()) => {
                Err(activity_not_found())
            }
            EditsActivity(_) | SelectsContent { .. } if teacher.is_assistant => {
                Err(Error::forbidden(phrase!("assistant-may-not")))
            }
            SelectsContent { .. } if teacher.activity().is_none() => Ok(()),
            StudentReads(_) | Ends(_) | Steers(_) => Ok(()),
            ReadsActivity(_) | EditsActivity(_) | TriesActivity(_) => Ok(()),
            Admin | Agent | AgentOn(_) | AnyKey | StudentWrites(_) | SelectsContent { .. } => {
                Err(Error::forbidden(phrase!("teacher-may-not")))
            }
        }
    }
}

fn check_key(role: KeyRole, access: Access) -> Result<()> {
    match (role, access) {
        (_, Access::AnyKey) => Ok(()),
        (KeyRole::Monitor, _)
        | (KeyRole::Agent, Access::Admin)
        | (_, Access::TriesActivity(_) | Access::SelectsContent { .. }) => {
            Err(Error::forbidden(phrase!("role-may-not", role = role)))
        }
        _ => Ok(()),
    }
}

impl Caller {
    pub(crate) fn show<T: Disclose>(&self, reply: T) -> Result<Shown<T>> {
        if !self.is_student() {
            return Ok(Shown::Whole(reply));
        }
        reply.for_student().map(Shown::Student).ok_or_else(not_for_students)
    }

    /// An error's detail may quote what the model was told.
    pub(crate) fn show_error(&self, error: Error) -> Error {
        if self.is_student() { error.with_detail(None) } else { error }
    }

    pub(super) fn is_student(&self) -> bool {
        matches!(self.holder, Holder::Student(..))
    }

    pub(super) fn teacher(&self) -> Option<&Teacher> {
        match &self.holder {
            Holder::Teacher(teacher, _) => Some(teacher),
            _ => None,
        }
    }

    /// Any other credential has no idle time, and cannot be ended by its holder.
    pub(crate) fn launch_token(&self) -> Result<&LaunchToken> {
        self.holder.launch_token().ok_or_else(|| Error::forbidden(phrase!("not-a-launch-token")))
    }

    pub(super) fn command(&self, session_id: SessionId, action: Action) -> Command {
        Command { session_id, actor: self.holder.actor(), action }
    }

    pub(crate) fn language_or(&self, fallback: Locale) -> Locale {
        self.language.unwrap_or(fallback)
    }
}

pub(super) fn not_for_students() -> Error {
    Error::forbidden(phrase!("token-may-not"))
}

/// An answer that can leave the process. A student gets none of it unless it says what.
pub(crate) trait Disclose: Serialize + Sized {
    fn for_student(self) -> Option<StudentReply> {
        None
    }

    /// The language of the session that it is about.
    fn locale(&self) -> Option<Locale> {
        None
    }
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Shown<T> {
    Whole(T),
    Student(StudentReply),
}

impl<T: Disclose> Shown<T> {
    pub(crate) fn locale(&self) -> Option<Locale> {
        match self {
            Self::Whole(reply) => reply.locale(),
            Self::Student(StudentReply::Saved(saved)) => saved.locale(),
            Self::Student(StudentReply::Turn(turn)) => turn.locale(),
            Self::Student(StudentReply::Artifacts(_) | StudentReply::Chat(_)) => None,
            Self::Student(StudentReply::Session(session)) => Some(session.locale),
            Self::Student(StudentReply::Finalized(finalized)) => Some(finalized.locale),
            Self::Student(StudentReply::Transcript(transcript)) => Some(transcript.locale),
        }
    }
}

/// Everything that the holder of a session token is ever answered.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum StudentReply {
    Session(Box<StudentSession>),
    Transcript(Box<StudentPayload>),
    Saved(SavedMessage),
    Turn(Box<TakenTurn>),
    Artifacts(ArtifactPage),
    Chat(Box<Chat>),
    Finalized(FinalizedForStudent),
}
