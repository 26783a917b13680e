//! Abandons the sessions that have been idle for too long, also while no server ran.

use std::time::Duration;

use actix::prelude::*;

use super::Sessions;
use crate::domain::rules::{Action, SessionPolicy};
use crate::domain::{self, Result};
use crate::persistence::{Persistence, sessions};

const SHORTEST_PERIOD: Duration = Duration::from_millis(100);
const LONGEST_PERIOD: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub(crate) struct AbandonmentSweep {
    pub sessions: Sessions,
    pub persistence: Persistence,
    pub policy: SessionPolicy,
}

impl AbandonmentSweep {
    fn sweep_and_repeat(&mut self, ctx: &mut Context<Self>) {
        let shortest_idle = self.policy.abandon_after.min(self.policy.abandon_research_after);
        let period = (shortest_idle / 4).clamp(SHORTEST_PERIOD, LONGEST_PERIOD);
        // What one sweep fails to do, the next does.
        ctx.spawn(self.clone().sweep().into_actor(self).map(move |_, _, ctx| {
            ctx.run_later(period, Self::sweep_and_repeat);
        }));
    }

    /// The rules look again under the session's lock, so a student who has just returned stays.
    async fn sweep(self) -> Result<u64> {
        let policy = self.policy;
        let idle = self.persistence.read(move |db| sessions::idle(db, &policy)).await?;
        self.sessions.execute_for_all(idle, domain::ChangedBy::System, Action::Abandon).await
    }
}

impl Actor for AbandonmentSweep {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        self.sweep_and_repeat(ctx);
    }
}
