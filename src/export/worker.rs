//! One destination's work on this node.

use std::rc::Rc;
use std::time::{Duration, Instant};

use actix::{Addr, SpawnHandle};

use super::exporter::Exporter;
use super::hold::FailureStreak;
use crate::domain::SessionId;
use crate::domain::limits::LARGEST_SESSION;
use crate::persistence::MemoryBudget;

/// An attempt's place is free while its outcome is being stored, unless more than this many wait.
pub(super) const MOST_UNRECORDED: usize = 64;

const FIRST_RESTART: Duration = Duration::from_millis(50);
const SLOWEST_RESTART: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct DestinationWorkState {
    pub exporter: Option<(Addr<Exporter>, Instant)>,
    restart_pause: Duration,
    /// Attempts that run, and a probe if one does.
    pub attempts: usize,
    /// Attempts that have ended, and whose outcome is not yet stored.
    pub unrecorded: usize,
    pub is_claiming: bool,
    /// The timer is set for a claim that several attempts' ends will share.
    pub is_gathering: bool,
    /// As of the latest claim. While it holds, only the timer and a waiting caller ask again.
    pub is_barred: bool,
    /// Something changed during the claim that runs, so another follows it.
    pub look_again: bool,
    pub first: Vec<SessionId>,
    pub timer: Option<SpawnHandle>,
    pub streak: Rc<FailureStreak>,
    pub large_sessions: LargeDeliveries,
}

/// Each destination has its own budget, so that one which hangs holds up no other.
#[derive(Clone)]
pub(super) struct LargeDeliveries(pub MemoryBudget);

impl Default for LargeDeliveries {
    fn default() -> Self {
        Self(MemoryBudget::new(LARGEST_SESSION))
    }
}

impl DestinationWorkState {
    /// How many more attempts may start.
    pub(super) fn room(&self, concurrency: u32) -> usize {
        let busy = self.attempts + self.unrecorded.saturating_sub(MOST_UNRECORDED);
        (concurrency as usize).saturating_sub(busy)
    }

    pub(super) fn is_quiet(&self) -> bool {
        self.attempts + self.unrecorded == 0 && !self.is_claiming
    }

    pub(super) fn has_exporter(&self) -> bool {
        self.exporter.as_ref().is_some_and(|(exporter, _)| exporter.connected())
    }

    /// Forgets the Exporter, and returns the pause before the next. It doubles with each restart,
    /// and starts over after an Exporter that lasted.
    pub(super) fn lose_exporter(&mut self) -> Duration {
        let lasted =
            self.exporter.take().is_some_and(|(_, since)| since.elapsed() > SLOWEST_RESTART);
        let pause = if lasted { Duration::ZERO } else { self.restart_pause * 2 };
        self.restart_pause = pause.clamp(FIRST_RESTART, SLOWEST_RESTART);
        self.restart_pause
    }
}
