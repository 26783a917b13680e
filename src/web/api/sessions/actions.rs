//! `POST /v1/actions`: six actions in one envelope.

use std::time::Instant;

use actix_web::web::Payload;
use actix_web::{HttpRequest, HttpResponse};
use chrono::{SubsecRound, Utc};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::bodies::{MessageBody, MessageRole, SessionBody};
use super::payloads::{ActionRequest, ActionResult, ExportBody, OneSession, RetryBody, StatusBody};
use crate::app::Redact;
use crate::app::requests::{
    FinalizeSession, GetSessionStatus, HandleRequest, RetryExport, SaveMessage,
};
use crate::domain::{JsonObject, Phrase, QueuedExport, Result, Time, lenient, named_enum, phrase};
use crate::web::api::request::ApiRequest;
use crate::web::error::{ErrorDetail, head};
use crate::web::input;

named_enum! {
    enum ActionName {
        CreateSession = "create_session",
        SaveMessage = "save_message",
        FinalizeSession = "finalize_session",
        ExportToMoodle = "export_to_moodle",
        RetryExport = "retry_export",
        GetSessionStatus = "get_session_status",
    }
}

#[derive(Deserialize)]
struct ActionNameField {
    action: ActionName,
}

#[derive(Deserialize)]
struct ActionEnvelope {
    payload: Option<JsonObject>,
    metadata: Option<JsonObject>,
}

#[derive(Serialize, ToSchema)]
struct Success<T> {
    success: bool,
    action: ActionName,
    /// What was done, in the caller's language.
    message: String,
    result: T,
    metadata: Timing,
}

#[derive(Serialize, ToSchema)]
struct ActionFailure {
    success: bool,
    /// Null where the request failed before its action was read.
    action: Option<ActionName>,
    error: ErrorDetail,
    /// Where the delivery stands, after a failed `export_to_moodle`.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<QueuedExport>,
    metadata: Timing,
}

#[derive(Serialize, ToSchema)]
struct Timing {
    #[schema(value_type = String, format = DateTime)]
    timestamp: Time,
    duration_ms: u64,
}

impl Timing {
    fn since(start: Instant) -> Self {
        Self {
            timestamp: Utc::now().trunc_subsecs(6),
            duration_ms: u64::try_from(start.elapsed().as_millis()).unwrap_or(u64::MAX),
        }
    }
}

/// Perform an action
#[utoipa::path(post, path = "/v1/actions", tag = "actions", request_body = ActionRequest, responses(
    (status = 200, description = "Done", body = Success<ActionResult>),
    (status = "default", description = "Not done", body = ActionFailure),
))]
pub(crate) async fn perform(request: HttpRequest, body: Payload) -> HttpResponse {
    let (start, mut action) = (Instant::now(), None);
    let performed = async {
        let sender = ApiRequest::authenticate(&request).await?;
        let mut json = input::json(&request, body).await?;
        let name = *action.insert(lenient::read::<ActionNameField>(&mut json)?.action);
        // Without a payload, the fields beside `action` are taken for it.
        let (payload, metadata) = match lenient::read(&mut json)? {
            ActionEnvelope { payload: Some(payload), metadata } => {
                drop(json);
                (payload.into(), metadata)
            }
            ActionEnvelope { payload: None, .. } => (json, None),
        };
        RunningAction { request: sender, name, start }.run(payload, metadata).await
    };
    performed.await.unwrap_or_else(|error| {
        head(&error).json(ActionFailure {
            success: false,
            action,
            result: error.export().cloned(),
            error: ErrorDetail::new(error, &request),
            metadata: Timing::since(start),
        })
    })
}

/// One action that is under way.
struct RunningAction {
    request: ApiRequest,
    name: ActionName,
    start: Instant,
}

impl RunningAction {
    /// What is left unread of the body is dropped before anything is waited for.
    async fn run(self, mut payload: Value, metadata: Option<JsonObject>) -> Result<HttpResponse> {
        let metadata = metadata.filter(|_| self.name == ActionName::SaveMessage);
        match self.name {
            ActionName::CreateSession => {
                let message = take::<SessionBody>(payload)?.into_message()?;
                self.answer(message, phrase!("done-create-session")).await
            }
            ActionName::SaveMessage => {
                let OneSession { session_id } = lenient::read(&mut payload)?;
                let MessageRole { role } = lenient::read(&mut payload)?;
                let message = MessageBody::read(role, payload, metadata)?;
                self.answer(SaveMessage { session_id, message }, phrase!("done-save-message")).await
            }
            ActionName::FinalizeSession => {
                let message = FinalizeSession::new(take::<OneSession>(payload)?.session_id);
                self.answer(message, phrase!("done-finalize-session")).await
            }
            ActionName::ExportToMoodle => {
                let message = take::<ExportBody>(payload)?.into_message();
                self.answer(message, phrase!("done-export-to-moodle")).await
            }
            ActionName::RetryExport => {
                let RetryBody { session_id, destination } = take(payload)?;
                self.answer(RetryExport { session_id, destination }, phrase!("done-retry-export"))
                    .await
            }
            ActionName::GetSessionStatus => {
                let StatusBody { session_id, include_messages, chapter_text } = take(payload)?;
                let message = GetSessionStatus::new(session_id)
                    .include_messages(include_messages)
                    .include_chapter_text(chapter_text.unwrap_or(true));
                self.answer(message, phrase!("done-get-session-status")).await
            }
        }
    }

    async fn answer<M: HandleRequest<Reply: Redact>>(
        &self,
        message: M,
        done: Phrase,
    ) -> Result<HttpResponse> {
        let (result, locale) = self.request.send(message).await?;
        let success = Success {
            success: true,
            action: self.name,
            message: locale.say(&done),
            result,
            metadata: Timing::since(self.start),
        };
        self.request.json(success).await
    }
}

fn take<T: DeserializeOwned>(mut payload: Value) -> Result<T> {
    lenient::read(&mut payload)
}
