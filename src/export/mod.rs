//! Delivers finished sessions, on a thread apart from the save path.
//!
//! ```text
//! timer, or a row queued here --> ExportSupervisor --claim--> database
//!                                   |  ^    '--outcome, as a session command--> database
//!                                   v  |
//!                                 Exporter (one for each destination) --> Moodle, a webhook, a folder
//! ```
//!
//! Due times and leases live in the database, so a kill anywhere loses nothing: the lease runs out,
//! any node counts that as a failed attempt, and the row is retried.

mod claims;
mod destination_client;
mod exporter;
pub(crate) mod folder;
mod hold;
mod marks;
mod supervisor;
mod webhook;
mod worker;

use std::sync::Arc;
use std::time::Duration;

use actix::{Actor, Addr, ArbiterHandle};
use tokio::sync::{broadcast, oneshot};

use supervisor::{ExportSupervisor, GoFirst, IsHealthy, Stop};
pub(crate) use webhook::Webhook;

use crate::config::Config;
use crate::controls::Controls;
use crate::domain::{Destination, Event, SessionId};
use crate::metrics::Metrics;
use crate::persistence::Persistence;

/// What the supervisor and its exporters work with.
#[derive(Clone)]
pub(crate) struct ExportContext {
    pub config: Arc<Config>,
    pub persistence: Persistence,
    pub controls: Controls,
    pub metrics: Arc<Metrics>,
}

/// The way to the supervisor, from any thread.
#[derive(Clone)]
pub(crate) struct Exports(Addr<ExportSupervisor>);

impl Exports {
    pub(crate) fn start(
        arbiter: &ArbiterHandle,
        export_context: ExportContext,
        events: broadcast::Receiver<Event>,
    ) -> Self {
        Self(ExportSupervisor::start_in_arbiter(arbiter, |ctx| {
            ExportSupervisor::new(export_context, events, ctx)
        }))
    }

    /// Gives the next free attempt to this session, if its row is due.
    pub(crate) async fn go_first(&self, session: SessionId, destination: Destination) {
        // With the supervisor gone, the caller learns of it by the row not moving.
        let _ = self.0.send(GoFirst { session, destination }).await;
    }

    /// Whether the supervisor answers and every Exporter is running.
    pub(crate) async fn is_healthy(&self) -> bool {
        self.0.send(IsHealthy).await.unwrap_or(false)
    }

    /// Claims nothing more, and returns when no attempt runs. Those that outlast `grace` are cut
    /// short and put back, uncounted.
    pub(crate) async fn stop(&self, grace: Duration) {
        let (done, is_done) = oneshot::channel();
        self.0.do_send(Stop { grace, done });
        let _ = is_done.await;
    }
}
