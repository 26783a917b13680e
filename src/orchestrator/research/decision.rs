//! The decision: what a model proposes for this turn, after at most one consultation.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::specialists::{SPECIALISTS, SpecialistName};
use super::topic::ProposedFocus;
use super::{PromptSections, ResearchContext, SourceChecker, memory, observer, topic};
use crate::domain::{Agent, ConcernKind, Conflict, NextStep, Result, named_enum};
use crate::orchestrator::model_concern::ModelConcern;
use crate::orchestrator::turn_context::NoModelReply;
use crate::orchestrator::{PromptFile, PromptTag, TurnContext};
use crate::persistence::Persistence;

pub(super) const DECISION: Agent = Agent("decision");

/// After this many hours the student counts as returning, and is given a summing-up.
const AWAY: i64 = 2;

/// How many of the earlier choices and assumptions the model is reminded of.
const REMINDERS: usize = 12;

const SEARCH_IS_OFF: &str = "\nThe literature search is turned off. Call the researcher only if the student asks for a search.";

/// The fields are in the order in which a model is to think of them.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct Decision {
    #[serde(default)]
    pub needs_adult: bool,
    #[serde(default)]
    pub concern: ModelConcern,
    /// Anthropic may refuse a request with a field named `reasoning`. A school's own prompt may
    /// still use that word, and so lead a model to it.
    #[serde(alias = "reasoning")]
    pub reason: String,
    #[serde(default)]
    pub changed_direction: bool,
    pub focal_argument: ProposedFocus,
    pub choice: Option<String>,
    #[serde(default)]
    pub conflict_settled: bool,
    pub consult: Option<Consultation>,
    pub memory_keywords: Option<String>,
    pub next_step: NextStep,
    pub agent_call: Option<ProposedAgentCall>,
    pub conflict: Option<Conflict>,
    #[serde(default)]
    pub options: Vec<String>,
    pub assumption: Option<String>,
    #[serde(default)]
    pub reply_must_say: String,
}

/// The concern is read first, so that a fault in another field never loses it.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(with = "Decision")]
enum DecisionReply {
    Concern(ConcernKind),
    Decision(Box<Decision>),
}

impl TryFrom<Value> for DecisionReply {
    type Error = serde_json::Error;

    fn try_from(json: Value) -> serde_json::Result<Self> {
        let concern = json.get("concern").and_then(|it| ModelConcern::deserialize(it).ok());
        match concern.unwrap_or_default().kind(json.get("needs_adult") == Some(&Value::Bool(true)))
        {
            Some(kind) => Ok(Self::Concern(kind)),
            None => serde_json::from_value(json).map(Self::Decision),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct ProposedAgentCall {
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

pub(super) struct DecisionWithMemories {
    pub decision: Decision,
    /// What Memory found, where it was searched.
    pub memories: Option<Vec<String>>,
    /// Whether the decision asked Memory for something that it does not have.
    pub lacks_memory: bool,
}

pub(super) async fn make(
    context: &TurnContext<'_>,
    research: &ResearchContext,
    persistence: &Persistence,
) -> Result<DecisionWithMemories, NoModelReply> {
    let recall = async |about: &str| memory::recall(context, persistence, research, about).await;
    let mut memories = None;
    if let Some((turn, model)) = &research.cognitive_model
        && *turn + 1 == research.turn()
        && !model.contradictions.is_empty()
    {
        memories = Some(recall(&model.contradictions.join(" ")).await?);
    }
    let mut decision = ask(context, research, memory::section(&memories)).await?;

    let mut lacks_memory = false;
    let advice = match decision.consult {
        None => None,
        Some(Consultation::Observer) => {
            observer::consult(context, research).await.map(|it| memory::section(&memories).and(it))
        }
        Some(Consultation::Memory) => {
            let keywords = decision.memory_keywords.as_deref().filter(|it| !it.trim().is_empty());
            let found = recall(keywords.unwrap_or(&research.conversation.latest.content)).await?;
            (lacks_memory, memories) = (found.is_empty(), Some(found));
            Some(memory::section(&memories))
        }
    };
    if let Some(advice) = advice {
        decision = ask(context, research, advice).await?;
    }
    Ok(DecisionWithMemories { decision, memories, lacks_memory })
}

async fn ask(
    context: &TurnContext<'_>,
    research: &ResearchContext,
    advice: PromptSections,
) -> Result<Decision, NoModelReply> {
    let specialists = SPECIALISTS.iter().map(|it| format!("\n- {}: {}", it.agent, it.purpose));
    let rules = context.prompts.get(PromptFile::DECISION, research.locale())
        + &specialists.collect::<String>()
        + if research.can_search { "" } else { SEARCH_IS_OFF }
        + "\n\n"
        + &context.prompts.get(PromptFile::CONCERN, research.locale());
    let decided = context.step(DECISION, async |call| {
        let prompt =
            research.prompt(call.room_for::<Decision>(), rules, state_of(research).and(advice), "");
        let decision = match call.structured(prompt).await? {
            DecisionReply::Decision(decision) => *decision,
            DecisionReply::Concern(kind) => return Ok(Err(kind)),
        };
        let labels = (decision.focal_argument.clone(), decision.memory_keywords.clone());
        let sources = SourceChecker::of(research, None);
        let decision = sources.check_all(decision)?;
        let (focal_argument, memory_keywords) = sources.for_labels().check_all(labels)?;
        Ok(Ok(Decision { focal_argument, memory_keywords, ..decision }))
    });
    decided.await.map_err(|error| context.halt(error))?.map_err(NoModelReply::Concern)
}

fn state_of(research: &ResearchContext) -> PromptSections {
    let (last, conversation) = (research.last_record(), &research.conversation);
    let answer = last.map(|record| &record.answer);
    let records = || research.turns.iter().rev().map(|(_, record)| record);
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
    let earlier_topics = topic::left(research)
        .into_iter()
        .filter_map(|it| it.answer.focal_argument.subject.as_ref())
        .take(REMINDERS);
    let sections = PromptSections::default()
        .json(PromptTag::FocalArgument, answer.map(|it| &it.focal_argument))
        .artifacts(&last.map(|record| research.latest_artifacts(record)).unwrap_or_default())
        .lines(PromptTag::EarlierTopics, earlier_topics)
        .lines(
            PromptTag::Choices,
            records().filter_map(|it| it.answer.choice.as_ref()).take(REMINDERS),
        )
        .lines(
            PromptTag::AssumptionsNamed,
            records().filter_map(|it| it.assumption.as_ref()).take(REMINDERS),
        )
        .lines(PromptTag::Offered, offered)
        .json(PromptTag::Conflict, answer.and_then(|it| it.conflict.as_ref()))
        .text(
            PromptTag::HoursAway,
            away.filter(|hours| *hours >= AWAY).map(|hours| hours.to_string()),
        );
    sections.and(
        research.cognitive_model.as_ref().map(|(_, model)| model.sections()).unwrap_or_default(),
    )
}
