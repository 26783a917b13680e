//! What is done with a decision. These rules hold whatever a model says.

use super::decision::DecisionWithMemories;
use super::specialists::{ArticleMaterial, Specialist, SpecialistOutput, has_whole_article};
use super::topic::given;
use super::{ResearchContext, topic};
use crate::config::DelegationMode;
use crate::domain::text::telling_words;
use crate::domain::{AgentCall, Artifact, Conflict, NextStep, TurnRecord};

const MOST_OPTIONS: usize = 5;

pub(super) struct TurnPlan {
    pub record: TurnRecord,
    /// The one that is to run now.
    pub specialist: Option<&'static Specialist>,
    /// The one that is only offered.
    pub offer: Option<&'static Specialist>,
    pub gist: String,
    pub memories: Option<Vec<String>>,
    /// Words of our own, with which the reply must begin.
    pub caveat: Option<String>,
}

impl TurnPlan {
    /// A turn that decides nothing, and so loses nothing.
    pub(super) fn unchanged(research: &ResearchContext) -> Self {
        Self {
            record: TurnRecord::unchanged(research.last_record()),
            specialist: None,
            offer: None,
            gist: String::new(),
            memories: None,
            caveat: None,
        }
    }

    pub(super) fn new(
        DecisionWithMemories { decision, memories, lacks_memory }: DecisionWithMemories,
        research: &ResearchContext,
        delegation: DelegationMode,
    ) -> Self {
        let mut plan =
            Self { gist: decision.reply_must_say, memories, ..Self::unchanged(research) };
        topic::refocus(
            &mut plan.record,
            decision.focal_argument,
            decision.changed_direction,
            research,
        );

        let wants_work = matches!(decision.next_step, NextStep::CallAgent | NextStep::SuggestAgent);
        let proposal = decision.agent_call.filter(|_| wants_work && !lacks_memory);
        let next_step = match (&proposal, delegation) {
            (Some(it), DelegationMode::Ask)
                if decision.next_step != NextStep::CallAgent
                    || !was_suggested(it.agent.0, research) =>
            {
                plan.offer = Some(it.agent.0);
                NextStep::SuggestAgent
            }
            (Some(it), _) => {
                plan.specialist = Some(it.agent.0);
                NextStep::CallAgent
            }
            (None, _) if wants_work || lacks_memory => NextStep::Clarify,
            (None, _) => decision.next_step,
        };

        let kinds = research.latest_artifacts(&plan.record).len();
        let TurnRecord { answer, assumption, .. } = &mut plan.record;
        (answer.next_step, answer.reasoning, answer.choice) =
            (next_step, decision.reason, given(decision.choice));
        answer.agent_call = proposal.map(|it| AgentCall {
            agent: it.agent.0.agent.to_string(),
            justification: it.justification,
        });
        answer.options = decision
            .options
            .into_iter()
            .filter_map(|it| given(Some(it)))
            .take(MOST_OPTIONS)
            .collect();
        *assumption = given(decision.assumption)
            .filter(|it| next_step == NextStep::Explore && !was_named(it, research));

        answer.conflict = match decision.conflict_settled && answer.conflict.is_some() {
            true => None,
            false => answer.conflict.take().or(between_specialists(decision.conflict, kinds)),
        };
        plan.review_ending(research);
        plan
    }

    pub(super) fn add(
        &mut self,
        specialist: &Specialist,
        work: SpecialistOutput,
        research: &ResearchContext,
    ) {
        let latest = research.latest_artifacts(&self.record);
        let (kind, answer) = (specialist.kind, &mut self.record.answer);
        let others = latest.into_iter().filter(|it| it.kind != kind);
        answer.conflict =
            between_specialists(work.conflict, others.count() + 1).or(answer.conflict.take());
        let versions = research.artifacts.iter().filter(|it| it.kind == kind).map(|it| it.version);
        let version = versions.max().unwrap_or(0) + 1;
        answer.artifact = Some(Artifact {
            kind: kind.into(),
            version,
            turn_number: research.turn(),
            topic: answer.focal_argument.subject.clone(),
            topic_is_current: true,
            content: work.content,
        });
        self.caveat = work.caveat;
        self.review_ending(research);
    }

    /// A notice offers nothing, and names no assumption.
    pub(super) fn leave_unsaid(&mut self) {
        (self.record.answer.options, self.record.assumption) = (Vec::new(), None);
        if self.offer.take().is_some() {
            (self.record.answer.next_step, self.record.answer.agent_call) =
                (NextStep::RespondDirect, None);
        }
    }

    fn review_ending(&mut self, research: &ResearchContext) {
        let is_whole =
            has_whole_article(&ArticleMaterial::of(&self.record, research), research.locale());
        self.record.answer.end_proposed = is_whole && self.record.answer.conflict.is_none();
    }
}

fn was_suggested(specialist: &Specialist, research: &ResearchContext) -> bool {
    research.turns.last().is_some_and(|(turn, TurnRecord { answer, .. })| {
        *turn + 1 == research.turn()
            && answer.next_step == NextStep::SuggestAgent
            && answer.agent_call.as_ref().is_some_and(|call| call.agent == specialist.agent.0)
    })
}

/// Two wordings count as one assumption where they share most of their words.
fn was_named(assumption: &str, research: &ResearchContext) -> bool {
    let words = telling_words(assumption);
    let mut earlier = research
        .turns
        .iter()
        .filter_map(|(_, record)| record.assumption.as_deref())
        .map(telling_words);
    earlier.any(|it| 5 * it.intersection(&words).count() >= 3 * it.union(&words).count())
}

/// It takes two positions, and the results of two specialists.
fn between_specialists(conflict: Option<Conflict>, kinds: usize) -> Option<Conflict> {
    let mut conflict = conflict.filter(|_| kinds >= 2)?;
    conflict.positions.retain(|position| !position.claim.trim().is_empty());
    Some(conflict).filter(|it| it.positions.len() >= 2)
}
