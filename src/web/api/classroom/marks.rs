//! Students' marks.

use actix_web::web::Payload;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::app::Permission;
use crate::app::requests::GetSessionStatus;
use crate::domain::{Error, Session, lenient, phrase};
use crate::web::api::params::IdPath;
use crate::web::api::request::ApiRequest;
use crate::web::error::{ApiResult, ok};
use crate::web::input;

#[derive(Deserialize, ToSchema)]
struct MarkBody {
    /// From 0 to the plan's `max_mark`. Null takes the mark back.
    #[schema(required = true, minimum = 0)]
    points: Option<f64>,
    /// The student sees it. Without one, the mark has none.
    #[schema(max_length = 5000)]
    comment: Option<String>,
}

/// Give the student of an ended session their mark
#[utoipa::path(put, path = "/v1/sessions/{id}/mark", tag = "classroom", operation_id = "set_mark",
    params(IdPath), request_body = MarkBody,
    responses((status = 200, description = "It is stored, and queued for the gradebook", body = Session)))]
pub(crate) async fn set(request: ApiRequest, id: IdPath, body: Payload) -> ApiResult {
    let (id, actor) = (id.session()?, request.caller.principal.actor());
    let classroom = request.classroom(Permission::Steers(id)).await?;
    let mut json = input::json(&request.http, body).await?;
    // Elsewhere null and absent are the same. Here a forgotten field would take a mark away.
    if json.get("points").is_none() {
        return Err(Error::invalid(phrase!("field-missing", field = "points")).into());
    }
    let MarkBody { points, comment } = lenient::read(&mut json)?;
    drop(json);
    classroom.set_mark(id, (points, comment), actor).await?;
    request.answer(GetSessionStatus::new(id)).await
}

/// Send the mark of a session's student to the gradebook again
#[utoipa::path(post, path = "/v1/sessions/{id}/mark/send", tag = "classroom", operation_id = "send_mark",
    params(IdPath), responses((status = 200, description = "It is queued", body = Session)))]
pub(crate) async fn send(request: ApiRequest, id: IdPath) -> ApiResult {
    let (id, actor) = (id.session()?, request.caller.principal.actor());
    request.classroom(Permission::Steers(id)).await?.send_mark_again(id, actor).await?;
    request.answer(GetSessionStatus::new(id)).await
}

#[derive(Serialize, ToSchema)]
struct AcceptedMarks {
    accepted: u64,
}

/// Give the marks for taking part that wait for a teacher
#[utoipa::path(post, path = "/v1/activities/{id}/marks/accept", tag = "classroom", operation_id = "accept_marks",
    params(IdPath), responses((status = 200, description = "How many were given", body = AcceptedMarks)))]
pub(crate) async fn accept(request: ApiRequest, id: IdPath) -> ApiResult {
    let (id, actor) = (id.activity()?, request.caller.principal.actor());
    let classroom = request.classroom(Permission::SteersActivity(id)).await?;
    ok(AcceptedMarks { accepted: classroom.accept_attempts(id, request.teacher(), actor).await? })
}
