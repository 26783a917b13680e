//! An alert as it is shown, and the notices of its beginning and its end.

use chrono::{SubsecRound, Utc};
use log::Level;
use serde::Serialize;
use utoipa::ToSchema;

use super::MonitorState;
use super::words::{general_relief, general_trouble, relief, title, trouble};
use crate::config::Config;
use crate::domain::{
    AlertKind, Destination, Locale, OpenAlert, Severity, Time, named_enum, phrase,
};

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub(crate) struct Alert {
    pub kind: AlertKind,
    pub severity: Severity,
    /// Null for an alert about the database, the model, the budget, a concern or a restore.
    pub destination: Option<Destination>,
    /// What is wrong, and what to do.
    pub message: String,
    #[schema(value_type = String, format = DateTime)]
    pub raised_at: Time,
    /// Whether a hold explains it, so that it is shown and not sent.
    pub explained_by_hold: bool,
}

named_enum! {
    pub(crate) enum AlertState {
        Raised = "raised",
        Resolved = "resolved",
    }
}

/// An alert was sent, or was resolved after it had been.
#[derive(Debug, Clone, Copy)]
pub(crate) struct AlertTransition {
    kind: AlertKind,
    destination: Option<Destination>,
    raised_at: Time,
    state: AlertState,
}

/// What the log, the websocket and the channels get.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct AlertNotification {
    #[serde(flatten)]
    alert: Alert,
    state: AlertState,
    at: Time,
    /// A headline, the message, and a link to the dashboard, on a line each.
    text: String,
}

impl Alert {
    /// The open ones, the database's first and then the oldest.
    pub(super) fn all(view: &MonitorState, config: &Config, locale: Locale) -> Vec<Self> {
        let outage = view
            .outage_since
            .map(|since| (AlertTransition::of_outage(since, AlertState::Raised), false));
        let stored = view.figures.iter().flat_map(|figures| &figures.alerts);
        let stored = stored
            .map(|open| (AlertTransition::of(open, AlertState::Raised), open.sent_at.is_none()));
        let alert = |(transition, explained_by_hold): (AlertTransition, _)| Self {
            explained_by_hold,
            ..transition.alert(view, config, locale)
        };
        outage.into_iter().chain(stored).map(alert).collect()
    }
}

impl AlertTransition {
    pub(super) fn of(alert: &OpenAlert, state: AlertState) -> Self {
        let OpenAlert { kind, destination, raised_at, .. } = *alert;
        Self { kind, destination, raised_at, state }
    }

    fn of_outage(raised_at: Time, state: AlertState) -> Self {
        Self { kind: AlertKind::DatabaseUnavailable, destination: None, raised_at, state }
    }

    /// The kind and the destination of the alert, if this is its end.
    pub(super) fn ended(&self) -> Option<(AlertKind, Option<Destination>)> {
        (self.state == AlertState::Resolved).then_some((self.kind, self.destination))
    }

    /// Whether no other node knows of it, since it is not stored.
    pub(super) fn is_of_this_node(&self) -> bool {
        self.kind == AlertKind::DatabaseUnavailable
    }

    /// What was sent, by any node, between two views.
    pub(super) fn between(before: &MonitorState, after: &MonitorState) -> Vec<Self> {
        let mut found = Vec::new();
        match (before.outage_since, after.outage_since) {
            (None, Some(since)) => found.push(Self::of_outage(since, AlertState::Raised)),
            (Some(since), None) => found.push(Self::of_outage(since, AlertState::Resolved)),
            _ => {}
        }
        if let (Some(before), Some(after)) = (&before.figures, &after.figures) {
            let was_sent = |alert: &&OpenAlert| alert.sent_at.is_some();
            let is_gone = |old: &&OpenAlert| {
                after
                    .alert(old.kind, old.destination)
                    .is_none_or(|new| new.raised_at != old.raised_at)
            };
            let gone = before.alerts.iter().filter(was_sent).filter(is_gone);
            let new =
                after.alerts.iter().filter(was_sent).filter(|new| !before.alerts.contains(new));
            found.extend(gone.map(|alert| Self::of(alert, AlertState::Resolved)));
            found.extend(new.map(|alert| Self::of(alert, AlertState::Raised)));
        }
        found
    }

    fn alert(self, view: &MonitorState, config: &Config, locale: Locale) -> Alert {
        let figures = view.figures.as_deref();
        let of = self.destination.and_then(|destination| figures?.of(destination));
        let words = match (of, self.state) {
            (Some(of), AlertState::Raised) => trouble(self.kind, of, config, locale),
            (Some(of), AlertState::Resolved) => relief(self.kind, of, config, locale),
            (None, AlertState::Raised) => general_trouble(self.kind, figures, config, locale),
            (None, AlertState::Resolved) => general_relief(self.kind, config),
        };
        Alert {
            kind: self.kind,
            severity: self.kind.severity(),
            destination: self.destination,
            message: locale.say(&words),
            raised_at: self.raised_at,
            explained_by_hold: false,
        }
    }
}

impl AlertNotification {
    pub(crate) fn new(
        transition: AlertTransition,
        view: &MonitorState,
        config: &Config,
        locale: Locale,
    ) -> Self {
        let (alert, state) = (transition.alert(view, config, locale), transition.state);
        let place = alert.destination.map(|name| format!(" ({name})")).unwrap_or_default();
        let title = locale.say(&title(alert.kind)) + &place;
        let headline = locale.say(&match (state, alert.severity) {
            (AlertState::Resolved, _) => phrase!("notice-resolved", title = title),
            (_, Severity::Critical) => phrase!("notice-critical", title = title),
            (_, Severity::Warning) => phrase!("notice-warning", title = title),
            (_, Severity::Info) => phrase!("notice-info", title = title),
        });
        let lines = [Some(headline), Some(alert.message.clone()), config.dashboard_url()];
        let text = lines.into_iter().flatten().collect::<Vec<_>>().join("\n");
        Self { alert, state, at: Utc::now().trunc_subsecs(6), text }
    }

    pub(super) fn log(&self) {
        let Alert { kind, severity, destination, message, .. } = &self.alert;
        let (level, action) = match (self.state, severity) {
            (AlertState::Resolved, _) => (Level::Info, "alert_resolved"),
            (_, Severity::Critical) => (Level::Error, "alert_raised"),
            (_, Severity::Warning) => (Level::Warn, "alert_raised"),
            (_, Severity::Info) => (Level::Info, "alert_raised"),
        };
        log::log!(level, kind:%, severity:%, destination:serde, message; "{action}");
    }
}
