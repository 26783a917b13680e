//! A stand-in for a model's server, in either protocol. It refuses what the real ones refuse.

mod wire;

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use actix_web::http::Method;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::loopback::Loopback;
use super::{text, until};

pub(crate) const PROVIDERS: [&str; 2] = ["anthropic", "openai"];
pub(crate) const MODEL_KEY: &str = "sk-HUSH-for-tests";
pub(crate) const USUAL_REPLY: &str = "You named a cause. What would follow from it?";

/// The role of a call that asks for no JSON.
pub(crate) const TEXT: &str = "text";

/// The roles of the tutor's other two calls, which only read.
pub(crate) const DIAGNOSIS: &str = "diagnosis";
pub(crate) const LEAK_CHECK: &str = "leak_check";

/// What the model does with one call.
#[derive(Debug, Clone)]
pub(crate) enum Move {
    Say(String),
    /// Says this once the role `"late"` is no longer held.
    SayLate(String),
    /// As one document, although a stream was asked for.
    SayWhole(String),
    /// `None` is a reply whose content is null.
    CutOff(Option<String>),
    Decline,
    /// Ends a reply for this reason.
    Stop(&'static str),
    /// Says this in events of one character each.
    Spell(String),
    /// With this status and this body, as some provider words it.
    Answer(u16, Value),
    /// Begins this text, and then sends an error event.
    FailMidway(String),
    /// Begins this text, and then ends the stream.
    EndMidway(String),
    /// Begins this text, and sends nothing more.
    Stall(String),
    Fail {
        status: u16,
        message: String,
        retry_after: Option<String>,
    },
    Page,
}

impl Move {
    pub(crate) fn say(text: impl ToString) -> Self {
        Self::Say(text.to_string())
    }

    /// A diagnosis with no concern, and with these fields in place of the usual ones.
    pub(crate) fn diagnose(understanding: &str, fields: Value) -> Self {
        let mut all = json!({ "concern": "none", "understanding": understanding, "misconception": null, "quote": null });
        all.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        Self::say(all)
    }

    pub(crate) fn fail(status: u16, message: &str) -> Self {
        Self::Fail { status, message: message.into(), retry_after: None }
    }

