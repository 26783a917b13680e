//! When a failed delivery is tried again, and when it is given up.

use std::time::Duration;

use uuid::Uuid;

use crate::domain::{ExportRow, Failure, Time};

/// The longest `Retry-After` that is heeded.
const LONGEST_ASKED_WAIT: Duration = Duration::from_secs(3600);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct RetryPolicy {
    /// The wait after each failure. The last one repeats.
    pub delays: Vec<Duration>,
    pub give_up_after: u32,
    pub max_age: Duration,
}

impl Default for RetryPolicy {
    fn default() -> Self {
        Self {
            delays: [1, 5, 25, 30].map(Duration::from_mins).into(),
            give_up_after: 10,
            max_age: Duration::from_hours(7 * 24),
        }
    }
}

impl RetryPolicy {
    /// How long a late message or an unconfirmed write is waited for.
    pub(crate) fn first_delay(&self) -> Duration {
        self.delays.first().copied().unwrap_or_default()
    }

    /// The wait for the next probe, after one that failed for this cause.
    pub(crate) fn probe_delay(&self, cause: &Failure) -> Duration {
        cause.retry_after.unwrap_or_default().min(LONGEST_ASKED_WAIT).max(self.first_delay())
    }

    /// When to try `row` again, or `None` to give it up. Its `retry_count` includes `failure`.
    ///
    /// A wait that would pass the row's greatest age ends there, for one last attempt.
    pub(crate) fn next_attempt(
        &self,
        row: &ExportRow,
        failure: &Failure,
        aged_from: Time,
        now: Time,
    ) -> Option<Time> {
        let too_old_at = aged_from + self.max_age;
        if failure.is_final() || row.retry_count >= self.give_up_after || now >= too_old_at {
            return None;
        }
        let scheduled = (now + self.delay(row)).min(too_old_at);
        let asked = now + failure.retry_after.unwrap_or_default().min(LONGEST_ASKED_WAIT);
        Some(scheduled.max(asked).max(row.not_before.unwrap_or(now)))
    }

    /// The row's delay, moved by up to a tenth so that rows which failed together spread out.
    /// The random end of the row's id picks how far.
    fn delay(&self, row: &ExportRow) -> Duration {
        let step = row.retry_count.saturating_sub(1) as usize;
        let delay = self.delays.get(step).or(self.delays.last());
        let (_, random) = Uuid::from(row.id).as_u64_pair();
        let thousandths = 900 + random.rotate_right(row.retry_count) % 201;
        let micros = delay.map_or(0, Duration::as_micros) * u128::from(thousandths) / 1000;
        Duration::from_micros(u64::try_from(micros).unwrap_or(u64::MAX))
    }
}
