//! A teacher's own material.

use actix_web::web::Payload;
use utoipa::ToSchema;

use crate::app::Permission;
use crate::classroom::documents::DocumentText;
use crate::web::api::request::ApiRequest;
use crate::web::error::{ApiResult, ok};
use crate::web::input;

/// A PDF, a Word (.docx) file, or a text or Markdown file, of at most 20 MiB.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct File(#[expect(dead_code, reason = "it only describes the body")] Vec<u8>);

/// Read the text of a file, and store nothing
#[utoipa::path(post, path = "/v1/documents/text", tag = "classroom", operation_id = "read_document",
    request_body(content = File, content_type = "application/octet-stream"),
    responses((status = 200, description = "Its text", body = DocumentText)))]
pub(crate) async fn text(request: ApiRequest, body: Payload) -> ApiResult {
    let classroom = request.classroom(Permission::Prepares).await?;
    let (file, _room) = input::file(&request.http, body).await?;
    ok(classroom.documents().text_of(file, request.locale()).await?)
}
