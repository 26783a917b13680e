//! The dashboard's cookie, which stands for an admin key that no script can read.

use actix_web::http::header::{self, HeaderName};
use actix_web::{HttpRequest, HttpResponse};

use super::headers::{bearer, cookie};
use crate::config::Config;

const COOKIE: &str = "organizer_admin";

/// No other origin's page can send this together with a cookie, since CORS allows no credentials.
const DASHBOARD_HEADER: HeaderName = HeaderName::from_static("x-requested-with");

/// The cookie's token, where the request is surely the dashboard's own. `SameSite` alone would let
/// in every other host of the school's domain, Moodle among them.
pub(super) fn token<'a>(request: &'a HttpRequest, config: &Config) -> Option<&'a str> {
    let token = cookie(request, COOKIE)?;
    let is_own = match request.headers().contains_key(header::SEC_WEBSOCKET_KEY) {
        true => is_from_own_origin(request, config),
        false => request.headers().contains_key(DASHBOARD_HEADER),
    };
    is_own.then_some(token)
}

/// Whether a request with a key comes from the dashboard, which has the cookie in its place, or from
/// the safeguarding page, which says so.
pub(super) fn is_from_page(request: &HttpRequest) -> bool {
    bearer(request).is_none()
        || request.headers().get(DASHBOARD_HEADER).is_some_and(|page| page == "concerns")
}

/// A websocket has no headers of its own, but a browser always names its page's origin.
fn is_from_own_origin(request: &HttpRequest, config: &Config) -> bool {
    let Some(origin) = origin(request) else { return false };
    let public = config.public_url.as_ref().map(|url| url.origin().ascii_serialization());
    let host = origin.split_once("://").map(|(_, host)| host);
    public.as_deref() == Some(origin) || host == Some(request.connection_info().host())
}

fn origin(request: &HttpRequest) -> Option<&str> {
    request.headers().get(header::ORIGIN)?.to_str().ok()
}

pub(crate) fn set_cookie(request: &HttpRequest, token: &str, seconds: u64) -> HttpResponse {
    // Behind a TLS proxy, only the browser knows that the page came by HTTPS.
    let is_secure = origin(request).is_some_and(|origin| origin.starts_with("https:"));
    let secure = if is_secure { "; Secure" } else { "" };
    let cookie =
        format!("{COOKIE}={token}; Path=/v1; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}");
    HttpResponse::NoContent().insert_header((header::SET_COOKIE, cookie)).finish()
}
