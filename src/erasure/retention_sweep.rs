//! Runs retention as a server starts, and then every hour by the database's clock.

use std::time::Duration;

use actix::prelude::*;
use chrono::TimeDelta;

use super::retention::Retention;
use crate::domain::Time;
use crate::persistence::Connection;

const PERIOD: TimeDelta = TimeDelta::hours(1);
const READS_CLOCK_EVERY: Duration = Duration::from_secs(1);

pub(crate) struct RetentionSweep {
    retention: Retention,
    ran_at: Option<Time>,
}

impl RetentionSweep {
    /// `None` while retention is off.
    pub(crate) fn new(retention: Retention) -> Option<Self> {
        retention.config.retention.shortest().map(|_| Self { retention, ran_at: None })
    }

    fn sweep_and_repeat(&mut self, ctx: &mut Context<Self>) {
        let (retention, ran_at) = (self.retention.clone(), self.ran_at);
        let sweep = async move {
            let now = retention.persistence.read(Connection::now).await.ok();
            let now = now.filter(|now| ran_at.is_none_or(|at| (*now - at).abs() >= PERIOD))?;
            // What one run fails to do, the next does.
            if let Err(error) = retention.erase_due().await {
                log::warn!(code:% = error.code(); "retention_postponed");
            }
            Some(now)
        };
        ctx.spawn(sweep.into_actor(self).map(|ran_at, this, ctx| {
            this.ran_at = ran_at.or(this.ran_at);
            ctx.run_later(READS_CLOCK_EVERY, Self::sweep_and_repeat);
        }));
    }
}

impl Actor for RetentionSweep {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        self.sweep_and_repeat(ctx);
    }
}
