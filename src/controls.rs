//! What only tests may control: the clock, and faults. Without the `test-support` feature nothing
//! can set either.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chrono::TimeDelta;

use crate::domain::Time;

/// A clock and a list of faults, shared between a test and the node that it started.
#[derive(Debug, Clone, Default)]
#[cfg_attr(not(feature = "test-support"), allow(unreachable_pub))]
pub struct Controls(Option<Arc<Mutex<ControlState>>>);

#[derive(Debug, Default)]
struct ControlState {
    frozen_at: Option<Time>,
    shift: TimeDelta,
    faults: Vec<Fault>,
}

/// Something that goes wrong once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "test-support"), allow(unreachable_pub))]
pub enum Fault {
    /// A delivery attempt panics.
    AttemptPanics,
    /// An Exporter stops when it is handed a row.
    ExporterStops,
    /// A database read panics.
    ReadPanics,
    /// The session registry panics when it is handed a command.
    RegistryPanics,
    /// The work on a reply panics.
    TurnPanics,
}

impl Controls {
    /// The time that stands for `real`, the database's own.
    pub(crate) fn time(&self, real: Time) -> Time {
        let settings = self.settings();
        settings.map_or(real, |s| s.frozen_at.unwrap_or(real) + s.shift)
    }

    /// Whether `fault` is to happen now.
    pub(crate) fn strikes(&self, fault: Fault) -> bool {
        self.settings().is_some_and(|mut settings| {
            let position = settings.faults.iter().position(|next| *next == fault);
            position.map(|at| settings.faults.remove(at)).is_some()
        })
    }

    pub(crate) fn panic_on(&self, fault: Fault) {
        assert!(!self.strikes(fault), "injected fault: {fault:?}");
    }

    fn settings(&self) -> Option<MutexGuard<'_, ControlState>> {
        let settings = self.0.as_ref()?;
        Some(settings.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[cfg(feature = "test-support")]
impl Controls {
    /// Controls with a running clock and no faults.
    pub fn new() -> Self {
        Self(Some(Arc::default()))
    }

    /// Stops the clock at `time`.
    pub fn freeze(&self, time: Time) {
        if let Some(mut settings) = self.settings() {
            settings.frozen_at = Some(time);
            settings.shift = TimeDelta::zero();
        }
    }

    /// Moves the clock forward, or back.
    pub fn shift(&self, by: TimeDelta) {
        if let Some(mut settings) = self.settings() {
            settings.shift += by;
        }
    }

    /// Makes `fault` happen at its next chance.
    pub fn inject(&self, fault: Fault) {
        if let Some(mut settings) = self.settings() {
            settings.faults.push(fault);
        }
    }
}
