//! `/v1/admin/queue`

use actix_web::web::Payload;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::params::Paging;
use super::request::ApiRequest;
use crate::app::requests::{
    CancelExports, Cancelled, ListQueue, Paused, QueueItem, ReplayExports, Requeued, SetPaused,
};
use crate::domain::{Destination, ExportStatus, Page};
use crate::persistence::delivery::queue::QueueFilter;
use crate::web::error::ApiResult;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct QueueQuery {
    status: Option<ExportStatus>,
    destination: Option<Destination>,
    /// With `false`, each row's `payload` is null.
    payload: Option<bool>,
}

/// List the queue's rows, newest first
#[utoipa::path(get, path = "/v1/admin/queue", tag = "queue", operation_id = "list_queue",
    params(QueueQuery, Paging), responses((status = 200, description = "A page", body = Page<QueueItem>)))]
pub(crate) async fn list(request: ApiRequest) -> ApiResult {
    let QueueQuery { status, destination, payload } = request.query()?;
    let filter = QueueFilter { statuses: Vec::from_iter(status), destination, since: None };
    request
        .reply(ListQueue { filter, page: request.page()?, with_payloads: payload.unwrap_or(true) })
        .await
}

/// Start dead rows afresh
#[utoipa::path(post, path = "/v1/admin/queue/replay", tag = "queue", request_body = ReplayExports,
    responses((status = 200, description = "They are queued", body = Requeued)))]
pub(crate) async fn replay(request: ApiRequest, body: Payload) -> ApiResult {
    request.reply(request.query_and_body::<ReplayExports>(body).await?).await
}

/// Cancel waiting and dead rows
#[utoipa::path(post, path = "/v1/admin/queue/cancel", tag = "queue", request_body = CancelExports,
    responses((status = 200, description = "They are cancelled", body = Cancelled)))]
pub(crate) async fn cancel(request: ApiRequest, body: Payload) -> ApiResult {
    request.reply(request.query_and_body::<CancelExports>(body).await?).await
}

#[derive(Deserialize, ToSchema)]
struct PauseBody {
    /// All destinations, unless given.
    destination: Option<Destination>,
}

/// Start no more attempts, on any node
#[utoipa::path(post, path = "/v1/admin/queue/pause", tag = "queue", request_body = PauseBody,
    responses((status = 200, description = "It is paused", body = Paused)))]
pub(crate) async fn pause(request: ApiRequest, body: Payload) -> ApiResult {
    let PauseBody { destination } = request.query_and_body(body).await?;
    request.reply(SetPaused { destination, paused: true }).await
}

/// End a pause
#[utoipa::path(post, path = "/v1/admin/queue/resume", tag = "queue", request_body = PauseBody,
    responses((status = 200, description = "It is resumed", body = Paused)))]
pub(crate) async fn resume(request: ApiRequest, body: Payload) -> ApiResult {
    let PauseBody { destination } = request.query_and_body(body).await?;
    request.reply(SetPaused { destination, paused: false }).await
}
