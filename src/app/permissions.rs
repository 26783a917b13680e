//! Who may send which message, and what they see of its answer.

use std::time::Instant;

use serde::Serialize;

use super::requests::{ArtifactPage, Chat, FinalizedForStudent, SavedMessage};
use crate::auth::{Holder, RateLimit};
use crate::domain::rules::{Action, Command};
use crate::domain::{
    Error, KeyRole, Locale, Pass, Result, SessionId, StudentPayload, StudentSession, TakenTurn,
    phrase,
};

#[derive(Debug, Clone)]
pub(crate) struct Caller {
    pub holder: Holder,
    /// The language that they asked for.
    pub language: Option<Locale>,
}

/// The least that the sender of a message must hold. An admin may do all that an agent may, and an
/// agent all that a student may.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Access {
    Admin,
    Agent,
    /// An agent's business with one session.
    AgentOn(SessionId),
    /// The one thing that a monitor key may do.
    AnyKey,
    /// What only a teacher's pass can ask, since it names the activity.
    Teacher,
    StudentReads(SessionId),
    StudentWrites(SessionId),
}

impl Caller {
    pub(super) fn check(&self, access: Access, token_writes: &RateLimit) -> Result<()> {
        let own = match &self.holder {
            Holder::Library | Holder::Command | Holder::Launch => return Ok(()),
            Holder::Teacher(_) if matches!(access, Access::Teacher) => return Ok(()),
            Holder::Teacher(_) => return Err(Error::forbidden(phrase!("pass-may-not"))),
            Holder::SessionToken(own) => *own,
            Holder::Key { role, .. } => {
                return match (role, access) {
                    (_, Access::AnyKey) => Ok(()),
                    (KeyRole::Monitor, _)
                    | (KeyRole::Agent, Access::Admin)
                    | (_, Access::Teacher) => {
                        Err(Error::forbidden(phrase!("role-may-not", role = role)))
                    }
                    _ => Ok(()),
                };
            }
        };
        match access {
            // A student learns nothing of other sessions, not even that they exist.
            Access::AgentOn(id) | Access::StudentReads(id) | Access::StudentWrites(id)
                if id != own =>
            {
                Err(Error::session_not_found())
            }
            Access::StudentReads(_) => Ok(()),
            Access::StudentWrites(_) => token_writes.admit(own, Instant::now()),
            Access::Admin
            | Access::Agent
            | Access::AgentOn(_)
            | Access::AnyKey
            | Access::Teacher => Err(not_for_students()),
        }
    }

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
        matches!(self.holder, Holder::SessionToken(_))
    }

    pub(super) fn pass(&self) -> Result<&Pass> {
        match &self.holder {
            Holder::Teacher(pass) => Ok(pass),
            _ => Err(Error::internal()),
        }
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
