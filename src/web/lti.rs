//! `/lti`: the routes that a browser is sent through. Whatever goes wrong here is a page.

use std::collections::HashMap;

use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, HttpResponse};

use super::error::{ApiResult, ok};
use super::headers::cookie;
use super::input;
use super::ui::{self, NoticeAction, NoticePage};
use crate::app::{LaunchForm, LaunchOutcome, Organizer};
use crate::domain::{Error, Phrase, Result, phrase};
use crate::lti::{LOGIN_LASTS, LaunchRefusal, Login, LoginRequest, LoginState};

pub(super) async fn login(
    organizer: Data<Organizer>,
    request: HttpRequest,
    body: Payload,
) -> HttpResponse {
    let answer = async {
        let mut form = input::form(&request, body).await?;
        let asked = LoginRequest {
            issuer: required(&mut form, "iss")?,
            login_hint: required(&mut form, "login_hint")?,
            message_hint: form.remove("lti_message_hint"),
            client_id: form.remove("client_id"),
            deployment_id: form.remove("lti_deployment_id"),
        };
        let Login { state, secret, redirect } = organizer.lti_login(&asked).await?;
        let cookie = StateCookie::of(&state, &organizer).set(&secret, LOGIN_LASTS.as_secs());
        Ok(HttpResponse::Found()
            .insert_header((header::LOCATION, redirect.as_str()))
            .insert_header((header::SET_COOKIE, cookie))
            .finish())
    };
    answer.await.unwrap_or_else(|error| refuse(&request, &phrase!("launch-refused"), &error))
}

pub(super) async fn launch(
    organizer: Data<Organizer>,
    request: HttpRequest,
    body: Payload,
) -> HttpResponse {
    let answer = async {
        let mut form = input::form(&request, body).await?;
        if let Some(code) = form.remove("error") {
            let said = form.remove("error_description").unwrap_or(code);
            return Err(LaunchRefusal::ByPlatform(said).into());
        }
        let id_token = required(&mut form, "id_token")?;
        let state = LoginState(required(&mut form, "state")?);
        let jar = StateCookie::of(&state, &organizer);
        let cookie = cookie(&request, &jar.name).map(str::to_owned);
        let (arrival, locale) =
            organizer.lti_launch(LaunchForm { id_token, state, cookie }).await?;
        let notice = |title, words| {
            NoticePage::new(locale.unwrap_or_else(|| ui::locale(&request)), &title, [&words])
        };
        let mut response = match arrival {
            LaunchOutcome::At(url) => {
                HttpResponse::SeeOther().insert_header((header::LOCATION, url)).finish()
            }
            LaunchOutcome::TooEarly => {
                notice(phrase!("launch-too-early"), phrase!("launch-ask-teacher"))
                    .answer(StatusCode::CONFLICT)
            }
            LaunchOutcome::NoCookie(None) => {
                notice(phrase!("launch-no-cookie"), phrase!("launch-allow-cookies"))
                    .answer(StatusCode::BAD_REQUEST)
            }
            LaunchOutcome::NoCookie(Some(url)) => {
                notice(phrase!("launch-no-cookie"), phrase!("launch-use-window"))
                    .offer(&phrase!("launch-open-window"), NoticeAction::OpenWindow(url))
                    .answer(StatusCode::BAD_REQUEST)
            }
        };
        if let Ok(spent) = HeaderValue::try_from(jar.set("", 0)) {
            response.headers_mut().insert(header::SET_COOKIE, spent);
        }
        Ok(response)
    };
    answer.await.unwrap_or_else(|error| refuse(&request, &phrase!("launch-refused"), &error))
}

pub(super) async fn key_set(organizer: Data<Organizer>) -> ApiResult {
    ok(organizer.tool_key().key_set().await?)
}

pub(super) async fn register(
    organizer: Data<Organizer>,
    request: HttpRequest,
    body: Payload,
) -> HttpResponse {
    let answer = async {
        let (mut query, locale) = (input::form(&request, body).await?, ui::locale(&request));
        let invitation = query.remove("invite").unwrap_or_default();
        // A person, or a chat tool's preview, has opened the address itself.
        let Some(described_at) = query.remove("openid_configuration") else {
            organizer.check_invitation(&invitation).await?;
            return Ok(NoticePage::new(
                locale,
                &phrase!("register-title"),
                [&phrase!("register-how")],
            ));
        };
        let token = query.remove("registration_token");
        let fault = organizer.lti_register(&invitation, &described_at, token.as_deref()).await?;
        let mut words = vec![phrase!("register-next")];
        words.extend(fault.into_iter().flat_map(|fault| [phrase!("register-but"), fault]));
        let done = NoticePage::new(locale, &phrase!("register-done"), &words);
        Ok(done.offer(&phrase!("register-close"), NoticeAction::Close))
    };
    match answer.await {
        Ok(notice) => notice.answer(StatusCode::OK),
        Err(error) => refuse(&request, &phrase!("register-refused"), &error),
    }
}

fn required(form: &mut HashMap<String, String>, name: &'static str) -> Result<String> {
    form.remove(name).ok_or_else(|| LaunchRefusal::Lacks(name).into())
}

fn refuse(request: &HttpRequest, title: &Phrase, error: &Error) -> HttpResponse {
    log::warn!(route = request.path(), reason:% = error.phrase().id; "lti_refused");
    let words = [error.phrase()].into_iter().chain(error.detail());
    NoticePage::new(ui::locale(request), title, words).answer(super::error::status(error.code()))
}

/// The cookie that binds one login to one browser.
struct StateCookie {
    name: String,
    is_secure: bool,
}

impl StateCookie {
    /// With `__Host-`, no other host of the school's domain can plant one.
    fn of(state: &LoginState, organizer: &Organizer) -> Self {
        let is_secure = organizer.root().starts_with("https:");
        let prefix = if is_secure { "__Host-" } else { "" };
        Self { name: format!("{prefix}organizer_lti_{}", state.tag()), is_secure }
    }

    /// `Partitioned` gets it into a frame where third-party cookies are blocked. Over plain HTTP a
    /// browser would refuse these three, and with them the cookie.
    fn set(&self, value: &str, seconds: u64) -> String {
        let reach = if self.is_secure { "; Secure; SameSite=None; Partitioned" } else { "" };
        format!("{}={value}; Path=/; Max-Age={seconds}; HttpOnly{reach}", self.name)
    }
}
