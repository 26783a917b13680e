//! Which alerts to raise and to resolve: one pure function of the figures.

use std::time::Duration;

use crate::domain::AlertKind::{
    BudgetLow, ConcernRaised, DatabaseUnavailable, DestinationHeld, ExportDead, ExportFailing,
    ExportStale, ExportSuccessLow, ModelOverloaded, ModelUnavailable, QueueBacklog, Restored,
};
use crate::domain::rules::SessionPolicy;
use crate::domain::{
    AlertKind, DestinationFigures, ModelFailures, MonitorFigures, OpenAlert, Time,
};

pub(super) const LONGEST_QUEUE: u64 = 500;
/// A backlog ends well below its threshold, so that a queue which hovers there raises one alert.
const BACKLOG_ENDS_AT: u64 = 400;
/// An overload is over once nobody has been turned away for this long.
const OVERLOAD_LASTS: Duration = Duration::from_mins(5);
const FEWEST_ATTEMPTS: u64 = 10;
const STALE_AFTER: Duration = Duration::from_hours(24);
const REMINDER_AFTER: Duration = Duration::from_hours(1);

/// A probe that passed this recently answers for the next one too. Otherwise failures that never
/// stop would always have a probe due, and never an alert.
const PROBE_IS_FRESH: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum AlertChange {
    /// Stores the alert, new or not, and sends it if it has a `sent_at`.
    Raise(OpenAlert),
    Resolve(OpenAlert),
}

pub(super) fn review(figures: &MonitorFigures, policy: &SessionPolicy) -> Vec<AlertChange> {
    let cases = figures.destinations.iter().flat_map(|of| {
        let open = |kind| figures.alert(kind, Some(of.destination)).copied();
        AlertKind::OF_A_DESTINATION.map(|kind| AlertCheck {
            kind,
            of,
            open: open(kind),
            now: figures.now,
            policy,
        })
    });
    let general = AlertKind::OF_THE_INSTALLATION.map(|kind| change_of_installation(kind, figures));
    general.into_iter().flatten().chain(cases.filter_map(|case| case.change())).collect()
}

fn change_of_installation(kind: AlertKind, figures: &MonitorFigures) -> Option<AlertChange> {
    let has_cause = match kind {
        ModelUnavailable => {
            figures.is_outside_tutor_late
                || figures.model_failures.as_ref().is_some_and(ModelFailures::is_outage)
        }
        ModelOverloaded => {
            figures.turned_away_at.is_some_and(|at| figures.now < at + OVERLOAD_LASTS)
        }
        Restored => figures.is_paused_by_restore,
        ConcernRaised => figures.has_open_concern,
        BudgetLow => figures.budget.is_some_and(|budget| budget.is_low()),
        _ => false,
    };
    let (open, now) = (figures.alert(kind, None).copied(), figures.now);
    let new = OpenAlert { kind, destination: None, raised_at: now, sent_at: Some(now) };
    match has_cause {
        true => open.is_none().then_some(AlertChange::Raise(new)),
        false => open.map(AlertChange::Resolve),
    }
}

/// One kind of alert at one destination.
struct AlertCheck<'a> {
    kind: AlertKind,
    of: &'a DestinationFigures,
    open: Option<OpenAlert>,
    now: Time,
    policy: &'a SessionPolicy,
}

