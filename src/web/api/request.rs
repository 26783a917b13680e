//! A request to the API whose sender is known.

use std::str::FromStr;

use actix_web::web::{Data, Payload};
use actix_web::{FromRequest, HttpRequest, HttpResponse, dev};
use futures_util::future::LocalBoxFuture;
use serde::de::DeserializeOwned;

use super::params::Paging;
use crate::app::requests::Handle;
use crate::app::{Caller, Disclose, Organizer, Shown};
use crate::domain::{Error, ErrorCode, Locale, PageRequest, Result, lenient, phrase};
use crate::web::error::{Answer, ApiError};
use crate::web::{admin_cookie, headers, input};

pub(crate) struct ApiRequest {
    pub organizer: Data<Organizer>,
    pub caller: Caller,
    pub http: HttpRequest,
}

impl ApiRequest {
    /// No body is read before this has passed.
    pub(super) async fn authenticate(http: &HttpRequest) -> Result<Self> {
        let organizer = http.app_data::<Data<Organizer>>().ok_or_else(Error::internal)?;
        let holder = match (headers::bearer(http), admin_cookie::token(http, organizer.config())) {
            (Some(credential), _) => organizer.identify(credential).await?,
            (None, Some(token)) => organizer.authenticator().identify_signed_in(token).await?,
            (None, None) => return Err(no_credential()),
        };
        let caller = Caller { holder, language: headers::language(http) };
        Ok(Self { caller, organizer: organizer.clone(), http: http.clone() })
    }

    pub(super) fn query<T: DeserializeOwned>(&self) -> Result<T> {
        lenient::read(&mut input::query(&self.http))
    }

    /// The page of a list that the query asks for.
    pub(super) fn page<C: FromStr>(&self) -> Result<PageRequest<C>> {
        self.query::<Paging>()?.page()
    }

    pub(super) async fn body<T: DeserializeOwned>(&self, body: Payload) -> Result<T> {
        lenient::read(&mut input::json(&self.http, body).await?)
    }

    /// For a request that an unread filter would widen to everything. The body overrides the query.
    pub(super) async fn query_and_body<T: DeserializeOwned>(&self, body: Payload) -> Result<T> {
        lenient::read(&mut input::query_and_json(&self.http, body).await?)
    }

    /// Sends `message`, and returns what this caller may see of its result.
    pub(super) async fn send<M: Handle<Reply: Disclose>>(
        &self,
        message: M,
    ) -> Result<Shown<M::Reply>> {
        self.organizer.send_as(&self.caller, message).await
    }

    /// Sends `message`, and answers 200 with what this caller may see of its result.
    pub(super) async fn answer<M: Handle<Reply: Disclose>>(&self, message: M) -> Answer {
        Ok(HttpResponse::Ok().json(self.send(message).await?))
    }

    /// Sends a message that no student may send, and returns its whole result.
    pub(super) async fn ask<M: Handle>(&self, message: M) -> Result<M::Reply> {
        self.organizer.dispatch(&self.caller, message).await
    }

    /// Sends a message that no student may send, and answers 200 with its whole result.
    pub(super) async fn reply<M: Handle<Reply: serde::Serialize>>(&self, message: M) -> Answer {
        Ok(HttpResponse::Ok().json(self.ask(message).await?))
    }

    /// The language asked for, or else the session's, or else the server's.
    pub(super) fn locale_of<T: Disclose>(&self, reply: &Shown<T>) -> Locale {
        self.caller.language_or(reply.locale().unwrap_or(self.organizer.config().locale))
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
