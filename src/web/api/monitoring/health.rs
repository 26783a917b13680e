//! What a load balancer and a process manager ask.

use actix_web::web::Data;
use serde::Serialize;
use utoipa::ToSchema;

use crate::app::Organizer;
use crate::domain::{Error, ErrorCode, phrase};
use crate::web::error::{ApiResult, ErrorBody, ok};

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
}

/// Whether every actor is alive
#[utoipa::path(get, path = "/healthz", tag = "health", security(()), responses(
    (status = 200, description = "They are", body = Health),
    (status = 503, description = "One is not: restart the process if this lasts", body = ErrorBody),
))]
pub(crate) async fn healthz(organizer: Data<Organizer>) -> ApiResult {
    if !organizer.is_healthy().await {
        return Err(Error::new(ErrorCode::Unhealthy, phrase!("actor-down")).into());
    }
    ok(Health { status: "ok" })
}

/// Whether the actors and the database answer
#[utoipa::path(get, path = "/readyz", tag = "health", security(()), responses(
    (status = 200, description = "They do", body = Health),
    (status = 503, description = "Send requests to another node", body = ErrorBody),
))]
pub(crate) async fn readyz(organizer: Data<Organizer>) -> ApiResult {
    let healthy = healthz(organizer.clone()).await?;
    if !organizer.database_answers().await {
        return Err(Error::database_silent().into());
    }
    Ok(healthy)
}
