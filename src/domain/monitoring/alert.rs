//! What an operator is told of.

use crate::domain::{Destination, Phrase, Time, named_enum};

named_enum! {
    pub(crate) enum AlertKind {
        DatabaseUnavailable = "database_unavailable",
        ModelUnavailable = "model_unavailable",
        ModelOverloaded = "model_overloaded",
        ConcernRaised = "concern_raised",
        Restored = "restored",
        BudgetLow = "budget_low",
        DestinationHeld = "destination_held",
        ExportFailing = "export_failing",
        ExportDead = "export_dead",
        QueueBacklog = "queue_backlog",
        ExportSuccessLow = "export_success_low",
        ExportStale = "export_stale",
    }
}

named_enum! {
    pub(crate) enum Severity {
        Critical = "critical",
        Warning = "warning",
        Info = "info",
    }
}

named_enum! {
    /// A way to the operator that can fail, unlike the log and the websocket.
    pub(crate) enum AlertChannel {
        Webhook = "webhook",
        Email = "email",
        SafeguardingWebhook = "safeguarding_webhook",
        SafeguardingEmail = "safeguarding_email",
    }
}

impl AlertChannel {
    /// Whether it gets concerns alone, and no alerts.
    pub(crate) fn is_for_safeguarding(self) -> bool {
        matches!(self, Self::SafeguardingWebhook | Self::SafeguardingEmail)
    }
}

impl AlertKind {
    /// The kinds that are raised for each destination apart.
    pub(crate) const OF_A_DESTINATION: [Self; 6] = [
        Self::DestinationHeld,
        Self::ExportFailing,
        Self::ExportDead,
        Self::QueueBacklog,
        Self::ExportSuccessLow,
        Self::ExportStale,
    ];

    /// The kinds that are raised once for all nodes and destinations.
    pub(crate) const OF_THE_INSTALLATION: [Self; 5] = [
        Self::ConcernRaised,
        Self::ModelUnavailable,
        Self::ModelOverloaded,
        Self::Restored,
        Self::BudgetLow,
    ];

    pub(crate) fn severity(self) -> Severity {
        match self {
            Self::DatabaseUnavailable | Self::ModelUnavailable | Self::ConcernRaised => {
                Severity::Critical
            }
            Self::ExportStale => Severity::Info,
            _ => Severity::Warning,
        }
    }
}

/// An alert that all nodes share. There is one for a kind and a destination, however many rows it
/// covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct OpenAlert {
    pub kind: AlertKind,
    pub destination: Option<Destination>,
    pub raised_at: Time,
    /// `None` while a hold explains it.
    pub sent_at: Option<Time>,
}

/// The turns that have failed at the model since it last answered one, on any node.
#[derive(Debug, Clone)]
pub(crate) struct ModelFailures {
    /// It is not counted much further than an outage needs.
    pub turns: u32,
    /// Why the latest one failed.
    pub cause: Phrase,
}

impl ModelFailures {
    /// This many failed turns in a row are an outage, and no longer bad luck.
    pub(crate) const OUTAGE: u32 = 3;

    pub(crate) fn is_outage(&self) -> bool {
        self.turns >= Self::OUTAGE
    }
}
