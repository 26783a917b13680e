//! The one shape of an error, and its HTTP status.

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{HttpMessage, HttpRequest, HttpResponse, ResponseError};
use serde::Serialize;
use utoipa::ToSchema;

use super::headers::language;
use super::wording::ErrorReader;
use crate::app::Organizer;
use crate::domain::{Error, ErrorCode, phrase};

pub(crate) type ApiResult = Result<HttpResponse, ApiError>;

/// An error on its way out. It gets its body from [`put_into_words`], which knows the language.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) struct ApiError(#[from] Error);

#[derive(Serialize, ToSchema)]
pub(super) struct ErrorBody {
    error: ErrorDetail,
}

#[derive(Serialize, ToSchema)]
pub(super) struct ErrorDetail {
    code: ErrorCode,
    /// The cause and the remedy, in the caller's language.
    message: String,
    /// Whether the same request may succeed later. If so, `Retry-After` says when.
    retryable: bool,
}

impl ErrorDetail {
    pub(super) fn new(error: Error, request: &HttpRequest) -> Self {
        let default = request.app_data::<Data<Organizer>>().map(|o| o.config().locale);
        let error = match language(request) {
            Some(asked) => error.with_locale(asked),
            None => error.or_locale(default.unwrap_or_default()),
        };
        let error = match request.extensions().get::<ErrorReader>() {
            Some(reader) => reader.reword(error),
            None => error,
        };
        Self { code: error.code(), message: error.to_string(), retryable: error.is_retryable() }
    }
}

impl ResponseError for ApiError {
    fn status_code(&self) -> StatusCode {
        status(self.0.code())
    }

    fn error_response(&self) -> HttpResponse {
        head(&self.0).finish()
    }
}

/// The status and headers that go with `error`.
pub(super) fn head(error: &Error) -> actix_web::HttpResponseBuilder {
    let mut response = HttpResponse::build(status(error.code()));
    if let Some(wait) = error.retry_after() {
        response.insert_header((header::RETRY_AFTER, wait.as_millis().div_ceil(1000).to_string()));
    }
    if error.code() == ErrorCode::Unauthorized {
        response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
    }
    response
}

pub(super) fn status(code: ErrorCode) -> StatusCode {
    use ErrorCode::*;
    match code {
        Validation | InvalidTurn => StatusCode::BAD_REQUEST,
        Unauthorized => StatusCode::UNAUTHORIZED,
        Forbidden => StatusCode::FORBIDDEN,
        SessionNotFound | NotFound => StatusCode::NOT_FOUND,
        MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        SessionNotActive | SessionNotCompleted | SessionEmpty | SessionExists
        | DuplicateMessage | TurnInProgress | ExportInProgress | ExportNeedsReplay
        | ActivityChanged => StatusCode::CONFLICT,
        PayloadTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        MoodleInvalidPayload | WebhookRefused => StatusCode::UNPROCESSABLE_ENTITY,
        RateLimited | BudgetExceeded => StatusCode::TOO_MANY_REQUESTS,
        Internal | FolderUnavailable => StatusCode::INTERNAL_SERVER_ERROR,
        MoodleAuthError | MoodleUnavailable | WebhookUnavailable | ModelError
        | ModelUnavailable | AnalystUnavailable => StatusCode::BAD_GATEWAY,
        Database | Overloaded | Unhealthy | MoodleNotConfigured | ModelNotConfigured => {
            StatusCode::SERVICE_UNAVAILABLE
        }
        MoodleTimeout | TutorUnavailable => StatusCode::GATEWAY_TIMEOUT,
    }
}

/// Gives every failed response its JSON body, also one that the CORS layer refused.
pub(super) async fn put_into_words(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let response = next.call(request).await?;
    let Some(cause) = response.response().error() else {
        return Ok(response.map_into_boxed_body());
    };
    let error = match cause.as_error() {
        Some(ApiError(error)) => error.clone(),
        None if cause.as_error::<actix_cors::CorsError>().is_some() => {
            Error::forbidden(phrase!("origin-not-allowed"))
        }
        None => Error::internal(cause),
    };
    let status = status(error.code());
    let error = ErrorDetail::new(error, response.request());
    let body = serde_json::to_vec(&ErrorBody { error })?;
    Ok(response.map_body(|head, _| {
        head.status = status;
        head.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
        BoxBody::new(body)
    }))
}

pub(super) async fn no_such_route() -> ApiResult {
    Err(Error::new(ErrorCode::NotFound, phrase!("route-unknown")).into())
}

pub(super) async fn wrong_method(allowed: String) -> HttpResponse {
    let words = phrase!("method-not-allowed", methods = allowed);
    let mut response =
        HttpResponse::from_error(ApiError(Error::new(ErrorCode::MethodNotAllowed, words)));
    if let Ok(allowed) = HeaderValue::try_from(allowed) {
        response.headers_mut().insert(header::ALLOW, allowed);
    }
    response
}

/// Answers 200 with this document.
pub(super) fn ok(document: impl Serialize) -> ApiResult {
    Ok(HttpResponse::Ok().json(document))
}
