//! `POST /v1/actions`: six actions in one envelope.

use std::time::Instant;

use actix_web::web::Payload;
use actix_web::{HttpRequest, HttpResponse};
use chrono::{SubsecRound, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::call::Call;
use super::error::{ErrorDetail, head};
use super::input::{self, Fields, messages};
use super::openapi::ActionRequest;
use crate::app::Disclose;
use crate::app::requests::{FinalizeSession, Handle};
use crate::domain::{Phrase, QueuedExport, Result, Time, named_enum, phrase};

named_enum! {
    pub(super) enum ActionName {
        CreateSession = "create_session",
        SaveMessage = "save_message",
        FinalizeSession = "finalize_session",
        ExportToMoodle = "export_to_moodle",
        RetryExport = "retry_export",
        GetSessionStatus = "get_session_status",
    }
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
    (status = 200, description = "Done", body = Success<super::openapi::ActionResult>),
    (status = "default", description = "Not done", body = ActionFailure),
))]
pub(super) async fn perform(request: HttpRequest, body: Payload) -> HttpResponse {
    let (start, mut action) = (Instant::now(), None);
    let performed = async {
        let call = Call::authenticate(&request).await?;
        let mut envelope = input::body(&request, body).await?;
        let name = *action.insert(envelope.required("action")?);
        Performance { call, name, start }.run(envelope).await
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

struct Performance {
    call: Call,
    name: ActionName,
    start: Instant,
}

impl Performance {
    async fn run(self, envelope: Fields) -> Result<HttpResponse> {
        match self.name {
            ActionName::CreateSession => {
                let message = read(envelope, |fields, _| messages::create_session(fields))?;
                self.answer(message, phrase!("done-create-session")).await
            }
            ActionName::SaveMessage => {
                let message = read(envelope, |fields, metadata| {
                    messages::save_message(fields.session()?, fields, metadata)
                })?;
                self.answer(message, phrase!("done-save-message")).await
            }
            ActionName::FinalizeSession => {
                let message =
                    read(envelope, |fields, _| fields.session().map(FinalizeSession::new))?;
                self.answer(message, phrase!("done-finalize-session")).await
            }
            ActionName::ExportToMoodle => {
                let message = read(envelope, |fields, _| messages::export_to_moodle(fields))?;
                self.answer(message, phrase!("done-export-to-moodle")).await
            }
            ActionName::RetryExport => {
                let message = read(envelope, |fields, _| messages::retry_export(fields))?;
                self.answer(message, phrase!("done-retry-export")).await
            }
            ActionName::GetSessionStatus => {
                let message = read(envelope, |fields, _| messages::get_session_status(fields))?;
                self.answer(message, phrase!("done-get-session-status")).await
            }
        }
    }

    async fn answer<M: Handle<Reply: Disclose>>(
        &self,
        message: M,
        done: Phrase,
    ) -> Result<HttpResponse> {
        let result = self.call.send(message).await?;
        Ok(HttpResponse::Ok().json(Success {
            success: true,
            action: self.name,
            message: self.call.locale_of(&result).say(&done),
            result,
            metadata: Timing::since(self.start),
        }))
    }
}

/// Reads a message from the envelope's payload and metadata, and drops the rest. Without a
/// payload, the fields beside `action` are taken for it.
fn read<M>(
    mut envelope: Fields,
    message: fn(&mut Fields, Option<Fields>) -> Result<M>,
) -> Result<M> {
    match envelope.object("payload")? {
        Some(mut payload) => message(&mut payload, envelope.object("metadata")?),
        None => message(&mut envelope, None),
    }
}
