//! The HTTP API. A handler reads its input into a typed message, sends it, and writes the answer.

mod actions;
mod activities;
mod call;
mod error;
mod health;
mod input;
mod launch_tokens;
mod lti;
mod monitoring;
mod openapi;
mod pages;
mod queue;
mod sessions;
mod sign_in;
mod turns;
mod websocket;

use std::net::SocketAddr;
use std::time::Duration;

use actix_cors::Cors;
use actix_web::http::{Method, header};
use actix_web::middleware::{DefaultHeaders, NormalizePath, from_fn};
use actix_web::web::{self, Data, ServiceConfig};
use actix_web::{App, HttpServer, Resource, Route};

use crate::app::{Organizer, ShutdownGuard};
use crate::domain::{Error, ErrorCode, phrase};

/// Longer than a proxy's usual minute, so that it never sends into a connection as it closes.
const KEEP_ALIVE: Duration = Duration::from_secs(75);

impl Organizer {
    /// Serves the HTTP API at the `listen` setting until [`shutdown`](Self::shutdown), and returns
    /// the address that it got. It must be called inside an actix `System`.
    pub fn serve_http(&self) -> Result<SocketAddr, Error> {
        self.serve_http_at(&self.config().listen)
    }

    pub(crate) fn serve_http_at(&self, address: &str) -> Result<SocketAddr, Error> {
        let fault =
            |words| Error::new(ErrorCode::Internal, words).with_locale(self.config().locale);
        if !actix::System::is_registered() {
            return Err(fault(phrase!("needs-actix-system")));
        }
        let (organizer, guard) = (Data::new(self.clone()), self.shutdown_guard());
        let app = move || {
            App::new()
                .app_data(organizer.clone())
                .configure(api_routes)
                .configure(classroom_routes)
                .configure(page_routes)
                .default_service(web::to(error::no_such_route))
                .wrap(cors(&organizer.config().allowed_origins))
                .wrap(from_fn(error::put_into_words))
                .wrap(NormalizePath::trim())
                .wrap(private_headers())
        };
        let server = HttpServer::new(app)
            .disable_signals()
            .shutdown_timeout(ShutdownGuard::GRACE.as_secs())
            .keep_alive(KEEP_ALIVE)
            .tcp_nodelay(true)
            .on_connect(|socket, _| limit_stalls(socket))
            .bind(address)
            .map_err(|cause| fault(phrase!("cannot-listen", address = address, cause = cause)))?;
        let bound = server.addrs().first().copied().ok_or_else(Error::internal)?;
        self.note_address(bound);
        let running = server.run();
        // The server's own `shutdown_signal` would stop the whole actix System with it.
        let (told, handle) = (guard.told(), running.handle());
        actix::spawn(async move {
            told.await;
            handle.stop(true).await;
        });
        actix::spawn(async move {
            if let Err(cause) = running.await {
                log::error!(cause:%; "http_server_failed");
            }
            drop(guard);
        });
        Ok(bound)
    }
}

/// Has the system close a connection whose peer takes no more bytes. actix would wait for ever.
#[cfg(target_os = "linux")]
fn limit_stalls(socket: &dyn std::any::Any) {
    if let Some(socket) = socket.downcast_ref::<tokio::net::TcpStream>() {
        let _ = socket2::SockRef::from(socket).set_tcp_user_timeout(Some(Duration::from_secs(30)));
    }
}

#[cfg(not(target_os = "linux"))]
fn limit_stalls(_: &dyn std::any::Any) {}

const GET: Method = Method::GET;
const POST: Method = Method::POST;
const PUT: Method = Method::PUT;
const PATCH: Method = Method::PATCH;

