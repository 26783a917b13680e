//! The decision: what a model proposes for this turn, after at most one consultation.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::specialists::{SPECIALISTS, SpecialistName};
use super::{ResearchContext, Sections, Sources, memory, observer, topic};
use crate::domain::text::fold;
use crate::domain::{Agent, Conflict, Intent, NextStep, Result, named_enum};
use crate::orchestrator::turn_context::Halt;
use crate::orchestrator::{Part, Tag, TurnContext};
use crate::persistence::Persistence;

pub(super) const DECISION: Agent = Agent("decision");

/// After this many hours the student counts as returning, and is given a summing-up.
const AWAY: i64 = 2;

/// How many of the earlier choices and assumptions the model is reminded of.
const REMINDERS: usize = 12;

const SEARCH_IS_OFF: &str = "\nThe literature search is turned off. Call the researcher only if the student asks for a search.";

/// What models write in place of null.
const NOTHING: [&str; 12] = [
    "",
    "null",
    "none",
    "n/a",
    "unknown",
    "unclear",
    "unspecified",
    "not specified",
    "nenhum",
    "nenhuma",
    "nao especificado",
    "nao especificada",
];

/// The fields are in the order in which a model is to think of them.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct Decision {
    /// Anthropic may refuse a request with a field named `reasoning`. A school's own prompt may
    /// still use that word, and so lead a model to it.
    #[serde(alias = "reasoning")]
    pub reason: String,
    #[serde(default)]
    pub changed_direction: bool,
    pub focal_argument: Focus,
    pub choice: Option<String>,
    #[serde(default)]
    pub conflict_settled: bool,
    pub consult: Option<Consultation>,
    pub memory_keywords: Option<String>,
    pub next_step: NextStep,
    pub agent_call: Option<Proposal>,
    pub conflict: Option<Conflict>,
    #[serde(default)]
    pub options: Vec<String>,
    pub assumption: Option<String>,
    #[serde(default)]
    pub reply_must_say: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct Focus {
    #[serde(default)]
    pub intent: Intent,
    #[serde(default, deserialize_with = "detail")]
    pub subject: Option<String>,
    #[serde(default, deserialize_with = "detail")]
    pub population: Option<String>,
    #[serde(default, deserialize_with = "detail")]
    pub metrics: Option<String>,
    #[serde(default, deserialize_with = "detail")]
    pub article_type: Option<String>,
}

pub(super) fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !NOTHING.contains(&fold(text.trim()).as_str()))
}

/// A text, or a list of them.
fn detail<'de, D: Deserializer<'de>>(json: D) -> Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(json)? {
        Value::Array(items) => {
            Some(items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", "))
        }
        other => other.as_str().map(String::from),
    })
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct Proposal {
    pub agent: SpecialistName,
    #[serde(default)]
    pub justification: String,
}

named_enum! {
    pub(super) enum Consultation {
        Observer = "observer",
        Memory = "memory",
    }
}

pub(super) struct Decided {
    pub decision: Decision,
    /// What Memory found, where it was searched.
    pub memories: Option<Vec<String>>,
    /// Whether the decision asked Memory for something that it does not have.
    pub lacks_memory: bool,
}

pub(super) async fn make(
    turn_context: &TurnContext<'_>,
    research_context: &ResearchContext,
    persistence: &Persistence,
) -> Result<Decided, Halt> {
    let recall = async |about: &str| {
        memory::recall(turn_context, persistence, research_context, about).await
    };
    let mut memories = None;
    if let Some((turn, model)) = &research_context.cognitive_model
        && *turn + 1 == research_context.turn()
        && !model.contradictions.is_empty()
    {
        memories = Some(recall(&model.contradictions.join(" ")).await?);
    }
    let mut decision = ask(turn_context, research_context, memory::section(&memories)).await?;

    let mut lacks_memory = false;
    let advice = match decision.consult {
        None => None,
        Some(Consultation::Observer) => observer::consult(turn_context, research_context)
            .await
            .map(|it| memory::section(&memories).and(it)),
        Some(Consultation::Memory) => {
            let keywords = decision.memory_keywords.as_deref().filter(|it| !it.trim().is_empty());
            let found =
                recall(keywords.unwrap_or(&research_context.conversation.latest.content)).await?;
            (lacks_memory, memories) = (found.is_empty(), Some(found));
            Some(memory::section(&memories))
        }
    };
    if let Some(advice) = advice {
        decision = ask(turn_context, research_context, advice).await?;
    }
    Ok(Decided { decision, memories, lacks_memory })
}

async fn ask(
    turn_context: &TurnContext<'_>,
    research_context: &ResearchContext,
    advice: Sections,
) -> Result<Decision, Halt> {
    let specialists = SPECIALISTS.iter().map(|it| format!("\n- {}: {}", it.agent, it.purpose));
    let rules = turn_context.prompts.get(Part::DECISION, research_context.locale())
        + &specialists.collect::<String>()
        + if research_context.can_search { "" } else { SEARCH_IS_OFF };
    let decided = turn_context.step(DECISION, async |call| {
        let prompt = research_context.prompt(
            call.room_for::<Decision>(),
            rules,
            state_of(research_context).and(advice),
            "",
        );
        let decision: Decision = call.structured(prompt).await?;
        let labels = (decision.focal_argument.clone(), decision.memory_keywords.clone());
        let sources = Sources::of(research_context, None);
        let decision = sources.check_all(decision)?;
        let (focal_argument, memory_keywords) = sources.for_labels().check_all(labels)?;
        Ok(Decision { focal_argument, memory_keywords, ..decision })
    });
    decided.await.map_err(|error| turn_context.halt(error))
}

fn state_of(research_context: &ResearchContext) -> Sections {
    let (last, conversation) = (research_context.last_record(), &research_context.conversation);
    let answer = last.map(|record| &record.answer);
    let records = || research_context.turns.iter().rev().map(|(_, record)| record);
    let away = conversation
        .history
        .last()
        .map(|it| (conversation.latest.created_at - it.created_at).num_hours());
    let suggested = answer
        .filter(|it| it.next_step == NextStep::SuggestAgent)
        .and_then(|it| it.agent_call.as_ref());
    let offered = answer
        .into_iter()
        .flat_map(|it| it.options.clone())
        .chain(suggested.map(|it| format!("call_agent {}", it.agent)));
    let earlier_topics = topic::left(research_context)
        .into_iter()
        .filter_map(|it| it.answer.focal_argument.subject.as_ref())
        .take(REMINDERS);
    let sections = Sections::default()
        .json(Tag::FocalArgument, answer.map(|it| &it.focal_argument))
        .artifacts(
            &last.map(|record| research_context.latest_artifacts(record)).unwrap_or_default(),
        )
        .lines(Tag::EarlierTopics, earlier_topics)
        .lines(Tag::Choices, records().filter_map(|it| it.answer.choice.as_ref()).take(REMINDERS))
        .lines(
            Tag::AssumptionsNamed,
            records().filter_map(|it| it.assumption.as_ref()).take(REMINDERS),
        )
        .lines(Tag::Offered, offered)
        .json(Tag::Conflict, answer.and_then(|it| it.conflict.as_ref()))
        .text(Tag::HoursAway, away.filter(|hours| *hours >= AWAY).map(|hours| hours.to_string()));
    sections.and(
        research_context
            .cognitive_model
            .as_ref()
            .map(|(_, model)| model.sections())
            .unwrap_or_default(),
    )
}
