//! The state of the queue as a whole, from one snapshot of the database.

use std::iter::Sum;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::{
    AlertKind, AttemptResult, Destination, ExportStatus, ModelFailures, MonthlyBudget, OpenAlert,
    PauseAndHold, Time,
};

#[derive(Debug, Clone)]
pub(crate) struct MonitorFigures {
    pub now: Time,
    /// One for each destination, also where the settings lack it.
    pub destinations: Vec<DestinationFigures>,
    pub sessions: SessionCounts,
    pub model_failures: Option<ModelFailures>,
    /// Whether a message has waited for an outside tutor for longer than a turn may take.
    pub is_outside_tutor_late: bool,
    /// When a student was last turned away because the model was too busy.
    pub turned_away_at: Option<Time>,
    pub has_open_concern: bool,
    /// Whether a destination has been paused ever since a restore.
    pub is_paused_by_restore: bool,
    /// `None` where the settings have none.
    pub budget: Option<MonthlyBudget>,
    /// Oldest first.
    pub alerts: Vec<OpenAlert>,
}

impl MonitorFigures {
    /// How far back the rate of success looks.
    pub(crate) const RECENT: Duration = Duration::from_mins(15);

    pub(crate) fn of(&self, destination: Destination) -> Option<&DestinationFigures> {
        self.destinations.iter().find(|figures| figures.destination == destination)
    }

    pub(crate) fn alert(
        &self,
        kind: AlertKind,
        destination: Option<Destination>,
    ) -> Option<&OpenAlert> {
        self.alerts.iter().find(|alert| (alert.kind, alert.destination) == (kind, destination))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct DestinationFigures {
    pub destination: Destination,
    pub pause_and_hold: PauseAndHold,
    pub rows: RowCounts,
    /// Of the rows that wait or are being tried.
    pub oldest_queued_at: Option<Time>,
    /// How many of them have failed `export.alert_after` times.
    pub failing: u64,
    /// The latest due time among those.
    pub failing_due_by: Option<Time>,
    /// Within [`MonitorFigures::RECENT`], and since the latest hold.
    pub recent: DeliveryAttemptCounts,
    /// When a row was last given up, if that was within a day.
    pub given_up_at: Option<Time>,
}

impl DestinationFigures {
    pub(crate) fn new(destination: Destination, pause_and_hold: PauseAndHold) -> Self {
        Self {
            destination,
            pause_and_hold,
            rows: RowCounts::default(),
            oldest_queued_at: None,
            failing: 0,
            failing_due_by: None,
            recent: DeliveryAttemptCounts::default(),
            given_up_at: None,
        }
    }
}

/// The queue's rows by their status.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
pub(crate) struct RowCounts {
    pub pending: u64,
    pub processing: u64,
    pub failed: u64,
    pub delivered: u64,
    pub dead: u64,
    pub cancelled: u64,
}

impl RowCounts {
    pub(crate) fn of(&mut self, status: ExportStatus) -> &mut u64 {
        match status {
            ExportStatus::Pending => &mut self.pending,
            ExportStatus::Processing => &mut self.processing,
            ExportStatus::Failed => &mut self.failed,
            ExportStatus::Delivered => &mut self.delivered,
            ExportStatus::Dead => &mut self.dead,
            ExportStatus::Cancelled => &mut self.cancelled,
        }
    }

    pub(crate) fn waiting(self) -> u64 {
        self.pending + self.failed
    }

    /// The rows that Organizer is still working on.
    pub(crate) fn open(self) -> u64 {
        self.waiting() + self.processing
    }
}

impl Sum for RowCounts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |a, b| Self {
            pending: a.pending + b.pending,
            processing: a.processing + b.processing,
            failed: a.failed + b.failed,
            delivered: a.delivered + b.delivered,
            dead: a.dead + b.dead,
            cancelled: a.cancelled + b.cancelled,
        })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
pub(crate) struct SessionCounts {
    /// Sessions that have ended.
    pub ended: u64,
    /// Those of them that every destination has confirmed.
    pub exported: u64,
}

/// Delivery attempts by how they ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
pub(crate) struct DeliveryAttemptCounts {
    pub delivered: u64,
    pub failed: u64,
}

impl DeliveryAttemptCounts {
    pub(crate) fn add(&mut self, result: AttemptResult, amount: u64) {
        match result {
            AttemptResult::Delivered => self.delivered += amount,
            AttemptResult::Failed | AttemptResult::GivenUp => self.failed += amount,
        }
    }

    pub(crate) fn total(self) -> u64 {
        self.delivered + self.failed
    }
}
