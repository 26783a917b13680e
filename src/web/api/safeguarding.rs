//! `/v1/concerns`

use actix_web::web::Payload;
use serde::Deserialize;
use utoipa::ToSchema;

use super::params::{IdPath, Paging};
use super::request::ApiRequest;
use crate::app::requests::{AcknowledgeConcern, ListConcerns};
use crate::domain::{Concern, ListedConcern, Page};
use crate::persistence::safeguarding::ConcernFilter;
use crate::web::error::ApiResult;

/// List the concerns about students' safety, newest first
#[utoipa::path(get, path = "/v1/concerns", tag = "safeguarding", operation_id = "list_concerns",
    params(ConcernFilter, Paging),
    responses((status = 200, description = "A page", body = Page<ListedConcern>)))]
pub(crate) async fn list(request: ApiRequest) -> ApiResult {
    request.reply(ListConcerns { filter: request.query()?, page: request.page()? }).await
}

#[derive(Deserialize, ToSchema)]
struct AcknowledgementBody {
    /// What was done about it, in at most 8 KiB.
    note: Option<String>,
}

/// Say that an adult has taken a concern up, which ends its reminders
#[utoipa::path(post, path = "/v1/concerns/{id}/acknowledge", tag = "safeguarding",
    operation_id = "acknowledge_concern", params(IdPath), request_body = Option<AcknowledgementBody>,
    responses((status = 200, description = "The concern, with its first acknowledgement", body = Concern)))]
pub(crate) async fn acknowledge(request: ApiRequest, id: IdPath, body: Payload) -> ApiResult {
    let AcknowledgementBody { note } = request.query_and_body(body).await?;
    request.reply(AcknowledgeConcern { id: id.concern()?, note }).await
}
