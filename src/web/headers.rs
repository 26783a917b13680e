//! What a request's headers say of its sender.

use actix_web::HttpRequest;
use actix_web::http::header::{self, AcceptLanguage, Header, Quality};

use crate::domain::Locale;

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
