//! The handle through which a program, a command or a route reaches a running Organizer.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::requests::{HandleRequest, Request};
use super::state::{App, BackgroundActors};
use super::{Caller, Events, Permission};
use crate::auth::{Authenticator, Principal};
use crate::classroom::Classroom;
use crate::config::Config;
use crate::domain::{AuditActor, AuditEvent, Error, Result, SessionId};
use crate::lti::ToolKey;
use crate::orchestrator::Orchestrator;
use crate::persistence::{self, Persistence};

/// A health check that takes longer than this has failed.
const CHECK_TIMEOUT: Duration = Duration::from_secs(3);

/// A handle to a running Organizer. Clones are cheap, and work on any thread.
#[derive(Clone)]
pub struct Organizer(pub(super) Arc<App>);

impl Organizer {
    /// Sends a message, and waits for its answer. A write is on disk before it is answered.
    ///
    /// The timeline names `library` as who made the change.
    pub async fn send<M: Request>(&self, message: M) -> M::Result {
        self.ask(message).await
    }

    /// Hears of each change that this node commits from now on.
    pub fn subscribe(&self) -> Events {
        Events::new(self.0.events.resubscribe())
    }

    /// Sends any message, public or not, as the program itself or its command.
    pub(crate) async fn ask<M: HandleRequest>(&self, message: M) -> Result<M::Reply> {
        Ok(self.dispatch(&self.own_caller(), message, None).await?.0)
    }

    fn own_caller(&self) -> Caller {
        match self.0.background_actors {
            Some(_) => Caller::new(Principal::Library, None),
            None => Caller::new(Principal::Command, Some(self.0.config.locale)),
        }
    }

    /// The program itself, or whoever runs its command.
    pub(crate) fn audit_actor(&self) -> AuditActor {
        self.own_caller().principal.audit_actor()
    }

    /// Records their work that has no transaction of its own.
    pub(crate) async fn audit(&self, event: AuditEvent) -> Result<()> {
        self.0.persistence.audit(self.audit_actor(), event).await
    }

    /// Adds them to the readers in a session's timeline.
    pub(crate) async fn record_read(&self, id: SessionId) -> Result<()> {
        self.0.record_read(id, self.audit_actor()).await
    }

    /// Waits until a session may be in memory whole, which it may until the permits are dropped.
    pub(crate) async fn turn_to_read(&self, id: SessionId) -> Result<Vec<OwnedSemaphorePermit>> {
        self.0.turn_to_read(id, None).await
    }

    /// Sends a message for a caller from outside. What a student gets of its answer is for `Redact` to say.
    ///
    /// An answer with a large session comes with permits, to be held for as long as it is in memory.
    /// `share` bounds the caller's own such answers.
    pub(crate) async fn dispatch<M: HandleRequest>(
        &self,
        caller: &Caller,
        message: M,
        share: Option<Arc<Semaphore>>,
    ) -> Result<(M::Reply, Vec<OwnedSemaphorePermit>)> {
        let app = &*self.0;
        let reply = async {
            let access = message.access();
            app.authorize(caller, access).await?;
            let permits = match message.reads_whole() {
                Some(id) => app.turn_to_read(id, share).await?,
                None => Vec::new(),
            };
            let read = message.shows_work().and_then(|id| Some((id, caller.reader()?)));
            let reply = message.handle(app, caller).await?;
            if let Some((id, reader)) = read {
                app.record_read(id, reader).await?;
            }
            Ok((reply, permits))
        };
        reply.await.map_err(|error: Error| caller.show_error(error.or_locale(app.config.locale)))
    }

    pub(crate) async fn authorize(&self, caller: &Caller, access: Permission) -> Result<()> {
        self.0.authorize(caller, access).await
    }

    /// The only way from a route to the classroom, so that none can skip the permission.
    pub(crate) async fn classroom(
        &self,
        caller: &Caller,
        access: Permission,
    ) -> Result<&Classroom> {
        self.authorize(caller, access).await.map(|()| &self.0.classroom)
    }

    pub(crate) fn note_address(&self, address: SocketAddr) {
        self.0.address.get_or_init(|| address);
    }

    pub(crate) fn root(&self) -> String {
        self.0.root()
    }

    pub(crate) fn tool_key(&self) -> &ToolKey {
        &self.0.tool_key
    }

    pub(crate) fn authenticator(&self) -> &Authenticator {
        &self.0.authenticator
    }

    pub(crate) fn config(&self) -> &Config {
        &self.0.config
    }

    pub(crate) fn persistence(&self) -> &Persistence {
        &self.0.persistence
    }

    /// Waits for the orchestrator's work in the background, as a student's own pace would.
    pub(crate) async fn settle(&self) {
        OptionFuture::from(self.0.orchestrator.as_ref().map(Orchestrator::settle)).await;
    }

    /// Whether every actor is alive.
    pub(crate) async fn is_healthy(&self) -> bool {
        let app = &*self.0;
        let check = async {
            let background_actors = OptionFuture::from(
                app.background_actors.as_ref().map(BackgroundActors::are_running),
            );
            let orchestrator =
                OptionFuture::from(app.orchestrator.as_ref().map(Orchestrator::is_alive));
            app.persistence.is_alive().await
                && app.sessions.is_alive().await
                && orchestrator.await != Some(false)
                && background_actors.await != Some(false)
        };
        timeout(CHECK_TIMEOUT, check).await.unwrap_or(false)
    }

    pub(crate) async fn database_answers(&self) -> bool {
        let probe = self.0.persistence.read(persistence::sessions::probe);
        matches!(timeout(CHECK_TIMEOUT, probe).await, Ok(Ok(())))
    }
}

impl std::fmt::Debug for Organizer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Organizer").finish_non_exhaustive()
    }
}