impl AlertCheck<'_> {
    fn change(&self) -> Option<AlertChange> {
        if !self.has_cause() {
            return self.open.map(AlertChange::Resolve);
        }
        if self.awaits_probe() {
            return None;
        }
        let sent_at = (!self.is_explained_by_hold()).then_some(self.now);
        let (kind, destination) = (self.kind, Some(self.of.destination));
        let is_news = |open: &OpenAlert| match open.sent_at {
            None => sent_at.is_some(),
            Some(at) => {
                kind == ExportDead
                    && self.of.given_up_at > Some(at)
                    && self.now >= at + REMINDER_AFTER
            }
        };
        let alert = match self.open {
            None => OpenAlert { kind, destination, raised_at: self.now, sent_at },
            Some(open) if is_news(&open) => OpenAlert { sent_at, ..open },
            Some(_) => return None,
        };
        Some(AlertChange::Raise(alert))
    }

    fn has_cause(&self) -> bool {
        let DestinationFigures { rows, recent, .. } = *self.of;
        match self.kind {
            ConcernRaised | DatabaseUnavailable | ModelUnavailable | ModelOverloaded
            | BudgetLow | Restored => false,
            DestinationHeld => self.of.pause_and_hold.hold.is_some(),
            ExportFailing => self.of.failing > 0,
            ExportDead => rows.dead > 0,
            // A row that is being tried may be back in a moment, so it does not end a backlog.
            QueueBacklog if self.open.is_some() => rows.open() > BACKLOG_ENDS_AT,
            QueueBacklog => rows.waiting() > LONGEST_QUEUE,
            ExportSuccessLow => {
                let is_low = recent.total() >= FEWEST_ATTEMPTS && recent.delivered < recent.failed;
                // Between two waves of retries there are no attempts, and that is no recovery.
                let has_recovered =
                    rows.failed + rows.processing == 0 || recent.delivered > recent.failed * 3;
                is_low || (self.open.is_some_and(|open| open.sent_at.is_some()) && !has_recovered)
            }
            ExportStale => self.of.oldest_queued_at.is_some_and(|at| at + STALE_AFTER <= self.now),
        }
    }

    fn awaits_probe(&self) -> bool {
        let pause_and_hold = &self.of.pause_and_hold;
        let is_answered = pause_and_hold.probed_at.is_some_and(|at| self.now < at + PROBE_IS_FRESH);
        pause_and_hold.probe_at.is_some() && pause_and_hold.hold.is_none() && !is_answered
    }

    /// A hold explains what comes up while it lasts, and what its rows still cause as they drain.
    fn is_explained_by_hold(&self) -> bool {
        let (of, released_at) = (self.of, self.of.pause_and_hold.released_at);
        let was_explained = self.open.is_some_and(|open| open.sent_at.is_none());
        let can_drain = !of.pause_and_hold.paused && self.policy.routing.reaches(of.destination);
        let is_draining =
            can_drain && (was_explained || released_at > Some(self.now - MonitorFigures::RECENT));
        match self.kind {
            ConcernRaised | DatabaseUnavailable | ModelUnavailable | ModelOverloaded
            | BudgetLow | Restored | DestinationHeld | ExportDead => false,
            _ if of.pause_and_hold.hold.is_some() => true,
            // Its attempts are all from after the hold.
            ExportSuccessLow => false,
            // The hold's end made each failed row due, so one that is due later has failed anew.
            ExportFailing => {
                is_draining
                    && of.failing_due_by
                        <= released_at.map(|at| at + self.policy.retry.first_delay())
            }
            QueueBacklog | ExportStale => is_draining && of.oldest_queued_at <= released_at,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;
    use crate::domain::{
        DeliveryAttemptCounts, Destination, Error, Hold, PauseAndHold, SessionCounts,
    };

    const MINUTE: Duration = Duration::from_mins(1);

    struct World(MonitorFigures);

    impl World {
        fn new() -> Self {
            let moodle = DestinationFigures::new(Destination::Moodle, PauseAndHold::default());
            let (now, sessions) = (Time::UNIX_EPOCH + STALE_AFTER * 9, SessionCounts::default());
            Self(MonitorFigures {
                now,
                destinations: vec![moodle],
                sessions,
                model_failures: None,
                is_outside_tutor_late: false,
                turned_away_at: None,
                has_open_concern: false,
                is_paused_by_restore: false,
                budget: None,
                alerts: Vec::new(),
            })
        }

        /// What is sent once `change` has happened and `wait` has passed: `+` raised, `-` resolved.
        fn after(
            &mut self,
            wait: Duration,
            change: impl FnOnce(&mut DestinationFigures, Time),
        ) -> Vec<String> {
            self.0.now += wait;
            change(&mut self.0.destinations[0], self.0.now);
            let config = Config::default().with("moodle.url", "http://127.0.0.1:1").unwrap();
            let (policy, mut sent) = (config.policy(), Vec::new());
            for change in review(&self.0, &policy) {
                let (AlertChange::Raise(alert) | AlertChange::Resolve(alert)) = change;
                let is_raised = matches!(change, AlertChange::Raise(_));
                self.0.alerts.retain(|open| open.kind != alert.kind);
                self.0.alerts.extend(is_raised.then_some(alert));
                let sign = if is_raised { '+' } else { '-' };
                sent.extend(alert.sent_at.map(|_| format!("{sign}{}", alert.kind)));
            }
            assert_eq!(review(&self.0, &policy), [], "a second node would change nothing");
            sent
        }
    }

    const NOTHING: [&str; 0] = [];

    fn outage(of: &mut DestinationFigures, now: Time) {
        (of.rows.pending, of.failing, of.failing_due_by) = (600, 1, Some(now + MINUTE * 25));
        (of.recent, of.oldest_queued_at) =
            (DeliveryAttemptCounts { delivered: 0, failed: 10 }, Some(now));
        of.pause_and_hold.probe_at = Some(now);
    }

    fn hold(of: &mut DestinationFigures, now: Time) {
        of.pause_and_hold.hold = Some(Hold { since: now, cause: Error::internal("a test").into() });
    }

    fn release(of: &mut DestinationFigures, now: Time) {
        of.pause_and_hold = PauseAndHold {
            released_at: Some(now),
            probed_at: Some(now),
            ..PauseAndHold::default()
        };
        (of.recent, of.failing_due_by) = (DeliveryAttemptCounts::default(), Some(now));
    }

    #[test]
    fn a_hold_is_the_only_alert_of_an_outage_however_slowly_its_rows_drain() {
        let mut world = World::new();
        assert_eq!(world.after(MINUTE, outage), NOTHING);
        assert_eq!(world.after(MINUTE, hold), ["+destination_held"]);
        assert_eq!(world.after(STALE_AFTER, |_, _| {}), NOTHING);
        assert_eq!(world.0.alerts.len(), 5);
        assert_eq!(world.after(MINUTE, release), ["-destination_held"]);
        assert_eq!(world.after(MINUTE * 60, |_, _| {}), NOTHING);
        let drained = |of: &mut _, _| {
            *of = DestinationFigures::new(Destination::Moodle, PauseAndHold::default())
        };
        assert_eq!(world.after(MINUTE, drained), NOTHING);
        assert_eq!(world.0.alerts, []);
    }

    #[test]
    fn a_row_that_goes_on_failing_after_a_hold_is_told_of() {
        let mut world = World::new();
        world.after(MINUTE, outage);
        world.after(MINUTE, hold);
        world.after(MINUTE, release);
        let fails_again = |of: &mut DestinationFigures, now| of.failing_due_by = Some(now + MINUTE);
        assert_eq!(world.after(MINUTE, fails_again), ["+export_failing"]);
    }

    #[test]
    fn a_hold_that_has_ended_does_not_explain_what_a_pause_keeps_back() {
        let mut world = World::new();
        world.after(MINUTE, outage);
        world.after(MINUTE, hold);
        world.after(MINUTE, release);
        let sent = world.after(MINUTE, |of, _| of.pause_and_hold.paused = true);
        assert_eq!(sent, ["+export_failing", "+queue_backlog"]);
    }

    #[test]
    fn a_low_rate_ends_with_a_recovery_and_not_with_a_lull() {
        let mut world = World::new();
        let mut with = |delivered, failed| {
            world.after(MINUTE, |of, _| {
                (of.rows.failed, of.recent) = (1, DeliveryAttemptCounts { delivered, failed })
            })
        };
        assert_eq!(with(4, 6), ["+export_success_low"]);
        assert_eq!(with(6, 6), NOTHING);
        assert_eq!(with(0, 0), NOTHING);
        assert_eq!(with(10, 3), ["-export_success_low"]);
    }

    #[test]
    fn a_probe_that_passes_lets_the_other_alerts_go_though_the_next_is_due() {
        let mut world = World::new();
        assert_eq!(world.after(MINUTE, outage), NOTHING);
        let sent = world.after(MINUTE, |of, now| of.pause_and_hold.probed_at = Some(now));
        assert_eq!(sent, ["+export_failing", "+queue_backlog", "+export_success_low"]);
    }

    #[test]
    fn dead_rows_are_told_of_again_only_if_there_are_more_and_an_hour_has_passed() {
        let mut world = World::new();
        let dies =
            |of: &mut DestinationFigures, now| (of.rows.dead, of.given_up_at) = (1, Some(now));
        assert_eq!(world.after(MINUTE, dies), ["+export_dead"]);
        assert_eq!(world.after(MINUTE, dies), NOTHING);
        assert_eq!(world.after(MINUTE * 59, |_, _| {}), ["+export_dead"]);
        assert_eq!(world.after(MINUTE * 600, |_, _| {}), NOTHING);
        assert_eq!(world.after(MINUTE, |of, _| of.rows.dead = 0), ["-export_dead"]);
    }

    #[test]
    fn the_thresholds_are_over_500_rows_and_under_half_of_ten_attempts() {
        let mut world = World::new();
        let mut with = |pending, delivered, failed| {
            world.after(MINUTE, |of, _| {
                (of.rows.pending, of.recent) =
                    (pending, DeliveryAttemptCounts { delivered, failed })
            })
        };
        assert_eq!(with(500, 0, 9), NOTHING);
        assert_eq!(with(500, 5, 5), NOTHING);
        assert_eq!(with(501, 4, 6), ["+queue_backlog", "+export_success_low"]);
        assert_eq!(with(499, 6, 6), ["-export_success_low"]);
        assert_eq!(with(501, 6, 6), NOTHING);
        assert_eq!(with(400, 6, 6), ["-queue_backlog"]);
    }
}
