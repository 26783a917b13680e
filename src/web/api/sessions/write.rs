//! Beginning a session, adding to it and ending it.

use actix_web::HttpResponse;
use actix_web::web::Payload;

use super::bodies::{AuthoredMessage, CorrectionBody, MessageBody, MessageRole, SessionBody};
use crate::app::Redacted;
use crate::app::requests::{
    CorrectSession, CreatedSession, FinalizeSession, SaveMessage, SavedMessage,
};
use crate::app::requests::{FinalizedForStudent, FinalizedSession};
use crate::domain::{Session, lenient};
use crate::web::api::params::IdPath;
use crate::web::api::request::ApiRequest;
use crate::web::error::ApiResult;
use crate::web::input;

/// Begin a session, or resume one
#[utoipa::path(post, path = "/v1/sessions", tag = "sessions", operation_id = "create_session",
    request_body = SessionBody, responses(
    (status = 201, description = "A new session", body = CreatedSession),
    (status = 200, description = "The session existed", body = CreatedSession),
))]
pub(crate) async fn create(request: ApiRequest, body: Payload) -> ApiResult {
    let (reply, _) = request.send(request.body::<SessionBody>(body).await?.into_message()?).await?;
    let mut response = match &reply {
        Redacted::Whole(session) if session.created => HttpResponse::Created(),
        _ => HttpResponse::Ok(),
    };
    Ok(response.json(reply))
}

/// Correct a session's student or chapter
#[utoipa::path(patch, path = "/v1/sessions/{id}", tag = "sessions", operation_id = "correct_session",
    params(IdPath), request_body = CorrectionBody,
    responses((status = 200, description = "The session", body = Session)))]
pub(crate) async fn correct(request: ApiRequest, id: IdPath, body: Payload) -> ApiResult {
    let correction = request.body::<CorrectionBody>(body).await?.into_correction()?;
    request.answer(CorrectSession { session_id: id.session()?, correction }).await
}

/// Store a message
#[utoipa::path(post, path = "/v1/sessions/{id}/messages", tag = "sessions",
    params(IdPath), request_body = AuthoredMessage,
    responses((status = 200, description = "It is on disk", body = SavedMessage)))]
pub(crate) async fn save_message(request: ApiRequest, id: IdPath, body: Payload) -> ApiResult {
    let (session_id, mut json) = (id.session()?, input::json(&request.http, body).await?);
    let MessageRole { role } = lenient::read(&mut json)?;
    request.answer(SaveMessage { session_id, message: MessageBody::read(role, json, None)? }).await
}

/// End a session now
#[utoipa::path(post, path = "/v1/sessions/{id}/finalize", tag = "sessions",
    operation_id = "finalize_session", params(IdPath),
    responses((status = 200, description = "It has ended", body = Redacted<FinalizedSession, FinalizedForStudent>)))]
pub(crate) async fn finalize(request: ApiRequest, id: IdPath) -> ApiResult {
    request.answer(FinalizeSession::new(id.session()?)).await
}
