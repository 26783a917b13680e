//! Watches the queue, raises and resolves alerts, and feeds the admin websockets.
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
mod channels;
mod notice;
mod outbox;
mod poll;
mod rules;
mod snapshot;
mod timeline_follower;
mod words;

use std::sync::Arc;
use std::time::Instant;

use actix::{Actor, Addr, ArbiterHandle};
use tokio::sync::{broadcast, watch};

use actor::{Monitor, Stop};
pub(crate) use channels::Messenger;
pub(crate) use notice::{Alert, AlertNotification, Transition};
pub(crate) use snapshot::{Flow, Snapshot, View};

use crate::config::Config;
use crate::domain::Event;
use crate::persistence::Persistence;

/// A subscriber that is this many looks behind has stopped reading. All share one copy of each.
const NEWS_BACKLOG: usize = 32;

/// What one look at the database found to have happened.
#[derive(Default)]
pub(crate) struct News {
    /// The JSON of each event. It has no words, and so no language.
    pub events: Vec<String>,
    pub alerts: Vec<(Transition, Arc<View>)>,
}

pub(crate) struct Subscription {
    pub views: watch::Receiver<Arc<View>>,
    pub news: broadcast::Receiver<Arc<News>>,
}

/// The way to the Monitor, from any thread.
pub(crate) struct Monitoring {
    actor: Addr<Monitor>,
    views: watch::Receiver<Arc<View>>,
    news: broadcast::Sender<Arc<News>>,
}

impl Monitoring {
    pub(crate) fn start(
        arbiter: &ArbiterHandle,
        config: Arc<Config>,
        persistence: Persistence,
        events: broadcast::Receiver<Event>,
    ) -> Self {
        let unseen = View { figures: None, outage_since: None, as_of: Instant::now() };
        let (publisher, views) = watch::channel(Arc::new(unseen));
        let news = broadcast::Sender::new(NEWS_BACKLOG);
        let feeds = (publisher, news.clone());
        let actor = Monitor::start_in_arbiter(arbiter, |ctx| {
            Monitor::new(config, persistence, feeds, events, ctx)
        });
        Self { actor, views, news }
    }

    /// What the Monitor saw last, while the database does not answer it.
    pub(crate) fn outage(&self) -> Option<Arc<View>> {
        Some(self.views.borrow().clone()).filter(|view| view.outage_since.is_some())
    }

    pub(crate) fn subscribe(&self) -> Subscription {
        Subscription { views: self.views.clone(), news: self.news.subscribe() }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.actor.connected()
    }

    /// Returns once no notice is on its way, so that the next start sends none again.
    pub(crate) async fn stop(&self) {
        let _ = self.actor.send(Stop).await;
    }
}
