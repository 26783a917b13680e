//! The parts of a running Organizer.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use actix::Addr;
use tokio::sync::{OnceCell, OwnedSemaphorePermit, Semaphore, watch};

use super::threads::ActorThreads;
use crate::auth::{Authenticator, RateLimit};
use crate::classroom::{Classroom, ClosingSweep};
use crate::config::Config;
use crate::domain::{Error, Event, ExportPayload, Result, SessionId, StoredSession};
use crate::erasure::RetentionSweep;
use crate::export::ExportHandle;
use crate::lti::{KeySets, ToolKey};
use crate::metrics::Metrics;
use crate::monitor::MonitorHandle;
use crate::orchestrator::Orchestrator;
use crate::persistence::{MemoryBudget, Persistence, sessions};
use crate::session::{AbandonmentSweep, OutsideTutor, Sessions};

/// How long a read of a large session waits behind its caller's others, and then behind everybody's.
const LONGEST_WAIT_TO_READ: Duration = Duration::from_secs(20);

/// What requests are handled with.
pub(crate) struct App {
    pub(super) config: Arc<Config>,
    pub(super) persistence: Persistence,
    pub(super) sessions: Sessions,
    /// `None` with no model, and in a command that holds no conversation.
    pub(super) orchestrator: Option<Orchestrator>,
    pub(super) outside_tutor: OutsideTutor,
    pub(super) classroom: Classroom,
    pub(super) authenticator: Authenticator,
    pub(super) token_writes: RateLimit,
    pub(super) large_reads: MemoryBudget,
    pub(super) tool_key: ToolKey,
    pub(super) key_sets: KeySets,
    /// Where HTTP is served, once it is.
    pub(super) address: OnceLock<SocketAddr>,
    pub(super) metrics: Arc<Metrics>,
    /// The starting system's own, where recipients run, so that they still answer after a shutdown.
    pub(super) arbiter: actix::ArbiterHandle,
    /// Never read. Subscriptions are made from it.
    pub(super) events: tokio::sync::broadcast::Receiver<Event>,
    /// `None` in a command that works beside a server.
    pub(super) background_actors: Option<BackgroundActors>,
    pub(super) shutdown: ShutdownState,
}

impl App {
    /// The address at which browsers reach this server, with no closing slash.
    pub(super) fn root(&self) -> String {
        self.config.root_url(self.address.get().copied())
    }

    /// Without its chapter's text.
    pub(super) async fn session(
        &self,
        id: SessionId,
        with_messages: bool,
    ) -> Result<StoredSession> {
        self.read_session(id, with_messages, false).await
    }

    pub(super) async fn read_session(
        &self,
        id: SessionId,
        with_messages: bool,
        with_chapter_text: bool,
    ) -> Result<StoredSession> {
        let find = if with_messages { sessions::find_with_messages } else { sessions::find };
        let session = self.persistence.read(move |db| {
            let mut found = find(db, id)?;
            if let Some(session) = found.as_mut().filter(|_| with_chapter_text) {
                sessions::chapter_texts::load(db, &mut session.details)?;
            }
            Ok(found)
        });
        session.await?.ok_or_else(Error::session_not_found)
    }

    /// Waits until this session may be in memory whole, which it may until the permits are dropped.
    /// `share` bounds the large reads that the caller has at once.
    pub(super) async fn turn_to_read(
        &self,
        id: SessionId,
        share: Option<Arc<Semaphore>>,
    ) -> Result<Vec<OwnedSemaphorePermit>> {
        let sizes = self.persistence.read(move |db| sessions::sizes::of(db, &[id])).await?;
        let mut permits = Vec::new();
        if let Some(bytes) = sizes.into_values().find(|bytes| MemoryBudget::is_large(*bytes)) {
            if let Some(share) = share {
                let own = tokio::time::timeout(LONGEST_WAIT_TO_READ, share.acquire_owned()).await;
                permits.extend(own.map_err(|_| Error::overloaded())?);
            }
            permits.push(self.large_reads.take(bytes, LONGEST_WAIT_TO_READ).await?);
        }
        Ok(permits)
    }

    pub(super) async fn payload(&self, id: SessionId) -> Result<ExportPayload> {
        let mut found = self.persistence.read(move |db| sessions::payloads(db, &[id])).await?;
        found.pop().ok_or_else(Error::session_not_found)
    }
}

/// The work that a server does unasked.
pub(super) struct BackgroundActors {
    pub exports: ExportHandle,
    pub monitor: MonitorHandle,
    pub sweep: Addr<AbandonmentSweep>,
    pub closing: Addr<ClosingSweep>,
    pub retention: Option<Addr<RetentionSweep>>,
}

impl BackgroundActors {
    pub(super) async fn are_running(&self) -> bool {
        self.sweep.connected()
            && self.closing.connected()
            && self.retention.iter().all(Addr::connected)
            && self.monitor.is_alive()
            && self.exports.is_healthy().await
    }
}

pub(super) struct ShutdownState {
    pub has_begun: watch::Sender<bool>,
    pub has_ended: OnceCell<()>,
    pub threads: ActorThreads,
}
