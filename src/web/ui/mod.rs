//! The pages. A page holds no data: its scripts call the server.

pub(crate) mod assets;

use actix_web::http::StatusCode;
use actix_web::http::header::{self, ContentType};
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::headers::language;
use crate::app::Organizer;
use crate::domain::{Locale, Phrase, phrase};

/// Nothing loads from elsewhere, and no text can become a script. Only `rendered.js` may insert HTML.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; require-trusted-types-for 'script'; trusted-types rendered";

/// A page whose `main.js` draws all of it.
#[derive(Template)]
#[template(path = "web/ui/shell.html")]
struct PageShell {
    locale: Locale,
    folder: &'static str,
    styles: Vec<String>,
    more_scripts: Vec<String>,
}

/// Changes the pages of a server that has this among its app's data.
#[derive(Clone, Default)]
pub(crate) struct PageAdditions {
    /// In place of the browser's language.
    pub locale: Option<Locale>,
    /// Style sheets and scripts under `/assets`, each for the page in one folder or for all.
    pub files: Vec<(Option<&'static str>, &'static str)>,
}

/// What somebody sees who types the server's bare address.
pub(super) async fn home(request: HttpRequest) -> HttpResponse {
    NoticePage::new(locale(&request), &phrase!("home-title"), [&phrase!("home-how")])
        .offer(&phrase!("home-dashboard"), NoticeAction::OpenDashboard)
        .answer(StatusCode::OK)
}

/// The dashboard is signed in by a cookie, so no other page may frame it.
pub(super) async fn dashboard(request: HttpRequest) -> HttpResponse {
    shell(&request, "dashboard", "; form-action 'none'; frame-ancestors 'none'")
}

/// A key is typed into it, so no other page may frame it.
pub(super) async fn concerns(request: HttpRequest) -> HttpResponse {
    shell(&request, "concerns", "; form-action 'none'; frame-ancestors 'none'")
}

/// A course's page frames this one and the next. Their credential comes in their address, so
/// a frame gains nothing that its maker did not have.
pub(super) async fn chat(request: HttpRequest) -> HttpResponse {
    shell(&request, "chat", "; form-action 'none'")
}

/// Its form ends in a post to the platform.
pub(super) async fn class(request: HttpRequest) -> HttpResponse {
    shell(&request, "class", "")
}

fn shell(request: &HttpRequest, folder: &'static str, more_policy: &str) -> HttpResponse {
    let added = request.app_data::<PageAdditions>().cloned().unwrap_or_default();
    let files = added.files.iter().filter(|(page, _)| page.is_none_or(|page| page == folder));
    let (more_styles, more_scripts): (Vec<_>, _) =
        files.map(|(_, file)| (*file).to_owned()).partition(|file| file.ends_with(".css"));
    let page = PageShell {
        locale: added.locale.unwrap_or_else(|| locale(request)),
        folder,
        styles: [assets::styles(folder), more_styles].concat(),
        more_scripts,
    };
    html(StatusCode::OK, page.to_string(), more_policy)
}

/// A page of a few words, where a launch or a registration ends.
#[derive(Template)]
#[template(path = "web/ui/notice.html")]
pub(crate) struct NoticePage {
    locale: Locale,
    title: String,
    paragraphs: Vec<String>,
    action: Option<(String, NoticeAction)>,
}

pub(super) enum NoticeAction {
    OpenWindow(url::Url),
    OpenDashboard,
    /// Asks the platform to close the frame.
    Close,
}

impl NoticePage {
    pub(crate) fn new<'a>(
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

    pub(crate) fn answer(self, status: StatusCode) -> HttpResponse {
        html(status, self.to_string(), "; form-action 'none'")
    }
}

/// The browser's language, or else the server's.
pub(super) fn locale(request: &HttpRequest) -> Locale {
    let usual = request.app_data::<Data<Organizer>>().map(|it| it.config().locale);
    language(request).or(usual).unwrap_or_default()
}

pub(crate) fn html(status: StatusCode, page: String, more_policy: &str) -> HttpResponse {
    HttpResponse::build(status)
        .content_type(ContentType::html())
        .insert_header((header::CONTENT_SECURITY_POLICY, format!("{POLICY}{more_policy}")))
        // The address of a registration holds credentials.
        .insert_header((header::REFERRER_POLICY, "strict-origin"))
        .body(page)
}
