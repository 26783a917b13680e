//! The Socratic tutor: one call to the model, the checks, and at most one rewrite.

mod brief;
mod checks;
mod secret;

use brief::Brief;
use checks::Checks;
pub(crate) use checks::Flaw;

use super::conversation::{Conversation, Draft};
use super::model::ModelError;
use super::stage::Stage;
use crate::domain::{Agent, Notice, TurnEvent, phrase};

pub(crate) const TUTOR: Agent = Agent("tutor");

/// The keys of a reply's metadata that list the flaws of its first draft, and of its rewrite.
pub(crate) const DRAFT_FLAWS: &str = "draft_flaws";
const REWRITE_FLAWS: &str = "rewrite_flaws";

pub(super) async fn reply(
    stage: &Stage<'_>,
    conversation: Conversation,
) -> Result<Draft, ModelError> {
    let is_last = conversation.state.interactions_remaining == Some(1);
    let checks = Checks::new(&conversation, is_last);
    let brief = Brief::new(stage, &conversation, is_last);
    let notice = conversation.state.locale.say(&match is_last {
        true => phrase!("tutor-notice-last"),
        false => phrase!("tutor-notice"),
    });
    // It can be large, and the wait for the model long.
    drop(conversation);

    let write = async |mending: &[Flaw]| {
        let prompt = brief.prompt(stage.prompts, mending);
        match stage.step(TUTOR, async |call| call.text(&prompt).await).await {
            Err(ModelError::Declined) => Ok(None),
            written => written.map(|text| Some((checks.flaws(&text), text))),
        }
    };
    let draft = match write(&[]).await? {
        None => Draft::notice(Notice::Declined, notice),
        Some((flaws, text)) if flaws.is_empty() => Draft::new(text),
        Some((flaws, _)) => after_rewrite(write(&flaws).await?, notice).noting(DRAFT_FLAWS, flaws),
    };
    stage.tell(TurnEvent::Delta(draft.text.clone()));
    Ok(draft)
}

/// A reply that only lacks its question does no harm, and is better than a notice.
fn after_rewrite(rewrite: Option<(Vec<Flaw>, String)>, notice: String) -> Draft {
    let Some((flaws, text)) = rewrite else {
        return Draft::notice(Notice::Declined, notice);
    };
    match flaws.as_slice() {
        [] => Draft::new(text),
        [Flaw::NoQuestion] => Draft::new(text).noting(REWRITE_FLAWS, flaws),
        _ => Draft::notice(Notice::ChecksFailed, notice).noting(REWRITE_FLAWS, flaws),
    }
}
