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
//! All that a model writes passes `Sources` before it is stored or sent.

mod citations;
mod communicator;
mod decision;
mod links;
mod literature;
mod memory;
mod observer;
mod plan;
mod research_context;
mod sources;
mod specialists;
mod topic;

pub(crate) use literature::Literature;
use plan::TurnPlan;
use research_context::{ResearchContext, Sections};
use sources::Sources;
pub(crate) use specialists::SPECIALISTS;

use super::conversation::{Conversation, Draft};
use super::model::ModelError;
use super::turn_context::{Halt, TurnContext};
use crate::config::Delegation;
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

pub(super) struct Facilitator {
    pub persistence: Persistence,
    pub literature: Literature,
    pub delegation: Delegation,
}

impl Facilitator {
    pub(super) async fn reply(
        &self,
        turn_context: &TurnContext<'_>,
        conversation: Conversation,
    ) -> Result<Draft> {
        let research_context = self.research_context(conversation).await?;
        let mut plan = TurnPlan::unchanged(&research_context);
        let mut draft = match self.work(turn_context, &research_context, &mut plan).await {
            Ok(text) => Draft::new(text),
            Err(Halt::Failed(error)) => return Err(error),
            Err(Halt::FixedReply(why)) => {
                // What was made of a declined message would carry its words into later prompts.
                if why == FixedReply::Declined {
                    plan = TurnPlan::unchanged(&research_context);
                }
                plan.leave_unsaid();
                let text =
                    research_context.say(&match (&plan.record.answer.artifact, plan.specialist) {
                        _ if why == FixedReply::Declined => phrase!("notice-declined"),
                        (Some(_), _) => phrase!("research-notice-artifact"),
                        (None, Some(_)) => phrase!("research-notice-no-result"),
                        (None, None) => phrase!("tutor-notice"),
                    });
                // It voids what may have been streamed.
                turn_context.tell(TurnEvent::Step(communicator::COMMUNICATOR));
                turn_context.tell(TurnEvent::Delta(text.clone()));
                Draft::notice(why, text)
            }
        };
        plan.record.answer.backstage = turn_context.backstage();
        draft.research = Some(plan.record);
        Ok(match research_context.has_cut_message.get() {
            true => draft.read_in_part(turn_context, research_context.locale()),
            false => draft,
        })
    }

    pub(super) async fn observe(
        &self,
        turn_context: &TurnContext<'_>,
        conversation: Conversation,
    ) -> Result<NewObservation> {
        Ok(observer::observe(turn_context, &self.research_context(conversation).await?).await?)
    }

    async fn research_context(&self, conversation: Conversation) -> Result<ResearchContext> {
        ResearchContext::load(&self.persistence, conversation, self.literature.is_on()).await
    }

    /// The reply's text. At a halt, `plan` keeps all that was done by then.
    async fn work(
        &self,
        turn_context: &TurnContext<'_>,
        research_context: &ResearchContext,
        plan: &mut TurnPlan,
    ) -> Result<String, Halt> {
        *plan = TurnPlan::new(
            decision::make(turn_context, research_context, &self.persistence).await?,
            research_context,
            self.delegation,
        );
        // Sending such a turn again would repeat a long call and a search, and the student can ask anew.
        let has_specialist = plan.specialist.is_some();
        let halt = |error| match error {
            ModelError::Unusable(cause) if has_specialist => {
                log::error!(session_id:% = research_context.session_id(), cause = Locale::En.say(&cause); "result_unusable");
                Halt::FixedReply(FixedReply::NoResult)
            }
            error => turn_context.halt(error),
        };
        if let Some(specialist) = plan.specialist {
            let work = specialist
                .run(turn_context, research_context, plan, &self.literature)
                .await
                .map_err(halt)?;
            plan.add(specialist, work, research_context);
        }
        communicator::speak(turn_context, research_context, plan).await.map_err(halt)
    }
}
