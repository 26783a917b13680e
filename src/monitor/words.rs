//! What each alert says. None names a student, since chat tools and mailboxes keep the words.

use super::rules::LONGEST_QUEUE;
use crate::config::Config;
use crate::domain::{
    AlertKind, Destination, DestinationFigures, Locale, ModelFailures, MonitorFigures,
    MonthlyBudget, Phrase, phrase,
};

pub(super) fn title(kind: AlertKind) -> Phrase {
    match kind {
        AlertKind::DatabaseUnavailable => phrase!("title-database-unavailable"),
        AlertKind::ModelUnavailable => phrase!("title-model-unavailable"),
        AlertKind::ModelOverloaded => phrase!("title-model-overloaded"),
        AlertKind::ConcernRaised => phrase!("title-concern-raised"),
        AlertKind::Restored => phrase!("title-restored"),
        AlertKind::BudgetLow => phrase!("title-budget-low"),
        AlertKind::DestinationHeld => phrase!("title-destination-held"),
        AlertKind::ExportFailing => phrase!("title-export-failing"),
        AlertKind::ExportDead => phrase!("title-export-dead"),
        AlertKind::QueueBacklog => phrase!("title-queue-backlog"),
        AlertKind::ExportSuccessLow => phrase!("title-export-success-low"),
        AlertKind::ExportStale => phrase!("title-export-stale"),
    }
}

/// For an alert that is about no destination.
pub(super) fn general_trouble(
    kind: AlertKind,
    figures: Option<&MonitorFigures>,
    config: &Config,
    locale: Locale,
) -> Phrase {
    match kind {
        AlertKind::ModelUnavailable => {
            let failures = figures.and_then(|figures| figures.model_failures.as_ref());
            if figures.is_some_and(|it| it.is_outside_tutor_late)
                && !failures.is_some_and(ModelFailures::is_outage)
            {
                let timeout = humantime::format_duration(config.model.timeout);
                return phrase!("alert-tutor-unavailable", timeout = timeout);
            }
            let cause = failures.map(|failures| locale.say(&failures.cause)).unwrap_or_default();
            phrase!("alert-model-unavailable", turns = ModelFailures::OUTAGE, cause = cause)
        }
        AlertKind::ModelOverloaded => phrase!("alert-model-overloaded"),
        AlertKind::ConcernRaised => phrase!("alert-concern-raised"),
        AlertKind::Restored => phrase!("alert-restored"),
        AlertKind::BudgetLow => {
            budget_trouble(figures.and_then(|it| it.budget).unwrap_or_default())
        }
        _ => {
            let database = config.database_name();
            phrase!("alert-database-unavailable", node = node(config), database = database)
        }
    }
}

pub(super) fn general_relief(kind: AlertKind, config: &Config) -> Phrase {
    match kind {
        AlertKind::ModelUnavailable => phrase!("resolved-model-unavailable"),
        AlertKind::ModelOverloaded => phrase!("resolved-model-overloaded"),
        AlertKind::ConcernRaised => phrase!("resolved-concern-raised"),
        AlertKind::Restored => phrase!("resolved-restored"),
        AlertKind::BudgetLow => phrase!("resolved-budget-low"),
        _ => phrase!("resolved-database-unavailable", node = node(config)),
    }
}

pub(super) fn trouble(
    kind: AlertKind,
    of: &DestinationFigures,
    config: &Config,
    locale: Locale,
) -> Phrase {
    let (place, pause_and_hold) = (of.destination, &of.pause_and_hold);
    let advice = locale.say(&obstacle(of, config).unwrap_or_else(|| match () {
        () if pause_and_hold.hold.is_some() => phrase!("advice-held"),
        () if of.rows.failed > 0 => phrase!("advice-failing"),
        () => phrase!("advice-slow"),
    }));
    match kind {
        AlertKind::BudgetLow
        | AlertKind::ConcernRaised
        | AlertKind::DatabaseUnavailable
        | AlertKind::ModelOverloaded
        | AlertKind::ModelUnavailable
        | AlertKind::Restored => general_trouble(kind, None, config, locale),
        AlertKind::DestinationHeld => {
            let cause = pause_and_hold.hold.as_ref().map(|hold| locale.say(&hold.cause.phrase));
            match (place, cause.unwrap_or_default()) {
                (Destination::LtiScore, cause) => phrase!("alert-scores-held", cause = cause),
                (Destination::Webhook, cause) => phrase!("alert-webhook-held", cause = cause),
                (_, cause) => phrase!("alert-destination-held", cause = cause),
            }
        }
        AlertKind::ExportFailing => {
            let (times, last) = (config.export.alert_after, config.export.retry.give_up_after);
            phrase!(
                "alert-export-failing",
                count = of.failing,
                place = place,
                times = times,
                last = last
            )
        }
        AlertKind::ExportDead => phrase!("alert-export-dead", count = of.rows.dead, place = place),
        AlertKind::QueueBacklog => {
            phrase!("alert-queue-backlog", count = of.rows.open(), place = place, advice = advice)
        }
        AlertKind::ExportSuccessLow => {
            let (delivered, total) = (of.recent.delivered, of.recent.total());
            phrase!("alert-export-success-low", place = place, delivered = delivered, total = total)
        }
        AlertKind::ExportStale => phrase!("alert-export-stale", place = place, advice = advice),
    }
}

pub(super) fn relief(
    kind: AlertKind,
    of: &DestinationFigures,
    config: &Config,
    locale: Locale,
) -> Phrase {
    let place = of.destination;
    match kind {
        AlertKind::BudgetLow
        | AlertKind::ConcernRaised
        | AlertKind::DatabaseUnavailable
        | AlertKind::ModelOverloaded
        | AlertKind::ModelUnavailable
        | AlertKind::Restored => general_relief(kind, config),
        AlertKind::DestinationHeld => {
            let advice = obstacle(of, config).unwrap_or(phrase!("advice-none"));
            match place {
                Destination::Webhook => {
                    phrase!("resolved-webhook-held", advice = locale.say(&advice))
                }
                _ => phrase!("resolved-destination-held", advice = locale.say(&advice)),
            }
        }
        AlertKind::ExportFailing if of.rows.dead > 0 => {
            phrase!("resolved-export-failing-with-dead", place = place, count = of.rows.dead)
        }
        AlertKind::ExportFailing => phrase!("resolved-export-failing", place = place),
        AlertKind::ExportDead => phrase!("resolved-export-dead", place = place),
        AlertKind::QueueBacklog => {
            phrase!("resolved-queue-backlog", place = place, most = LONGEST_QUEUE)
        }
        AlertKind::ExportSuccessLow => phrase!("resolved-export-success-low", place = place),
        AlertKind::ExportStale => phrase!("resolved-export-stale", place = place),
    }
}

fn budget_trouble(budget: MonthlyBudget) -> Phrase {
    let (MonthlyBudget { used, limit }, percent) = (budget, budget.percent_used());
    match budget.is_used_up() {
        true => phrase!("alert-budget-used-up", limit = limit),
        false => phrase!("alert-budget-low", percent = percent, used = used, limit = limit),
    }
}

/// What keeps a destination's rows back until the operator acts.
fn obstacle(of: &DestinationFigures, config: &Config) -> Option<Phrase> {
    match config.routing().reaches(of.destination) {
        true => of.pause_and_hold.paused.then(|| phrase!("advice-paused", place = of.destination)),
        false => Some(phrase!("advice-not-configured", place = of.destination)),
    }
}

/// Which of several nodes this is.
fn node(config: &Config) -> String {
    format!("{} ({})", hostname::get().unwrap_or_default().display(), config.listen)
}
