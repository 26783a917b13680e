//! A stand-in for whatever receives a webhook: a school's own system, or a chat tool.

use std::sync::Mutex;

use actix_web::http::header::HeaderMap;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use serde_json::Value;

use super::loopback::Loopback;
use super::{text, until};

/// Its path and its query each stand for a credential.
pub(crate) struct Inbox {
    pub url: String,
    state: Data<Mutex<State>>,
    _server: Loopback,
}

struct State {
    status: u16,
    hangs: bool,
    posts: Vec<Post>,
}

#[derive(Debug, Clone)]
pub(crate) struct Post {
    pub headers: HeaderMap,
    pub body: String,
    pub json: Value,
    pub was_confirmed: bool,
}

impl Inbox {
    pub(crate) fn up() -> Self {
        let state = Data::new(Mutex::new(State { status: 204, hangs: false, posts: Vec::new() }));
        let server = Loopback::serve(&state, receive);
        Self {
            url: format!("http://{}/hook/HUSH?code=HUSH", server.address),
            state,
            _server: server,
        }
    }

    pub(crate) fn answer(&self, status: u16) {
        self.state.lock().unwrap().status = status;
    }

    /// While this holds, no post gets its answer.
    pub(crate) fn hang(&self, hangs: bool) {
        self.state.lock().unwrap().hangs = hangs;
    }

    pub(crate) fn count(&self) -> usize {
        self.state.lock().unwrap().posts.len()
    }

    pub(crate) fn posts(&self) -> Vec<Post> {
        self.state.lock().unwrap().posts.clone()
    }

    /// The posts, once there are at least that many.
    pub(crate) async fn has(&self, count: usize) -> Vec<Post> {
        until("a webhook", async || Some(self.posts()).filter(|posts| posts.len() >= count)).await
    }

    /// Each confirmed notice, as `raised export_dead`.
    pub(crate) fn notices(&self) -> Vec<String> {
        let confirmed = self.posts().into_iter().filter(|post| post.was_confirmed);
        confirmed.map(|post| name(&post.json)).collect()
    }

    /// The latest notice of that name, once it has come.
    pub(crate) async fn hears(&self, wanted: &str) -> Value {
        let is_wanted = |post: &Post| post.was_confirmed && name(&post.json) == wanted;
        until(wanted, async || self.posts().into_iter().rfind(is_wanted)).await.json
    }
}

fn name(notice: &Value) -> String {
    format!("{} {}", text(&notice["state"]), text(&notice["kind"]))
}

async fn receive(state: Data<Mutex<State>>, request: HttpRequest, body: String) -> HttpResponse {
    assert_eq!(request.uri(), "/hook/HUSH?code=HUSH");
    let status = {
        let mut state = state.lock().unwrap();
        let (json, was_confirmed) = (serde_json::from_str(&body).unwrap(), state.status < 300);
        state.posts.push(Post { headers: request.headers().clone(), body, json, was_confirmed });
        state.status
    };
    until("the hang to end", async || (!state.lock().unwrap().hangs).then_some(())).await;
    HttpResponse::build(status.try_into().unwrap())
        .insert_header(("location", "/hook/HUSH"))
        .finish()
}
