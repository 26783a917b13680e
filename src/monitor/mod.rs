//! Watches the queue, raises and resolves alerts, sends concerns, and feeds the admin websockets.
//!
//! ```text
//!              database <--- twice a second: figures, new timeline lines
//!                 |    ^---- alerts raised and resolved, with their notices, in one transaction
//!                 v
//!              Monitor --views, news--> each websocket
//!                 '--wakes--> an outbox for each channel --> a webhook, e-mail
//! ```
//!
//! Every node runs one. All read the same database, so each hears of the others' work, and the
//! first to store an alert is the one that raises it. A kill loses no notice: it is stored with its
//! alert, and leased while it is sent. Only the alert that the database is away lives in memory.

mod actor;
mod alerts;
mod channels;
mod concerns;
mod outbox;
mod poll;
mod rules;
mod snapshot;
mod state;
mod timeline_follower;
mod words;

use std::sync::Arc;
use std::time::Instant;

use actix::{Actor, Addr, ArbiterHandle};
use tokio::sync::{broadcast, watch};

pub(crate) use actor::MonitorUpdate;
use actor::{Monitor, StopMonitor};
pub(crate) use alerts::{Alert, AlertNotification, AlertTransition};
pub(crate) use channels::AlertSender;
pub(crate) use snapshot::{Flow, Snapshot};
pub(crate) use state::MonitorState;

use crate::config::Config;
use crate::domain::Event;
use crate::persistence::Persistence;

/// A subscriber that is this many polls behind has stopped reading. All share one copy of each.
const NEWS_BACKLOG: usize = 32;

pub(crate) struct MonitorSubscription {
    pub views: watch::Receiver<Arc<MonitorState>>,
    pub news: broadcast::Receiver<Arc<MonitorUpdate>>,
}

/// The way to the Monitor, from any thread.
pub(crate) struct MonitorHandle {
    actor: Addr<Monitor>,
    views: watch::Receiver<Arc<MonitorState>>,
    news: broadcast::Sender<Arc<MonitorUpdate>>,
}

impl MonitorHandle {
    pub(crate) fn start(
        arbiter: &ArbiterHandle,
        config: Arc<Config>,
        persistence: Persistence,
        events: broadcast::Receiver<Event>,
    ) -> Self {
        let unseen = MonitorState { figures: None, outage_since: None, as_of: Instant::now() };
        let (publisher, views) = watch::channel(Arc::new(unseen));
        let news = broadcast::Sender::new(NEWS_BACKLOG);
        let feeds = (publisher, news.clone());
        let actor = Monitor::start_in_arbiter(arbiter, |ctx| {
            Monitor::new(config, persistence, feeds, events, ctx)
        });
        Self { actor, views, news }
    }

    /// What the Monitor saw last, while the database does not answer it.
    pub(crate) fn outage(&self) -> Option<Arc<MonitorState>> {
        Some(self.views.borrow().clone()).filter(|view| view.outage_since.is_some())
    }

    pub(crate) fn subscribe(&self) -> MonitorSubscription {
        MonitorSubscription { views: self.views.clone(), news: self.news.subscribe() }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.actor.connected()
    }

    /// Returns once no notice is on its way, so that the next start sends none again.
    pub(crate) async fn stop(&self) {
        let _ = self.actor.send(StopMonitor).await;
    }
}
