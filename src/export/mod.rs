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
mod context;
mod destination_client;
mod exporter;
pub(crate) mod folder;
mod hold;
mod marks;
mod supervisor;
mod webhook;
mod worker;

use std::time::Duration;

use actix::{Actor, Addr, ArbiterHandle};
use tokio::sync::{broadcast, oneshot};

pub(crate) use context::ExportContext;
use supervisor::{ExportSupervisor, IsHealthy, PrioritizeExport, StopExports};
pub(crate) use webhook::Webhook;

use crate::domain::{Destination, Event, SessionId};

/// The way to the supervisor, from any thread.
#[derive(Clone)]
pub(crate) struct ExportHandle(Addr<ExportSupervisor>);

impl ExportHandle {
    pub(crate) fn start(
        arbiter: &ArbiterHandle,
        context: ExportContext,
        events: broadcast::Receiver<Event>,
    ) -> Self {
        Self(ExportSupervisor::start_in_arbiter(arbiter, |ctx| {
            ExportSupervisor::new(context, events, ctx)
        }))
    }

    /// Gives the next free attempt to this session, if its row is due.
    pub(crate) async fn go_first(&self, session: SessionId, destination: Destination) {
        // With the supervisor gone, the caller learns of it by the row not moving.
        let _ = self.0.send(PrioritizeExport { session, destination }).await;
    }

    /// Whether the supervisor answers and every Exporter is running.
    pub(crate) async fn is_healthy(&self) -> bool {
        self.0.send(IsHealthy).await.unwrap_or(false)
    }

    /// Claims nothing more, and returns when no attempt runs. Those that outlast `grace` are cut
    /// short and put back, uncounted.
    pub(crate) async fn stop(&self, grace: Duration) {
        let (done, is_done) = oneshot::channel();
        self.0.do_send(StopExports { grace, done });
        let _ = is_done.await;
    }
}
