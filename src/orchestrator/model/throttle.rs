//! What all calls do once the provider has asked for fewer: they share one wait, and then come back
//! a few at a time, as TCP does after a loss.

use std::time::Duration;

use tokio::time::Instant;

const FIRST_BACK_OFF: Duration = Duration::from_millis(500);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(30);

/// However long the provider asks to wait, one call tries again after this long.
const LONGEST_SHARED_WAIT: Duration = Duration::from_mins(5);

/// With no new refusal for this long after a wait, the setting's own limit holds again.
const OVER_AFTER: Duration = Duration::from_secs(30);

/// A refusal among fewer calls than this says little of how many the provider takes.
const FEW_CALLS: usize = 8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Throttle {
    pub paused_until: Instant,
    /// Refusals in a row.
    strikes: u32,
    /// The calls that may run at once. Each answer adds one up to `threshold`, and less beyond it.
    window: f64,
    threshold: usize,
}

impl Throttle {
    /// A wait that no turn could sit out stops the whole school, and may be a slip. So it holds for
    /// everybody only where a first wait has passed, and the provider refuses again.
    pub(super) fn wait_to_share(
        before: Option<Self>,
        asked: Duration,
        turn_timeout: Duration,
        now: Instant,
    ) -> Duration {
        let is_repeated = before.is_some_and(|it| it.strikes > 0 && now >= it.paused_until);
        match asked < turn_timeout {
            true => asked,
            false if is_repeated => asked.min(LONGEST_SHARED_WAIT),
            false => Duration::ZERO,
        }
    }

    /// After a refusal that came while so many calls ran. `asked` is the provider's own wait, and
    /// `chance`, from 0 to 1, keeps several nodes from coming back together.
    pub(super) fn after_refusal(
        before: Option<Self>,
        running: usize,
        asked: Duration,
        (now, chance): (Instant, f64),
    ) -> Self {
        let until = |wait: Duration| now + wait.mul_f64(1.0 + chance / 4.0);
        match before {
            // The calls that were refused together count once.
            Some(it) if now < it.paused_until => {
                Self { paused_until: it.paused_until.max(now + asked), ..it }
            }
            _ => {
                let strikes = before.map_or(0, |it| it.strikes) + 1;
                let ceiling = before.map_or(usize::MAX, Self::expected);
                Self {
                    paused_until: until(back_off(strikes).max(asked)),
                    strikes,
                    window: 1.0,
                    threshold: (running.max(FEW_CALLS).min(ceiling) / 2).max(1),
                }
            }
        }
    }

    pub(super) fn after_answer(self, now: Instant) -> Self {
        let step = if self.limit() < self.threshold { 1.0 } else { 1.0 / self.window };
        let strikes = if now < self.paused_until { self.strikes } else { 0 };
        Self { strikes, window: self.window + step, ..self }
    }

    pub(super) fn is_over(self, now: Instant) -> bool {
        self.strikes == 0 && now > self.paused_until + OVER_AFTER
    }

    pub(super) fn limit(self) -> usize {
        self.window as usize
    }

    /// The calls at once that it will soon allow, if the provider answers.
    pub(super) fn expected(self) -> usize {
        self.limit().max(self.threshold)
    }
}

/// Doubles with each failure.
pub(super) fn back_off(failures: u32) -> Duration {
    FIRST_BACK_OFF
        .saturating_mul(2u32.saturating_pow(failures.saturating_sub(1)))
        .min(LONGEST_BACK_OFF)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refusals_that_come_together_make_one_wait_and_those_in_a_row_a_longer_one() {
        let start = Instant::now();
        let refused = |before, at| Throttle::after_refusal(before, 1000, Duration::ZERO, (at, 0.0));
        let first = (1..1000).fold(refused(None, start), |it, _| refused(Some(it), start));
        assert_eq!(
            (first.paused_until - start, first.limit(), first.expected()),
            (FIRST_BACK_OFF, 1, 500)
        );
        let second = refused(Some(first), first.paused_until);
        assert_eq!(
            (second.paused_until - first.paused_until, second.expected()),
            (2 * FIRST_BACK_OFF, 250)
        );
        assert!(!second.is_over(start + 10 * OVER_AFTER));
    }

    #[test]
    fn answers_bring_half_of_the_calls_back_quickly_and_the_rest_slowly() {
        let start = Instant::now();
        let throttle = Throttle::after_refusal(None, 32, Duration::from_secs(4), (start, 1.0));
        assert_eq!(throttle.paused_until - start, Duration::from_secs(5));
        let after = |answers| (0..answers).fold(throttle, |it, _| it.after_answer(it.paused_until));
        assert_eq!([15, 30, 34].map(|answers| after(answers).limit()), [16, 16, 17]);
        assert!(after(1).is_over(start + 2 * OVER_AFTER));
    }
}
