//! `/v1/activities`, and the form of Select content.

use actix_web::web::Payload;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::app::Permission;
use crate::app::requests::{DeepLinkReply, SelectContent};
use crate::classroom::{ActivityDetail, ActivityView, PlanEdit, SelectContentForm};
use crate::domain::classroom::Plan;
use crate::domain::lenient::{self, field};
use crate::domain::{Page, PlanId, Result};
use crate::web::api::params::{ChapterQuery, IdPath, Paging};
use crate::web::api::request::ApiRequest;
use crate::web::error::{ApiResult, ok};
use crate::web::input;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ActivityQuery {
    course_id: Option<String>,
}

/// List activities, oldest first
#[utoipa::path(get, path = "/v1/activities", tag = "classroom", operation_id = "list_activities",
    params(ActivityQuery, Paging),
    responses((status = 200, description = "A page", body = Page<ActivityView>)))]
pub(crate) async fn list(request: ApiRequest) -> ApiResult {
    let ActivityQuery { course_id } = request.query()?;
    ok(request.classroom(Permission::Agent).await?.list(course_id, request.page()?).await?)
}

/// Read an activity with its plan
#[utoipa::path(get, path = "/v1/activities/{id}", tag = "classroom", operation_id = "get_activity_plan",
    params(IdPath, ChapterQuery), responses((status = 200, description = "The activity", body = ActivityDetail)))]
pub(crate) async fn show(request: ApiRequest, id: IdPath) -> ApiResult {
    let (id, with_text) = (id.activity()?, request.wants_chapter_text()?);
    let classroom = request.classroom(Permission::ReadsActivity(id)).await?;
    ok(classroom.detail(id, request.teacher(), request.locale(), with_text).await?)
}

#[derive(Deserialize, ToSchema)]
struct PlanBody {
    /// The activity's present version.
    version: i64,
    plan: Plan,
}

/// Save the next version of an activity's plan
#[utoipa::path(put, path = "/v1/activities/{id}", tag = "classroom", operation_id = "save_plan",
    params(IdPath), request_body = PlanBody,
    responses((status = 200, description = "The activity", body = ActivityDetail)))]
pub(crate) async fn save(request: ApiRequest, id: IdPath, body: Payload) -> ApiResult {
    let (PlanBody { version, plan }, source) = with_source(&request, body).await?;
    let (id, teacher, actor) =
        (id.activity()?, request.teacher(), request.caller.principal.actor());
    let classroom = request.classroom(Permission::EditsActivity(id)).await?;
    let author = teacher.as_ref().map(|teacher| teacher.person.id.clone());
    classroom.save_plan((id, version), PlanEdit { plan, source }, author, actor).await?;
    ok(classroom.detail(id, teacher, request.locale(), true).await?)
}

/// Close an activity now, and hand in its unfinished work
#[utoipa::path(post, path = "/v1/activities/{id}/close", tag = "classroom", operation_id = "close_activity",
    params(IdPath), responses((status = 200, description = "The activity", body = ActivityDetail)))]
pub(crate) async fn close(request: ApiRequest, id: IdPath) -> ApiResult {
    let id = id.activity()?;
    let classroom = request.classroom(Permission::EditsActivity(id)).await?;
    classroom.close_now(id, request.caller.principal.actor()).await?;
    ok(classroom.detail(id, request.teacher(), request.locale(), true).await?)
}

/// Read what the form of Select content starts with
#[utoipa::path(get, path = "/v1/select-content", tag = "classroom",
    responses((status = 200, description = "The form", body = SelectContentForm)))]
pub(crate) async fn select_content_form(request: ApiRequest) -> ApiResult {
    let classroom = request.classroom(Permission::SelectsContent { writes: false }).await?;
    let (teacher, deep_link) = request.caller.deep_link()?;
    ok(classroom.select_content_form(teacher, deep_link).await?)
}

#[derive(Deserialize, ToSchema)]
struct SelectContentBody {
    #[schema(min_length = 1, max_length = 255)]
    title: String,
    plan: Plan,
}

/// Answer Select content with a link to this plan
#[utoipa::path(post, path = "/v1/select-content", tag = "classroom", request_body = SelectContentBody,
    responses((status = 200, description = "The answer for the platform", body = DeepLinkReply)))]
pub(crate) async fn select_content(request: ApiRequest, body: Payload) -> ApiResult {
    let (SelectContentBody { title, plan }, source) = with_source(&request, body).await?;
    request.reply(SelectContent { title, edit: PlanEdit { plan, source } }).await
}

/// The body, and `plan.source.id`, which a plan that was offered still has when it is sent back.
async fn with_source<T: DeserializeOwned>(
    request: &ApiRequest,
    body: Payload,
) -> Result<(T, Option<PlanId>)> {
    #[derive(Deserialize)]
    struct Source {
        #[serde(default, deserialize_with = "field::uuid")]
        id: Option<Uuid>,
    }
    let mut json = input::json(&request.http, body).await?;
    let source = json.pointer_mut("/plan/source").filter(|source| !source.is_null());
    let source =
        source.map(|it| lenient::read_inside::<Source>(Some("plan.source"), it)).transpose()?;
    Ok((lenient::read(&mut json)?, source.and_then(|source| source.id).map(Into::into)))
}
