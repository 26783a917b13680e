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
mod dossier;
mod links;
mod literature;
mod memory;
mod observer;
mod plan;
mod sources;
mod specialists;
mod topic;

use dossier::{Dossier, Sections};
pub(crate) use literature::Literature;
use plan::Plan;
use sources::Sources;
pub(crate) use specialists::SPECIALISTS;

use super::conversation::{Conversation, Draft};
use super::model::ModelError;
use super::stage::{Halt, Stage};
use crate::config::Delegation;
use crate::domain::rules::NewObservation;
use crate::domain::{Agent, Locale, Notice, Result, TurnEvent, phrase};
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
        stage: &Stage<'_>,
        conversation: Conversation,
    ) -> Result<Draft> {
        let dossier = self.dossier(conversation).await?;
        let mut plan = Plan::unchanged(&dossier);
        let mut draft = match self.work(stage, &dossier, &mut plan).await {
            Ok(text) => Draft::new(text),
            Err(Halt::Failed(error)) => return Err(error),
            Err(Halt::Notice(why)) => {
                // What was made of a declined message would carry its words into later prompts.
                if why == Notice::Declined {
                    plan = Plan::unchanged(&dossier);
                }
                plan.leave_unsaid();
                let text = dossier.say(&match (&plan.record.answer.artifact, plan.specialist) {
                    _ if why == Notice::Declined => phrase!("notice-declined"),
                    (Some(_), _) => phrase!("research-notice-artifact"),
                    (None, Some(_)) => phrase!("research-notice-no-result"),
                    (None, None) => phrase!("tutor-notice"),
                });
                // It voids what may have been streamed.
                stage.tell(TurnEvent::Step(communicator::COMMUNICATOR));
                stage.tell(TurnEvent::Delta(text.clone()));
                Draft::notice(why, text)
            }
        };
        plan.record.answer.backstage = stage.backstage();
        draft.research = Some(plan.record);
        Ok(match dossier.has_cut_message.get() {
            true => draft.read_in_part(stage, dossier.locale()),
            false => draft,
        })
    }

    pub(super) async fn observe(
        &self,
        stage: &Stage<'_>,
        conversation: Conversation,
    ) -> Result<NewObservation> {
        Ok(observer::observe(stage, &self.dossier(conversation).await?).await?)
    }

    async fn dossier(&self, conversation: Conversation) -> Result<Dossier> {
        Dossier::load(&self.persistence, conversation, self.literature.is_on()).await
    }

    /// The reply's text. At a halt, `plan` keeps all that was done by then.
    async fn work(
        &self,
        stage: &Stage<'_>,
        dossier: &Dossier,
        plan: &mut Plan,
    ) -> Result<String, Halt> {
        *plan = Plan::new(
            decision::make(stage, dossier, &self.persistence).await?,
            dossier,
            self.delegation,
        );
        // Sending such a turn again would repeat a long call and a search, and the student can ask anew.
        let has_specialist = plan.specialist.is_some();
        let halt = |error| match error {
            ModelError::Unusable(cause) if has_specialist => {
                log::error!(session_id:% = dossier.session_id(), cause = Locale::En.say(&cause); "result_unusable");
                Halt::Notice(Notice::NoResult)
            }
            error => stage.halt(error),
        };
        if let Some(specialist) = plan.specialist {
            let work =
                specialist.run(stage, dossier, plan, &self.literature).await.map_err(halt)?;
            plan.add(specialist, work, dossier);
        }
        communicator::speak(stage, dossier, plan).await.map_err(halt)
    }
}
