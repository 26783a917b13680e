//! One look at the database: a read, and a write only where that found something to change.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tokio::time::timeout;

use super::notice::State;
use super::rules::{self, Change};
use super::timeline_follower::TimelineFollower;
use super::{AlertNotification, Transition, View};
use crate::config::Config;
use crate::domain::{Channel, Error, Figures, Result};
use crate::persistence::monitoring::alerts;
use crate::persistence::monitoring::figures::{self, Reading};
use crate::persistence::{Connection, DbResult, Persistence, upkeep};

/// A database that takes longer than this for the figures does not answer.
const LONGEST_READ: Duration = Duration::from_secs(4);

#[derive(Clone)]
pub(super) struct DatabasePoll {
    pub config: Arc<Config>,
    pub persistence: Persistence,
    pub channels: Vec<Channel>,
    pub timeline_follower: TimelineFollower,
}

pub(super) struct Sight {
    pub figures: Figures,
    pub timeline_follower: TimelineFollower,
    pub events: Vec<String>,
    /// The channels that have a stored notice to send.
    pub due: Vec<Channel>,
}

impl DatabasePoll {
    /// A database that can be read may still take no writes. So after a failure of either kind,
    /// the look succeeds only with a write.
    pub(super) async fn take(self, has_audience: bool, was_failing: bool) -> Result<Sight> {
        let (persistence, poll) = (self.persistence.clone(), self.clone());
        let read = timeout(LONGEST_READ, persistence.watch(move |db| poll.read(db, has_audience)));
        let (mut sight, is_untidy) = read.await.map_err(|_| Error::database_silent())??;
        if persistence.has_failed_a_write() || was_failing {
            persistence.try_writing().await?;
        }
        if is_untidy {
            let tidy = |db: &mut _| if alerts::take_turn(db)? { figures::tidy(db) } else { Ok(()) };
            persistence.write(tidy).await?;
            actix::spawn(shrink_tallies(persistence.clone()));
        }
        if !self.review(&sight.figures).is_empty() {
            let channels = self.channels.clone();
            if let Some((figures, notices)) = persistence.write(move |db| self.write(db)).await? {
                sight.figures = figures;
                sight.due.extend(channels.into_iter().filter(|_| !notices.is_empty()));
                notices.iter().for_each(AlertNotification::log);
            }
        }
        Ok(sight)
    }

    fn read(mut self, db: &mut Connection, has_audience: bool) -> DbResult<(Sight, bool)> {
        let Reading { figures, is_untidy } = figures::read(db, self.config.export.alert_after)?;
        let events = self.timeline_follower.advance(db, has_audience)?;
        let mut due = Vec::new();
        for channel in self.channels {
            due.extend(alerts::is_notice_due(db, channel)?.then_some(channel));
        }
        Ok((Sight { figures, timeline_follower: self.timeline_follower, events, due }, is_untidy))
    }

    /// It reads again once it has its turn, since another node may just have done the same.
    fn write(&self, db: &mut Connection) -> DbResult<Option<(Figures, Vec<AlertNotification>)>> {
        if !alerts::take_turn(db)? {
            return Ok(None);
        }
        let mut figures = figures::read(db, self.config.export.alert_after)?.figures;
        let (view, mut notices) = (View::of(figures.clone()), Vec::new());
        for change in self.review(&figures) {
            let (alert, state) = match change {
                Change::Raise(alert) => (alerts::store(db, alert).map(|()| alert)?, State::Raised),
                Change::Resolve(alert) => {
                    alerts::close(db, alert.kind, alert.destination)?;
                    (alert, State::Resolved)
                }
            };
            if alert.sent_at.is_some() {
                let transition = Transition::of(&alert, state);
                notices.push(AlertNotification::new(
                    transition,
                    &view,
                    &self.config,
                    self.config.locale,
                ));
            }
        }
        for notice in &notices {
            for &channel in &self.channels {
                alerts::queue_notice(db, channel, &json!(notice))?;
            }
        }
        figures.alerts = alerts::open(db)?;
        Ok(Some((figures, notices)))
    }

    fn review(&self, figures: &Figures) -> Vec<Change> {
        rules::review(figures, &self.config.policy())
    }
}

/// No look waits for this: beside a long reader such as `pg_dump`, it can take seconds.
async fn shrink_tallies(persistence: Persistence) {
    if let Ok(Err(cause)) = persistence.maintain(upkeep::shrink_tallies).await {
        log::warn!(cause; "vacuum_failed");
    }
}
