//! A research session, with a model that plays each role.

use std::cell::Cell;

use serde_json::{Value, json};

use super::model::TEXT;
use super::{Api, Model, Move, OpenAlex, School, pick, text, until};

pub(crate) const SUBJECT: &str = "LLM assistants and productivity";

/// `base`, with `fields` laid over it.
fn with(mut base: Value, fields: Value) -> Move {
    base.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    Move::say(base)
}

pub(crate) fn decision(fields: Value) -> Move {
    let focal = json!({ "intent": "unclear", "subject": SUBJECT });
    with(
        json!({ "reason": "An observation.", "focal_argument": focal, "next_step": "explore", "reply_must_say": "Ask where." }),
        fields,
    )
}

pub(crate) fn calling(agent: &str) -> Value {
    json!({ "next_step": "call_agent", "agent_call": { "agent": agent, "justification": "It is time." } })
}

/// What a role answers, with `fields` laid over the usual.
pub(crate) fn result(role: &str, fields: Value) -> Move {
    let usual = match role {
        "structurer" => {
            json!({ "context": "Small teams.", "problem": "Nobody has measured it.", "contribution": "A measure.",
            "question": "Do assistants shorten sprints?", "framework": "PICO", "elements": [{ "name": "Population", "value": "Teams" }] })
        }
        "methodologist" => {
            json!({ "hypothesis": "Assistants shorten sprints.", "testability": "Yes.", "falsifiability": "Yes.",
            "specificity": "Yes.", "operationalisation": "Hours.", "improvements": [], "status": "approved" })
        }
        "researcher" => {
            json!({ "keywords": ["LLM AND \"sprint\"", "Productivity"], "summary": "The evidence is thin.",
            "supporting": [{ "work": 1, "finding": "Teams were faster." }], "opposing": [{ "work": 2, "finding": "It claimed too much." }] })
        }
        "writer" => {
            json!({ "title": "Assistants and sprints", "body": "## Introduction\n\nTeams were faster [ref 1].", "missing": [] })
        }
        "observer" => {
            json!({ "claim": "Assistants help.", "concepts": ["sprint"], "open_questions": ["Where?"],
            "propositions": [{ "text": "I saw it.", "support": "observed" }, { "text": "Logs show it.", "support": "evidenced" }],
            "unexamined_assumptions": ["Speed is good."], "contradictions": [], "summary": "They talk of assistants.",
            "insight": { "relevance": "full", "suggestion": "Ask for the metric.", "confidence": 0.8 } })
        }
        other => panic!("{other}"),
    };
    with(usual, fields)
}

pub(crate) struct Lab {
    pub model: Model,
    pub openalex: OpenAlex,
    pub school: School,
}

impl Lab {
    pub(crate) fn new() -> Self {
        Self::speaking("openai")
    }

    pub(crate) fn speaking(provider: &'static str) -> Self {
        let (model, openalex) = (Model::speaking(provider), OpenAlex::up());
        model.always("decision", decision(json!({})));
        model.always(TEXT, Move::say("I see. Does that capture it?"));
        for role in ["structurer", "methodologist", "researcher", "writer", "observer"] {
            model.always(role, result(role, json!({})));
        }
        let school = School::new().taught_by(&model).set("literature.url", &openalex.url);
        Self { model, openalex, school }
    }

    pub(crate) async fn begin(&self, api: &Api, student: &str) -> Study<'_> {
        let student = json!({ "id": student, "external_id": super::moodle::STUDENT });
        let created = api
            .create(json!({ "mode": "research", "question": null, "student": student }))
            .await
            .ok();
        self.resume(api, text(&created["session_id"]), text(&created["session_token"]))
    }

    /// Of a session that has had no turn.
    pub(crate) fn resume(&self, api: &Api, id: String, token: String) -> Study<'_> {
        Study { model: &self.model, api: api.clone(), id, token, turn: Cell::new(0) }
    }
}

/// One session, which counts its own turns.
pub(crate) struct Study<'a> {
    model: &'a Model,
    pub api: Api,
    pub id: String,
    pub token: String,
    pub turn: Cell<u32>,
}

impl Study<'_> {
    pub(crate) fn next_turn(&self) -> u32 {
        self.turn.update(|turn| turn + 1);
        self.turn.get()
    }

    /// The answer to a turn in which the model decides `fields`.
    pub(crate) async fn say(&self, content: &str, fields: Value) -> Value {
        self.model.will("decision", [decision(fields)]);
        self.api.turn(&self.id, self.next_turn().into(), content).await.ok()
    }

    pub(crate) async fn ask(&self, agent: &str) -> Value {
        self.say("Please do.", calling(agent)).await
    }

    /// The cognitive model, once the latest turn has been observed.
    pub(crate) async fn observed(&self) -> Value {
        let is_latest = |entry: &Value| entry["data"]["turn_number"] == self.turn.get();
        let probe = async || {
            self.api.timeline_events(&self.id, "turn_observed").await.into_iter().find(is_latest)
        };
        until("the Observer", probe).await;
        self.api.session(&self.id).await["cognitive_model"].take()
    }

    pub(crate) async fn artifacts(&self) -> Vec<Value> {
        self.api.holding(&self.token).items(&format!("/v1/sessions/{}/artifacts", self.id)).await
    }

    /// What the model was told in the latest call of that role.
    pub(crate) fn told(&self, role: &str) -> String {
        self.model.calls().into_iter().rfind(|call| call.role == role).unwrap().text()
    }
}

/// Who worked on the turn that gave this answer.
pub(crate) fn agents(answer: &Value) -> Value {
    pick(answer["backstage"].clone(), "agent")
}
