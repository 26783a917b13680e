//! The JSON API, in a module for each subject.
//!
//! A handler's `#[utoipa::path]` is the one place that names its method and path, and its request
//! type gives the parsing, the errors and the schema. To add a route, write its handler and name it
//! in [`ENDPOINTS`].

mod access;
mod classroom;
mod delivery;
mod event_stream;
mod monitoring;
mod openapi;
mod params;
mod render;
mod request;
mod safeguarding;
mod sessions;

use std::sync::LazyLock;

use actix_web::http::Method;
use actix_web::web::{self, Data};
use actix_web::{HttpResponse, Route};
use utoipa::OpenApi;

pub(crate) use request::ApiRequest;

use crate::app::Organizer;

struct Endpoint {
    /// An OpenAPI document of this one operation.
    describe: fn() -> utoipa::openapi::OpenApi,
    route: fn() -> Route,
}

macro_rules! endpoints {
    ($($($handler:ident)::+,)+) => {
        &[$(Endpoint {
            describe: || {
                #[derive(OpenApi)]
                #[openapi(paths($($handler)::+))]
                struct Operation;
                Operation::openapi()
            },
            route: || web::to($($handler)::+),
        },)+]
    };
}

/// The router tries them in this order, so saves come first.
const ENDPOINTS: &[Endpoint] = endpoints![
    sessions::actions::perform,
    sessions::write::save_message,
    sessions::write::create,
    sessions::turns::take,
    sessions::turns::waiting,
    sessions::write::correct,
    sessions::write::finalize,
    sessions::read::list,
    sessions::read::show,
    sessions::read::transcript,
    sessions::read::timeline,
    sessions::read::artifacts,
    render::render,
    access::launch::sign_in,
    access::launch::renew,
    access::launch::sign_out,
    access::dashboard::sign_in,
    access::dashboard::sign_out,
    access::audit_log::list,
    access::student_export::export,
    classroom::activities::list,
    classroom::activities::show,
    classroom::activities::save,
    classroom::activities::close,
    classroom::activities::select_content_form,
    classroom::activities::select_content,
    classroom::preparation::suggest,
    classroom::preparation::rehearse,
    classroom::documents::text,
    classroom::students::list,
    classroom::students::trials,
    classroom::students::begin_trial,
    classroom::students::report,
    classroom::students::restart,
    classroom::students::give_late_attempt,
    classroom::students::insights,
    classroom::students::correct_diagnosis,
    classroom::marks::set,
    classroom::marks::send,
    classroom::marks::accept,
    safeguarding::list,
    safeguarding::acknowledge,
    delivery::list,
    delivery::replay,
    delivery::cancel,
    delivery::pause,
    delivery::resume,
    monitoring::alerts,
    monitoring::snapshot,
    monitoring::activity,
    monitoring::usage::list,
    monitoring::usage::summary,
    monitoring::metrics,
    monitoring::health::healthz,
    monitoring::health::readyz,
];

/// The path and method of each of the [`ENDPOINTS`], in their order.
static ADDRESSES: LazyLock<Vec<Vec<(String, Method)>>> =
    LazyLock::new(|| ENDPOINTS.iter().map(|it| openapi::addresses((it.describe)())).collect());

/// Each route, with its path and its method.
pub(super) fn routes() -> impl Iterator<Item = (&'static str, Method, Route)> {
    let described = ENDPOINTS.iter().zip(&*ADDRESSES).flat_map(|(endpoint, addresses)| {
        addresses.iter().map(|(path, method)| (path.as_str(), method.clone(), (endpoint.route)()))
    });
    described.chain([
        ("/healthz", Method::HEAD, web::to(monitoring::health::healthz)),
        ("/readyz", Method::HEAD, web::to(monitoring::health::readyz)),
        ("/v1/admin/ws", Method::GET, web::to(monitoring::websocket::connect)),
        ("/chat/view", Method::GET, web::to(sessions::read::chat)),
        ("/chat/draft", Method::POST, web::to(sessions::turns::screen_draft)),
        ("/openapi.json", Method::GET, web::to(document)),
    ])
}

async fn document(organizer: Data<Organizer>) -> HttpResponse {
    let operations = ENDPOINTS.iter().map(|endpoint| (endpoint.describe)());
    HttpResponse::Ok().json(openapi::document(operations, organizer.config()))
}
