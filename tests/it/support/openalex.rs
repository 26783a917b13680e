//! A stand-in for OpenAlex, with works that do not exist.

use std::collections::HashMap;
use std::sync::Mutex;

use actix_web::web::{Data, Query};
use actix_web::{HttpRequest, HttpResponse};
use serde_json::{Value, json};

use super::loopback::Loopback;

pub(crate) struct OpenAlex {
    pub url: String,
    state: Data<Mutex<State>>,
    _server: Loopback,
}

/// A status, a header and a body.
pub(crate) type Refusal = (u16, (&'static str, &'static str), &'static str);

struct State {
    answer: (u16, String),
    /// For the next search alone.
    once: Option<Refusal>,
    searches: Vec<HashMap<String, String>>,
}

impl OpenAlex {
    /// It finds a sound work, a retracted one, and one of which little is known.
    pub(crate) fn up() -> Self {
        let works = json!({ "meta": { "count": 4 }, "results": [
            work(1, "Assistants <i>and</i> sprint times", "A. Example", false),
            work(2, "Assistants double all output", "B. Sample", true),
            { "id": "https://openalex.example/W3", "display_name": "Bare", "doi": null, "authorships": null, "primary_location": { "source": null } },
            {},
        ] });
        let state = Data::new(Mutex::new(State {
            answer: (200, works.to_string()),
            once: None,
            searches: Vec::new(),
        }));
        let server = Loopback::serve(&state, search);
        Self { url: format!("http://{}", server.address), state, _server: server }
    }

    pub(crate) fn answer(&self, status: u16, body: &str) {
        self.state.lock().unwrap().answer = (status, body.into());
    }

    pub(crate) fn refuse_once(&self, refusal: Refusal) {
        self.state.lock().unwrap().once = Some(refusal);
    }

    /// Each one's query.
    pub(crate) fn searches(&self) -> Vec<HashMap<String, String>> {
        self.state.lock().unwrap().searches.clone()
    }
}

fn work(number: u32, title: &str, author: &str, is_retracted: bool) -> Value {
    json!({
        "id": format!("https://openalex.example/W{number}"),
        "doi": format!("https://doi.org/10.5555/real.{number}"),
        "display_name": title,
        "publication_year": 2024,
        "authorships": [{ "author": { "display_name": author } }],
        "primary_location": { "source": { "display_name": "Journal of Stand-ins" } },
        "cited_by_count": 7,
        "is_retracted": is_retracted,
        "abstract_inverted_index": { "faster": [4_000_000_000_000_u64], "Teams": [0], "were": [1] },
    })
}

async fn search(
    state: Data<Mutex<State>>,
    request: HttpRequest,
    query: Query<HashMap<String, String>>,
) -> HttpResponse {
    assert_eq!((request.method().as_str(), request.path()), ("GET", "/works"));
    let mut state = state.lock().unwrap();
    state.searches.push(query.0);
    if let Some((status, header, body)) = state.once.take() {
        return HttpResponse::build(status.try_into().unwrap()).insert_header(header).body(body);
    }
    HttpResponse::build(state.answer.0.try_into().unwrap()).body(state.answer.1.clone())
}
