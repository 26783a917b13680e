//! Clients that behave as the manual asks: they send a request again until it is answered.

use std::time::Duration;

use awc::http::Method;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::moodle::{COURSE, STUDENT};
use crate::support::until;
use crate::world::World;

const PIECES: [&str; 8] = ["não", " ", "\n", "🌍", "\0", "<b>", r"\u0000", "the axis leans "];

/// What one client was told about one session.
pub(crate) struct Played {
    pub id: String,
    /// The Moodle user.
    pub student: u64,
    /// Each with its `id`, `turn_number`, `role` and `content`, in the order of the transcript.
    pub acknowledged: Vec<Value>,
    pub has_ended: bool,
    /// An answer that a server which keeps its promises cannot give.
    pub surprise: Option<String>,
}

pub(crate) async fn play(world: &World, mut rng: Rng) -> Vec<Played> {
    let mut sessions = Vec::new();
    while !world.is_calm.get() {
        let id = uuid::Builder::from_random_bytes(rng.u128(..).to_le_bytes()).into_uuid();
        let mut session = Played {
            id: id.to_string(),
            student: STUDENT + rng.u64(..2000),
            acknowledged: Vec::new(),
            has_ended: false,
            surprise: None,
        };
        session.surprise = Client { world, rng: rng.fork() }.converse(&mut session).await.err();
        session.acknowledged.sort_by_key(|m| (m["turn_number"].as_u64(), m["role"] == "tutor"));
        sessions.push(session);
    }
    sessions
}

struct Client<'a> {
    world: &'a World,
    rng: Rng,
}

impl Client<'_> {
    async fn converse(&mut self, session: &mut Played) -> Result<(), String> {
        let student = session.student;
        let create = json!({
            "session_id": session.id,
            "student": { "id": student, "external_id": student },
            "chapter": { "id": "c", "course_id": COURSE },
        });
        self.send("/v1/sessions", &create).await?;

        // Most go to their last turn. Some are finalized early, and some are left open.
        let turns = [1, 2, 3, 3, 3, 3][self.rng.usize(..6)];
        for turn in 1..=turns {
            let is_overtaken = turn < 3 && self.rng.u8(..8) == 0;
            for role in if is_overtaken { ["tutor", "student"] } else { ["student", "tutor"] } {
                let pieces: String =
                    (0..self.rng.u8(..60)).map(|_| PIECES[self.rng.usize(..8)]).collect();
                let content = format!("{pieces}{}", self.rng.u64(..));
                let mut message = json!({ "turn_number": turn, "role": role, "content": content });
                let saved =
                    self.send(&format!("/v1/sessions/{}/messages", session.id), &message).await?;
                message["id"] = saved["message_id"].clone();
                session.acknowledged.push(message);
            }
        }
        if turns == 2 {
            self.send(&format!("/v1/sessions/{}/finalize", session.id), &json!({})).await?;
        }
        session.has_ended = turns > 1;
        Ok(())
    }

    /// Each try goes to any node that is up.
    async fn send(&mut self, path: &str, body: &Value) -> Result<Value, String> {
        tokio::time::sleep(Duration::from_millis(self.rng.u64(..10))).await;
        let mut rng = self.rng.fork();
        let answered = until("an answer", async || {
            let api = self.world.nodes[rng.usize(..self.world.nodes.len())].api()?;
            let reply = api.try_send(Method::POST, path, body.to_string().into()).await.ok()?;
            (reply.json["error"]["code"] != "DB_ERROR").then_some(reply)
        });
        match answered.await {
            reply if reply.status < 300 => Ok(reply.json),
            reply => Err(format!("{path} answered {}", reply.text)),
        }
    }
}
