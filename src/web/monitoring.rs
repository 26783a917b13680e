//! The queue as a whole: `/v1/admin/alerts`, `/snapshot` and `/activity`, and `/metrics`.

use actix_web::{HttpRequest, HttpResponse};

use super::call::{Answer, Call};
use super::error::ErrorBody;
use super::input;
use crate::app::requests::{Activity, GetActivity, GetMetrics, GetSnapshot};
use crate::domain::Page;
use crate::metrics::CONTENT_TYPE;
use crate::monitor::{Alert, Snapshot};

/// List the open alerts
#[utoipa::path(get, path = "/v1/admin/alerts", tag = "monitoring", operation_id = "list_alerts", responses(
    (status = 200, description = "All of them, on one page", body = Page<Alert>),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn alerts(call: Call) -> Answer {
    Ok(HttpResponse::Ok()
        .json(Page { items: call.ask(GetSnapshot).await?.alerts, next_cursor: None }))
}

/// Read the counts, the destinations and the alerts
#[utoipa::path(get, path = "/v1/admin/snapshot", tag = "monitoring", operation_id = "get_snapshot", responses(
    (status = 200, description = "What the websocket would send", body = Snapshot),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn snapshot(call: Call) -> Answer {
    call.answer(GetSnapshot).await
}

/// Count the delivery attempts of the last hours
#[utoipa::path(get, path = "/v1/admin/activity", tag = "monitoring", operation_id = "get_activity",
    params(("hours" = Option<u32>, Query, nullable = false, minimum = 1, maximum = 24, description = "1 unless given")),
    responses(
    (status = 200, description = "The counts", body = Activity),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn activity(call: Call, request: HttpRequest) -> Answer {
    call.answer(GetActivity { hours: input::query(&request).optional("hours")?.unwrap_or(1) }).await
}

/// This node's counters and the queue's gauges, for Prometheus
#[utoipa::path(get, path = "/metrics", tag = "monitoring", operation_id = "get_metrics", responses(
    (status = 200, description = "The text format", body = String, content_type = "text/plain"),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn metrics(call: Call) -> Answer {
    Ok(HttpResponse::Ok().content_type(CONTENT_TYPE).body(call.ask(GetMetrics).await?))
}
