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
    async fn run(self, mut envelope: Fields) -> Result<HttpResponse> {
        // Without a payload, fields beside `action` are taken for it: none is dropped unread.
        let (mut payload, metadata) = match envelope.object("payload")? {
            Some(payload) => (payload, envelope.object("metadata")?),
            None => (envelope, None),
        };
        let fields = &mut payload;
        match self.name {
            ActionName::CreateSession => {
                self.answer(messages::create_session(fields)?, phrase!("done-create-session")).await
            }
            ActionName::SaveMessage => {
                let message = messages::save_message(fields.session()?, fields, metadata)?;
                self.answer(message, phrase!("done-save-message")).await
            }
            ActionName::FinalizeSession => {
                let message = FinalizeSession::new(fields.session()?);
                self.answer(message, phrase!("done-finalize-session")).await
            }
            ActionName::ExportToMoodle => {
                self.answer(messages::export_to_moodle(fields)?, phrase!("done-export-to-moodle"))
                    .await
            }
            ActionName::RetryExport => {
                self.answer(messages::retry_export(fields)?, phrase!("done-retry-export")).await
            }
            ActionName::GetSessionStatus => {
                let message = messages::get_session_status(fields)?;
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
