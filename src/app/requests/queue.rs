//! Steering the export queue.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{App, Caller, HandleRequest, Permission, Request};
use crate::domain::lenient::field;
use crate::domain::rules::{Action, Effect};
use crate::domain::{
    AuditEvent, Destination, Error, ExportStatus, Named, Result, SessionId, Time, phrase,
};
use crate::persistence::access::audit_log;
use crate::persistence::delivery::pauses_and_holds;
use crate::persistence::delivery::queue::{self, QueueFilter};

/// Makes failed deliveries due now. Dead and cancelled ones need an admin's replay.
#[derive(Debug, Clone, actix::Message)]
#[rtype(result = "Result<Requeued, Error>")]
#[must_use = "a message does nothing until it is sent"]
pub struct RetryExport {
    pub(crate) session_id: Option<SessionId>,
    pub(crate) destination: Option<Destination>,
}

impl RetryExport {
    /// Retries every session's failed deliveries.
    pub fn all() -> Self {
        Self { session_id: None, destination: None }
    }

    /// Retries this session's failed deliveries.
    pub fn session(session_id: SessionId) -> Self {
        Self { session_id: Some(session_id), destination: None }
    }
}

/// The answer to [`RetryExport`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Requeued {
    /// How many rows of the queue it applied to.
    pub requeued: u64,
}

impl Request for RetryExport {}

impl HandleRequest for RetryExport {
    type Reply = Requeued;

    fn access(&self) -> Permission {
        self.session_id.map_or(Permission::Agent, Permission::AgentOn)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Requeued> {
        let Self { session_id, destination } = self;
        let filter = QueueFilter { statuses: vec![ExportStatus::Failed], destination, since: None };
        let requeued =
            app.change_rows(caller, session_id, filter, Action::Retry(destination)).await?;
        Ok(Requeued { requeued })
    }
}

#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(default)]
pub(crate) struct ReplayExports {
    /// Only this session, and its cancelled rows too.
    #[serde(deserialize_with = "field::session_id")]
    pub session_id: Option<SessionId>,
    pub destination: Option<Destination>,
    /// Only sessions that ended at this time or later.
    #[serde(deserialize_with = "field::time")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub since: Option<Time>,
    /// Also queue the ended sessions that have no row for `destination`.
    pub backfill: bool,
}

impl HandleRequest for ReplayExports {
    type Reply = Requeued;

    async fn handle(self, app: &App, caller: &Caller) -> Result<Requeued> {
        let Self { session_id, destination, since, .. } = self;
        let mut applying = app.config.routing().destinations();
        applying.push(Destination::LtiScore);
        let backfill = destination.filter(|place| self.backfill && applying.contains(place));
        if self.backfill && backfill.is_none() {
            let names: Vec<_> = applying.iter().map(|place| place.name()).collect();
            return Err(Error::invalid(phrase!(
                "backfill-needs-destination",
                names = names.join(", ")
            )));
        }
        if let Some(id) = session_id
            && app.session(id, false).await?.state.completed_at < since
        {
            return Ok(Requeued { requeued: 0 });
        }

        let event =
            AuditEvent::DeliveriesReplayed { destination, session_id, backfill: self.backfill };
        app.audit_order(caller, event).await?;
        let filter = QueueFilter { statuses: vec![ExportStatus::Dead], destination, since };
        let cancelled = session_id.is_some();
        let replay = Action::Replay { destination, cancelled };
        let mut requeued = app.change_rows(caller, session_id, filter, replay).await?;
        if let Some(place) = backfill {
            let lacking = move |db: &mut _| queue::ended_sessions_without_row(db, place, since);
            let sessions = match session_id {
                Some(id) => vec![id],
                None => app.persistence.read(lacking).await?,
            };
            let (actor, action) = (caller.principal.actor(), Action::Backfill(place));
            requeued += app.sessions.execute_for_all(sessions, actor, action).await?;
        }
        Ok(Requeued { requeued })
    }
}

/// It needs at least one of the two.
#[derive(Debug, Deserialize, ToSchema)]
pub(crate) struct CancelExports {
    #[serde(default, deserialize_with = "field::session_id")]
    pub session_id: Option<SessionId>,
    pub destination: Option<Destination>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Cancelled {
    /// How many rows were cancelled.
    pub cancelled: u64,
}

impl HandleRequest for CancelExports {
    type Reply = Cancelled;

    async fn handle(self, app: &App, caller: &Caller) -> Result<Cancelled> {
        let Self { session_id, destination } = self;
        if session_id.is_none() && destination.is_none() {
            return Err(Error::invalid(phrase!("cancel-needs-target")));
        }
        let event = AuditEvent::DeliveriesCancelled { destination, session_id };
        app.audit_order(caller, event).await?;
        let filter = QueueFilter {
            statuses: vec![ExportStatus::Pending, ExportStatus::Failed, ExportStatus::Dead],
            destination,
            since: None,
        };
        let cancelled = app.change_rows(caller, session_id, filter, Action::Cancel(destination));
        Ok(Cancelled { cancelled: cancelled.await? })
    }
}

impl App {
    /// An order can take many transactions, so it is recorded before the first.
    async fn audit_order(&self, caller: &Caller, event: AuditEvent) -> Result<()> {
        let actor = caller.principal.audit_actor();
        self.persistence.write(move |db| audit_log::append(db, &actor, event)).await
    }

    /// Applies `action` to the named session, or else to each that has a row in `filter`.
    async fn change_rows(
        &self,
        caller: &Caller,
        session: Option<SessionId>,
        filter: QueueFilter,
        action: Action,
    ) -> Result<u64> {
        if let Some(id) = session {
            return match self.sessions.execute(caller.command(id, action)).await?.effect {
                Effect::Rows(rows) => Ok(rows),
                _ => Err(Error::internal("the rules counted no rows")),
            };
        }
        let sessions = self.persistence.read(move |db| queue::sessions_with_rows(db, &filter));
        self.sessions.execute_for_all(sessions.await?, caller.principal.actor(), action).await
    }
}

/// Pauses or resumes one destination, or all, for every node.
#[derive(Debug)]
pub(crate) struct SetPaused {
    pub destination: Option<Destination>,
    pub paused: bool,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Paused {
    /// The destinations that are paused now.
    pub paused: Vec<Destination>,
}

impl HandleRequest for SetPaused {
    type Reply = Paused;

    async fn handle(self, app: &App, caller: &Caller) -> Result<Paused> {
        let set = if self.paused { pauses_and_holds::pause } else { pauses_and_holds::resume };
        let (destination, actor) = (self.destination, caller.principal.audit_actor());
        let event = match self.paused {
            true => AuditEvent::DeliveriesPaused { destination },
            false => AuditEvent::DeliveriesResumed { destination },
        };
        let paused = app.persistence.write(move |db| {
            audit_log::append(db, &actor, event)?;
            let is_named = |place: &&Destination| destination.is_none_or(|only| only == **place);
            Destination::ALL.iter().filter(is_named).try_for_each(|&place| set(db, place))?;
            Ok(pauses_and_holds::all(db)?.paused())
        });
        let (paused, actor) = (paused.await?, caller.principal.actor());
        log::info!(paused:serde, actor = actor.as_str(); "pause_changed");
        Ok(Paused { paused })
    }
}
