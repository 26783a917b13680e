//! `/v1/sessions`

use actix_web::http::header::{self, ContentType};
use actix_web::web::{Path, Payload};
use actix_web::{HttpRequest, HttpResponse};

use super::call::{Answer, Call};
use super::error::ErrorBody;
use super::input::{self, messages};
use super::openapi::{
    AnyFinalized, AnySession, AnyTranscript, CorrectionBody, MessageBody, Paging, SessionBody,
    SessionPath, SessionQuery,
};
use crate::app::requests::{
    CorrectSession, CreatedSession, FinalizeSession, GetArtifacts, GetChat, GetSessionStatus,
    GetTimeline, GetTranscript, ListSessions, RestartStudent, SavedMessage, SendMarkAgain,
};
use crate::app::{Shown, StudentReply};
use crate::domain::{Artifact, Error, Page, Session, TimelineItem, named_enum};
use crate::persistence::sessions::SessionFilter;
use crate::transcript::Sheet;

named_enum! {
    pub(super) enum Format {
        Json = "json",
        Html = "html",
        Markdown = "markdown",
    }
}

/// Begin a session, or resume one
#[utoipa::path(post, path = "/v1/sessions", tag = "sessions", operation_id = "create_session",
    request_body = SessionBody, responses(
    (status = 201, description = "A new session", body = CreatedSession),
    (status = 200, description = "The session existed", body = CreatedSession),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn create(call: Call, request: HttpRequest, body: Payload) -> Answer {
    let message = messages::create_session(&mut input::body(&request, body).await?)?;
    let reply = call.send(message).await?;
    let mut response = match &reply {
        Shown::Whole(session) if session.created => HttpResponse::Created(),
        _ => HttpResponse::Ok(),
    };
    Ok(response.json(reply))
}

/// List sessions, newest first
#[utoipa::path(get, path = "/v1/sessions", tag = "sessions", operation_id = "list_sessions",
    params(SessionQuery, Paging), responses(
    (status = 200, description = "A page", body = Page<Session>),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn list(call: Call, request: HttpRequest) -> Answer {
    let mut query = input::query(&request);
    let filter = SessionFilter {
        status: query.optional("status")?,
        student_id: query.optional("student_id")?,
        chapter_id: query.optional("chapter_id")?,
        course_id: query.optional("course_id")?,
        flagged: query.optional("flagged")?,
        trial: query.optional("trial")?,
        activity: None,
        among: None,
        since: query.optional("since")?,
        search: query.optional::<String>("search")?.filter(|words| !words.trim().is_empty()),
    };
    let page = messages::page(&mut query)?;
    call.answer(ListSessions { filter, page }).await
}

/// Read a session with its messages
#[utoipa::path(get, path = "/v1/sessions/{id}", tag = "sessions", operation_id = "get_session",
    params(SessionPath), responses(
    (status = 200, description = "The session; for its token, the student's view", body = AnySession),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn show(call: Call, id: Path<String>) -> Answer {
    call.answer(GetSessionStatus::new(id.parse()?).include_messages(true)).await
}

/// Correct a session's student or chapter
#[utoipa::path(patch, path = "/v1/sessions/{id}", tag = "sessions", operation_id = "correct_session",
    params(SessionPath), request_body = CorrectionBody, responses(
    (status = 200, description = "The session", body = Session),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn correct(
    call: Call,
    id: Path<String>,
    request: HttpRequest,
    body: Payload,
) -> Answer {
    let correction = messages::correction(&mut input::body(&request, body).await?)?;
    let session_id = id.parse()?;
    call.answer(CorrectSession { session_id, correction }).await
}

/// Store a message
#[utoipa::path(post, path = "/v1/sessions/{id}/messages", tag = "sessions",
    params(SessionPath), request_body = MessageBody, responses(
    (status = 200, description = "It is on disk", body = SavedMessage),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn save_message(
    call: Call,
    id: Path<String>,
    request: HttpRequest,
    body: Payload,
) -> Answer {
    let message =
        messages::save_message(id.parse()?, &mut input::body(&request, body).await?, None)?;
    call.answer(message).await
}

/// End a session now
#[utoipa::path(post, path = "/v1/sessions/{id}/finalize", tag = "sessions",
    operation_id = "finalize_session", params(SessionPath), responses(
    (status = 200, description = "It has ended", body = AnyFinalized),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn finalize(call: Call, id: Path<String>) -> Answer {
    call.answer(FinalizeSession::new(id.parse()?)).await
}

/// Let the student of a launched session start again
#[utoipa::path(post, path = "/v1/sessions/{id}/restart", tag = "classroom",
    operation_id = "restart_session", params(SessionPath), responses(
    (status = 200, description = "It is set aside, and their next launch begins a new one", body = Session),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn restart(call: Call, id: Path<String>) -> Answer {
    let id = id.parse()?;
    call.ask(RestartStudent(id)).await?;
    call.answer(GetSessionStatus::new(id)).await
}

/// Send the mark of a session's student to the gradebook again
#[utoipa::path(post, path = "/v1/sessions/{id}/mark/send", tag = "classroom",
    params(SessionPath), responses(
    (status = 200, description = "It is queued", body = Session),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn send_mark(call: Call, id: Path<String>) -> Answer {
    let id = id.parse()?;
    call.ask(SendMarkAgain(id)).await?;
    call.answer(GetSessionStatus::new(id)).await
}

/// All that the student's page shows. It is the page's own, and no part of the API.
pub(super) async fn chat(call: Call) -> Answer {
    call.answer(GetChat::own(&call.caller)?).await
}

/// Read a transcript, in any state of the session
#[utoipa::path(get, path = "/v1/sessions/{id}/transcript", tag = "sessions", operation_id = "get_transcript",
    params(SessionPath, ("format" = Option<Format>, Query, nullable = false, description = "`json` unless given")),
    responses(
    (status = 200, description = "The transcript", content(
        (AnyTranscript = "application/json"), (String = "text/html"), (String = "text/markdown"),
    )),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn transcript(call: Call, id: Path<String>, request: HttpRequest) -> Answer {
    let format = input::query(&request).optional("format")?;
    let reply = call.send(GetTranscript(id.parse()?)).await?;
    let (locale, zone) = (call.locale_of(&reply), call.organizer.config().timezone);
    let sheet = || match &reply {
        Shown::Whole(payload) => Ok(Sheet::for_teacher(payload, locale, zone)),
        Shown::Student(StudentReply::Transcript(payload)) => {
            Ok(Sheet::for_student(payload, locale, zone))
        }
        Shown::Student(_) => Err(Error::internal()),
    };
    let mut response = HttpResponse::Ok();
    Ok(match format.unwrap_or(Format::Json) {
        Format::Json => response.json(&reply),
        Format::Markdown => {
            response.content_type("text/markdown; charset=utf-8").body(sheet()?.to_markdown())
        }
        Format::Html => response
            .content_type(ContentType::html())
            .insert_header((
                header::CONTENT_SECURITY_POLICY,
                "default-src 'none'; style-src 'unsafe-inline'",
            ))
            .body(sheet()?.to_page()),
    })
}

/// List every change to a session, oldest first
#[utoipa::path(get, path = "/v1/sessions/{id}/timeline", tag = "sessions", operation_id = "get_timeline",
    params(SessionPath, Paging), responses(
    (status = 200, description = "A page", body = Page<TimelineItem>),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn timeline(call: Call, id: Path<String>, request: HttpRequest) -> Answer {
    let (session_id, page) = (id.parse()?, messages::page(&mut input::query(&request))?);
    call.answer(GetTimeline { session_id, page }).await
}

/// List every version of a research session's artifacts, oldest first
#[utoipa::path(get, path = "/v1/sessions/{id}/artifacts", tag = "sessions", operation_id = "list_artifacts",
    params(SessionPath, Paging), responses(
    (status = 200, description = "A page", body = Page<Artifact>),
    (status = "default", description = "An error", body = ErrorBody),
))]
pub(super) async fn artifacts(call: Call, id: Path<String>, request: HttpRequest) -> Answer {
    let (session_id, page) = (id.parse()?, messages::page(&mut input::query(&request))?);
    call.answer(GetArtifacts { session_id, page }).await
}
