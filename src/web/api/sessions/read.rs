//! Reading sessions.

use actix_web::HttpResponse;
use actix_web::http::header::{self, ContentType};
use serde::Deserialize;
use utoipa::IntoParams;

use super::replies::{AnySession, AnyTranscript};
use crate::app::requests::{
    GetArtifacts, GetChat, GetSessionStatus, GetTimeline, GetTranscript, ListSessions,
};
use crate::app::{Shown, StudentReply};
use crate::domain::lenient::field;
use crate::domain::{
    Artifact, Error, Page, Session, SessionStatus, Time, TimelineItem, named_enum,
};
use crate::persistence::sessions::SessionFilter;
use crate::transcript::ReadableTranscript;
use crate::web::api::params::{IdPath, Paging};
use crate::web::api::request::ApiRequest;
use crate::web::error::Answer;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct SessionQuery {
    status: Option<SessionStatus>,
    student_id: Option<String>,
    chapter_id: Option<String>,
    course_id: Option<String>,
    /// Whether the analyst flagged a student message.
    flagged: Option<bool>,
    /// Whether the session is a try-out.
    trial: Option<bool>,
    /// Only sessions that began at this time or later.
    #[serde(default, deserialize_with = "field::time")]
    #[param(value_type = Option<String>, format = DateTime)]
    since: Option<Time>,
    /// A session's id, or words in its student's or chapter's ids, names or e-mail address.
    search: Option<String>,
}

/// List sessions, newest first
#[utoipa::path(get, path = "/v1/sessions", tag = "sessions", operation_id = "list_sessions",
    params(SessionQuery, Paging),
    responses((status = 200, description = "A page", body = Page<Session>)))]
pub(crate) async fn list(request: ApiRequest) -> Answer {
    let query: SessionQuery = request.query()?;
    let filter = SessionFilter {
        status: query.status,
        student_id: query.student_id,
        chapter_id: query.chapter_id,
        course_id: query.course_id,
        flagged: query.flagged,
        trial: query.trial,
        since: query.since,
        search: query.search.filter(|words| !words.trim().is_empty()),
        ..SessionFilter::default()
    };
    request.answer(ListSessions { filter, page: request.page()? }).await
}

/// Read a session with its messages
#[utoipa::path(get, path = "/v1/sessions/{id}", tag = "sessions", operation_id = "get_session",
    params(IdPath), responses(
    (status = 200, description = "The session; for its token, the student's view", body = AnySession),
))]
pub(crate) async fn show(request: ApiRequest, id: IdPath) -> Answer {
    request.answer(GetSessionStatus::new(id.session()?).include_messages(true)).await
}

/// All that the student's page shows. It is the page's own, and no part of the API.
pub(crate) async fn chat(request: ApiRequest) -> Answer {
    request.answer(GetChat::own(&request.caller)?).await
}

named_enum! {
    enum Format {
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
    format: Option<Format>,
}

/// Read a transcript, in any state of the session
#[utoipa::path(get, path = "/v1/sessions/{id}/transcript", tag = "sessions", operation_id = "get_transcript",
    params(IdPath, TranscriptQuery), responses(
    (status = 200, description = "The transcript", content(
        (AnyTranscript = "application/json"), (String = "text/html"), (String = "text/markdown"),
    )),
))]
pub(crate) async fn transcript(request: ApiRequest, id: IdPath) -> Answer {
    let TranscriptQuery { format } = request.query()?;
    let reply = request.send(GetTranscript(id.session()?)).await?;
    let (locale, zone) = (request.locale_of(&reply), request.organizer.config().timezone);
    let readable = || match &reply {
        Shown::Whole(payload) => Ok(ReadableTranscript::for_teacher(payload, locale, zone)),
        Shown::Student(StudentReply::Transcript(payload)) => {
            Ok(ReadableTranscript::for_student(payload, locale, zone))
        }
        Shown::Student(_) => Err(Error::internal()),
    };
    let mut response = HttpResponse::Ok();
    Ok(match format.unwrap_or(Format::Json) {
        Format::Json => response.json(&reply),
        Format::Markdown => {
            response.content_type("text/markdown; charset=utf-8").body(readable()?.to_markdown())
        }
        Format::Html => response
            .content_type(ContentType::html())
            .insert_header((
                header::CONTENT_SECURITY_POLICY,
                "default-src 'none'; style-src 'unsafe-inline'",
            ))
            .body(readable()?.to_page()),
    })
}

/// List every change to a session, oldest first
#[utoipa::path(get, path = "/v1/sessions/{id}/timeline", tag = "sessions", operation_id = "get_timeline",
    params(IdPath, Paging),
    responses((status = 200, description = "A page", body = Page<TimelineItem>)))]
pub(crate) async fn timeline(request: ApiRequest, id: IdPath) -> Answer {
    request.answer(GetTimeline { session_id: id.session()?, page: request.page()? }).await
}

/// List every version of a research session's artifacts, oldest first
#[utoipa::path(get, path = "/v1/sessions/{id}/artifacts", tag = "sessions", operation_id = "list_artifacts",
    params(IdPath, Paging),
    responses((status = 200, description = "A page", body = Page<Artifact>)))]
pub(crate) async fn artifacts(request: ApiRequest, id: IdPath) -> Answer {
    request.answer(GetArtifacts { session_id: id.session()?, page: request.page()? }).await
}
