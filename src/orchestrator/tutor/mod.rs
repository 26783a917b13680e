//! The Socratic tutor: one call to the model, the checks, and at most one rewrite.

mod brief;
mod checks;
mod secret;

use brief::Brief;
use checks::Checks;
pub(crate) use checks::Flaw;

use super::conversation::{Conversation, Draft};
use super::turn_context::{Halt, TurnContext};
use crate::domain::{Agent, FixedReply, Result, TurnEvent, phrase};

pub(crate) const TUTOR: Agent = Agent("tutor");

/// The keys of a reply's metadata that list the flaws of its first draft, and of its rewrite.
pub(crate) const DRAFT_FLAWS: &str = "draft_flaws";
const REWRITE_FLAWS: &str = "rewrite_flaws";

pub(super) async fn reply(
    turn_context: &TurnContext<'_>,
    conversation: Conversation,
) -> Result<Draft> {
    let is_last = conversation.state.interactions_remaining == Some(1);
    let checks = Checks::new(&conversation, is_last);
    let brief = Brief::new(turn_context, &conversation, is_last);
    let locale = conversation.state.locale;
    let notice = |why| {
        let words = match why {
            _ if is_last => phrase!("tutor-notice-last"),
            FixedReply::Declined => phrase!("notice-declined"),
            FixedReply::ChecksFailed | FixedReply::NoResult => phrase!("tutor-notice"),
        };
        Draft::notice(why, locale.say(&words))
    };
    // It can be large, and the wait for the model long.
    drop(conversation);

    let write = async |mending: &[Flaw]| {
        let prompt = brief.prompt(turn_context.prompts, mending);
        let text = turn_context.step(TUTOR, async |call| call.text(&prompt).await).await;
        text.map(|text| (checks.flaws(&text), text)).map_err(|error| turn_context.halt(error))
    };
    let instead = |halt| match halt {
        Halt::FixedReply(why) => Ok(notice(why)),
        Halt::Failed(error) => Err(error),
    };
    let draft = match write(&[]).await {
        Err(halt) => instead(halt)?,
        Ok((flaws, text)) if flaws.is_empty() => Draft::new(text),
        Ok((flaws, _)) => {
            let rewrite =
                write(&flaws).await.map(|(flaws, text)| after_rewrite(flaws, text, notice));
            rewrite.or_else(instead)?.noting(DRAFT_FLAWS, flaws)
        }
    };
    turn_context.tell(TurnEvent::Delta(draft.text.clone()));
    Ok(if brief.cuts_message { draft.read_in_part(turn_context, locale) } else { draft })
}

/// A reply that only lacks its question does no harm, and is better than a notice.
fn after_rewrite(flaws: Vec<Flaw>, text: String, notice: impl Fn(FixedReply) -> Draft) -> Draft {
    match flaws.as_slice() {
        [] => Draft::new(text),
        [Flaw::NoQuestion] => Draft::new(text).noting(REWRITE_FLAWS, flaws),
        _ => notice(FixedReply::ChecksFailed).noting(REWRITE_FLAWS, flaws),
    }
}