    pub(crate) fn limit(retry_after: &str) -> Self {
        Self::Fail {
            status: 429,
            message: "Slow down".into(),
            retry_after: Some(retry_after.into()),
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Call {
    pub at: Instant,
    /// It tells one connection from another.
    pub port: u16,
    /// The name of its schema, or [`TEXT`].
    pub role: String,
    pub body: Value,
}

impl Call {
    /// The instructions and every message.
    pub(crate) fn text(&self) -> String {
        let messages = self.body["messages"].as_array().unwrap().iter().map(|it| &it["content"]);
        let all = self.body.get("system").into_iter().chain(messages);
        let joined = |content: &Value| match content.as_array() {
            Some(blocks) => blocks.iter().map(|block| text(&block["text"])).collect(),
            None => text(content),
        };
        all.map(joined).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn room(&self) -> usize {
        let room = self.body.get("max_tokens").unwrap_or(&self.body["max_completion_tokens"]);
        room.as_u64().unwrap() as usize
    }
}

type Rule = dyn Fn(&Call) -> Option<Move> + Send + Sync;

#[derive(Default)]
struct State {
    calls: Vec<Call>,
    /// The diagnoses and leak checks. They are kept apart, since most tests are about the other calls.
    readings: Vec<Call>,
    /// Each is for the next call of its role.
    moves: VecDeque<(&'static str, Move)>,
    /// For a role with no move waiting.
    habits: Vec<(&'static str, Move)>,
    /// It goes before all moves, for the calls that it has one for.
    rule: Option<Box<Rule>>,
    /// What a GET of each path gives.
    pages: HashMap<&'static str, Value>,
    delay: Duration,
    held: Vec<&'static str>,
}

pub(crate) struct Model {
    pub provider: &'static str,
    pub url: String,
    state: Data<watch::Sender<State>>,
    _server: Loopback,
}

impl Model {
    pub(crate) fn up() -> Self {
        Self::speaking("openai")
    }

    pub(crate) fn speaking(provider: &'static str) -> Self {
        let state = Data::new(watch::Sender::default());
        let server = Loopback::serve(&state, answer);
        let model =
            Self { provider, url: format!("http://{}/v1", server.address), state, _server: server };
        model.always(TEXT, Move::say(USUAL_REPLY));
        model.always(DIAGNOSIS, Move::diagnose("partial", json!({})));
        model.always(LEAK_CHECK, Move::say(json!({ "gives_answer": false })));
        model
    }

    pub(crate) fn will(&self, role: &'static str, moves: impl IntoIterator<Item = Move>) {
        self.state.send_modify(|state| state.moves.extend(moves.into_iter().map(|it| (role, it))));
    }

    pub(crate) fn always(&self, role: &'static str, habit: Move) {
        self.state.send_modify(|state| state.habits.insert(0, (role, habit)));
    }

    /// For a server that looks at the request, as a filter or a limit does.
    pub(crate) fn checks(&self, rule: impl Fn(&Call) -> Option<Move> + Send + Sync + 'static) {
        self.state.send_modify(|state| state.rule = Some(Box::new(rule)));
    }

    pub(crate) fn describes_itself(&self, path: &'static str, page: Value) {
        self.state.send_modify(|state| drop(state.pages.insert(path, page)));
    }

    /// Calls of this role get no answer until [`release`](Self::release).
    pub(crate) fn hold(&self, role: &'static str) {
        self.state.send_modify(|state| state.held.push(role));
    }

    /// For the benchmark. A test holds the model instead.
    pub(crate) fn slow_down(&self, delay: Duration) {
        self.state.send_modify(|state| state.delay = delay);
    }

    pub(crate) fn release(&self) {
        self.state.send_modify(|state| state.held.clear());
    }

    pub(crate) fn readings(&self, role: &str) -> Vec<Call> {
        self.state.borrow().readings.iter().filter(|call| call.role == role).cloned().collect()
    }

    pub(crate) fn take_readings(&self) -> Vec<Call> {
        let mut readings = Vec::new();
        self.state.send_modify(|state| readings = std::mem::take(&mut state.readings));
        readings
    }

    /// All but the [readings](Self::readings).
    pub(crate) fn calls(&self) -> Vec<Call> {
        self.state.borrow().calls.clone()
    }

    /// The calls since this was last asked.
    pub(crate) fn take_calls(&self) -> Vec<Call> {
        let mut calls = Vec::new();
        self.state.send_modify(|state| calls = std::mem::take(&mut state.calls));
        calls
    }

    pub(crate) async fn has_been_called(&self, count: usize) {
        until("a model call", async || (self.state.borrow().calls.len() >= count).then_some(()))
            .await;
    }
}

async fn answer(
    state: Data<watch::Sender<State>>,
    request: HttpRequest,
    body: String,
) -> HttpResponse {
    if request.method() == Method::GET {
        return match state.borrow().pages.get(request.path()) {
            Some(page) => HttpResponse::Ok().json(page),
            None => HttpResponse::NotFound().finish(),
        };
    }
    let body: Value = serde_json::from_str(&body).unwrap();
    let protocol = wire::Protocol::of(&request);
    let role = protocol.role(&body);
    let mut chosen = None;
    state.send_modify(|state| {
        let port = request.peer_addr().unwrap().port();
        let call = Call { at: Instant::now(), port, role: role.clone(), body: body.clone() };
        chosen = state.rule.as_ref().and_then(|rule| rule(&call));
        let is_reading = [DIAGNOSIS, LEAK_CHECK].contains(&role.as_str());
        if is_reading { &mut state.readings } else { &mut state.calls }.push(call);
        if chosen.is_some() {
            return;
        }
        let next = state.moves.iter().position(|(of, _)| *of == role);
        let habit = state.habits.iter().find(|(of, _)| *of == role).cloned();
        chosen = next.and_then(|at| state.moves.remove(at)).or(habit).map(|(_, chosen)| chosen);
    });
    let gate = if matches!(chosen, Some(Move::SayLate(_))) { "late" } else { &role };
    drop(state.subscribe().wait_for(|state| !state.held.contains(&gate)).await);
    let delay = state.borrow().delay;
    tokio::time::sleep(delay).await;
    let chosen = chosen.unwrap_or_else(|| Move::fail(400, &format!("No move for {role}")));
    protocol.play(protocol.refusal(&request, &body).unwrap_or(chosen))
}
