//! The test app with a model, registered at a platform that also takes its notes.

use serde_json::{Value, json};

use super::moodle::TOKEN;
use super::platform::TEACHER;
use super::{Api, Model, Node, Platform, School, text};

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

impl Campus {
    pub(crate) async fn open() -> Self {
        Self::open_with(|school| school).await
    }

    pub(crate) async fn open_with(settings: impl FnOnce(School) -> School) -> Self {
        let (platform, model) = (Platform::up(), Model::up());
        let school = School::new().taught_by(&model).set("moodle.url", &platform.issuer);
        let node = settings(school.set("moodle.token", TOKEN)).start().await;
        let invitation = Platform::invitation(&node.school, &node).await;
        platform.register(&node, &invitation).await.ok();
        Self { platform, model, node }
    }

    /// Adds a link by deep linking, with `fields` laid over the usual form.
    pub(crate) async fn add(&self, fields: Value) -> usize {
        let pass = self.platform.log_in(&self.node, TEACHER, None).await.arrive("/class").await;
        let saved = self.holding(&pass).post("/class/activity", Self::form(fields)).await.ok();
        self.platform.accept(&text(&saved["reply"]["jwt"])).await
    }

    pub(crate) fn form(fields: Value) -> Value {
        let mut form = json!({ "title": "Seasons", "question": "Why is summer warm?", "max_turns": 1,
            "expected_answer": "Axial tilt", "is_scored": true });
        form.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        form
    }

    pub(crate) async fn teacher(&self, link: usize) -> Api {
        let attempt = self.platform.log_in(&self.node, TEACHER, Some(link)).await;
        self.holding(&attempt.arrive("/class").await)
    }

    pub(crate) async fn student(&self, user: u64, link: usize) -> Pupil {
        let attempt = self.platform.log_in(&self.node, user, Some(link)).await;
        self.seated(&attempt.arrive("/chat").await).await
    }

    pub(crate) async fn seated(&self, token: &str) -> Pupil {
        let api = self.holding(token);
        let view = api.get("/chat/view").await.ok();
        Pupil { id: text(&view["session"]["session_id"]), api, view }
    }

    /// The id of a session that has had its one turn.
    pub(crate) async fn finish(&self, user: u64, link: usize) -> String {
        let pupil = self.student(user, link).await;
        pupil.say(1).await;
        pupil.id
    }

    pub(crate) fn holding(&self, credential: &str) -> Api {
        Api::anonymous(self.node.address).holding(credential)
    }
}

impl Pupil {
    pub(crate) async fn say(&self, turn: i64) -> Value {
        self.api.turn(&self.id, turn, "The distance.").await.ok()
    }
}
