//! One poll of the database: a read, and a write only where that found something to change.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tokio::time::timeout;

use super::alerts::AlertState;
use super::rules::{self, AlertChange};
use super::timeline_follower::TimelineFollower;
use super::{AlertNotification, AlertTransition, MonitorState, concerns};
use crate::config::Config;
use crate::domain::{
    AlertChannel, AlertKind, Destination, Error, MonitorFigures, OpenAlert, Result, Time,
};
use crate::persistence::monitoring::alerts;
use crate::persistence::monitoring::figures::{self, FiguresReading};
use crate::persistence::{Connection, DbResult, Persistence, safeguarding, upkeep};

/// A database that takes longer than this for the figures does not answer.
const LONGEST_READ: Duration = Duration::from_secs(4);

/// An alert that returns within this time of its end is flapping. The channels hear of its next
/// end only once that has lasted as long, and nothing of its comings and goings meanwhile.
const SETTLES_AFTER: Duration = Duration::from_mins(15);

#[derive(Clone)]
pub(super) struct DatabasePoll {
    pub config: Arc<Config>,
    pub persistence: Persistence,
    pub channels: Vec<AlertChannel>,
    pub timeline_follower: TimelineFollower,
    /// When this node last saw each alert end. After a restart, one more end is told at once.
    pub ended_at: HashMap<(AlertKind, Option<Destination>), Time>,
}

pub(super) struct PollResult {
    pub figures: MonitorFigures,
    pub timeline_follower: TimelineFollower,
    pub events: Vec<String>,
    /// The channels that have a stored notice to send.
    pub due: Vec<AlertChannel>,
}

impl DatabasePoll {
    /// A database that can be read may still take no writes. So after a failure of either kind,
    /// the poll succeeds only with a write.
    pub(super) async fn take(self, has_audience: bool, was_failing: bool) -> Result<PollResult> {
        let (persistence, poll) = (self.persistence.clone(), self.clone());
        let read = timeout(LONGEST_READ, persistence.watch(move |db| poll.read(db, has_audience)));
        let (mut polled, is_untidy) = read.await.map_err(|_| Error::database_silent())??;
        if persistence.has_failed_a_write() || was_failing {
            persistence.try_writing().await?;
        }
        if is_untidy {
            let tidy = |db: &mut _| if alerts::take_turn(db)? { figures::tidy(db) } else { Ok(()) };
            persistence.write(tidy).await?;
            actix::spawn(shrink_tallies(persistence.clone()));
        }
        if polled.figures.has_open_concern {
            polled.due.extend(self.queue_concerns().await?);
        }
        if !self.review(&polled.figures).is_empty() {
            let channels = self.channels.clone();
            if let Some((figures, notices)) = persistence.write(move |db| self.write(db)).await? {
                polled.figures = figures;
                polled.due.extend(channels.into_iter().filter(|_| !notices.is_empty()));
                notices.iter().for_each(AlertNotification::log);
            }
        }
        Ok(polled)
    }

    /// Returns the channels that may now have a message. With no channel, concerns wait for one.
    async fn queue_concerns(&self) -> Result<Vec<AlertChannel>> {
        let (config, mut channels) = (self.config.clone(), self.channels.clone());
        channels.retain(|channel| config.sends_concerns_to(*channel));
        if channels.is_empty() || self.persistence.watch(safeguarding::due).await?.is_empty() {
            return Ok(Vec::new());
        }
        let queue =
            move |db: &mut _| concerns::queue_due(db, &config, &channels).map(|()| channels);
        self.persistence.write(queue).await
    }

    fn read(mut self, db: &mut Connection, has_audience: bool) -> DbResult<(PollResult, bool)> {
        let FiguresReading { figures, is_untidy } = figures::read(db, &self.config)?;
        let events = self.timeline_follower.advance(db, has_audience)?;
        let mut due = Vec::new();
        for channel in self.channels {
            due.extend(alerts::is_notice_due(db, channel)?.then_some(channel));
        }
        Ok((
            PollResult { figures, timeline_follower: self.timeline_follower, events, due },
            is_untidy,
        ))
    }

    /// It reads again once it has its turn, since another node may just have done the same.
    fn write(
        &self,
        db: &mut Connection,
    ) -> DbResult<Option<(MonitorFigures, Vec<AlertNotification>)>> {
        if !alerts::take_turn(db)? {
            return Ok(None);
        }
        let mut figures = figures::read(db, &self.config)?.figures;
        let (view, mut notices) = (MonitorState::of(figures.clone()), Vec::new());
        for change in self.review(&figures) {
            let (alert, state) = match change {
                AlertChange::Raise(alert) => {
                    (alerts::store(db, alert).map(|()| alert)?, AlertState::Raised)
                }
                AlertChange::Resolve(alert) => {
                    alerts::close(db, alert.kind, alert.destination)?;
                    (alert, AlertState::Resolved)
                }
            };
            if alert.sent_at.is_some() {
                let transition = AlertTransition::of(&alert, state);
                let notice =
                    AlertNotification::new(transition, &view, &self.config, self.config.locale);
                // Each concern has a message of its own, and the channels need no second one.
                if alert.kind != AlertKind::ConcernRaised {
                    self.queue(db, &alert, state, &notice)?;
                }
                notices.push(notice);
            }
        }
        figures.alerts = alerts::open(db)?;
        Ok(Some((figures, notices)))
    }

    fn queue(
        &self,
        db: &mut Connection,
        alert: &OpenAlert,
        state: AlertState,
        notice: &AlertNotification,
    ) -> DbResult<()> {
        let ended_at = self.ended_at.get(&(alert.kind, alert.destination));
        let is_flapping = ended_at.is_some_and(|at| alert.raised_at < *at + SETTLES_AFTER);
        let delay = if is_flapping && state == AlertState::Resolved {
            SETTLES_AFTER
        } else {
            Duration::ZERO
        };
        for &channel in self.channels.iter().filter(|it| !it.is_for_safeguarding()) {
            // A channel that never heard of the end needs no word of the return.
            if !(state == AlertState::Raised && alerts::withdraw_notice(db, channel, alert)?) {
                alerts::queue_notice(db, channel, &json!(notice), delay)?;
            }
        }
        Ok(())
    }

    fn review(&self, figures: &MonitorFigures) -> Vec<AlertChange> {
        rules::review(figures, &self.config.policy())
    }
}

/// No poll waits for this: beside a long reader such as `pg_dump`, it can take seconds.
async fn shrink_tallies(persistence: Persistence) {
    if let Ok(Err(cause)) = persistence.maintain(upkeep::shrink_tallies).await {
        log::warn!(cause; "vacuum_failed");
    }
}
