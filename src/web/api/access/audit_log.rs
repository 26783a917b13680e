//! `/v1/admin/audit`

use serde::Deserialize;
use utoipa::IntoParams;

use crate::app::requests::ListAuditLog;
use crate::domain::{AuditEntry, Page};
use crate::web::api::params::Paging;
use crate::web::api::request::ApiRequest;
use crate::web::error::ApiResult;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct AuditQuery {
    /// Only the entries of this action, such as `student_erased`.
    action: Option<String>,
}

/// List who did what to the installation, newest first
#[utoipa::path(get, path = "/v1/admin/audit", tag = "monitoring", operation_id = "list_audit_log",
    params(AuditQuery, Paging), responses((status = 200, description = "A page", body = Page<AuditEntry>)))]
pub(crate) async fn list(request: ApiRequest) -> ApiResult {
    let AuditQuery { action } = request.query()?;
    request.reply(ListAuditLog { action, page: request.page()? }).await
}