fn api_routes(config: &mut ServiceConfig) {
    config.service(vec![
        resource("/v1/actions", [(POST, web::to(actions::perform))]),
        resource("/v1/sessions/{id}/messages", [(POST, web::to(sessions::save_message))]),
        resource(
            "/v1/sessions",
            [(POST, web::to(sessions::create)), (GET, web::to(sessions::list))],
        ),
        resource(
            "/v1/sessions/{id}",
            [(GET, web::to(sessions::show)), (PATCH, web::to(sessions::correct))],
        ),
        resource("/v1/sessions/{id}/turns", [(POST, web::to(turns::take))]),
        resource("/v1/sessions/{id}/finalize", [(POST, web::to(sessions::finalize))]),
        resource("/v1/sessions/{id}/transcript", [(GET, web::to(sessions::transcript))]),
        resource("/v1/sessions/{id}/timeline", [(GET, web::to(sessions::timeline))]),
        resource("/v1/sessions/{id}/artifacts", [(GET, web::to(sessions::artifacts))]),
        resource("/v1/admin/queue", [(GET, web::to(queue::list))]),
        resource("/v1/admin/queue/replay", [(POST, web::to(queue::replay))]),
        resource("/v1/admin/queue/cancel", [(POST, web::to(queue::cancel))]),
        resource("/v1/admin/queue/pause", [(POST, web::to(queue::pause))]),
        resource("/v1/admin/queue/resume", [(POST, web::to(queue::resume))]),
        resource("/v1/admin/alerts", [(GET, web::to(monitoring::alerts))]),
        resource("/v1/admin/snapshot", [(GET, web::to(monitoring::snapshot))]),
        resource("/v1/admin/activity", [(GET, web::to(monitoring::activity))]),
        resource("/v1/admin/ws", [(GET, web::to(websocket::connect))]),
        resource("/v1/admin/sign-in", [(POST, web::to(sign_in::sign_in))]),
        resource("/v1/admin/sign-out", [(POST, web::to(sign_in::sign_out))]),
        resource("/metrics", [(GET, web::to(monitoring::metrics))]),
        resource(
            "/healthz",
            [(GET, web::to(health::healthz)), (Method::HEAD, web::to(health::healthz))],
        ),
        resource(
            "/readyz",
            [(GET, web::to(health::readyz)), (Method::HEAD, web::to(health::readyz))],
        ),
        resource("/openapi.json", [(GET, web::to(openapi::document))]),
    ]);
}

fn classroom_routes(config: &mut ServiceConfig) {
    config.service(vec![
        resource("/v1/sign-in", [(POST, web::to(launch_tokens::sign_in))]),
        resource("/v1/sign-in/renew", [(POST, web::to(launch_tokens::renew))]),
        resource("/v1/sign-out", [(POST, web::to(launch_tokens::sign_out))]),
        resource(
            "/v1/select-content",
            [
                (GET, web::to(activities::select_content_form)),
                (POST, web::to(activities::select_content)),
            ],
        ),
        resource("/v1/activities", [(GET, web::to(activities::list))]),
        resource(
            "/v1/activities/{id}",
            [(GET, web::to(activities::show)), (PUT, web::to(activities::save))],
        ),
        resource("/v1/activities/{id}/students", [(GET, web::to(activities::students))]),
        resource(
            "/v1/activities/{id}/trials",
            [(GET, web::to(activities::trials)), (POST, web::to(activities::begin_trial))],
        ),
        resource("/v1/activities/{id}/report", [(GET, web::to(activities::report))]),
        resource("/v1/sessions/{id}/restart", [(POST, web::to(sessions::restart))]),
        resource("/v1/sessions/{id}/mark/send", [(POST, web::to(sessions::send_mark))]),
    ]);
}

/// What browsers open, and what those pages call.
fn page_routes(config: &mut ServiceConfig) {
    config.service(vec![
        resource("/admin", [(GET, web::to(pages::dashboard))]),
        resource("/chat", [(GET, web::to(pages::chat))]),
        resource("/chat/view", [(GET, web::to(sessions::chat))]),
        resource("/class", [(GET, web::to(pages::class))]),
        resource("/assets/{folder}/{file}", [(GET, web::to(pages::file))]),
        resource("/lti/login", [(GET, web::to(lti::login)), (POST, web::to(lti::login))]),
        // A GET has no token, and is told so: it is a reload, or a bookmark.
        resource("/lti/launch", [(GET, web::to(lti::launch)), (POST, web::to(lti::launch))]),
        resource("/lti/jwks", [(GET, web::to(lti::key_set))]),
        resource("/lti/register", [(GET, web::to(lti::register))]),
    ]);
}

/// A path, whose other methods are answered with the ones it has.
fn resource<const N: usize>(path: &str, routes: [(Method, Route); N]) -> Resource {
    let methods = routes.each_ref().map(|(method, _)| method.as_str()).join(", ");
    let resource =
        web::resource(path).default_service(web::to(move || error::wrong_method(methods.clone())));
    routes
        .into_iter()
        .fold(resource, |resource, (method, route)| resource.route(route.method(method)))
}

fn cors(allowed_origins: &[String]) -> Cors {
    let allowed = allowed_origins.to_vec();
    Cors::default()
        .allowed_origin_fn(move |origin, _| allowed.iter().any(|one| one == "*" || origin == one))
        .allowed_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH])
        .allow_any_header()
        .expose_headers([header::RETRY_AFTER])
        .max_age(3600)
}

/// Answers hold students' words: no cache keeps them, and no browser runs anything in them.
fn private_headers() -> DefaultHeaders {
    DefaultHeaders::new()
        .add((header::CACHE_CONTROL, "no-store"))
        .add((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
}
