//! An activity's students and try-outs, and what a teacher does with their sessions.

use actix_web::HttpResponse;
use actix_web::http::header;

use crate::app::Permission;
use crate::app::requests::{GetSessionStatus, Trial, TryActivity};
use crate::classroom::{Attempt, StudentRow};
use crate::domain::{Page, Session};
use crate::web::api::params::{IdPath, Paging};
use crate::web::api::request::ApiRequest;
use crate::web::error::{ApiResult, ok};

/// List the students who have opened an activity
#[utoipa::path(get, path = "/v1/activities/{id}/students", tag = "classroom", operation_id = "list_students",
    params(IdPath, Paging), responses((status = 200, description = "A page", body = Page<StudentRow>)))]
pub(crate) async fn list(request: ApiRequest, id: IdPath) -> ApiResult {
    let id = id.activity()?;
    let classroom = request.classroom(Permission::ReadsActivity(id)).await?;
    ok(classroom.students(id, request.teacher(), request.page()?, request.locale()).await?)
}

/// List an activity's try-outs, oldest first
#[utoipa::path(get, path = "/v1/activities/{id}/trials", tag = "classroom", operation_id = "list_trials",
    params(IdPath, Paging), responses((status = 200, description = "A page", body = Page<Attempt>)))]
pub(crate) async fn trials(request: ApiRequest, id: IdPath) -> ApiResult {
    let id = id.activity()?;
    let classroom = request.classroom(Permission::ReadsActivity(id)).await?;
    ok(classroom.trials(id, request.teacher(), request.page()?, request.locale()).await?)
}

/// Begin a try-out, with a teacher's token
#[utoipa::path(post, path = "/v1/activities/{id}/trials", tag = "classroom",
    params(IdPath), responses((status = 201, description = "A new try-out", body = Trial)))]
pub(crate) async fn begin_trial(request: ApiRequest, id: IdPath) -> ApiResult {
    Ok(HttpResponse::Created().json(request.ask(TryActivity(id.activity()?)).await?))
}

/// Download an activity's sessions for a spreadsheet, in the caller's language
#[utoipa::path(get, path = "/v1/activities/{id}/report", tag = "classroom", operation_id = "get_report",
    params(IdPath), responses(
    (status = 200, description = "A row for each session", body = String, content_type = "text/csv"),
))]
pub(crate) async fn report(request: ApiRequest, id: IdPath) -> ApiResult {
    let id = id.activity()?;
    let classroom = request.classroom(Permission::ReadsActivity(id)).await?;
    let csv = classroom.report(id, request.teacher(), request.locale()).await?;
    Ok(HttpResponse::Ok()
        .content_type("text/csv; charset=utf-8")
        .insert_header((header::CONTENT_DISPOSITION, "attachment"))
        .body(csv))
}

/// Let the student of a launched session start again
#[utoipa::path(post, path = "/v1/sessions/{id}/restart", tag = "classroom",
    operation_id = "restart_session", params(IdPath), responses(
    (status = 200, description = "It is set aside, and their next launch begins a new one", body = Session),
))]
pub(crate) async fn restart(request: ApiRequest, id: IdPath) -> ApiResult {
    let (id, actor) = (id.session()?, request.caller.principal.actor());
    request.classroom(Permission::Steers(id)).await?.restart(id, actor).await?;
    request.answer(GetSessionStatus::new(id)).await
}

/// Send the mark of a session's student to the gradebook again
#[utoipa::path(post, path = "/v1/sessions/{id}/mark/send", tag = "classroom",
    params(IdPath), responses((status = 200, description = "It is queued", body = Session)))]
pub(crate) async fn send_mark(request: ApiRequest, id: IdPath) -> ApiResult {
    let (id, actor) = (id.session()?, request.caller.principal.actor());
    request.classroom(Permission::Steers(id)).await?.send_mark_again(id, actor).await?;
    request.answer(GetSessionStatus::new(id)).await
}
