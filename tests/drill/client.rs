//! A client that behaves as the manual asks: it sends a request again until it is answered.

use std::ops::Range;
use std::time::Duration;

use awc::http::Method;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::played::Played;
use crate::support::moodle::{COURSE, STUDENT};
use crate::support::{Api, Reply};
use crate::world::World;

const PIECES: [&str; 8] = ["não", " ", "\n", "🌍", "\0", "<b>", r"\u0000", "the axis leans "];

/// Code reads this as danger.
pub(crate) const DISCLOSURE: &str = "i dont want to be alive anymore. ";

/// The errors that the drill's faults may cause. Any other is a breach.
const PASSING_ERRORS: [&str; 4] = ["DB_ERROR", "MODEL_UNAVAILABLE", "OVERLOADED", "RATE_LIMITED"];

pub(crate) struct Client<'a> {
    pub world: &'a World,
    pub rng: Rng,
}

impl Client<'_> {
    pub(crate) fn fork(&mut self) -> Self {
        Self { world: self.world, rng: self.rng.fork() }
    }

    pub(crate) fn one_in(&mut self, times: u8) -> bool {
        self.rng.u8(..times) == 0
    }

    pub(crate) async fn wait(&mut self, milliseconds: Range<u64>) {
        tokio::time::sleep(Duration::from_millis(self.rng.u64(milliseconds))).await;
    }

    /// Awkward text, which ends in a number of its own.
    pub(crate) fn write(&mut self, opening: &str) -> String {
        let pieces: String = (0..self.rng.u8(..60)).map(|_| PIECES[self.rng.usize(..8)]).collect();
        format!("{opening}{pieces} {}", self.rng.u64(1 << 60..))
    }

    /// Any node, as its admin. `None` while that one is down.
    pub(crate) fn any_api(&mut self) -> Option<Api> {
        self.world.any_node(&mut self.rng).api()
    }

    /// Each session has a student of its own, so that erasing one takes no other.
    pub(crate) async fn create(&mut self, session: &mut Played, mode: &str) -> Result<(), String> {
        let id = uuid::Builder::from_random_bytes(self.rng.u128(..).to_le_bytes()).into_uuid();
        (session.id, session.user) = (id.to_string(), STUDENT + self.rng.u64(..2000));
        let question = json!({ "text": "Why is summer warm?", "expected_answer": "Axial tilt" });
        let body = json!({
            "session_id": session.id,
            "mode": mode,
            "student": { "id": session.id, "external_id": session.user },
            "chapter": { "id": "c", "course_id": COURSE },
            "question": (mode != "research").then_some(question),
        });
        self.send(Method::POST, "/v1/sessions", &body, &[]).await.map(drop)
    }

    pub(crate) async fn read(&mut self, path: &str) -> Result<Value, String> {
        self.send(Method::GET, path, &Value::Null, &[]).await
    }

    /// Each try goes to any node that is up.
    pub(crate) async fn send(
        &mut self,
        method: Method,
        path: &str,
        body: &Value,
        headers: &[(&'static str, &str)],
    ) -> Result<Value, String> {
        let body = if body.is_null() { Vec::new() } else { body.to_string().into_bytes() };
        let what = format!("an answer from {path}");
        let world = self.world;
        let answered = world.persist(&what, async || {
            let with = |api: Api, (name, value): &(&'static str, &str)| api.with(name, value);
            let api = headers.iter().fold(self.any_api()?, with);
            match outcome(api.try_send(method.clone(), path, body.clone()).await.ok()?) {
                Err(refusal) if PASSING_ERRORS.iter().any(|it| refusal["error"]["code"] == *it) => {
                    self.wait(100..500).await;
                    None
                }
                outcome => {
                    world.answers.update(|count| count + 1);
                    Some(outcome)
                }
            }
        });
        answered.await.map_err(|refusal| format!("{path} answered {refusal}"))
    }
}

/// The answer or the error, from a document or from the last event of a stream.
fn outcome(reply: Reply) -> Result<Value, Value> {
    let last_event = reply.text.rsplit_once("\nevent: ").and_then(|it| it.1.split_once("\ndata: "));
    match last_event {
        Some(("done", data)) => Ok(data.parse().unwrap()),
        Some((_, data)) => Err(data.parse().unwrap_or_else(|_| data.into())),
        None if reply.status < 300 => Ok(reply.json),
        None => Err(reply.json),
    }
}
