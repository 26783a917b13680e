//! The running Organizer: its start and shutdown, its handle, and who may ask what of it.

mod events;
mod lifecycle;
mod lti;
mod permissions;
mod recipients;
pub(crate) mod requests;

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::time::timeout;

pub use events::Events;
pub use lifecycle::OrganizerBuilder;
pub(crate) use lifecycle::ShutdownGuard;
pub(crate) use lti::{Arrival, LaunchForm};
pub(crate) use permissions::{Caller, Disclose, Shown, StudentReply};
pub use requests::Request;

use lifecycle::{BackgroundActors, Shutdown};
use requests::Handle;

use crate::auth::{Authenticator, Holder, RateLimit};
use crate::classroom::Classroom;
use crate::config::Config;
use crate::domain::{Error, Event, Result};
use crate::lti::{KeySets, ToolKey};
use crate::metrics::Metrics;
use crate::orchestrator::Orchestrator;
use crate::persistence::{self, Persistence};
use crate::session::Sessions;

/// A health check that takes longer than this has failed.
const CHECK_TIMEOUT: Duration = Duration::from_secs(3);

/// A handle to a running Organizer. Clones are cheap, and work on any thread.
#[derive(Clone)]
pub struct Organizer(Arc<App>);

/// What requests are handled with.
pub(crate) struct App {
    config: Arc<Config>,
    persistence: Persistence,
    sessions: Sessions,
    /// `None` with no model, and in a command that holds no conversation.
    orchestrator: Option<Orchestrator>,
    classroom: Classroom,
    authenticator: Authenticator,
    token_writes: RateLimit,
    tool_key: ToolKey,
    key_sets: KeySets,
    /// Where HTTP is served, once it is.
    address: OnceLock<SocketAddr>,
    metrics: Arc<Metrics>,
    /// The starting system's own, where recipients run, so that they still answer after a shutdown.
    arbiter: actix::ArbiterHandle,
    /// Never read. Subscriptions are made from it.
    events: tokio::sync::broadcast::Receiver<Event>,
    /// `None` in a command that works beside a server.
    background_actors: Option<BackgroundActors>,
    shutdown: Shutdown,
}

impl App {
    /// The address at which browsers reach this server, with no closing slash.
    fn root(&self) -> String {
        self.config.root_url(self.address.get().copied())
    }
}

impl Organizer {
    /// Prepares a start with these settings.
    pub fn builder(config: Config) -> OrganizerBuilder {
        OrganizerBuilder::new(config)
    }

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
    pub(crate) async fn ask<M: Handle>(&self, message: M) -> Result<M::Reply> {
        let caller = match self.0.background_actors {
            Some(_) => Caller { holder: Holder::Library, language: None },
            None => Caller { holder: Holder::Command, language: Some(self.0.config.locale) },
        };
        self.dispatch(&caller, message).await
    }

    /// Sends a message for a caller from outside, and answers with what that caller may see.
    pub(crate) async fn send_as<M>(&self, caller: &Caller, message: M) -> Result<Shown<M::Reply>>
    where
        M: Handle<Reply: Disclose>,
    {
        caller.show(self.dispatch(caller, message).await?)
    }

    /// The same, for an answer that is no document and that no student may ask for.
    pub(crate) async fn dispatch<M: Handle>(
        &self,
        caller: &Caller,
        message: M,
    ) -> Result<M::Reply> {
        let app = &*self.0;
        let reply = async {
            let access = message.access();
            app.authorize(caller, access).await?;
            message.handle(app, caller).await
        };
        reply.await.map_err(|error: Error| caller.show_error(error.or_locale(app.config.locale)))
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
