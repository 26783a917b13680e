//! The queue as an operator sees it.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Alert, MonitorState};
use crate::config::Config;
use crate::domain::{
    Destination, DestinationFigures, ExportError, Locale, RowCounts, SessionCounts, named_enum,
};

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub(crate) struct Snapshot {
    pub queue: RowCounts,
    pub sessions: SessionCounts,
    /// Those that the settings turn on or that have rows, and then any other that is paused.
    pub destinations: Vec<DestinationState>,
    pub alerts: Vec<Alert>,
    /// Whether the figures are old, because the database does not answer.
    pub stale: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub(crate) struct DestinationState {
    pub destination: Destination,
    pub state: Flow,
    /// Null where the settings no longer name it.
    pub address: Option<String>,
    pub paused: bool,
    pub held: bool,
    pub hold: Option<HoldState>,
    pub queue: RowCounts,
    /// When the oldest row that is still to go was queued.
    pub waiting_since: Option<DateTime<Utc>>,
}

named_enum! {
    /// The first of these that is true of a destination.
    pub(crate) enum Flow {
        NotConfigured = "not_configured",
        Paused = "paused",
        Held = "held",
        /// A row waits for its retry.
        Retrying = "retrying",
        Ok = "ok",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub(crate) struct HoldState {
    pub since: DateTime<Utc>,
    /// Why the latest probe failed.
    pub cause: ExportError,
}

impl Snapshot {
    pub(crate) fn new(view: &MonitorState, config: &Config, locale: Locale) -> Self {
        let figures = view.figures.as_deref();
        let all = || figures.into_iter().flat_map(|figures| &figures.destinations);
        let applying = config.routing().destinations();
        let is_in_use = |of: &&DestinationFigures| {
            applying.contains(&of.destination) || of.rows != RowCounts::default()
        };
        let idle_but_paused = all().filter(|of| of.pause_and_hold.paused && !is_in_use(of));
        let shown = all().filter(is_in_use).chain(idle_but_paused);
        Self {
            queue: all().map(|of| of.rows).sum(),
            sessions: figures.map(|figures| figures.sessions).unwrap_or_default(),
            destinations: shown.map(|of| state(of, config, locale)).collect(),
            alerts: Alert::all(view, config, locale),
            stale: view.outage_since.is_some(),
        }
    }
}

fn state(of: &DestinationFigures, config: &Config, locale: Locale) -> DestinationState {
    let (pause_and_hold, address) = (&of.pause_and_hold, config.address_of(of.destination));
    DestinationState {
        destination: of.destination,
        state: match () {
            () if address.is_none() => Flow::NotConfigured,
            () if pause_and_hold.paused => Flow::Paused,
            () if pause_and_hold.hold.is_some() => Flow::Held,
            () if of.rows.failed > 0 => Flow::Retrying,
            () => Flow::Ok,
        },
        address,
        paused: pause_and_hold.paused,
        held: pause_and_hold.hold.is_some(),
        hold: pause_and_hold.hold.as_ref().map(|hold| HoldState {
            since: hold.since,
            cause: hold.cause.view(|phrase| locale.say(phrase)),
        }),
        queue: of.rows,
        waiting_since: of.oldest_queued_at,
    }
}
