//! What an operator is told of.

use super::{Destination, Time, named_enum};

named_enum! {
    pub(crate) enum AlertKind {
        DatabaseUnavailable = "database_unavailable",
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
    pub(crate) enum Channel {
        Webhook = "webhook",
        Email = "email",
    }
}

impl AlertKind {
    pub(crate) fn severity(self) -> Severity {
        match self {
            Self::DatabaseUnavailable => Severity::Critical,
            Self::ExportStale => Severity::Info,
            _ => Severity::Warning,
        }
    }
}

/// An alert about a destination, which all nodes share. There is one of a kind, however many rows
/// it covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct OpenAlert {
    pub kind: AlertKind,
    pub destination: Destination,
    pub raised_at: Time,
    /// `None` while a hold explains it.
    pub sent_at: Option<Time>,
}
