//! The HTTP server: the JSON API, the pages, and LTI's routes.

mod admin_cookie;
mod api;
mod error;
mod headers;
mod held;
mod input;
mod lti;
mod routing;
mod sender;
mod ui;
mod wording;

use std::net::SocketAddr;
use std::time::Duration;

use actix_cors::Cors;
use actix_web::http::{Method, header};
use actix_web::middleware::{DefaultHeaders, NormalizePath, from_fn};
use actix_web::web::{self, Data, ServiceConfig};
use actix_web::{App, HttpServer, Route};

pub(crate) use admin_cookie::set_cookie;
pub(crate) use api::ApiRequest;
pub(crate) use error::ApiResult;
pub(crate) use ui::{NoticePage, PageAdditions, assets, html};

use crate::app::{Organizer, ShutdownGuard};
use crate::domain::{Error, ErrorCode, phrase};

/// Longer than a proxy's usual minute, so that it never sends into a connection as it closes.
const KEEP_ALIVE: Duration = Duration::from_secs(75);

impl Organizer {
    /// Serves the HTTP API at the `listen` setting until [`shutdown`](Self::shutdown), and returns
    /// the address that it got. It must be called inside an actix `System`.
    pub fn serve_http(&self) -> Result<SocketAddr, Error> {
        self.serve_http_with(&self.config().listen, |_| {})
    }

    /// The routes that `add` registers come before the usual ones.
    pub(crate) fn serve_http_with(
        &self,
        address: &str,
        add: impl Fn(&mut ServiceConfig) + Clone + Send + 'static,
    ) -> Result<SocketAddr, Error> {
        let fault =
            |words| Error::new(ErrorCode::Internal, words).with_locale(self.config().locale);
        if !actix::System::is_registered() {
            return Err(fault(phrase!("needs-actix-system")));
        }
        let (organizer, guard) = (Data::new(self.clone()), self.shutdown_guard());
        let app = move || {
            App::new()
                .app_data(organizer.clone())
                .configure(&add)
                .service(routing::resources(api::routes().chain(page_routes())))
                .default_service(web::to(error::no_such_route))
                .wrap(cors(&organizer.config().allowed_origins))
                .wrap(from_fn(error::put_into_words))
                .wrap(from_fn(held::until_sent))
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
        let bound = server
            .addrs()
            .first()
            .copied()
            .ok_or_else(|| Error::internal("the server has no address"))?;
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

/// What browsers open.
fn page_routes() -> [(&'static str, Method, Route); 12] {
    [
        ("/", Method::GET, web::to(ui::home)),
        ("/admin", Method::GET, web::to(ui::dashboard)),
        ("/chat", Method::GET, web::to(ui::chat)),
        ("/class", Method::GET, web::to(ui::class)),
        ("/concerns", Method::GET, web::to(ui::concerns)),
        ("/assets/{folder}/{file}", Method::GET, web::to(ui::assets::file)),
        ("/lti/login", Method::GET, web::to(lti::login)),
        ("/lti/login", Method::POST, web::to(lti::login)),
        // A GET has no token, and is told so: it is a reload, or a bookmark.
        ("/lti/launch", Method::GET, web::to(lti::launch)),
        ("/lti/launch", Method::POST, web::to(lti::launch)),
        ("/lti/jwks", Method::GET, web::to(lti::key_set)),
        ("/lti/register", Method::GET, web::to(lti::register)),
    ]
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
