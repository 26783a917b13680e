//! The queue as a whole: now, over the last hours, as it changes, and for Prometheus.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use utoipa::ToSchema;

use super::{App, Caller, HandleRequest, Permission};
use crate::domain::{DeliveryAttemptCounts, Error, Result, Time, phrase};
use crate::monitor::{MonitorState, MonitorSubscription, Snapshot};
use crate::persistence::delivery::attempts;
use crate::persistence::monitoring::figures;

const PERIODS: u32 = 60;
const MOST_HOURS: u32 = 24;

impl App {
    /// Read now, unless the Monitor knows that the database is away.
    async fn view(&self) -> Result<Arc<MonitorState>> {
        if let Some(outage) = self
            .background_actors
            .as_ref()
            .and_then(|background_actors| background_actors.monitor.outage())
        {
            return Ok(outage);
        }
        let (as_of, config) = (Instant::now(), self.config.clone());
        let reading = self.persistence.read(move |db| figures::read(db, &config)).await?;
        Ok(Arc::new(MonitorState { as_of, ..MonitorState::of(reading.figures) }))
    }
}

#[derive(Debug)]
pub(crate) struct GetSnapshot;

impl HandleRequest for GetSnapshot {
    type Reply = Snapshot;

    async fn handle(self, app: &App, caller: &Caller) -> Result<Snapshot> {
        Ok(Snapshot::new(&*app.view().await?, &app.config, caller.language_or(app.config.locale)))
    }
}

#[derive(Debug)]
pub(crate) struct WatchMonitor;

/// How things stand, and all that happens from then on.
pub(crate) struct MonitorFeed {
    pub view: Arc<MonitorState>,
    pub changes: MonitorSubscription,
}

impl HandleRequest for WatchMonitor {
    type Reply = MonitorFeed;

    async fn handle(self, app: &App, _: &Caller) -> Result<MonitorFeed> {
        let changes = app
            .background_actors
            .as_ref()
            .ok_or_else(|| Error::internal("no Monitor runs"))?
            .monitor
            .subscribe();
        Ok(MonitorFeed { view: app.view().await?, changes })
    }
}

#[derive(Debug, serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct GetDeliveryHistory {
    /// 1 unless given.
    #[param(minimum = 1, maximum = 24)]
    hours: Option<i64>,
}

/// The delivery attempts of all nodes, in 60 periods.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct DeliveryHistory {
    period_seconds: u64,
    /// Oldest first. The last one is still running.
    periods: Vec<Period>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Period {
    #[schema(value_type = String, format = DateTime)]
    start: Time,
    #[serde(flatten)]
    attempts: DeliveryAttemptCounts,
}

impl HandleRequest for GetDeliveryHistory {
    type Reply = DeliveryHistory;

    async fn handle(self, app: &App, _: &Caller) -> Result<DeliveryHistory> {
        let hours = u32::try_from(self.hours.unwrap_or(1))
            .ok()
            .filter(|hours| (1..=MOST_HOURS).contains(hours));
        let words = phrase!("takes-whole-number", field = "hours", least = 1, most = MOST_HOURS);
        let step = Duration::from_hours(hours.ok_or(Error::invalid(words))?.into()) / PERIODS;
        let history = app.persistence.read(move |db| attempts::history(db, step, PERIODS)).await?;
        let periods = history.into_iter().map(|(start, attempts)| Period { start, attempts });
        Ok(DeliveryHistory { period_seconds: step.as_secs(), periods: periods.collect() })
    }
}

/// Answers in Prometheus's text format.
#[derive(Debug)]
pub(crate) struct GetMetrics;

impl HandleRequest for GetMetrics {
    type Reply = String;

    fn access(&self) -> Permission {
        Permission::ReadsMetrics
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<String> {
        let view = app.view().await.ok().filter(|view| view.outage_since.is_none());
        Ok(app.metrics.encode(view.as_ref().and_then(|view| view.figures.as_deref())))
    }
}
