//! The pages and their files, all embedded. A page holds no data: its scripts call the server.

use actix_web::http::StatusCode;
use actix_web::http::header::{self, ContentType};
use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::error::{Answer, no_such_route};
use super::headers::language;
use crate::app::Organizer;
use crate::domain::{Locale, Phrase};

/// Nothing loads from elsewhere, and no text can become a script.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; require-trusted-types-for 'script'";

macro_rules! embed {
    ($($folder:literal: [$($name:literal),+ $(,)?]),+ $(,)?) => {
        &[$($(($folder, $name, include_str!(concat!($folder, "/", $name)))),+),+]
    };
}

const FILES: &[(&str, &str, &str)] = embed![
    "chat": [
        "chat.css", "composer.js", "conversation.js", "en.js", "ending.js", "events.js", "main.js",
        "opening.js", "pt-BR.js", "research.css", "research.js", "scrolling.js", "store.js",
        "turns.js", "versions.js", "words.js",
    ],
    "class": [
        "choices.js", "class.css", "conflict.js", "editing.js", "en.js", "form.js", "main.js",
        "marks.js", "plan.js", "pt-BR.js", "roster.js", "store.js", "warnings.js", "words.js",
        "work.js",
    ],
    "dashboard": [
        "aim.js", "api.js", "attention.js", "chart.js", "correction.js", "en.js", "frame.css",
        "frame.js", "live.js", "main.js", "overview.css", "overview.js", "pauses.js", "pt-BR.js",
        "search.js", "session.js", "sessions.css", "steering.js", "store.js", "timeline.js",
        "words.js",
    ],
    "notice": [
        "main.js",
    ],
    "common": [
        "confirm.js", "document.css", "document.js", "dom.js", "icon.svg", "language.js",
        "logo.svg", "parts.css", "retry.js", "server.js", "session.css", "sign-in.js",
        "sign-out.js", "storage.js", "tab.js", "transcript.js", "words.js",
    ],
];

/// A page whose `main.js` draws all of it.
#[derive(Template)]
#[template(path = "web/pages/shell.html")]
struct Shell {
    locale: Locale,
    folder: &'static str,
    styles: &'static [&'static str],
}

/// The dashboard is signed in by a cookie, so no other page may frame it.
pub(super) async fn dashboard(request: HttpRequest) -> HttpResponse {
    let styles = &["common/session", "dashboard/frame", "dashboard/overview", "dashboard/sessions"];
    shell(&request, "dashboard", styles, "; form-action 'none'; frame-ancestors 'none'")
}

/// A course's page frames this one and the next. Their credential comes in their address, so
/// a frame gains nothing that its maker did not have.
pub(super) async fn chat(request: HttpRequest) -> HttpResponse {
    shell(
        &request,
        "chat",
        &["common/document", "chat/chat", "chat/research"],
        "; form-action 'none'",
    )
}

/// Its form ends in a post to the platform.
pub(super) async fn class(request: HttpRequest) -> HttpResponse {
    shell(&request, "class", &["common/session", "common/document", "class/class"], "")
}

fn shell(
    request: &HttpRequest,
    folder: &'static str,
    styles: &'static [&'static str],
    more_policy: &str,
) -> HttpResponse {
    let page = Shell { locale: locale(request), folder, styles };
    html(StatusCode::OK, page.to_string(), more_policy)
}

/// A page of a few words, where a launch or a registration ends.
#[derive(Template)]
#[template(path = "web/pages/notice/page.html")]
pub(super) struct NoticePage {
    locale: Locale,
    title: String,
    paragraphs: Vec<String>,
    action: Option<(String, NoticeAction)>,
}

pub(super) enum NoticeAction {
    OpenWindow(url::Url),
    /// Asks the platform to close the frame.
    Close,
}

impl NoticePage {
    pub(super) fn new<'a>(
        locale: Locale,
        title: &Phrase,
        paragraphs: impl IntoIterator<Item = &'a Phrase>,
    ) -> Self {
        let paragraphs = paragraphs.into_iter().map(|words| locale.say(words)).collect();
        Self { locale, title: locale.say(title), paragraphs, action: None }
    }

    pub(super) fn offer(self, label: &Phrase, action: NoticeAction) -> Self {
        Self { action: Some((self.locale.say(label), action)), ..self }
    }

    pub(super) fn answer(self, status: StatusCode) -> HttpResponse {
        html(status, self.to_string(), "; form-action 'none'")
    }
}

/// The browser's language, or else the server's.
pub(super) fn locale(request: &HttpRequest) -> Locale {
    let usual = request.app_data::<Data<Organizer>>().map(|it| it.config().locale);
    language(request).or(usual).unwrap_or_default()
}

fn html(status: StatusCode, page: String, more_policy: &str) -> HttpResponse {
    HttpResponse::build(status)
        .content_type(ContentType::html())
        .insert_header((header::CONTENT_SECURITY_POLICY, format!("{POLICY}{more_policy}")))
        // The address of a registration holds credentials.
        .insert_header((header::REFERRER_POLICY, "strict-origin"))
        .body(page)
}

pub(super) async fn file(wanted: Path<(String, String)>) -> Answer {
    let is_wanted =
        |(folder, name, _): &&(&str, &str, &str)| *folder == wanted.0 && *name == wanted.1;
    let Some((_, name, content)) = FILES.iter().find(is_wanted) else {
        return no_such_route().await;
    };
    let content_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(HttpResponse::Ok().content_type(content_type).body(*content))
}
