//! The test app with a model, registered at a platform that also takes its notes.

use std::ops::Deref;

use awc::http::Method;
use serde_json::{Value, json};

use super::model::DIAGNOSIS;
use super::moodle::TOKEN;
use super::platform::{Attempt, TEACHER};
use super::{Api, Model, Move, Node, Platform, Reply, School, text, until};

pub(crate) struct Campus {
    pub platform: Platform,
    pub model: Model,
    pub node: Node,
}

/// A student who has arrived at their page.
pub(crate) struct Pupil {
    pub api: Api,
    pub id: String,
    /// All that the page is told.
    pub view: Value,
}

/// A teacher who has arrived at an activity's class view.
pub(crate) struct Teacher {
    pub api: Api,
    /// The activity's own, under `/v1/activities`.
    pub path: String,
}

impl Campus {
    pub(crate) async fn open() -> Self {
        Self::open_with(|school| school).await
    }

    pub(crate) async fn open_with(settings: impl FnOnce(School) -> School) -> Self {
        Self::open_at(School::new(), settings).await
    }

    pub(crate) async fn open_at(school: School, settings: impl FnOnce(School) -> School) -> Self {
        let (platform, model) = (Platform::up(), Model::up());
        let school = school.taught_by(&model).set("moodle.url", &platform.issuer);
        let node = settings(school.set("moodle.token", TOKEN)).start().await;
        let invitation = Platform::invitation(&node.school, &node).await;
        platform.register(&node, &invitation).await.ok();
        Self { platform, model, node }
    }

    /// Adds a link by Select content, with `fields` laid over the usual plan. Where the platform is
    /// `editing` a link, this replaces that one's content.
    pub(crate) async fn add(&self, fields: Value) -> usize {
        let form = json!({ "title": "Seasons", "plan": Self::plan(fields) });
        let saved = self.selecting(TEACHER).await.post("/v1/select-content", form).await.ok();
        self.platform.accept(&text(&saved["jwt"])).await
    }

    pub(crate) fn plan(fields: Value) -> Value {
        let mut plan = json!({ "question": "Why is summer warm?", "max_turns": 1,
            "expected_answer": "Axial tilt", "marking": "participation" });
        plan.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        plan
    }

    pub(crate) async fn log_in(&self, user: u64, link: usize) -> Attempt {
        self.platform.log_in(&self.node, user, Some(link)).await
    }

    /// A teacher who has chosen Select content.
    pub(crate) async fn selecting(&self, user: u64) -> Api {
        let ticket = self.platform.log_in(&self.node, user, None).await.arrive("/class").await;
        self.sign_in(&ticket).await.0
    }

    pub(crate) async fn teacher(&self, link: usize) -> Teacher {
        self.staff(TEACHER, link).await
    }

    pub(crate) async fn staff(&self, user: u64, link: usize) -> Teacher {
        let (api, told) = self.sign_in(&self.log_in(user, link).await.arrive("/class").await).await;
        Teacher { api, path: format!("/v1/activities/{}", text(&told["activity_id"])) }
    }

    pub(crate) async fn student(&self, user: u64, link: usize) -> Pupil {
        self.seated(&self.log_in(user, link).await.arrive("/chat").await).await
    }

    pub(crate) async fn seated(&self, ticket: &str) -> Pupil {
        let (api, told) = self.sign_in(ticket).await;
        let view = api.get("/chat/view").await.ok();
        assert_eq!(view["session"]["session_id"], told["session_id"]);
        Pupil { id: text(&told["session_id"]), api, view }
    }

    /// The holder of the token that `ticket` is exchanged for, and all that they were told.
    pub(crate) async fn sign_in(&self, ticket: &str) -> (Api, Value) {
        let told = self.exchange(ticket).await.ok();
        (self.holding(&text(&told["token"])), told)
    }

    pub(crate) async fn exchange(&self, ticket: &str) -> Reply {
        Api::anonymous(self.node.address).post("/v1/sign-in", json!({ "ticket": ticket })).await
    }

    /// The id of a session that has had its one turn.
    pub(crate) async fn finish(&self, user: u64, link: usize) -> String {
        let pupil = self.student(user, link).await;
        pupil.say(1).await;
        pupil.id
    }

