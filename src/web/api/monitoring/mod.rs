//! The queue as a whole: `/v1/admin/alerts`, `/snapshot` and `/activity`, and `/metrics`.

pub(super) mod health;
pub(super) mod usage;
pub(super) mod websocket;

use actix_web::HttpResponse;

use crate::app::requests::{DeliveryHistory, GetDeliveryHistory, GetMetrics, GetSnapshot};
use crate::domain::Page;
use crate::metrics::CONTENT_TYPE;
use crate::monitor::{Alert, Snapshot};
use crate::web::api::request::ApiRequest;
use crate::web::error::{ApiResult, ok};

/// List the open alerts
#[utoipa::path(get, path = "/v1/admin/alerts", tag = "monitoring", operation_id = "list_alerts", responses(
    (status = 200, description = "All of them, on one page", body = Page<Alert>),
))]
pub(crate) async fn alerts(request: ApiRequest) -> ApiResult {
    ok(Page { items: request.ask(GetSnapshot).await?.alerts, next_cursor: None })
}

/// Read the counts, the destinations and the alerts
#[utoipa::path(get, path = "/v1/admin/snapshot", tag = "monitoring", operation_id = "get_snapshot", responses(
    (status = 200, description = "What the websocket would send", body = Snapshot),
))]
pub(crate) async fn snapshot(request: ApiRequest) -> ApiResult {
    request.reply(GetSnapshot).await
}

/// Count the delivery attempts of the last hours
#[utoipa::path(get, path = "/v1/admin/activity", tag = "monitoring", operation_id = "get_activity",
    params(GetDeliveryHistory),
    responses(
    (status = 200, description = "The counts", body = DeliveryHistory),
))]
pub(crate) async fn activity(request: ApiRequest) -> ApiResult {
    request.reply(request.query::<GetDeliveryHistory>()?).await
}

/// This node's counters and the queue's gauges, for Prometheus
#[utoipa::path(get, path = "/metrics", tag = "monitoring", operation_id = "get_metrics", responses(
    (status = 200, description = "The text format", body = String, content_type = "text/plain"),
))]
pub(crate) async fn metrics(request: ApiRequest) -> ApiResult {
    Ok(HttpResponse::Ok().content_type(CONTENT_TYPE).body(request.ask(GetMetrics).await?))
}
