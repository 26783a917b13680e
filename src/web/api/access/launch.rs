//! Signing in from a launch, staying signed in, and signing out.

use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::app::Organizer;
use crate::domain::classroom::{RequestedWork, TeacherTask, TokenScope};
use crate::domain::{ActivityId, SessionId, lenient};
use crate::web::api::request::ApiRequest;
use crate::web::error::{ApiResult, ok};
use crate::web::input;

#[derive(Deserialize, ToSchema)]
struct TicketBody {
    /// What stands after the `#` in the address that a launch leads to.
    ticket: String,
}

#[derive(Serialize, ToSchema)]
struct SignedIn {
    token: String,
    /// A student's session, or the one that a teacher's "Grade analysis" link leads to.
    session_id: Option<SessionId>,
    /// A teacher's activity. Null in Select content.
    activity_id: Option<ActivityId>,
    /// The seconds after which the token ends, unless it is used.
    expires_in: f64,
}

#[derive(Serialize, ToSchema)]
struct Renewed {
    /// The seconds after which the token ends, unless it is used again.
    expires_in: f64,
}

/// Exchange a launch's ticket for a token
#[utoipa::path(post, path = "/v1/sign-in", tag = "classroom", operation_id = "exchange_ticket",
    security(), request_body = TicketBody, responses(
    (status = 200, description = "The ticket is spent", body = SignedIn),
))]
pub(crate) async fn sign_in(
    organizer: Data<Organizer>,
    request: HttpRequest,
    body: Payload,
) -> ApiResult {
    let TicketBody { ticket } = lenient::read(&mut input::json(&request, body).await?)?;
    let (token, scope, left) = organizer.authenticator().exchange_ticket(&ticket).await?;
    let (session_id, activity_id) = match scope {
        TokenScope::Student(session) => (Some(session), None),
        TokenScope::Teacher { task, .. } => match task {
            TeacherTask::Teach { activity, review: Some(RequestedWork::Of(id)) } => {
                (Some(id), Some(activity))
            }
            TeacherTask::Teach { activity, .. } => (None, Some(activity)),
            TeacherTask::SelectContent(_) => (None, None),
        },
    };
    let expires_in = left.as_secs_f64();
    ok(SignedIn { token, session_id, activity_id, expires_in })
}

/// Count as use of the launch's token that is sent
#[utoipa::path(post, path = "/v1/sign-in/renew", tag = "classroom", operation_id = "renew_token", responses(
    (status = 200, description = "Its idle time starts anew", body = Renewed),
))]
pub(crate) async fn renew(request: ApiRequest) -> ApiResult {
    let left =
        request.organizer.authenticator().renew_token(request.caller.launch_token()?).await?;
    ok(Renewed { expires_in: left.as_secs_f64() })
}

/// End the launch's token that is sent
#[utoipa::path(post, path = "/v1/sign-out", tag = "classroom", operation_id = "end_token", responses(
    (status = 204, description = "It has ended, on every node"),
))]
pub(crate) async fn sign_out(request: ApiRequest) -> ApiResult {
    request.organizer.authenticator().end_token(request.caller.launch_token()?).await?;
    Ok(HttpResponse::NoContent().finish())
}
