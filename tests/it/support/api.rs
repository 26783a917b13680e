//! An HTTP client for the API, and the steps that most tests share.

use std::net::SocketAddr;

use awc::http::Method;
use awc::http::header::HeaderMap;
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use super::moodle::{COURSE, STUDENT};
use super::wait::{PATIENCE, until};

#[derive(Clone)]
pub(crate) struct Api {
    pub(super) client: awc::Client,
    pub address: SocketAddr,
    pub(super) headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub(crate) struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null where the body is not JSON.
    pub json: Value,
}

impl Api {
    pub(crate) fn anonymous(address: SocketAddr) -> Self {
        let connector = awc::Connector::new().limit(0).timeout(PATIENCE);
        let client = awc::Client::builder().connector(connector).timeout(PATIENCE);
        let client = client.disable_redirects().finish();
        Self { client, address, headers: Vec::new() }
    }

    pub(crate) fn holding(&self, credential: &str) -> Self {
        self.with("authorization", &format!("Bearer {credential}"))
    }

    pub(crate) fn with(&self, header: &'static str, value: &str) -> Self {
        let mut api = self.clone();
        api.headers.push((header, value.to_owned()));
        api
    }

    /// Fails where no whole reply comes.
    pub(crate) async fn try_send(
        &self,
        method: Method,
        path: &str,
        body: Vec<u8>,
    ) -> Result<Reply, String> {
        let mut request = self.client.request(method, format!("http://{}{path}", self.address));
        for (name, value) in &self.headers {
            request = request.insert_header((*name, value.as_str()));
        }
        let mut response = request.send_body(body).await.map_err(|cause| cause.to_string())?;
        let body = response.body().limit(usize::MAX).await.map_err(|cause| cause.to_string())?;
        Ok(Reply {
            status: response.status().as_u16(),
            headers: response.headers().clone(),
            json: serde_json::from_slice(&body).unwrap_or_default(),
            text: String::from_utf8(body.into()).unwrap(),
        })
    }

    pub(crate) async fn send(&self, method: Method, path: &str, body: impl Into<Vec<u8>>) -> Reply {
        self.try_send(method, path, body.into()).await.unwrap()
    }

    pub(crate) async fn get(&self, path: &str) -> Reply {
        self.send(Method::GET, path, "").await
    }

    pub(crate) async fn post(&self, path: &str, body: Value) -> Reply {
        self.send(Method::POST, path, body.to_string()).await
    }

    pub(crate) async fn action(&self, action: &str, payload: Value) -> Reply {
        self.post("/v1/actions", json!({ "action": action, "payload": payload })).await
    }

    /// Creates a session for the stand-in Moodle's student, with `fields` laid over the usual.
    pub(crate) async fn create(&self, fields: Value) -> Reply {
        let mut body = json!({
            "student": { "id": "s-1", "external_id": STUDENT, "name": "Student One" },
            "chapter": { "id": "c-1", "title": "Seasons", "course_id": COURSE },
            "question": { "text": "Why is summer warm?", "expected_answer": "Axial tilt" },
        });
        body.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        self.post("/v1/sessions", body).await
    }

    /// The id of a new session.
    pub(crate) async fn begin(&self, fields: Value) -> String {
        text(&self.create(fields).await.ok()["session_id"])
    }

    pub(crate) async fn save(&self, id: &str, message: Value) -> Reply {
        self.post(&format!("/v1/sessions/{id}/messages"), message).await
    }

    pub(crate) async fn say(&self, id: &str, turn: i64, role: &str, content: &str) -> Reply {
        self.save(id, json!({ "turn_number": turn, "role": role, "content": content })).await
    }

    /// Has the orchestrator answer.
    pub(crate) async fn turn(&self, id: &str, turn: i64, content: &str) -> Reply {
        let body = json!({ "turn_number": turn, "content": content });
        self.post(&format!("/v1/sessions/{id}/turns"), body).await
    }

    /// The first turn of a new session.
    pub(crate) async fn first_turn(&self) -> Reply {
        self.turn(&self.begin(json!({})).await, 1, "The distance.").await
    }

    /// Fails unless `/metrics` has each of these lines.
    pub(crate) async fn counts(&self, lines: &[&str]) {
        let page = self.get("/metrics").await.text;
        lines.iter().for_each(|wanted| {
            assert!(page.lines().any(|line| line == *wanted), "{wanted}: {page}")
        });
    }

