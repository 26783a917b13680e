//! `finalize_session`

use serde::Serialize;
use utoipa::ToSchema;

use super::{App, Caller, HandleRequest, Permission, Request};
use crate::app::permissions::not_for_students;
use crate::domain::rules::Action;
use crate::domain::{Error, ExportPayload, Result, SessionId, SessionStatus};

/// Ends a session now and queues its delivery. On one that has ended it changes nothing.
#[derive(Debug, Clone, actix::Message)]
#[rtype(result = "Result<FinalizedSession, Error>")]
#[must_use = "a message does nothing until it is sent"]
pub struct FinalizeSession {
    session_id: SessionId,
}

impl FinalizeSession {
    /// Ends this session, which must have a student message.
    pub fn new(session_id: SessionId) -> Self {
        Self { session_id }
    }
}

/// The answer to [`FinalizeSession`].
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct FinalizedSession {
    /// The session.
    pub session_id: SessionId,
    /// Its state after the request.
    pub status: SessionStatus,
    /// The document that the destinations get.
    pub export_payload: ExportPayload,
    /// Whether this very request ended the session.
    pub export_initiated: bool,
}

/// The answer to a student who ends their own research session.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct FinalizedForStudent {
    session_id: SessionId,
    status: SessionStatus,
    export_initiated: bool,
}

impl From<FinalizedSession> for FinalizedForStudent {
    fn from(
        FinalizedSession { session_id, status, export_initiated, .. }: FinalizedSession,
    ) -> Self {
        Self { session_id, status, export_initiated }
    }
}

impl Request for FinalizeSession {}

impl HandleRequest for FinalizeSession {
    type Reply = FinalizedSession;

    fn access(&self) -> Permission {
        Permission::Ends(self.session_id)
    }

    fn reads_whole(&self) -> Option<SessionId> {
        Some(self.session_id)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<FinalizedSession> {
        let id = self.session_id;
        // A session's mode never changes, so it can be checked before the write.
        if caller.is_student() && app.session(id, false).await?.state.mode.has_fixed_turns() {
            return Err(not_for_students());
        }
        let outcome = app.sessions.execute(caller.command(id, Action::Finalize)).await?;
        Ok(FinalizedSession {
            session_id: id,
            status: outcome.state.status,
            export_payload: app.payload(id).await?,
            export_initiated: outcome.ended,
        })
    }
}
