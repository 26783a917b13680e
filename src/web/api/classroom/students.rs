//! An activity's students and try-outs, and what a teacher does with their sessions.

use actix_web::HttpResponse;
use actix_web::http::header;
use actix_web::web::Payload;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::app::Permission;
use crate::app::requests::{GetSessionStatus, Trial, TryActivity};
use crate::classroom::{Attempt, ClassList, Insights};
use crate::domain::{Page, Session, Understanding};
use crate::web::api::params::{IdPath, Paging, TurnPath};
use crate::web::api::request::ApiRequest;
use crate::web::error::{ApiResult, ok};

/// List an activity's class
#[utoipa::path(get, path = "/v1/activities/{id}/students", tag = "classroom", operation_id = "list_students",
    params(IdPath, Paging), responses((status = 200, description = "A page", body = ClassList)))]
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

/// Download an activity's class for a spreadsheet, in the caller's language
#[utoipa::path(get, path = "/v1/activities/{id}/report", tag = "classroom", operation_id = "get_report",
    params(IdPath), responses(
    (status = 200, description = "A row for each student and earlier attempt", body = String, content_type = "text/csv"),
))]
pub(crate) async fn report(request: ApiRequest, id: IdPath) -> ApiResult {
    let id = id.activity()?;
    let classroom = request.classroom(Permission::ReadsActivity(id)).await?;
    let actor = request.caller.principal.audit_actor();
    let csv = classroom.report(id, request.teacher(), actor, request.locale()).await?;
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

#[derive(Deserialize, ToSchema)]
struct LateAttemptBody {
    /// The `student.id` of a row of the class list.
    student_id: String,
}

/// Let one student work past the closing time
#[utoipa::path(post, path = "/v1/activities/{id}/late-attempts", tag = "classroom",
    params(IdPath), request_body = LateAttemptBody,
    responses((status = 204, description = "Their next launch is an attempt that the closing time does not bind")))]
pub(crate) async fn give_late_attempt(request: ApiRequest, id: IdPath, body: Payload) -> ApiResult {
    let (id, actor) = (id.activity()?, request.caller.principal.actor());
    let classroom = request.classroom(Permission::SteersActivity(id)).await?;
    let LateAttemptBody { student_id } = request.body(body).await?;
    classroom.give_late_attempt(id, request.teacher(), student_id, actor).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Read what the class thinks
#[utoipa::path(get, path = "/v1/activities/{id}/insights", tag = "classroom", operation_id = "get_insights",
    params(IdPath), responses((status = 200, description = "The insights", body = Insights)))]
pub(crate) async fn insights(request: ApiRequest, id: IdPath) -> ApiResult {
    let id = id.activity()?;
    let classroom = request.classroom(Permission::ReadsActivity(id)).await?;
    ok(classroom.insights(id, request.teacher()).await?)
}

#[derive(Deserialize, ToSchema)]
struct DiagnosisBody {
    understanding: Understanding,
    /// It is kept with `partial` and `misconception`.
    #[schema(max_length = 1000)]
    misconception: Option<String>,
}

/// Replace the diagnosis of a student's message with a teacher's reading
#[utoipa::path(put, path = "/v1/sessions/{id}/diagnoses/{turn}", tag = "classroom",
    params(IdPath, TurnPath), request_body = DiagnosisBody,
    responses((status = 200, description = "The session, with its messages", body = Session)))]
pub(crate) async fn correct_diagnosis(
    request: ApiRequest,
    id: IdPath,
    turn: TurnPath,
    body: Payload,
) -> ApiResult {
    let (id, actor) = (id.session()?, request.caller.principal.actor());
    let classroom = request.classroom(Permission::Steers(id)).await?;
    let DiagnosisBody { understanding, misconception } = request.body(body).await?;
    classroom
        .correct_diagnosis((id, turn.number()?), (understanding, misconception), actor)
        .await?;
    request.answer(GetSessionStatus::new(id).include_messages(true)).await
}
