//! What a specialist is, what it works with, and what it gives back.

use futures_util::future::LocalBoxFuture;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::markdown_builder::MarkdownBuilder;
use crate::domain::{Agent, Artifact, Conflict, JsonObject, Phrase, TurnRecord};
use crate::orchestrator::research::{
    LiteratureSearch, PromptSections, ResearchContext, SourceChecker, citations, memory,
};
use crate::orchestrator::{ModelCall, ModelError, PromptFile, PromptTag, TurnContext};

#[derive(Debug)]
pub(in crate::orchestrator::research) struct Specialist {
    pub agent: Agent,
    /// Of its artifacts.
    pub kind: &'static str,
    /// What it does, as the decision is told and as the student is offered it.
    pub purpose: &'static str,
    pub(super) work: for<'a> fn(
        SpecialistContext<'a>,
    ) -> LocalBoxFuture<'a, Result<SpecialistOutput, ModelError>>,
}

impl Specialist {
    pub(in crate::orchestrator::research) async fn run(
        &self,
        context: &TurnContext<'_>,
        research: &ResearchContext,
        record: &TurnRecord,
        memories: &Option<Vec<String>>,
        literature: &LiteratureSearch,
    ) -> Result<SpecialistOutput, ModelError> {
        let work = context.step(self.agent, async |call| {
            call.is_long = true;
            (self.work)(SpecialistContext { context, call, research, record, memories, literature })
                .await
        });
        work.await
    }
}

/// A specialist's result.
pub(in crate::orchestrator::research) struct SpecialistOutput {
    pub content: JsonObject,
    pub conflict: Option<Conflict>,
    /// Words of our own, with which the reply must begin.
    pub caveat: Option<String>,
}

impl SpecialistOutput {
    pub(super) fn new(
        fields: &impl Serialize,
        page: MarkdownBuilder,
        conflict: Option<Conflict>,
    ) -> Self {
        let mut content = serde_json::json!(fields).as_object().cloned().unwrap_or_default();
        content.insert(Artifact::MARKDOWN.into(), page.into_markdown().into());
        Self { content, conflict, caveat: None }
    }
}

/// A result, with where it disagrees with another specialist's.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct WithConflict<T> {
    #[serde(flatten)]
    pub result: T,
    pub conflict: Option<Conflict>,
}

/// What a specialist works with.
#[derive(Clone, Copy)]
pub(super) struct SpecialistContext<'a> {
    context: &'a TurnContext<'a>,
    pub call: &'a ModelCall<'a>,
    pub research: &'a ResearchContext,
    /// This turn's decision.
    pub record: &'a TurnRecord,
    memories: &'a Option<Vec<String>>,
    pub literature: &'a LiteratureSearch,
}

impl SpecialistContext<'_> {
    pub(super) fn say(&self, phrase: &Phrase) -> String {
        self.research.say(phrase)
    }

    pub(super) fn page(&self) -> MarkdownBuilder {
        MarkdownBuilder::new(self.research.locale())
    }

    pub(super) fn sources(&self) -> SourceChecker<'_> {
        SourceChecker::of(self.research, None)
    }

    /// The model is given the focal argument, the conversation, the latest artifacts and `more`.
    /// Its answer comes back checked against `sources`.
    pub(super) async fn ask<T: JsonSchema + Serialize + DeserializeOwned>(
        &self,
        prompt: PromptFile,
        more: PromptSections,
        sources: &SourceChecker<'_>,
    ) -> Result<T, ModelError> {
        // Reasoning and JSON take their part of the room.
        let most_words = (self.call.room_for_reply() * 2 / 5).min(2000);
        self.ask_within(most_words, prompt, more, sources).await
    }

    /// The same, for a short answer. A small model writes as many words as it is allowed.
    pub(super) async fn ask_within<T: JsonSchema + Serialize + DeserializeOwned>(
        &self,
        most_words: usize,
        prompt: PromptFile,
        more: PromptSections,
        sources: &SourceChecker<'_>,
    ) -> Result<T, ModelError> {
        let (record, part) =
            (self.record, |part| self.context.prompts.get(part, self.research.locale()));
        let sections = PromptSections::default()
            .json(PromptTag::FocalArgument, Some(&record.answer.focal_argument))
            .artifacts(&self.research.latest_artifacts(record))
            .and(memory::section(self.memories))
            .and(more)
            .text(
                PromptTag::Request,
                record.answer.agent_call.as_ref().map(|call| call.justification.clone()),
            );
        let rules =
            format!("{}\n\n{}\n{}", part(prompt), part(PromptFile::SPECIALIST), citations::RULE);
        let limit = format!("Write at most {most_words} words in all.");
        let prompt = self.research.prompt(self.call.room_for::<T>(), rules, sections, &limit);
        sources.check_all(self.call.structured(prompt).await?)
    }
}
