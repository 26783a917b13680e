//! `/admin`: a page and its files, all embedded. The page holds no data: its scripts call the API.

use actix_web::http::header::{self, ContentType};
use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::call::{Answer, language};
use super::error::no_such_route;
use crate::app::Organizer;
use crate::domain::Locale;

/// Nothing loads from elsewhere, no text can become a script, and no other page can frame this one.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

macro_rules! embed {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!($name))),+] };
}

const FILES: &[(&str, &str)] = embed![
    "api.js",
    "attention.js",
    "chart.js",
    "dom.js",
    "en.js",
    "frame.css",
    "frame.js",
    "icon.svg",
    "live.js",
    "main.js",
    "overview.css",
    "overview.js",
    "parts.css",
    "pt-BR.js",
    "search.js",
    "session.js",
    "sessions.css",
    "steering.js",
    "store.js",
    "timeline.js",
    "words.js"
];

#[derive(Template)]
#[template(path = "web/dashboard/page.html")]
struct Page {
    locale: Locale,
}

pub(super) async fn page(organizer: Data<Organizer>, request: HttpRequest) -> HttpResponse {
    let locale = language(&request).unwrap_or(organizer.config().locale);
    HttpResponse::Ok()
        .content_type(ContentType::html())
        .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
        .body(Page { locale }.to_string())
}

pub(super) async fn file(wanted: Path<String>) -> Answer {
    let Some((name, content)) = FILES.iter().find(|(name, _)| *name == wanted.as_str()) else {
        return no_such_route().await;
    };
    let content_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(HttpResponse::Ok().content_type(content_type).body(*content))
}
