//! The page from which a visitor enters in each role. Its address holds a secret, since it signs
//! anybody in as an admin.

use std::sync::atomic::{AtomicUsize, Ordering};

use actix_web::http::{StatusCode, header};
use actix_web::web::{self, Data, Path, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;
use serde::Deserialize;

use super::class::SampleClass;
use crate::auth::SIGN_IN_LASTS;
use crate::domain::text::secret_hash;
use crate::domain::{Locale, Phrase, phrase};
use crate::files;
use crate::web::{ApiRequest, ApiResult, NoticePage, html, set_cookie};

pub(super) struct Entrance {
    pub class: SampleClass,
    secret: String,
    /// The student who visitors now enter as, so that they can come back for their mark.
    visitor: AtomicUsize,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum VisitorRole {
    Teacher,
    Student,
    NewStudent,
    Operator,
}

#[derive(Template)]
#[template(path = "demo/entrance.html")]
struct EntrancePage {
    locale: Locale,
    path: String,
    title: Phrase,
    introduction: Phrase,
    roles: [RoleCard; 3],
    notes: [String; 2],
}

struct RoleCard {
    title: Phrase,
    hint: Phrase,
    /// The end of each link's address, and its label.
    links: Vec<(&'static str, Phrase)>,
}

impl Entrance {
    pub(super) fn new(class: SampleClass, secret: String) -> Self {
        Self { class, secret, visitor: AtomicUsize::new(1) }
    }

    pub(super) fn path(&self) -> String {
        format!("/demo/{}", self.secret)
    }

    /// Comparing hashes tells nothing of the secret by its timing.
    fn admits(&self, secret: &str) -> bool {
        secret_hash(secret) == secret_hash(&self.secret)
    }

    fn locale(&self) -> Locale {
        self.class.organizer().config().locale
    }

    fn refusal(&self, status: StatusCode) -> HttpResponse {
        NoticePage::new(self.locale(), &phrase!("demo-title"), [&phrase!("demo-use-address")])
            .answer(status)
    }
}

pub(super) fn add_to(app: &mut ServiceConfig, entrance: Data<Entrance>) {
    if entrance.class.organizer().config().model.chosen().is_none() {
        app.route("/demo/replay/{turn}", web::post().to(replay));
    }
    let home = async |entrance: Data<Entrance>| entrance.refusal(StatusCode::OK);
    app.app_data(entrance)
        .route("/", web::get().to(home))
        .route("/demo", web::get().to(home))
        .route("/demo/{secret}", web::get().to(page))
        .route("/demo/{secret}/{role:teacher|student|new-student|operator}", web::get().to(enter));
}

async fn page(entrance: Data<Entrance>, secret: Path<String>) -> HttpResponse {
    if !entrance.admits(&secret) {
        return entrance.refusal(StatusCode::FORBIDDEN);
    }
    let (student_hint, model_note) = match entrance.class.organizer().config().model.chosen() {
        Some(it) => (phrase!("demo-student-talks"), phrase!("demo-model-note", model = it.name)),
        None => (phrase!("demo-student-watches"), phrase!("demo-no-model")),
    };
    let teacher = RoleCard {
        title: phrase!("demo-teacher"),
        hint: phrase!("demo-teacher-hint"),
        links: vec![("teacher", phrase!("demo-enter-teacher"))],
    };
    let student = RoleCard {
        title: phrase!("demo-student"),
        hint: student_hint,
        links: vec![
            ("student", phrase!("demo-enter-student")),
            ("new-student", phrase!("demo-enter-new-student")),
        ],
    };
    let operator = RoleCard {
        title: phrase!("demo-operator"),
        hint: phrase!("demo-operator-hint"),
        links: vec![("operator", phrase!("demo-enter-operator"))],
    };
    let page = EntrancePage {
        locale: entrance.locale(),
        path: entrance.path(),
        title: phrase!("demo-title"),
        introduction: phrase!("demo-introduction"),
        roles: [teacher, student, operator],
        notes: [phrase!("demo-sample-note"), model_note].map(|it| entrance.locale().say(&it)),
    };
    html(StatusCode::OK, page.to_string(), "; form-action 'none'; frame-ancestors 'none'")
}

/// Each visit gets a ticket or a sign-in of its own.
async fn enter(
    entrance: Data<Entrance>,
    wanted: Path<(String, VisitorRole)>,
    request: HttpRequest,
) -> ApiResult {
    let ((secret, role), Entrance { class, visitor, .. }) = (wanted.into_inner(), &**entrance);
    if !entrance.admits(&secret) {
        return Ok(entrance.refusal(StatusCode::FORBIDDEN));
    }
    let mut response = HttpResponse::SeeOther();
    let path = match role {
        VisitorRole::Teacher => class.course.launch_teacher().await?.path,
        VisitorRole::Student => class.launch_visitor(visitor.load(Ordering::Relaxed)).await?.path,
        VisitorRole::NewStudent => {
            class.launch_visitor(visitor.fetch_add(1, Ordering::Relaxed) + 1).await?.path
        }
        VisitorRole::Operator => {
            let organizer = class.organizer();
            let key = files::read_text(&organizer.config().admin_key_file())?;
            let token = organizer.authenticator().sign_in(key.trim()).await?;
            let signed_in = set_cookie(&request, &token, SIGN_IN_LASTS.as_secs());
            for cookie in signed_in.headers().get_all(header::SET_COOKIE) {
                response.append_header((header::SET_COOKIE, cookie));
            }
            "/admin".into()
        }
    };
    Ok(response.insert_header((header::LOCATION, path)).finish())
}

async fn replay(entrance: Data<Entrance>, request: ApiRequest, turn: Path<u32>) -> ApiResult {
    entrance.class.replay(&request.caller, *turn).await?;
    Ok(HttpResponse::NoContent().finish())
}
