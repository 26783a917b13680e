//! How long a turn takes once it has been admitted, going by the latest ones.

use std::time::Duration;

/// The weight of a new turn in the averages, once there have been that many.
const MEMORY: u32 = 16;

#[derive(Debug, Default)]
pub(super) struct TurnTimes {
    /// How long its calls have a place, which sets the model's pace. Zero until a turn has ended.
    pub at_model: Duration,
    /// With all that it waits for, such as a database that a crowd's arrival has slowed.
    mean: Duration,
    deviation: Duration,
    count: u32,
}

impl TurnTimes {
    pub(super) fn add(&mut self, took: Duration, at_model: Duration) {
        self.count = (self.count + 1).min(MEMORY);
        let blend = |old: Duration, new: Duration| (old * (self.count - 1) + new) / self.count;
        self.at_model = blend(self.at_model, at_model);
        self.mean = blend(self.mean, took);
        self.deviation = blend(self.deviation, self.mean.abs_diff(took));
    }

    /// The time that a turn must have left to be begun, so that few are cut off halfway. However
    /// uneven turns are, a short wait leaves enough of `timeout`.
    pub(super) fn needed(&self, timeout: Duration) -> Duration {
        (self.mean + 4 * self.deviation).min(timeout / 2).max(self.mean.mul_f64(1.25))
    }
}
