//! The actor that looks at the database again and again, and tells of what it finds.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::prelude::*;
use chrono::Utc;
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::{broadcast, watch};

use super::outbox::Outbox;
use super::poll::{DatabasePoll, PollResult};
use super::timeline_follower::TimelineFollower;
use super::{AlertNotification, AlertSender, AlertTransition, MonitorState};
use crate::config::Config;
use crate::domain::{ErrorCode, Event, Result};
use crate::persistence::Persistence;

/// The pause between two polls. Where a long queue makes them costly, it grows to `SLOWEST_PACE`.
const PACE: Duration = Duration::from_millis(500);
const SLOWEST_PACE: Duration = Duration::from_millis(1200);

/// The pause after a failed attempt on this node, which may call for an alert.
const QUICKEST_PACE: Duration = Duration::from_millis(20);

/// Polling takes at most one part in this many of a thread's time, as far as the paces allow.
const SHARE: u32 = 20;

/// A database that fails for less than this has only hiccuped.
const PATIENCE: Duration = Duration::from_secs(2);

/// What one poll of the database found to have happened.
#[derive(Default)]
pub(crate) struct MonitorUpdate {
    /// The JSON of each event. It has no words, and so no language.
    pub events: Vec<String>,
    pub alerts: Vec<(AlertTransition, Arc<MonitorState>)>,
}

#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct StopMonitor;

/// An attempt on this node has failed.
struct AttemptFailed;

pub(super) struct Monitor {
    poll: DatabasePoll,
    views: watch::Sender<Arc<MonitorState>>,
    news: broadcast::Sender<Arc<MonitorUpdate>>,
    outboxes: Vec<Rc<Outbox>>,
    /// When the first of the polls that have failed in a row began.
    failing_since: Option<Instant>,
    /// The timer of the next poll, and how early it may be brought forward. `None` during a poll.
    next: Option<(SpawnHandle, Instant)>,
    is_in_a_hurry: bool,
}

impl Monitor {
    pub(super) fn new(
        config: Arc<Config>,
        persistence: Persistence,
        (views, news): (watch::Sender<Arc<MonitorState>>, broadcast::Sender<Arc<MonitorUpdate>>),
        events: broadcast::Receiver<Event>,
        ctx: &mut Context<Self>,
    ) -> Self {
        ctx.add_stream(failed_attempts(events));
        let outbox = |sender| Rc::new(Outbox::new(sender, persistence.clone()));
        let outboxes: Vec<_> = AlertSender::all(&config).into_iter().map(outbox).collect();
        let channels = outboxes.iter().map(|outbox| outbox.channel()).collect();
        let poll = DatabasePoll {
            config,
            persistence,
            channels,
            timeline_follower: TimelineFollower::default(),
            ended_at: Default::default(),
        };
        Self { poll, views, news, outboxes, failing_since: None, next: None, is_in_a_hurry: false }
    }

    fn poll(&mut self, ctx: &mut Context<Self>) {
        (self.next, self.is_in_a_hurry) = (None, false);
        let (began, has_audience) = (Instant::now(), self.news.receiver_count() > 0);
        let poll = self.poll.clone().take(has_audience, self.failing_since.is_some());
        ctx.spawn(poll.into_actor(self).map(move |polled, monitor, ctx| {
            let rest = match monitor.note(polled, began, has_audience) {
                true => began.elapsed() * SHARE,
                false => PACE,
            };
            let earliest = Instant::now() + rest.clamp(QUICKEST_PACE, SLOWEST_PACE);
            let timer = ctx.run_later(rest.clamp(PACE, SLOWEST_PACE), Self::poll);
            monitor.next = Some((timer, earliest));
            if std::mem::take(&mut monitor.is_in_a_hurry) {
                monitor.hurry(ctx);
            }
        }));
    }

