//! A teacher's work with the class. A session of any other activity is not found.

use serde::Serialize;

use super::{Access, App, Caller, Handle};
use crate::domain::rules::Action;
use crate::domain::{
    Error, ExportPayload, ExportState, Result, SessionId, SessionStatus, Student, Time,
};
use crate::persistence::roster::{self, Entry};
use crate::persistence::sessions::{self, SessionFilter};

/// The activity's sessions, oldest first.
#[derive(Debug, actix::Message)]
#[rtype(result = "Result<Vec<RosterRow>>")]
pub(crate) struct GetRoster;

#[derive(Debug, Serialize)]
pub(crate) struct RosterRow {
    session_id: SessionId,
    student: Student,
    status: SessionStatus,
    is_trial: bool,
    is_set_aside: bool,
    student_messages: u32,
    max_turns: Option<u32>,
    last_activity_at: Time,
    flags: Vec<String>,
    exports: Vec<ExportState>,
}

impl Handle for GetRoster {
    type Reply = Vec<RosterRow>;

    fn access(&self) -> Access {
        Access::Teacher
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Vec<RosterRow>> {
        let (activity, locale) = (caller.activity()?, caller.language_or(app.config.locale));
        let row = |Entry { state, student, exports, flags }| RosterRow {
            session_id: state.id,
            student,
            status: state.status,
            is_trial: state.is_trial,
            is_set_aside: state.is_set_aside,
            student_messages: state.student_messages,
            max_turns: state.max_turns,
            last_activity_at: state.last_activity_at,
            flags: flags.into_iter().collect(),
            exports: exports.iter().map(|row| row.view(|words| locale.say(words))).collect(),
        };
        let entries = app.persistence.read(move |db| roster::load(db, activity)).await?;
        Ok(entries.into_iter().map(row).collect())
    }
}

/// Answers with the filter that finds the class's sessions, for a report.
#[derive(Debug, actix::Message)]
#[rtype(result = "Result<SessionFilter>")]
pub(crate) struct ClassFilter;

impl Handle for ClassFilter {
    type Reply = SessionFilter;

    fn access(&self) -> Access {
        Access::Teacher
    }

    async fn handle(self, _: &App, caller: &Caller) -> Result<SessionFilter> {
        Ok(SessionFilter { activity: Some(caller.activity()?), ..SessionFilter::default() })
    }
}

#[derive(Debug, actix::Message)]
#[rtype(result = "Result<ExportPayload>")]
pub(crate) struct GetStudentWork(pub SessionId);

impl Handle for GetStudentWork {
    type Reply = ExportPayload;

    fn access(&self) -> Access {
        Access::Teacher
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<ExportPayload> {
        app.check_is_in_class(caller, self.0).await?;
        app.payload(self.0).await
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Steer {
    Finalize,
    /// The student's next launch begins a new session. This one stays as it is.
    Restart,
}

#[derive(Debug, actix::Message)]
#[rtype(result = "Result<()>")]
pub(crate) struct SteerStudent(pub SessionId, pub Steer);

impl Handle for SteerStudent {
    type Reply = ();

    fn access(&self) -> Access {
        Access::Teacher
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<()> {
        let Self(id, how) = self;
        app.check_is_in_class(caller, id).await?;
        let action = match how {
            Steer::Finalize => Action::Finalize,
            Steer::Restart => Action::SetAside,
        };
        app.sessions.execute(caller.command(id, action)).await.map(drop)
    }
}

impl App {
    /// A session's activity never changes, so it can be checked before a write.
    async fn check_is_in_class(&self, caller: &Caller, id: SessionId) -> Result<()> {
        let activity = caller.activity()?;
        let state = self.persistence.read(move |db| sessions::find_state(db, id)).await?;
        let is_in_class = state.is_some_and(|state| state.activity == Some(activity));
        is_in_class.then_some(()).ok_or_else(Error::session_not_found)
    }
}
