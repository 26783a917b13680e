//! An authenticated request.

use actix_web::dev::Payload;
use actix_web::http::header::{self, AcceptLanguage, Header, Quality};
use actix_web::web::Data;
use actix_web::{FromRequest, HttpRequest, HttpResponse};
use futures_util::future::LocalBoxFuture;

use super::error::ApiError;
use super::sign_in;
use crate::app::requests::Handle;
use crate::app::{Caller, Disclose, Organizer, Shown};
use crate::domain::{Error, ErrorCode, Locale, Result, phrase};

pub(super) type Answer = Result<HttpResponse, ApiError>;

pub(super) struct Call {
    pub organizer: Data<Organizer>,
    pub caller: Caller,
}

impl Call {
    /// No body is read before this has passed.
    pub(super) async fn authenticate(request: &HttpRequest) -> Result<Self> {
        let organizer = request.app_data::<Data<Organizer>>().ok_or_else(Error::internal)?;
        let holder = match (bearer(request), sign_in::token(request, organizer.config())) {
            (Some(credential), _) => organizer.identify(credential).await?,
            (None, Some(token)) => organizer.authenticator().identify_signed_in(token).await?,
            (None, None) => return Err(no_credential()),
        };
        let caller = Caller { holder, language: language(request) };
        Ok(Self { caller, organizer: organizer.clone() })
    }

    pub(super) async fn send<M: Handle<Reply: Disclose>>(
        &self,
        message: M,
    ) -> Result<Shown<M::Reply>> {
        self.organizer.send_as(&self.caller, message).await
    }

    /// For a message whose answer is no document, and that no student may send.
    pub(super) async fn ask<M: Handle>(&self, message: M) -> Result<M::Reply> {
        self.organizer.dispatch(&self.caller, message).await
    }

    /// Answers 200 with the result of a message that no student may send.
    pub(super) async fn reply<M: Handle<Reply: serde::Serialize>>(&self, message: M) -> Answer {
        Ok(HttpResponse::Ok().json(self.ask(message).await?))
    }

    /// Sends `message`, and answers 200 with its bare result.
    pub(super) async fn answer<M: Handle<Reply: Disclose>>(&self, message: M) -> Answer {
        Ok(HttpResponse::Ok().json(self.send(message).await?))
    }

    /// The language asked for, or else the session's, or else the server's.
    pub(super) fn locale_of<T: Disclose>(&self, reply: &Shown<T>) -> Locale {
        self.caller.language_or(reply.locale().unwrap_or(self.organizer.config().locale))
    }
}

impl FromRequest for Call {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, Result<Self, ApiError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { Ok(Self::authenticate(&request).await?) })
    }
}

pub(super) fn no_credential() -> Error {
    Error::new(ErrorCode::Unauthorized, phrase!("credential-missing"))
}

pub(super) fn bearer(request: &HttpRequest) -> Option<&str> {
    let value = request.headers().get(header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, credential) = value.trim().split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| credential.trim())
}

pub(super) fn cookie<'a>(request: &'a HttpRequest, name: &str) -> Option<&'a str> {
    let cookies = request.headers().get_all(header::COOKIE);
    // Another program's cookie on this host may not be ASCII.
    let mut pairs = cookies.flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    pairs.find_map(|pair| str::from_utf8(pair).ok()?.trim().strip_prefix(name)?.strip_prefix('='))
}

/// The most wanted language of `Accept-Language` that Organizer speaks.
pub(super) fn language(request: &HttpRequest) -> Option<Locale> {
    let mut wanted = AcceptLanguage::parse(request).ok()?.0;
    wanted.retain(|language| language.quality > Quality::ZERO);
    wanted.sort_by_key(|language| std::cmp::Reverse(language.quality));
    wanted.iter().find_map(|language| Locale::from_tag(language.item.item()?.as_str()))
}
