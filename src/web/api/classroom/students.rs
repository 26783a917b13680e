//! An activity's students and try-outs, and what a teacher does with their sessions.

use actix_web::HttpResponse;
use actix_web::http::header;

use crate::admin::{self, Delimiter};
use crate::app::requests::{
    ClassFilter, GetSessionStatus, ListStudents, ListTrials, RestartStudent, SendMarkAgain, Trial,
    TryActivity,
};
use crate::classroom::{Attempt, StudentRow};
use crate::domain::{Locale, Page, Session};
use crate::web::api::params::{IdPath, Paging};
use crate::web::api::request::ApiRequest;
use crate::web::error::Answer;

/// List the students who have opened an activity
#[utoipa::path(get, path = "/v1/activities/{id}/students", tag = "classroom", operation_id = "list_students",
    params(IdPath, Paging), responses((status = 200, description = "A page", body = Page<StudentRow>)))]
pub(crate) async fn list(request: ApiRequest, id: IdPath) -> Answer {
    request.reply(ListStudents(id.activity()?, request.page()?)).await
}

/// List an activity's try-outs, oldest first
#[utoipa::path(get, path = "/v1/activities/{id}/trials", tag = "classroom", operation_id = "list_trials",
    params(IdPath, Paging), responses((status = 200, description = "A page", body = Page<Attempt>)))]
pub(crate) async fn trials(request: ApiRequest, id: IdPath) -> Answer {
    request.reply(ListTrials(id.activity()?, request.page()?)).await
}

/// Begin a try-out, with a teacher's token
#[utoipa::path(post, path = "/v1/activities/{id}/trials", tag = "classroom",
    params(IdPath), responses((status = 201, description = "A new try-out", body = Trial)))]
pub(crate) async fn begin_trial(request: ApiRequest, id: IdPath) -> Answer {
    Ok(HttpResponse::Created().json(request.ask(TryActivity(id.activity()?)).await?))
}

/// Download an activity's sessions, with the delimiter that spreadsheets in the caller's language expect
#[utoipa::path(get, path = "/v1/activities/{id}/report", tag = "classroom", operation_id = "get_report",
    params(IdPath), responses(
    (status = 200, description = "A row for each session", body = String, content_type = "text/csv"),
))]
pub(crate) async fn report(request: ApiRequest, id: IdPath) -> Answer {
    let (filter, mut csv) = (request.ask(ClassFilter(id.activity()?)).await?, Vec::new());
    let delimiter = match request.caller.language_or(request.organizer.config().locale) {
        Locale::En => Delimiter::Comma,
        Locale::PtBr => Delimiter::Semicolon,
    };
    admin::report(&request.organizer, &filter, delimiter, &mut csv, drop).await?;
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
pub(crate) async fn restart(request: ApiRequest, id: IdPath) -> Answer {
    request.ask(RestartStudent(id.session()?)).await?;
    request.answer(GetSessionStatus::new(id.session()?)).await
}

/// Send the mark of a session's student to the gradebook again
#[utoipa::path(post, path = "/v1/sessions/{id}/mark/send", tag = "classroom",
    params(IdPath), responses((status = 200, description = "It is queued", body = Session)))]
pub(crate) async fn send_mark(request: ApiRequest, id: IdPath) -> Answer {
    request.ask(SendMarkAgain(id.session()?)).await?;
    request.answer(GetSessionStatus::new(id.session()?)).await
}
