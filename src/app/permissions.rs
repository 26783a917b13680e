//! Who may send which message.

use std::time::Instant;

use super::App;
use crate::auth::{LaunchToken, Principal};
use crate::classroom::activity_not_found;
use crate::domain::classroom::{DeepLink, Teacher, TeacherTask};
use crate::domain::rules::{Action, Command};
use crate::domain::{
    ActivityId, Error, KeyRole, Locale, Question, Result, Session, SessionId, StoredSession, phrase,
};
use crate::persistence::safeguarding;

#[derive(Debug, Clone)]
pub(crate) struct Caller {
    pub principal: Principal,
    /// The language that they asked for.
    pub language: Option<Locale>,
    /// Whether the dashboard or the safeguarding page asks, so that a key's holder is a person.
    pub is_at_page: bool,
}

/// The least that the sender of a message must hold. An admin may do all that an agent may, and an
/// agent all that a student may. An agent may do what a teacher may, unless that needs the person.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Permission {
    Admin,
    Agent,
    /// An agent's business with one session.
    AgentOn(SessionId),
    /// The one thing that a monitor key may do.
    ReadsMetrics,
    /// A safeguarding key may, and a teacher for their own students.
    Concerns {
        writes: bool,
    },
    /// Its student may, and a teacher who sees them.
    StudentReads(SessionId),
    StudentWrites(SessionId),
    /// Its student may, and a teacher who sees them.
    Ends(SessionId),
    /// A teacher who sees its student may.
    Steers(SessionId),
    ReadsActivity(ActivityId),
    /// Any of its teachers may, for the students whom they see.
    SteersActivity(ActivityId),
    /// No assistant may.
    EditsActivity(ActivityId),
    /// Only a teacher may, since the try-out is theirs.
    TriesActivity(ActivityId),
    /// Has a file read, questions suggested or a plan rehearsed. No assistant may.
    Prepares,
    /// Only the teacher whom Select content has launched may.
    SelectsContent {
        writes: bool,
    },
}

impl Permission {
    fn session(self) -> Option<SessionId> {
        use Permission::*;
        match self {
            AgentOn(id) | StudentReads(id) | StudentWrites(id) | Ends(id) | Steers(id) => Some(id),
            _ => None,
        }
    }

    fn activity(self) -> Option<ActivityId> {
        use Permission::*;
        match self {
            ReadsActivity(id) | SteersActivity(id) | EditsActivity(id) | TriesActivity(id) => {
                Some(id)
            }
            _ => None,
        }
    }

    /// Whether it counts as use of a launch's token. A page that only reads may have been left.
    fn is_use(self) -> bool {
        use Permission::*;
        !matches!(
            self,
            StudentReads(_)
                | ReadsActivity(_)
                | SelectsContent { writes: false }
                | Concerns { writes: false }
        )
    }
}

impl App {
    pub(super) async fn authorize(&self, caller: &Caller, access: Permission) -> Result<()> {
        match &caller.principal {
            Principal::Library | Principal::Command | Principal::Launch => {}
            Principal::Key { role: KeyRole::Safeguarding, .. } => {
                self.check_safeguarding(access).await?
            }
            Principal::Key { role, .. } => check_key(*role, access)?,
            Principal::Student(own, _) => self.check_student(*own, access)?,
            Principal::Teacher(teacher, _) => self.check_teacher(teacher, access).await?,
        }
        if let Some(token) = caller.principal.launch_token().filter(|_| access.is_use()) {
            self.authenticator.renew_token(token).await?;
        }
        Ok(())
    }

    /// Its holder reads the sessions that have a concern, and learns nothing of any other.
    async fn check_safeguarding(&self, access: Permission) -> Result<()> {
        match access {
            Permission::Concerns { .. } => Ok(()),
            Permission::StudentReads(id) => {
                let has_concern =
                    self.persistence.read(move |db| safeguarding::has_concern(db, id));
                has_concern.await?.then_some(()).ok_or_else(Error::session_not_found)
            }
            _ => Err(Error::forbidden(phrase!("role-may-not", role = KeyRole::Safeguarding))),
        }
    }

