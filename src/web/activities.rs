//! `/v1/activities`, and the form of Select content.

use actix_web::http::header;
use actix_web::web::{Path, Payload};
use actix_web::{HttpRequest, HttpResponse};
use uuid::Uuid;

use super::call::{Answer, Call};
use super::error::ErrorBody;
use super::input::{self, Fields, messages};
use super::openapi::{ActivityPath, Paging, PlanBody, SelectContentBody};
use crate::admin::{self, Delimiter};
use crate::app::requests::{
    ClassFilter, DeepLinkReply, GetActivityDetail, GetSelectContentForm, ListActivities,
    ListStudents, ListTrials, SavePlan, SelectContent, Trial, TryActivity,
};
use crate::classroom::{
    ActivityDetail, ActivityView, Attempt, PlanEdit, SelectContentForm, StudentRow,
    activity_not_found,
};
use crate::domain::classroom::{Marking, Plan};
use crate::domain::{ActivityId, JsonObject, Locale, Page, Result};

crate::domain::fields::by_name!(Marking);

/// List activities, oldest first
#[utoipa::path(get, path = "/v1/activities", tag = "classroom", operation_id = "list_activities",
    params(("course_id" = Option<String>, Query, nullable = false), Paging), responses(
    (status = 200, description = "A page", body = Page<ActivityView>),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn list(call: Call, request: HttpRequest) -> Answer {
    let mut query = input::query(&request);
    let (course_id, page) = (query.optional("course_id")?, messages::page(&mut query)?);
    call.reply(ListActivities { course_id, page }).await
}

/// Read an activity with its plan
#[utoipa::path(get, path = "/v1/activities/{id}", tag = "classroom", operation_id = "get_activity_plan",
    params(ActivityPath), responses(
    (status = 200, description = "The activity", body = ActivityDetail),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn show(call: Call, id: Path<String>) -> Answer {
    call.reply(GetActivityDetail(activity(&id)?)).await
}

/// Save the next version of an activity's plan
#[utoipa::path(put, path = "/v1/activities/{id}", tag = "classroom", operation_id = "save_plan",
    params(ActivityPath), request_body = PlanBody, responses(
    (status = 200, description = "The activity", body = ActivityDetail),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn save(
    call: Call,
    id: Path<String>,
    request: HttpRequest,
    body: Payload,
) -> Answer {
    let mut fields = input::body(&request, body).await?;
    let (activity, version) = (activity(&id)?, fields.required("version")?);
    call.reply(SavePlan { activity, version, edit: plan(fields)? }).await
}

/// List the students who have opened an activity
#[utoipa::path(get, path = "/v1/activities/{id}/students", tag = "classroom", operation_id = "list_students",
    params(ActivityPath, Paging), responses(
    (status = 200, description = "A page", body = Page<StudentRow>),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn students(call: Call, id: Path<String>, request: HttpRequest) -> Answer {
    call.reply(ListStudents(activity(&id)?, messages::page(&mut input::query(&request))?)).await
}

/// List an activity's try-outs, oldest first
#[utoipa::path(get, path = "/v1/activities/{id}/trials", tag = "classroom", operation_id = "list_trials",
    params(ActivityPath, Paging), responses(
    (status = 200, description = "A page", body = Page<Attempt>),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn trials(call: Call, id: Path<String>, request: HttpRequest) -> Answer {
    call.reply(ListTrials(activity(&id)?, messages::page(&mut input::query(&request))?)).await
}

/// Begin a try-out, with a teacher's token
#[utoipa::path(post, path = "/v1/activities/{id}/trials", tag = "classroom",
    params(ActivityPath), responses(
    (status = 201, description = "A new try-out", body = Trial),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn begin_trial(call: Call, id: Path<String>) -> Answer {
    Ok(HttpResponse::Created().json(call.ask(TryActivity(activity(&id)?)).await?))
}

/// Download an activity's sessions, with the delimiter that spreadsheets in the caller's language expect
#[utoipa::path(get, path = "/v1/activities/{id}/report", tag = "classroom", operation_id = "get_report",
    params(ActivityPath), responses(
    (status = 200, description = "A row for each session", body = String, content_type = "text/csv"),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn report(call: Call, id: Path<String>) -> Answer {
    let (filter, mut csv) = (call.ask(ClassFilter(activity(&id)?)).await?, Vec::new());
    let delimiter = match call.caller.language_or(call.organizer.config().locale) {
        Locale::En => Delimiter::Comma,
        Locale::PtBr => Delimiter::Semicolon,
    };
    admin::report(&call.organizer, &filter, delimiter, &mut csv, drop).await?;
    Ok(HttpResponse::Ok()
        .content_type("text/csv; charset=utf-8")
        .insert_header((header::CONTENT_DISPOSITION, "attachment"))
        .body(csv))
}

/// Read what the form of Select content starts with
#[utoipa::path(get, path = "/v1/select-content", tag = "classroom", responses(
    (status = 200, description = "The form", body = SelectContentForm),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn select_content_form(call: Call) -> Answer {
    call.reply(GetSelectContentForm).await
}

/// Answer Select content with a link to this plan
#[utoipa::path(post, path = "/v1/select-content", tag = "classroom",
    request_body = SelectContentBody, responses(
    (status = 200, description = "The answer for the platform", body = DeepLinkReply),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn select_content(call: Call, request: HttpRequest, body: Payload) -> Answer {
    let mut fields = input::body(&request, body).await?;
    call.reply(SelectContent { title: fields.required("title")?, edit: plan(fields)? }).await
}

/// Text that is no UUID names no activity.
fn activity(id: &str) -> Result<ActivityId> {
    Uuid::try_parse(id.trim()).map(Into::into).map_err(|_| activity_not_found())
}

fn plan(mut body: Fields) -> Result<PlanEdit> {
    let mut fields = body.object("plan")?.ok_or_else(|| body.refuse::<JsonObject>("plan"))?;
    let source = fields.object("source")?.unwrap_or_default().optional::<Uuid>("id")?;
    let plan = Plan {
        mode: fields.optional("mode")?.unwrap_or_default(),
        question: fields.optional("question")?,
        chapter_text: fields.optional("chapter_text")?,
        expected_answer: fields.optional("expected_answer")?,
        max_turns: fields.optional("max_turns")?,
        persona: fields.optional("persona")?.unwrap_or_default(),
        marking: fields.optional("marking")?.unwrap_or_default(),
        assistants_see_all: fields.optional("assistants_see_all")?.unwrap_or_default(),
    };
    Ok(PlanEdit { plan, source: source.map(Into::into) })
}
