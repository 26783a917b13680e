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

mod communicator;
mod decision;
mod dossier;
mod literature;
mod memory;
mod observer;
mod plan;
mod sources;
mod specialists;

use dossier::{Dossier, Sections};
pub(crate) use literature::Literature;
use plan::Plan;
use sources::Sources;
pub(crate) use specialists::SPECIALISTS;

use super::conversation::{Conversation, Draft};
use super::model::ModelError;
use super::stage::Stage;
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
        let dossier = Dossier::load(&self.persistence, conversation).await?;
        let mut plan = Plan::unchanged(&dossier);
        let mut draft = match self.work(stage, &dossier, &mut plan).await? {
            Ok(text) => Draft::new(text),
            Err(why) => {
                let text = dossier.say(&match (why, &plan.record.answer.artifact) {
                    (Notice::NoResult, _) => phrase!("research-notice-no-result"),
                    (_, Some(_)) => phrase!("research-notice-artifact"),
                    (_, None) => phrase!("tutor-notice"),
                });
                // It voids what may have been streamed.
                stage.tell(TurnEvent::Step(communicator::COMMUNICATOR));
                stage.tell(TurnEvent::Delta(text.clone()));
                Draft::notice(why, text)
            }
        };
        plan.record.answer.backstage = stage.backstage();
        draft.research = Some(plan.record);
        Ok(draft)
    }

    pub(super) async fn observe(
        &self,
        stage: &Stage<'_>,
        conversation: Conversation,
    ) -> Result<NewObservation> {
        Ok(observer::observe(stage, &Dossier::load(&self.persistence, conversation).await?).await?)
    }

    /// The reply's text, or why a notice stands in for it. `plan` keeps all that was done by then.
    async fn work(
        &self,
        stage: &Stage<'_>,
        dossier: &Dossier,
        plan: &mut Plan,
    ) -> Result<Result<String, Notice>> {
        let Some(decided) = decision::make(stage, dossier, &self.persistence).await? else {
            return Ok(Err(Notice::Declined));
        };
        *plan = Plan::new(decided, dossier, self.delegation);
        if let Some(specialist) = plan.specialist {
            match specialist.run(stage, dossier, plan, &self.literature).await {
                Ok(work) => plan.add(specialist, work, dossier),
                Err(ModelError::Declined) => return Ok(Err(Notice::Declined)),
                // Sending the turn again would only repeat it, and the student can ask in other words.
                Err(ModelError::Unusable(cause)) => {
                    let (agent, cause) = (specialist.agent, Locale::En.say(&cause));
                    log::error!(session_id:% = dossier.session_id(), agent:%, cause; "specialist_failed");
                    return Ok(Err(Notice::NoResult));
                }
                Err(error) => return Err(error.into()),
            }
        }
        match communicator::speak(stage, dossier, plan).await {
            Ok(text) => Ok(text.ok_or(Notice::ChecksFailed)),
            Err(ModelError::Declined) => Ok(Err(Notice::Declined)),
            Err(error) => Err(error.into()),
        }
    }
}