    /// Plays a session of one turn to its end, and returns its id.
    pub(crate) async fn finish(&self, mut fields: Value) -> String {
        fields["max_turns"] = 1.into();
        let id = self.begin(fields).await;
        self.say(&id, 1, "student", "The tilt.").await.ok();
        self.say(&id, 1, "tutor", "What does it change?").await.ok();
        id
    }

    pub(crate) async fn finalize(&self, id: &str) -> Reply {
        self.post(&format!("/v1/sessions/{id}/finalize"), json!({})).await
    }

    pub(crate) async fn correct(&self, id: &str, body: Value) -> Reply {
        self.send(Method::PATCH, &format!("/v1/sessions/{id}"), body.to_string()).await
    }

    pub(crate) async fn export(&self, id: &str) -> Reply {
        self.action("export_to_moodle", json!({ "session_id": id })).await
    }

    /// `replay`, `cancel`, `pause` or `resume`.
    pub(crate) async fn steer(&self, verb: &str, body: Value) -> Reply {
        self.post(&format!("/v1/admin/queue/{verb}"), body).await
    }

    pub(crate) async fn session(&self, id: &str) -> Value {
        self.get(&format!("/v1/sessions/{id}")).await.ok()
    }

    pub(crate) async fn transcript(&self, id: &str, format: &str) -> Reply {
        self.get(&format!("/v1/sessions/{id}/transcript?format={format}")).await
    }

    /// The items of a list's first page.
    pub(crate) async fn items(&self, path: &str) -> Vec<Value> {
        self.get(path).await.ok()["items"].as_array().unwrap().clone()
    }

    /// The browser of somebody who has signed in to the dashboard with this key.
    pub(crate) async fn at_dashboard(&self) -> Self {
        let reply = self.post("/v1/admin/sign-in", json!({})).await;
        let cookie = reply.header("set-cookie").unwrap().split(';').next().unwrap();
        Self::anonymous(self.address).with("cookie", cookie).with("x-requested-with", "dashboard")
    }

    /// The audit log, oldest first.
    pub(crate) async fn audit_log(&self) -> Vec<Value> {
        self.items("/v1/admin/audit?limit=500").await.into_iter().rev().collect()
    }

    /// The session's timeline entries of one type.
    pub(crate) async fn timeline_events(&self, id: &str, kind: &str) -> Vec<Value> {
        let mut entries = self.items(&format!("/v1/sessions/{id}/timeline?limit=500")).await;
        entries.retain(|entry| entry["type"] == kind);
        entries
    }

    /// Plays that many sessions to their ends, a few at a time. Each has a student of its own,
    /// since a delivery reads all of its student's notes.
    pub(crate) async fn finish_many(&self, count: usize) -> Vec<String> {
        let fields =
            |user| json!({ "student": { "id": format!("u-{user}"), "external_id": user } });
        let users = stream::iter((STUDENT..).take(count));
        users.map(|user| self.finish(fields(user))).buffered(32).collect().await
    }

    /// The snapshot, once it is as `wanted`.
    pub(crate) async fn shows(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let probe = async || Some(self.get("/v1/admin/snapshot").await.ok()).filter(&wanted);
        until("a snapshot", probe).await
    }

    /// The session, once it is in `status`.
    pub(crate) async fn reaches(&self, id: &str, status: &str) -> Value {
        let probe = async || Some(self.session(id).await).filter(|s| s["status"] == status);
        until(&format!("a session to be {status}"), probe).await
    }

    /// The session's first delivery, once it is in `status` with that many failed attempts.
    pub(crate) async fn row_reaches(&self, id: &str, status: &str, failures: u32) -> Value {
        let is_there = |row: &Value| row["status"] == status && row["retry_count"] == failures;
        let probe = async || Some(self.session(id).await["exports"][0].take()).filter(is_there);
        until(&format!("a row to be {status} after {failures} failures"), probe).await
    }
}

impl Reply {
    /// The body of a reply that must be a success.
    #[track_caller]
    pub(crate) fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{} {}", self.status, self.text);
        self.json
    }

    /// The message of a reply that must be this error, in the shape that every error has.
    #[track_caller]
    pub(crate) fn error(&self, status: u16, code: &str) -> String {
        let error = &self.json["error"];
        assert_eq!((self.status, error["code"].as_str()), (status, Some(code)), "{}", self.text);
        assert_eq!(error["retryable"], self.header("retry-after").is_some(), "{self:?}");
        text(&error["message"])
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }
}

#[track_caller]
pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).to_owned()
}

/// One field of each item of a list, as a list.
pub(crate) fn pick(list: impl Into<Value>, field: &str) -> Value {
    list.into().as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
