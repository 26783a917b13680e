//! Correcting whom and what a session is about, usually so that its delivery can be replayed.

use super::{App, Caller, HandleRequest, Permission};
use crate::domain::rules::{Action, Correction};
use crate::domain::{Error, Result, Session, SessionId, limits};
use crate::moodle;

#[derive(Debug)]
pub(crate) struct CorrectSession {
    pub session_id: SessionId,
    pub correction: Correction,
}

impl HandleRequest for CorrectSession {
    type Reply = Session;

    fn access(&self) -> Permission {
        Permission::AgentOn(self.session_id)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Session> {
        let new = self.correction;
        limits::check_person(
            new.external_id.as_deref(),
            new.name.as_deref(),
            new.email.as_deref(),
        )?;
        limits::check_chapter(&new.chapter)?;
        let (user, course) = (new.external_id.as_deref(), new.chapter.course_id.as_deref());
        moodle::check_ids(&app.config.moodle, user, course).map_err(Error::invalid)?;
        let command = caller.command(self.session_id, Action::Correct(Box::new(new)));
        app.sessions.execute(command).await?;
        Ok(caller.view(app.read_session(self.session_id, false, true).await?))
    }
}
