//! The queue as a whole: now, over the last hours, as it changes, and for Prometheus.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use utoipa::ToSchema;

use super::{Access, App, Caller, Handle};
use crate::app::Disclose;
use crate::domain::{Attempts, Error, Result, Time, phrase};
use crate::monitor::{Snapshot, Subscription, View};
use crate::persistence::delivery::attempts;
use crate::persistence::monitoring::figures;

const PERIODS: u32 = 60;
const MOST_HOURS: u32 = 24;

impl App {
    /// Read now, unless the Monitor knows that the database is away.
    async fn view(&self) -> Result<Arc<View>> {
        if let Some(outage) = self
            .background_actors
            .as_ref()
            .and_then(|background_actors| background_actors.monitor.outage())
        {
            return Ok(outage);
        }
        let (as_of, alert_after) = (Instant::now(), self.config.export.alert_after);
        let reading = self.persistence.read(move |db| figures::read(db, alert_after)).await?;
        Ok(Arc::new(View { as_of, ..View::of(reading.figures) }))
    }
}

#[derive(Debug)]
pub(crate) struct GetSnapshot;

impl Handle for GetSnapshot {
    type Reply = Snapshot;

    fn access(&self) -> Access {
        Access::Admin
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Snapshot> {
        Ok(Snapshot::new(&*app.view().await?, &app.config, caller.language_or(app.config.locale)))
    }
}

#[derive(Debug)]
pub(crate) struct Watch;

/// How things stand, and all that happens from then on.
pub(crate) struct Watching {
    pub view: Arc<View>,
    pub changes: Subscription,
}

impl Handle for Watch {
    type Reply = Watching;

    fn access(&self) -> Access {
        Access::Admin
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<Watching> {
        let changes =
            app.background_actors.as_ref().ok_or_else(Error::internal)?.monitor.subscribe();
        Ok(Watching { view: app.view().await?, changes })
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
    attempts: Attempts,
}

impl Handle for GetDeliveryHistory {
    type Reply = DeliveryHistory;

    fn access(&self) -> Access {
        Access::Admin
    }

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

impl Handle for GetMetrics {
    type Reply = String;

    fn access(&self) -> Access {
        Access::AnyKey
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<String> {
        let view = app.view().await.ok().filter(|view| view.outage_since.is_none());
        Ok(app.metrics.encode(view.as_ref().and_then(|view| view.figures.as_deref())))
    }
}

impl Disclose for Snapshot {}
impl Disclose for DeliveryHistory {}
