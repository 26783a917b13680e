//! The Communicator: it puts a plan into words, and decides nothing.
//!
//! Its text goes out a sentence at a time, each only after its sources are checked.

use std::cell::{Cell, RefCell};

use super::{ResearchContext, Sections, Sources, TurnPlan, citations, memory};
use crate::domain::{Agent, TurnEvent};
use crate::orchestrator::{ModelError, Part, Tag, TurnContext};

pub(super) const COMMUNICATOR: Agent = Agent("communicator");

pub(super) async fn speak(
    turn_context: &TurnContext<'_>,
    research_context: &ResearchContext,
    plan: &TurnPlan,
) -> Result<String, ModelError> {
    let part = |part| turn_context.prompts.get(part, research_context.locale());
    let rules = format!(
        "{}\n{}\n{}",
        part(Part::COMMUNICATOR),
        citations::RULE,
        part(research_context.conversation.details.persona.into())
    );
    let sources = Sources::of(research_context, plan.record.answer.artifact.as_ref());
    let check = |text: &str| {
        let checked = sources.check(text);
        let parts = plan
            .caveat
            .iter()
            .map(String::as_str)
            .chain(Some(checked.trim()).filter(|it| !it.is_empty()));
        parts.collect::<Vec<_>>().join("\n\n")
    };
    let (outlet, checked_length) =
        (Outlet { turn_context, sent: RefCell::default() }, Cell::new(0));
    let on_text = |so_far: &str| {
        let finished = citations::finished_sentences(so_far);
        if checked_length.replace(finished.len()) != finished.len() {
            outlet.show(&check(finished));
        }
    };

    let text = turn_context.step(COMMUNICATOR, async |call| {
        let prompt = research_context.prompt(
            call.room(),
            rules,
            sections(research_context, plan),
            &part(Part::COMMUNICATOR_TURN),
        );
        call.stream(&prompt, &on_text).await
    });
    let text = check(&text.await?);
    outlet.show(&text);
    Ok(text)
}

/// It is told no agent's name.
fn sections(research_context: &ResearchContext, plan: &TurnPlan) -> Sections {
    let (answer, before) =
        (&plan.record.answer, research_context.last_record().map(|record| &record.answer));
    let is_newly_whole = answer.end_proposed
        && (answer.artifact.is_some() || !before.is_some_and(|it| it.end_proposed));
    Sections::default()
        .json(Tag::FocalArgument, Some(&answer.focal_argument))
        .and(memory::section(&plan.memories))
        .text(Tag::Gist, plan.gist.clone())
        .text(Tag::Result, answer.artifact.as_ref().map(|artifact| artifact.markdown().to_owned()))
        .text(Tag::Offer, plan.offer.map(|specialist| specialist.purpose.to_owned()))
        .text(Tag::Assumption, plan.record.assumption.clone())
        .lines(Tag::Options, &answer.options)
        .json(Tag::Conflict, answer.conflict.as_ref())
        .text(Tag::Ending, is_newly_whole.then(|| "The article lacks nothing.".to_owned()))
}

struct Outlet<'a> {
    turn_context: &'a TurnContext<'a>,
    sent: RefCell<String>,
}

impl Outlet<'_> {
    /// Makes `text` what the listeners have. Where it does not go on from that, as in a new attempt,
    /// a step tells them to start again.
    fn show(&self, text: &str) {
        let sent = self.sent.replace(text.to_owned());
        let more = text.strip_prefix(&sent).unwrap_or_else(|| {
            self.turn_context.tell(TurnEvent::Step(COMMUNICATOR));
            text
        });
        if !more.is_empty() {
            self.turn_context.tell(TurnEvent::Delta(more.to_owned()));
        }
    }
}
