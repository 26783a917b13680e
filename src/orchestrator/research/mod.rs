//! The research facilitator.
//!
//! ```text
//! message --> decide --> plan --> at most one specialist --> Communicator --> the reply
//!              ^   ^     (code)                                                  |
//!              |   '-- Memory, on a trigger                                      v
//!              '------ the cognitive model <--------------- Observer, in the background
//! ```
//!
//! A model proposes, and `plan` disposes: what must hold whatever a model says is decided there.
//! All that a model writes passes `SourceChecker` before it is stored or sent.

mod citations;
mod cognitive_model;
mod communicator;
mod decision;
mod links;
mod literature;
mod memory;
mod observer;
mod plan;
mod research_context;
mod sections;
mod sources;
mod specialists;
mod topic;

pub(crate) use literature::LiteratureSearch;
use plan::TurnPlan;
use research_context::ResearchContext;
use sections::PromptSections;
use sources::SourceChecker;
use specialists::SPECIALISTS;

use super::conversation::{Conversation, ReplyDraft};
use super::model::ModelError;
use super::turn_context::{NoModelReply, TurnContext};
use crate::config::DelegationMode;
use crate::domain::rules::NewObservation;
use crate::domain::{Agent, FixedReply, Locale, Result, TurnEvent, phrase};
use crate::persistence::Persistence;

/// Those that call the model.
pub(super) fn agents() -> impl Iterator<Item = Agent> {
    let specialists = SPECIALISTS.iter().map(|specialist| specialist.agent);
    [decision::DECISION, communicator::COMMUNICATOR, observer::OBSERVER]
        .into_iter()
        .chain(specialists)
}

pub(crate) fn specialist_names() -> Vec<&'static str> {
    SPECIALISTS.iter().map(|specialist| specialist.agent.0).collect()
}

pub(super) struct Facilitator {
    pub persistence: Persistence,
    pub literature: LiteratureSearch,
    pub delegation: DelegationMode,
}

impl Facilitator {
    pub(super) async fn reply(
        &self,
        context: &TurnContext<'_>,
        conversation: Conversation,
    ) -> Result<ReplyDraft> {
        let research = self.research(conversation).await?;
        let mut plan = TurnPlan::unchanged(&research);
        let mut draft = match self.work(context, &research, &mut plan).await {
            Ok(text) => ReplyDraft::new(text),
            Err(NoModelReply::Failed(error)) => return Err(error),
            Err(NoModelReply::Concern(kind)) => ReplyDraft::concern(kind),
            Err(NoModelReply::FixedReply(why)) => {
                // What was made of a declined message would carry its words into later prompts.
                if why == FixedReply::Declined {
                    plan = TurnPlan::unchanged(&research);
                }
                plan.leave_unsaid();
                let text = research.say(&match (&plan.record.answer.artifact, plan.specialist) {
                    _ if why == FixedReply::Declined => phrase!("notice-declined"),
                    (Some(_), _) => phrase!("research-notice-artifact"),
                    (None, Some(_)) => phrase!("research-notice-no-result"),
                    (None, None) => phrase!("research-notice"),
                });
                // It voids what may have been streamed.
                context.tell(TurnEvent::Step(communicator::COMMUNICATOR));
                context.tell(TurnEvent::Delta(text.clone()));
                ReplyDraft::notice(why, text)
            }
        };
        plan.record.answer.backstage = context.backstage();
        draft.research = Some(plan.record);
        Ok(match research.has_cut_message.get() {
            true => draft.read_in_part(context, research.locale()),
            false => draft,
        })
    }

    pub(super) async fn observe(
        &self,
        context: &TurnContext<'_>,
        conversation: Conversation,
    ) -> Result<NewObservation> {
        Ok(observer::observe(context, &self.research(conversation).await?).await?)
    }

    async fn research(&self, conversation: Conversation) -> Result<ResearchContext> {
        ResearchContext::load(&self.persistence, conversation, self.literature.is_on()).await
    }

    /// The reply's text. At a halt, `plan` keeps all that was done by then.
    async fn work(
        &self,
        context: &TurnContext<'_>,
        research: &ResearchContext,
        plan: &mut TurnPlan,
    ) -> Result<String, NoModelReply> {
        *plan = TurnPlan::new(
            decision::make(context, research, &self.persistence).await?,
            research,
            self.delegation,
        );
        // Sending such a turn again would repeat a long call and a search, and the student can ask anew.
        let has_specialist = plan.specialist.is_some();
        let halt = |error| match error {
            ModelError::Unusable(cause) if has_specialist => {
                log::error!(session_id:% = research.session_id(), cause = Locale::En.say(&cause); "result_unusable");
                NoModelReply::FixedReply(FixedReply::NoResult)
            }
            error => context.halt(error),
        };
        if let Some(specialist) = plan.specialist {
            let work = specialist
                .run(context, research, &plan.record, &plan.memories, &self.literature)
                .await
                .map_err(halt)?;
            plan.add(specialist, work, research);
        }
        communicator::speak(context, research, plan).await.map_err(halt)
    }
}
