//! The Communicator: it puts a plan into words, and decides nothing.
//!
//! Its text goes out a sentence at a time, each only after its sources are checked.

use std::cell::{Cell, RefCell};

use super::{PromptSections, ResearchContext, SourceChecker, TurnPlan, citations, memory};
use crate::domain::{Agent, TurnEvent};
use crate::orchestrator::{ModelError, PromptFile, PromptTag, TurnContext};

pub(super) const COMMUNICATOR: Agent = Agent("communicator");

pub(super) async fn speak(
    context: &TurnContext<'_>,
    research: &ResearchContext,
    plan: &TurnPlan,
) -> Result<String, ModelError> {
    let part = |part| context.prompts.get(part, research.locale());
    let rules = format!(
        "{}\n{}\n{}",
        part(PromptFile::COMMUNICATOR),
        citations::RULE,
        part(research.conversation.details.persona.into())
    );
    let sources = SourceChecker::of(research, plan.record.answer.artifact.as_ref());
    let check = |text: &str| {
        let checked = sources.check(text);
        let parts = plan
            .caveat
            .iter()
            .map(String::as_str)
            .chain(Some(checked.trim()).filter(|it| !it.is_empty()));
        parts.collect::<Vec<_>>().join("\n\n")
    };
    let (stream, checked_length) =
        (ReplyStream { context, sent: RefCell::default() }, Cell::new(0));
    let on_text = |so_far: &str| {
        let finished = citations::finished_sentences(so_far);
        if checked_length.replace(finished.len()) != finished.len() {
            stream.show(&check(finished));
        }
    };

    let text = context.step(COMMUNICATOR, async |call| {
        let prompt = research.prompt(
            call.room(),
            rules,
            sections(research, plan),
            &part(PromptFile::COMMUNICATOR_TURN),
        );
        call.stream(&prompt, &on_text).await
    });
    let text = check(&text.await?);
    stream.show(&text);
    Ok(text)
}

/// It is told no agent's name.
fn sections(research: &ResearchContext, plan: &TurnPlan) -> PromptSections {
    let (answer, before) =
        (&plan.record.answer, research.last_record().map(|record| &record.answer));
    let is_newly_whole = answer.end_proposed
        && (answer.artifact.is_some() || !before.is_some_and(|it| it.end_proposed));
    PromptSections::default()
        .json(PromptTag::FocalArgument, Some(&answer.focal_argument))
        .and(memory::section(&plan.memories))
        .text(PromptTag::Gist, plan.gist.clone())
        .text(
            PromptTag::Result,
            answer.artifact.as_ref().map(|artifact| artifact.markdown().to_owned()),
        )
        .text(PromptTag::Offer, plan.offer.map(|specialist| specialist.purpose.to_owned()))
        .text(PromptTag::Assumption, plan.record.assumption.clone())
        .lines(PromptTag::Options, &answer.options)
        .json(PromptTag::Conflict, answer.conflict.as_ref())
        .text(PromptTag::Ending, is_newly_whole.then(|| "The article lacks nothing.".to_owned()))
}

struct ReplyStream<'a> {
    context: &'a TurnContext<'a>,
    sent: RefCell<String>,
}

impl ReplyStream<'_> {
    /// Makes `text` what the listeners have. Where it does not go on from that, as in a new attempt,
    /// a step tells them to start again.
    fn show(&self, text: &str) {
        let sent = self.sent.replace(text.to_owned());
        let more = text.strip_prefix(&sent).unwrap_or_else(|| {
            self.context.tell(TurnEvent::Step(COMMUNICATOR));
            text
        });
        if !more.is_empty() {
            self.context.tell(TurnEvent::Delta(more.to_owned()));
        }
    }
}