    fn hurry(&mut self, ctx: &mut Context<Self>) {
        let was_in_a_hurry = std::mem::replace(&mut self.is_in_a_hurry, true);
        if let Some((timer, earliest)) = self.next.as_mut().filter(|_| !was_in_a_hurry) {
            ctx.cancel_future(*timer);
            *timer = ctx.run_later(earliest.saturating_duration_since(Instant::now()), Self::poll);
        }
    }

    /// Returns whether the poll succeeded.
    fn note(&mut self, polled: Result<PollResult>, began: Instant, had_audience: bool) -> bool {
        let before = self.views.borrow().clone();
        match polled {
            Ok(PollResult { figures, timeline_follower, events, due }) => {
                // Who subscribed during the poll is still owed the lines that it passed over.
                if had_audience
                    || self.news.receiver_count() == 0
                    || !self.poll.timeline_follower.has_begun()
                {
                    self.poll.timeline_follower = timeline_follower;
                }
                self.failing_since = None;
                let figures = Some(Arc::new(figures));
                self.publish(
                    &before,
                    MonitorState { figures, outage_since: None, as_of: began },
                    events,
                );
                let due = self.outboxes.iter().filter(|outbox| due.contains(&outbox.channel()));
                due.for_each(|outbox| outbox.wake());
                return true;
            }
            Err(error) if error.code() == ErrorCode::Database => {
                let has_lasted = self.failing_since.get_or_insert(began).elapsed() >= PATIENCE;
                if has_lasted && before.outage_since.is_none() {
                    let (figures, as_of) = (before.figures.clone(), Instant::now());
                    self.publish(
                        &before,
                        MonitorState { figures, outage_since: Some(Utc::now()), as_of },
                        vec![],
                    );
                }
            }
            Err(_) => {}
        }
        false
    }

    fn publish(&mut self, before: &MonitorState, view: MonitorState, events: Vec<String>) {
        let view = Arc::new(view);
        let transitions = AlertTransition::between(before, &view);
        if let Some(figures) = &view.figures {
            self.poll.ended_at.extend(
                transitions
                    .iter()
                    .filter_map(AlertTransition::ended)
                    .map(|alert| (alert, figures.now)),
            );
        }
        // The node that stored any other alert has logged it, and queued its notices.
        for transition in transitions.iter().filter(|transition| transition.is_of_this_node()) {
            let config = &self.poll.config;
            let notice = AlertNotification::new(*transition, &view, config, config.locale);
            notice.log();
            let for_alerts = self.outboxes.iter().filter(|it| !it.channel().is_for_safeguarding());
            for_alerts.for_each(|outbox| outbox.send_directly(&notice));
        }
        let alerts: Vec<_> = transitions.into_iter().map(|one| (one, view.clone())).collect();
        if !events.is_empty() || !alerts.is_empty() {
            // It fails only where nobody listens.
            let _ = self.news.send(Arc::new(MonitorUpdate { events, alerts }));
        }
        self.views.send_replace(view);
    }
}

impl Actor for Monitor {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        for outbox in &self.outboxes {
            ctx.spawn(outbox.clone().run().into_actor(self));
        }
        self.poll(ctx);
    }
}

impl StreamHandler<AttemptFailed> for Monitor {
    fn handle(&mut self, _: AttemptFailed, ctx: &mut Context<Self>) {
        self.hurry(ctx);
    }
}

impl Handler<StopMonitor> for Monitor {
    type Result = ResponseFuture<()>;

    fn handle(&mut self, _: StopMonitor, _: &mut Context<Self>) -> Self::Result {
        let outboxes = self.outboxes.clone();
        Box::pin(async move {
            futures_util::future::join_all(outboxes.iter().map(|outbox| outbox.close())).await;
        })
    }
}

/// It is only a hint: what a lagging subscriber misses, the next poll finds.
fn failed_attempts(events: broadcast::Receiver<Event>) -> impl Stream<Item = AttemptFailed> {
    futures_util::stream::unfold(events, |mut events| async move {
        loop {
            match events.recv().await {
                Ok(Event::ExportFailed { .. }) => return Some((AttemptFailed, events)),
                Ok(_) | Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return None,
            }
        }
    })
}
