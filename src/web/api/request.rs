//! A request to the API whose sender is known.

use std::str::FromStr;

use actix_web::http::header::ContentType;
use actix_web::web::{Data, Payload};
use actix_web::{FromRequest, HttpMessage, HttpRequest, HttpResponse, dev};
use futures_util::future::LocalBoxFuture;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::params::{ChapterQuery, Paging};
use crate::app::requests::HandleRequest;
use crate::app::{Caller, Organizer, Permission, Redact, Redacted, not_for_students};
use crate::auth::Principal;
use crate::classroom::Classroom;
use crate::domain::classroom::Teacher;
use crate::domain::{Error, ErrorCode, Locale, PageRequest, Result, lenient, phrase};
use crate::web::error::{ApiError, ApiResult, ok};
use crate::web::sender::{Sender, SenderLimit};
use crate::web::wording::ErrorReader;
use crate::web::{admin_cookie, headers, held, input};

/// So that one token, by never taking its answers, cannot keep others from their large sessions.
static LARGE_READS: SenderLimit = SenderLimit::new(1, 64);

pub(crate) struct ApiRequest {
    pub organizer: Data<Organizer>,
    pub caller: Caller,
    pub http: HttpRequest,
}

impl ApiRequest {
    /// No body is read before this has passed.
    pub(super) async fn authenticate(http: &HttpRequest) -> Result<Self> {
        let organizer = http
            .app_data::<Data<Organizer>>()
            .ok_or_else(|| Error::internal("the app has no Organizer"))?;
        let principal = match (headers::bearer(http), admin_cookie::token(http, organizer.config()))
        {
            (Some(credential), _) => organizer.identify(credential).await?,
            (None, Some(token)) => organizer.authenticator().identify_signed_in(token).await?,
            (None, None) => return Err(no_credential()),
        };
        Sender::note(http, &principal);
        match principal {
            Principal::Student(..) => drop(http.extensions_mut().insert(ErrorReader::Student)),
            Principal::Teacher(..) => drop(http.extensions_mut().insert(ErrorReader::Teacher)),
            _ => {}
        }
        let is_at_page = admin_cookie::is_from_page(http);
        let caller = Caller { principal, language: headers::language(http), is_at_page };
        Ok(Self { caller, organizer: organizer.clone(), http: http.clone() })
    }

    pub(super) fn query<T: DeserializeOwned>(&self) -> Result<T> {
        lenient::read(&mut input::query(&self.http))
    }

    /// The page of a list that the query asks for.
    pub(super) fn page<C: FromStr>(&self) -> Result<PageRequest<C>> {
        self.query::<Paging>()?.page()
    }

    /// A client that polls can do without the chapter's text, which may be most of an answer.
    pub(super) fn wants_chapter_text(&self) -> Result<bool> {
        Ok(self.query::<ChapterQuery>()?.chapter_text.unwrap_or(true))
    }

    pub(super) async fn body<T: DeserializeOwned>(&self, body: Payload) -> Result<T> {
        lenient::read(&mut input::json(&self.http, body).await?)
    }

    /// For a request that an unread filter would widen to everything. The body overrides the query.
    pub(super) async fn query_and_body<T: DeserializeOwned>(&self, body: Payload) -> Result<T> {
        lenient::read(&mut input::query_and_json(&self.http, body).await?)
    }

    /// Sends `message`. It returns what this caller may see of the result, and the language for
    /// them: the one asked for, or else the session's, or else the server's.
    pub(super) async fn send<T: Redact>(
        &self,
        message: impl HandleRequest<Reply = T>,
    ) -> Result<(Redacted<T, T::ForStudent>, Locale)> {
        let reply = self.ask(message).await?;
        let locale = self.caller.language.or(reply.locale()).unwrap_or(self.locale());
        Ok((self.caller.show(reply)?, locale))
    }

    /// Sends `message`, and answers 200 with what this caller may see of its result.
    pub(super) async fn answer(&self, message: impl HandleRequest<Reply: Redact>) -> ApiResult {
        Ok(self.json(self.send(message).await?.0).await?)
    }

    /// Answers 200 with a document that may hold a large session.
    pub(super) async fn json(
        &self,
        document: impl Serialize + Send + Sync + 'static,
    ) -> Result<HttpResponse> {
        if !held::has_permits(&self.http) {
            return Ok(HttpResponse::Ok().json(document));
        }
        let body = held::body_written_by(&self.http, move |out| {
            Ok(serde_json::to_writer(out, &document)?)
        });
        let body = body.await?;
        Ok(HttpResponse::Ok().content_type(ContentType::json()).body(body))
    }

    /// Sends a message that no student may send, and returns its whole result.
    pub(super) async fn ask<M: HandleRequest>(&self, message: M) -> Result<M::Reply> {
        let share = message.reads_whole().map(|_| LARGE_READS.share(&self.http));
        let (reply, permits) = self.organizer.dispatch(&self.caller, message, share).await?;
        permits.into_iter().for_each(|permit| held::keep(&self.http, permit));
        Ok(reply)
    }

    /// Sends a message that no student may send, and answers 200 with its whole result.
    pub(super) async fn reply(&self, message: impl HandleRequest<Reply: Serialize>) -> ApiResult {
        let reply = self.ask(message).await?;
        if self.caller.is_student() { Err(not_for_students().into()) } else { ok(reply) }
    }

    /// The classroom, if this caller has that permission.
    pub(super) async fn classroom(&self, access: Permission) -> Result<&Classroom> {
        self.organizer.classroom(&self.caller, access).await
    }

    /// `None` for a key.
    pub(super) fn teacher(&self) -> Option<Teacher> {
        self.caller.teacher().cloned()
    }

    /// The language asked for, or else the server's.
    pub(super) fn locale(&self) -> Locale {
        self.caller.language_or(self.organizer.config().locale)
    }
}

impl FromRequest for ApiRequest {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, Result<Self, ApiError>>;

    fn from_request(http: &HttpRequest, _: &mut dev::Payload) -> Self::Future {
        let http = http.clone();
        Box::pin(async move { Ok(Self::authenticate(&http).await?) })
    }
}

pub(super) fn no_credential() -> Error {
    Error::new(ErrorCode::Unauthorized, phrase!("credential-missing"))
}
