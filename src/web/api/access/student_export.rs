//! `/v1/admin/student-export`

use std::error::Error;
use std::pin::Pin;

use actix_web::HttpResponse;
use actix_web::body::MessageBody;
use actix_web::http::header::{self, ContentType};
use actix_web::web::Payload;
use futures_util::{TryStreamExt, stream};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::admin;
use crate::app::{Organizer, Permission};
use crate::web::api::request::ApiRequest;
use crate::web::error::ApiResult;

/// The id is in the body, because proxies log addresses.
#[derive(Deserialize, ToSchema)]
struct StudentExportBody {
    /// A student's or a teacher's id, as sessions have it in `student.id`.
    student_id: String,
}

/// Download all that is stored of one person
#[utoipa::path(post, path = "/v1/admin/student-export", tag = "monitoring", operation_id = "export_student",
    request_body = StudentExportBody, responses(
    (status = 200, description = "What `organizer export` writes. Its last field is `is_complete`", body = Object),
))]
pub(crate) async fn export(request: ApiRequest, body: Payload) -> ApiResult {
    request.organizer.authorize(&request.caller, Permission::Admin).await?;
    let StudentExportBody { student_id } = request.body(body).await?;
    let (organizer, actor) =
        (Organizer::clone(&request.organizer), request.caller.principal.audit_actor());
    let pieces = admin::export_student(organizer, student_id, actor, request.locale()).await?;
    // An error breaks the connection.
    let bodies = pieces.map_err(Box::<dyn Error>::from).map_ok(|(piece, permits)| {
        let mut body = piece.send_holding(permits);
        stream::poll_fn(move |context| Pin::new(&mut body).poll_next(context))
    });
    Ok(HttpResponse::Ok()
        .content_type(ContentType::json())
        .insert_header((header::CONTENT_DISPOSITION, "attachment"))
        .streaming(bodies.try_flatten()))
}
