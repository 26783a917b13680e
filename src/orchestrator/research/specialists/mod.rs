//! The specialists. Each is one file and its prompt, and one line of [`SPECIALISTS`].
//!
//! An artifact carries its own Markdown, so nothing outside a specialist's file knows its fields.

mod methodologist;
mod needs;
mod page;
mod researcher;
mod structurer;
mod writer;

use std::borrow::Cow;

use futures_util::future::LocalBoxFuture;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) use needs::Groundwork;
use page::Page;
pub(super) use researcher::works_in;
pub(super) use writer::has_whole_article;

use super::{Literature, ResearchContext, Sections, Sources, TurnPlan, citations, memory};
use crate::domain::{Agent, Artifact, Conflict, JsonObject};
use crate::orchestrator::{ModelCall, ModelError, Part, Tag, TurnContext};

pub(crate) const SPECIALISTS: &[Specialist] = &[
    structurer::SPECIALIST,
    methodologist::SPECIALIST,
    researcher::SPECIALIST,
    writer::SPECIALIST,
];

#[derive(Debug)]
pub(crate) struct Specialist {
    pub agent: Agent,
    /// Of its artifacts.
    pub kind: &'static str,
    /// What it does, as the decision is told and as the student is offered it.
    pub purpose: &'static str,
    pub prompts: &'static [Part],
    work: for<'a> fn(Bench<'a>) -> LocalBoxFuture<'a, Result<Work, ModelError>>,
}

impl Specialist {
    pub(super) async fn run(
        &self,
        turn_context: &TurnContext<'_>,
        research_context: &ResearchContext,
        plan: &TurnPlan,
        literature: &Literature,
    ) -> Result<Work, ModelError> {
        let work = turn_context.step(self.agent, async |call| {
            call.is_long = true;
            (self.work)(Bench { turn_context, call, research_context, plan, literature }).await
        });
        work.await
    }
}

/// A specialist's result.
pub(super) struct Work {
    pub content: JsonObject,
    pub conflict: Option<Conflict>,
    /// Words of our own, with which the reply must begin.
    pub caveat: Option<String>,
}

impl Work {
    fn new(fields: &impl Serialize, page: Page, conflict: Option<Conflict>) -> Self {
        let mut content = serde_json::json!(fields).as_object().cloned().unwrap_or_default();
        content.insert(Artifact::MARKDOWN.into(), page.into_markdown().into());
        Self { content, conflict, caveat: None }
    }
}

/// A result, with where it disagrees with another specialist's.
#[derive(Serialize, Deserialize, JsonSchema)]
struct Opinion<T> {
    #[serde(flatten)]
    result: T,
    conflict: Option<Conflict>,
}

/// What a specialist works with.
#[derive(Clone, Copy)]
struct Bench<'a> {
    turn_context: &'a TurnContext<'a>,
    call: &'a ModelCall<'a>,
    research_context: &'a ResearchContext,
    plan: &'a TurnPlan,
    literature: &'a Literature,
}

impl Bench<'_> {
    fn page(&self) -> Page {
        Page::new(self.research_context.locale())
    }

    fn sources(&self) -> Sources<'_> {
        Sources::of(self.research_context, None)
    }

    /// The model is given the focal argument, the conversation, the latest artifacts and `more`.
    /// Its answer comes back checked against `sources`.
    async fn ask<T: JsonSchema + Serialize + DeserializeOwned>(
        &self,
        prompt: Part,
        more: Sections,
        sources: &Sources<'_>,
    ) -> Result<T, ModelError> {
        let (record, part) = (&self.plan.record, |part| {
            self.turn_context.prompts.get(part, self.research_context.locale())
        });
        let sections = Sections::default()
            .json(Tag::FocalArgument, Some(&record.answer.focal_argument))
            .artifacts(&self.research_context.latest_artifacts(record))
            .and(memory::section(&self.plan.memories))
            .and(more)
            .text(
                Tag::Request,
                record.answer.agent_call.as_ref().map(|call| call.justification.clone()),
            );
        let rules = format!("{}\n\n{}\n{}", part(prompt), part(Part::SPECIALIST), citations::RULE);
        // Reasoning and JSON take their part of the room.
        let limit = format!(
            "Write at most {} words in all.",
            (self.call.room_for_reply() * 2 / 5).min(2000)
        );
        let prompt =
            self.research_context.prompt(self.call.room_for::<T>(), rules, sections, &limit);
        sources.check_all(self.call.structured(prompt).await?)
    }
}

/// A specialist, as a model names it.
#[derive(Debug, Clone, Copy)]
pub(super) struct SpecialistName(pub &'static Specialist);

impl Serialize for SpecialistName {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.agent.serialize(out)
    }
}

impl<'de> Deserialize<'de> for SpecialistName {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let name = String::deserialize(json)?;
        let found = SPECIALISTS.iter().find(|it| it.agent.0.eq_ignore_ascii_case(name.trim()));
        found.map(Self).ok_or_else(|| D::Error::custom("no such agent"))
    }
}

impl JsonSchema for SpecialistName {
    fn schema_name() -> Cow<'static, str> {
        "SpecialistName".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names: Vec<_> = SPECIALISTS.iter().map(|specialist| specialist.agent).collect();
        json_schema!({ "type": "string", "enum": names })
    }
}
