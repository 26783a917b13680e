//! A stand-in for Moodle's REST server, which can also be down, hang or fail.

mod site;

use std::collections::HashMap;
use std::net::TcpListener;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use actix_web::body::BodyStream;
use actix_web::dev::ServerHandle;
use actix_web::web::{self, Bytes, Data};
use actix_web::{App, HttpResponse, HttpServer};
use futures_util::{StreamExt, stream};
use serde_json::Value;
use tokio::net::TcpSocket;
use tokio::sync::watch;

pub(crate) use site::{COURSE, Note, STUDENT, TOKEN, exception};
use site::{Form, Site};

use super::until;

pub(crate) const SITE_INFO: &str = "core_webservice_get_site_info";
pub(crate) const FIND_USER: &str = "core_user_get_users_by_field";
pub(crate) const LIST_COURSES: &str = "core_enrol_get_users_courses";
pub(crate) const LIST_NOTES: &str = "core_notes_get_course_notes";
pub(crate) const CREATE_NOTE: &str = "core_notes_create_notes";
pub(crate) const SUBMIT: &str = "local_example_submit_session";
const FUNCTIONS: [&str; 6] = [SITE_INFO, FIND_USER, LIST_COURSES, LIST_NOTES, CREATE_NOTE, SUBMIT];

/// What Moodle does with a call, in place of its usual work.
#[derive(Debug, Clone)]
pub(crate) enum Act {
    Answer {
        status: u16,
        headers: Vec<(&'static str, String)>,
        body: String,
    },
    /// Waits until Moodle is mended, and then does the work.
    Hang,
    /// Does the work, and holds the reply until Moodle is mended.
    WorkThenHang,
    /// Does the work, and closes the connection.
    WorkThenDrop,
    /// Does the work after this long, even if the caller has gone.
    WorkAfter(Duration),
    /// Sends the headers, and never the body.
    StallBody,
    /// Does the work, and ends the reply by closing the connection, as PHP's own server does.
    SendNoLength,
}

impl Act {
    pub(crate) fn answer(status: u16, content_type: &str, body: impl Into<String>) -> Self {
        let headers = vec![("content-type", content_type.to_owned())];
        Self::Answer { status, headers, body: body.into() }
    }

    pub(crate) fn json(body: Value) -> Self {
        Self::answer(200, "application/json", body.to_string())
    }

    pub(crate) fn page(status: u16) -> Self {
        Self::answer(status, "text/html; charset=utf-8", "<!DOCTYPE html><title>Moodle</title>")
    }

    pub(crate) fn header(mut self, name: &'static str, value: &str) -> Self {
        if let Self::Answer { headers, .. } = &mut self {
            headers.push((name, value.to_owned()));
        }
        self
    }
}

pub(crate) struct Moodle {
    pub url: String,
    state: Data<State>,
    /// Holds the port while Moodle is down, and refuses connections.
    socket: Option<TcpSocket>,
    server: Option<ServerHandle>,
}

#[derive(Default)]
struct State {
    site: Mutex<Site>,
    /// By function.
    acts: watch::Sender<HashMap<&'static str, Act>>,
}

impl Moodle {
    pub(crate) fn up() -> Self {
        let mut moodle = Self::down();
        moodle.come_up(None);
        moodle
    }

    pub(crate) fn down() -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let url = format!("http://{}/moodle", socket.local_addr().unwrap());
        Self { url, state: Data::default(), socket: Some(socket), server: None }
    }

    pub(crate) fn come_up(&mut self, tls: Option<rustls::ServerConfig>) {
        let socket = self.socket.take().unwrap();
        let listener: TcpListener = socket.listen(1024).unwrap().into_std().unwrap();
        let state = self.state.clone();
        let server = HttpServer::new(move || {
            App::new()
                .app_data(state.clone())
                .app_data(web::PayloadConfig::new(64 << 20))
                .route("/moodle/webservice/rest/server.php", web::post().to(serve))
        });
        let server = server.workers(1).disable_signals();
        let server = match tls {
            None => server.listen(listener),
            Some(tls) => {
                self.url = self.url.replace("http:", "https:");
                server.listen_rustls_0_23(listener, tls)
            }
        };
        let server = server.unwrap().run();
        self.server = Some(server.handle());
        actix::spawn(server);
    }

    /// From now on, each call of `function` meets `act`.
    pub(crate) fn on(&self, function: &'static str, act: Act) {
        self.state.acts.send_modify(|acts| drop(acts.insert(function, act)));
    }

    /// From now on, every call meets `act`.
    pub(crate) fn on_all(&self, act: Act) {
        FUNCTIONS.into_iter().for_each(|function| self.on(function, act.clone()));
    }

    pub(crate) fn mend(&self) {
        self.state.acts.send_modify(HashMap::clear);
    }

    pub(crate) fn site(&self) -> MutexGuard<'_, Site> {
        self.state.site.lock().unwrap()
    }

    pub(crate) fn notes(&self) -> Vec<Note> {
        self.site().notes.clone()
    }

    pub(crate) fn calls(&self, function: &str) -> usize {
        self.site().calls.get(function).copied().unwrap_or(0)
    }

    pub(crate) async fn has_been_called(&self, function: &str, times: usize) {
        until(function, async || (self.calls(function) >= times).then_some(())).await;
    }
}

impl Drop for Moodle {
    fn drop(&mut self) {
        drop(self.server.as_ref().map(|server| server.stop(false)));
    }
}

async fn serve(state: Data<State>, body: Bytes) -> HttpResponse {
    let form: Form = url::form_urlencoded::parse(&body).into_owned().collect();
    let function = form["wsfunction"].as_str();
    let act = state.acts.borrow().get(function).cloned();
    let work = || state.site.lock().unwrap().perform(&form);
    let done =
        (!matches!(act, Some(Act::Answer { .. } | Act::Hang | Act::StallBody | Act::WorkAfter(_))))
            .then(work);
    // Counted after the work, so that a test which has seen the call also sees its effect.
    *state.site.lock().unwrap().calls.entry(function.to_owned()).or_default() += 1;

    match act {
        Some(Act::Answer { status, headers, body }) => {
            let mut response = HttpResponse::build(status.try_into().unwrap());
            for header in headers {
                response.insert_header(header);
            }
            return response.body(body);
        }
        Some(Act::WorkThenDrop) => {
            let broken = stream::iter([Err::<Bytes, _>("dropped")]);
            return HttpResponse::Ok().streaming(broken);
        }
        Some(Act::SendNoLength) => {
            let body = stream::iter(done).map(|done| Ok::<_, &str>(Bytes::from(done.to_string())));
            let mut response = HttpResponse::Ok().force_close().body(BodyStream::new(body));
            response.head_mut().no_chunking(true);
            return response;
        }
        Some(Act::StallBody) => {
            return HttpResponse::Ok().streaming(stream::pending::<Result<Bytes, &str>>());
        }
        Some(Act::Hang | Act::WorkThenHang) => {
            drop(state.acts.subscribe().wait_for(|acts| !acts.contains_key(function)).await);
        }
        Some(Act::WorkAfter(delay)) => {
            let (state, form) = (state.clone(), form.clone());
            let late = actix::spawn(async move {
                tokio::time::sleep(delay).await;
                state.site.lock().unwrap().perform(&form)
            });
            return HttpResponse::Ok().json(late.await.unwrap());
        }
        None => {}
    }
    HttpResponse::Ok().json(done.unwrap_or_else(work))
}
