//! A stand-in for an outside AI detector.

use actix_web::HttpResponse;
use actix_web::web::Data;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::loopback::Loopback;
use super::until;

/// Its query stands for a credential.
pub(crate) struct Analyst {
    pub url: String,
    state: Data<watch::Sender<State>>,
    _server: Loopback,
}

#[derive(Default)]
struct State {
    asked: Vec<Value>,
    is_held: bool,
    answer: Option<(u16, String)>,
}

impl Analyst {
    /// It flags each message with the number of its turn.
    pub(crate) fn up() -> Self {
        let state = Data::new(watch::Sender::default());
        let server = Loopback::serve(&state, examine);
        Self { url: format!("http://{}/detect?key=HUSH", server.address), state, _server: server }
    }

    pub(crate) fn answer(&self, status: u16, body: &str) {
        self.state.send_modify(|state| state.answer = Some((status, body.into())));
    }

    /// While held, it answers nothing.
    pub(crate) fn hold(&self, is_held: bool) {
        self.state.send_modify(|state| state.is_held = is_held);
    }

    /// What it was asked, once that is at least `count` times.
    pub(crate) async fn has_been_asked(&self, count: usize) -> Vec<Value> {
        let asked = async || Some(self.state.borrow().asked.clone()).filter(|it| it.len() >= count);
        until("the analyst to be asked", asked).await
    }
}

async fn examine(state: Data<watch::Sender<State>>, body: String) -> HttpResponse {
    let question: Value = serde_json::from_str(&body).unwrap();
    let flag = format!("pasted-in-turn-{}", question["turn_number"]);
    state.send_modify(|state| state.asked.push(question));
    let answer = state.subscribe().wait_for(|state| !state.is_held).await.unwrap().answer.clone();
    let usual =
        json!({ "ai_probability": "0,9", "ai_verdict": "likely_ai", "flags": [flag], "other": 1 });
    let (status, body) = answer.unwrap_or((200, usual.to_string()));
    HttpResponse::build(status.try_into().unwrap()).body(body)
}
