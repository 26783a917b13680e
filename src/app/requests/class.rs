//! Work with an activity's students.

use super::{Access, App, Caller, Handle};
use crate::classroom::{Attempt, Audience, StudentRow};
use crate::domain::rules::Action;
use crate::domain::{ActivityId, Error, Page, PageRequest, Result, SessionId, phrase};
use crate::persistence::sessions::SessionFilter;

#[derive(Debug)]
pub(crate) struct ListStudents(pub ActivityId, pub PageRequest<SessionId>);

impl Handle for ListStudents {
    type Reply = Page<StudentRow>;

    fn access(&self) -> Access {
        Access::ReadsActivity(self.0)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Page<StudentRow>> {
        let locale = caller.language_or(app.config.locale);
        app.classroom.students(self.0, caller.teacher().cloned(), self.1, locale).await
    }
}

#[derive(Debug)]
pub(crate) struct ListTrials(pub ActivityId, pub PageRequest<SessionId>);

impl Handle for ListTrials {
    type Reply = Page<Attempt>;

    fn access(&self) -> Access {
        Access::ReadsActivity(self.0)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Page<Attempt>> {
        let locale = caller.language_or(app.config.locale);
        app.classroom.trials(self.0, caller.teacher().cloned(), self.1, locale).await
    }
}

/// Answers with the filter that finds the sessions that the caller may see, for a report.
#[derive(Debug)]
pub(crate) struct ClassFilter(pub ActivityId);

impl Handle for ClassFilter {
    type Reply = SessionFilter;

    fn access(&self) -> Access {
        Access::ReadsActivity(self.0)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<SessionFilter> {
        let among = match app.classroom.audience(self.0, caller.teacher().cloned()).await? {
            Audience::Everybody => None,
            Audience::Only(ids) => Some(ids.into_iter().collect()),
        };
        Ok(SessionFilter { activity: Some(self.0), among, ..SessionFilter::default() })
    }
}

/// The student's next launch begins a new session. This one stays as it is.
#[derive(Debug)]
pub(crate) struct RestartStudent(pub SessionId);

impl Handle for RestartStudent {
    type Reply = ();

    fn access(&self) -> Access {
        Access::Steers(self.0)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<()> {
        if app.session(self.0, false).await?.state.activity.is_none() {
            return Err(Error::invalid(phrase!("restart-needs-launch")));
        }
        app.sessions.execute(caller.command(self.0, Action::SetAside)).await.map(drop)
    }
}

#[derive(Debug)]
pub(crate) struct SendMarkAgain(pub SessionId);

impl Handle for SendMarkAgain {
    type Reply = ();

    fn access(&self) -> Access {
        Access::Steers(self.0)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<()> {
        app.session(self.0, false).await?;
        app.classroom.send_mark_again(self.0, caller.holder.actor()).await
    }
}