    fn check_student(&self, own: SessionId, access: Permission) -> Result<()> {
        match access {
            // A student learns nothing of other sessions, not even that they exist.
            _ if access.session().is_some_and(|id| id != own) => Err(Error::session_not_found()),
            Permission::StudentReads(_) => Ok(()),
            Permission::StudentWrites(_) | Permission::Ends(_) => {
                self.token_writes.admit(own, Instant::now())
            }
            _ => Err(not_for_students()),
        }
    }

    async fn check_teacher(&self, teacher: &Teacher, access: Permission) -> Result<()> {
        use Permission::*;
        if let Some(id) = access.session() {
            self.classroom.check_sees(teacher.clone(), id).await?;
        }
        match access {
            _ if access.activity().is_some_and(|id| Some(id) != teacher.activity()) => {
                Err(activity_not_found())
            }
            EditsActivity(_) | Prepares | SelectsContent { .. } if teacher.is_assistant => {
                Err(Error::forbidden(phrase!("assistant-may-not")))
            }
            SelectsContent { .. } if teacher.activity().is_none() => Ok(()),
            StudentReads(_) | Ends(_) | Steers(_) | Concerns { .. } => Ok(()),
            ReadsActivity(_) | SteersActivity(_) | EditsActivity(_) | TriesActivity(_) => Ok(()),
            Prepares => Ok(()),
            Admin
            | Agent
            | AgentOn(_)
            | ReadsMetrics
            | StudentWrites(_)
            | SelectsContent { .. } => Err(Error::forbidden(phrase!("teacher-may-not"))),
        }
    }
}

fn check_key(role: KeyRole, access: Permission) -> Result<()> {
    match (role, access) {
        (_, Permission::ReadsMetrics) => Ok(()),
        (KeyRole::Monitor, _)
        | (KeyRole::Agent, Permission::Admin)
        | (_, Permission::TriesActivity(_) | Permission::SelectsContent { .. }) => {
            Err(Error::forbidden(phrase!("role-may-not", role = role)))
        }
        _ => Ok(()),
    }
}

impl Caller {
    pub(crate) fn new(principal: Principal, language: Option<Locale>) -> Self {
        Self { principal, language, is_at_page: false }
    }

    /// The session of a student's token, which is all that their page has.
    pub(crate) fn own_session(&self) -> Result<SessionId> {
        match self.principal {
            Principal::Student(id, _) => Ok(id),
            _ => Err(not_for_students()),
        }
    }

    /// A teacher reads the answer and the guidance in the plan, where one that is borrowed is kept from them.
    pub(super) fn view(&self, mut session: StoredSession) -> Session {
        let is_safeguarding =
            matches!(self.principal, Principal::Key { role: KeyRole::Safeguarding, .. });
        if self.teacher().is_some() || is_safeguarding {
            let Question { id, text, .. } = session.details.question;
            session.details.question = Question { id, text, ..Question::default() };
        }
        let locale = self.language_or(session.state.locale);
        session.into_view(|phrase| locale.say(phrase))
    }

    /// An error's detail may quote what the model was told.
    pub(crate) fn show_error(&self, error: Error) -> Error {
        if self.is_student() { error.with_detail(None) } else { error }
    }

    pub(crate) fn is_student(&self) -> bool {
        matches!(self.principal, Principal::Student(..))
    }

    pub(crate) fn teacher(&self) -> Option<&Teacher> {
        match &self.principal {
            Principal::Teacher(teacher, _) => Some(teacher),
            _ => None,
        }
    }

    /// The teacher whom Select content has launched, and the platform's request.
    pub(crate) fn deep_link(&self) -> Result<(&Teacher, &DeepLink)> {
        match self.teacher() {
            Some(teacher @ Teacher { task: TeacherTask::SelectContent(request), .. }) => {
                Ok((teacher, request))
            }
            _ => Err(Error::forbidden(phrase!("teacher-may-not"))),
        }
    }

    /// Any other credential has no idle time, and cannot be ended by its holder.
    pub(crate) fn launch_token(&self) -> Result<&LaunchToken> {
        self.principal.launch_token().ok_or_else(|| Error::forbidden(phrase!("not-a-launch-token")))
    }

    pub(super) fn command(&self, session_id: SessionId, action: Action) -> Command {
        Command { session_id, actor: self.principal.actor(), action }
    }

    pub(crate) fn language_or(&self, fallback: Locale) -> Locale {
        self.language.unwrap_or(fallback)
    }
}

pub(crate) fn not_for_students() -> Error {
    Error::forbidden(phrase!("token-may-not"))
}
