//! Reading sessions.

use actix_web::HttpResponse;
use actix_web::http::header::{self, ContentType};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::app::Redacted;
use crate::app::requests::{
    GetArtifacts, GetChat, GetSessionStatus, GetTimeline, GetTranscript, ListSessions,
};
use crate::domain::{Artifact, Page, Session, TimelineItem, named_enum};
use crate::domain::{ExportPayload, StudentPayload, StudentSession};
use crate::persistence::sessions::SessionFilter;
use crate::transcript::ReadableTranscript;
use crate::web::api::params::{ChapterQuery, IdPath, Paging};
use crate::web::api::request::ApiRequest;
use crate::web::error::ApiResult;
use crate::web::held;

/// List sessions, newest first
#[utoipa::path(get, path = "/v1/sessions", tag = "sessions", operation_id = "list_sessions",
    params(SessionFilter, Paging, ChapterQuery),
    responses((status = 200, description = "A page", body = Page<Session>)))]
pub(crate) async fn list(request: ApiRequest) -> ApiResult {
    let (filter, page) = (request.query()?, request.page()?);
    request
        .reply(ListSessions { filter, page, with_chapter_text: request.wants_chapter_text()? })
        .await
}

/// Read a session with its messages
#[utoipa::path(get, path = "/v1/sessions/{id}", tag = "sessions", operation_id = "get_session",
    params(IdPath, ChapterQuery), responses(
    (status = 200, description = "The session; for its token, the student's view", body = Redacted<Session, StudentSession>),
))]
pub(crate) async fn show(request: ApiRequest, id: IdPath) -> ApiResult {
    let read = GetSessionStatus::new(id.session()?).include_messages(true);
    request.answer(read.include_chapter_text(request.wants_chapter_text()?)).await
}

/// All that the student's page shows. It is the page's own, and no part of the API.
pub(crate) async fn chat(request: ApiRequest) -> ApiResult {
    request.answer(GetChat::own(&request.caller, request.wants_chapter_text()?)?).await
}

named_enum! {
    enum TranscriptFormat {
        Json = "json",
        Html = "html",
        Markdown = "markdown",
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TranscriptQuery {
    /// `json` unless given.
    #[param(inline)]
    format: Option<TranscriptFormat>,
}

/// Read a transcript, in any state of the session
#[utoipa::path(get, path = "/v1/sessions/{id}/transcript", tag = "sessions", operation_id = "get_transcript",
    params(IdPath, TranscriptQuery), responses(
    (status = 200, description = "The transcript", content(
        (Redacted<ExportPayload, StudentPayload> = "application/json"), (String = "text/html"), (String = "text/markdown"),
    )),
))]
pub(crate) async fn transcript(request: ApiRequest, id: IdPath) -> ApiResult {
    let TranscriptQuery { format } = request.query()?;
    let (reply, locale) = request.send(GetTranscript(id.session()?)).await?;
    let zone = request.organizer.config().timezone;
    let readable = |reply| match reply {
        Redacted::Whole(payload) => ReadableTranscript::for_teacher(&payload, locale, zone),
        Redacted::Student(payload) => ReadableTranscript::for_student(payload, locale, zone),
    };
    Ok(match format.unwrap_or(TranscriptFormat::Json) {
        TranscriptFormat::Json => request.json(reply).await?,
        TranscriptFormat::Markdown => {
            let readable = readable(reply);
            let text =
                held::body_written_by(&request.http, move |out| readable.write_markdown(out));
            let text = text.await?;
            HttpResponse::Ok().content_type("text/markdown; charset=utf-8").body(text)
        }
        TranscriptFormat::Html => {
            let readable = readable(reply);
            let page = held::body_written_by(&request.http, move |out| readable.write_page(out));
            let page = page.await?;
            HttpResponse::Ok()
                .content_type(ContentType::html())
                .insert_header((
                    header::CONTENT_SECURITY_POLICY,
                    "default-src 'none'; style-src 'unsafe-inline'",
                ))
                .body(page)
        }
    })
}

/// List every change to a session, oldest first
#[utoipa::path(get, path = "/v1/sessions/{id}/timeline", tag = "sessions", operation_id = "get_timeline",
    params(IdPath, Paging),
    responses((status = 200, description = "A page", body = Page<TimelineItem>)))]
pub(crate) async fn timeline(request: ApiRequest, id: IdPath) -> ApiResult {
    request.reply(GetTimeline { session_id: id.session()?, page: request.page()? }).await
}

/// List every version of a research session's artifacts, oldest first
#[utoipa::path(get, path = "/v1/sessions/{id}/artifacts", tag = "sessions", operation_id = "list_artifacts",
    params(IdPath, Paging),
    responses((status = 200, description = "A page", body = Page<Artifact>)))]
pub(crate) async fn artifacts(request: ApiRequest, id: IdPath) -> ApiResult {
    request.answer(GetArtifacts { session_id: id.session()?, page: request.page()? }).await
}