    /// A student who has written these messages. Each is diagnosed as the understanding beside it,
    /// or as that misconception.
    pub(crate) async fn converse(&self, user: u64, link: usize, said: &[(&str, &str)]) -> Pupil {
        let pupil = self.student(user, link).await;
        for (turn, (message, reading)) in (1..).zip(said) {
            let diagnosis = match *reading {
                "correct" | "partial" | "no_attempt" => Move::diagnose(reading, json!({})),
                idea => Move::diagnose("misconception", json!({ "misconception": idea })),
            };
            self.model.will(DIAGNOSIS, [diagnosis]);
            pupil.api.turn(&pupil.id, turn, message).await.ok();
        }
        pupil
    }

    /// The question that a student gets, or `None` if they are told that it is not ready.
    pub(crate) async fn question(&self, user: u64, link: usize) -> Option<String> {
        let reply = self.log_in(user, link).await.post().await;
        if reply.status == 409 && reply.text.contains("not ready yet") {
            return None;
        }
        Some(text(&self.student(user, link).await.view["session"]["question"]["text"]))
    }

    /// The session's `lti_score` row, once it is in `status`.
    pub(crate) async fn score_reaches(&self, id: &str, status: &str) -> Value {
        let probe = async || {
            let rows = self.node.session(id).await["exports"].as_array().unwrap().clone();
            rows.into_iter().find(|it| it["destination"] == "lti_score" && it["status"] == status)
        };
        until(&format!("a score to be {status}"), probe).await
    }

    pub(crate) fn holding(&self, credential: &str) -> Api {
        Api::anonymous(self.node.address).holding(credential)
    }
}

impl Pupil {
    /// Their own view of their session, as it is now.
    pub(crate) async fn session(&self) -> Value {
        self.api.session(&self.id).await
    }

    pub(crate) async fn say(&self, turn: i64) -> Value {
        self.api.turn(&self.id, turn, "The distance.").await.ok()
    }
}

impl Teacher {
    /// Reads what is at `part` below the activity.
    pub(crate) async fn read(&self, part: &str) -> Reply {
        self.get(&format!("{}{part}", self.path)).await
    }

    pub(crate) async fn activity(&self) -> Value {
        self.read("").await.ok()
    }

    /// The whole class list.
    pub(crate) async fn class(&self) -> Vec<Value> {
        self.items(&format!("{}/students", self.path)).await
    }

    /// Its rows that have a session.
    pub(crate) async fn students(&self) -> Vec<Value> {
        self.class().await.into_iter().filter(|row| !row["session_id"].is_null()).collect()
    }

    pub(crate) async fn row(&self, user: u64) -> Value {
        let mut rows = self.class().await.into_iter();
        rows.find(|row| row["student"]["external_id"] == user.to_string().as_str()).unwrap()
    }

    pub(crate) async fn mark(&self, session: &str, body: Value) -> Reply {
        self.send(Method::PUT, &format!("/v1/sessions/{session}/mark"), body.to_string()).await
    }

    pub(crate) async fn read_as(&self, (session, turn): (&str, u32), body: Value) -> Reply {
        let path = format!("/v1/sessions/{session}/diagnoses/{turn}");
        self.send(Method::PUT, &path, body.to_string()).await
    }

    /// Posts to `part` below the activity.
    pub(crate) async fn order(&self, part: &str, body: Value) -> Reply {
        self.post(&format!("{}{part}", self.path), body).await
    }

    pub(crate) async fn put(&self, body: Value) -> Reply {
        self.send(Method::PUT, &self.path, body.to_string()).await
    }

    /// Saves `plan` over the present version.
    pub(crate) async fn save(&self, plan: Value) -> Reply {
        self.put(json!({ "version": self.activity().await["version"], "plan": plan })).await
    }

    /// Saves the usual plan, with `fields` laid over it.
    pub(crate) async fn edit(&self, fields: Value) -> Value {
        self.save(Campus::plan(fields)).await.ok()
    }

    /// `verb` is `finalize`, `restart` or `mark/send`.
    pub(crate) async fn act_on(&self, session: &str, verb: &str) -> Reply {
        self.post(&format!("/v1/sessions/{session}/{verb}"), json!({})).await
    }

    pub(crate) async fn try_it(&self) -> Reply {
        self.post(&format!("{}/trials", self.path), json!({})).await
    }
}

impl Deref for Teacher {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}
