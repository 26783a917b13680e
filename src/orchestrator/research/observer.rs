//! The Observer: it alone keeps the cognitive model. It informs a decision, and commands nothing.

use tokio::time::Instant;

use super::cognitive_model::CognitiveModel;
use super::{PromptSections, ResearchContext, SourceChecker};
use crate::domain::rules::NewObservation;
use crate::domain::{Agent, Locale, Observation};
use crate::orchestrator::{ModelCall, ModelError, PromptFile, PromptTag, TurnContext};

pub(super) const OBSERVER: Agent = Agent("observer");

/// The cognitive model after this turn.
pub(super) async fn observe(
    context: &TurnContext<'_>,
    research: &ResearchContext,
) -> Result<NewObservation, ModelError> {
    let look = context.step(OBSERVER, async |call| {
        call.is_background = true;
        look(context, research, call).await
    });
    let model = look.await?;
    let observation = Observation { turn: research.turn(), cognitive_model: model.stored() };
    Ok(NewObservation { observation, memories: model.memories(), backstage: context.backstage() })
}

/// Its view of the current message, for a decision that is unsure. It is not stored, and a failure
/// is only no advice.
pub(super) async fn consult(
    context: &TurnContext<'_>,
    research: &ResearchContext,
) -> Option<PromptSections> {
    let look = context.step(OBSERVER, async |call| {
        // The rest of the turn needs its time too.
        call.deadline = Instant::now() + (call.deadline - Instant::now()) / 3;
        look(context, research, call).await
    });
    let model = look.await.inspect_err(|error| {
        let (session_id, cause) = (research.session_id(), Locale::En.say(&error.cause()));
        log::warn!(session_id:%, cause; "observer_failed");
    });
    Some(model.ok()?.sections())
}

async fn look(
    context: &TurnContext<'_>,
    research: &ResearchContext,
    call: &mut ModelCall<'_>,
) -> Result<CognitiveModel, ModelError> {
    call.is_long = true;
    let rules = context.prompts.get(PromptFile::OBSERVER, research.locale());
    let before = research
        .cognitive_model
        .as_ref()
        .map(|(_, it)| format!("{}Summary: {}", it.in_words(), it.summary));
    let sections = PromptSections::default().text(PromptTag::CognitiveModel, before);
    let prompt = research.prompt(call.room_for::<CognitiveModel>(), rules, sections, "");
    let model: CognitiveModel = call.structured(prompt).await?;
    Ok(SourceChecker::of(research, None).check_all(model)?.tidied())
}
