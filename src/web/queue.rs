//! `/v1/admin/queue`

use actix_web::HttpRequest;
use actix_web::web::Payload;

use super::call::{Answer, Call};
use super::error::ErrorBody;
use super::input::{self, messages};
use super::openapi::{CancelBody, Paging, PauseBody, QueueQuery, ReplayBody};
use crate::app::requests::{
    CancelExports, Cancelled, ListQueue, Paused, QueueItem, ReplayExports, Requeued, SetPaused,
};
use crate::domain::Page;
use crate::persistence::queue::QueueFilter;

/// List the queue's rows, newest first
#[utoipa::path(get, path = "/v1/admin/queue", tag = "queue", operation_id = "list_queue",
    params(QueueQuery, Paging), responses(
    (status = 200, description = "A page", body = Page<QueueItem>),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn list(call: Call, request: HttpRequest) -> Answer {
    let mut query = input::query(&request);
    let filter = QueueFilter {
        statuses: query.optional("status")?.into_iter().collect(),
        destination: query.optional("destination")?,
        since: None,
    };
    let page = messages::page(&mut query)?;
    call.answer(ListQueue { filter, page }).await
}

/// Start dead rows afresh
#[utoipa::path(post, path = "/v1/admin/queue/replay", tag = "queue", request_body = ReplayBody, responses(
    (status = 200, description = "They are queued", body = Requeued),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn replay(call: Call, request: HttpRequest, body: Payload) -> Answer {
    let mut fields = input::query_and_body(&request, body).await?;
    let message = ReplayExports {
        session_id: fields.optional_session()?,
        destination: fields.optional("destination")?,
        since: fields.optional("since")?,
        backfill: fields.optional("backfill")?.unwrap_or(false),
    };
    call.answer(message).await
}

/// Cancel waiting and dead rows
#[utoipa::path(post, path = "/v1/admin/queue/cancel", tag = "queue", request_body = CancelBody, responses(
    (status = 200, description = "They are cancelled", body = Cancelled),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn cancel(call: Call, request: HttpRequest, body: Payload) -> Answer {
    let mut fields = input::query_and_body(&request, body).await?;
    let message = CancelExports {
        session_id: fields.optional_session()?,
        destination: fields.optional("destination")?,
    };
    call.answer(message).await
}

/// Start no more attempts, on any node
#[utoipa::path(post, path = "/v1/admin/queue/pause", tag = "queue", request_body = PauseBody, responses(
    (status = 200, description = "It is paused", body = Paused),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn pause(call: Call, request: HttpRequest, body: Payload) -> Answer {
    set_paused(true, call, request, body).await
}

/// End a pause
#[utoipa::path(post, path = "/v1/admin/queue/resume", tag = "queue", request_body = PauseBody, responses(
    (status = 200, description = "It is resumed", body = Paused),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn resume(call: Call, request: HttpRequest, body: Payload) -> Answer {
    set_paused(false, call, request, body).await
}

async fn set_paused(paused: bool, call: Call, request: HttpRequest, body: Payload) -> Answer {
    let destination = input::query_and_body(&request, body).await?.optional("destination")?;
    call.answer(SetPaused { destination, paused }).await
}
