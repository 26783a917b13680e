//! The Socratic tutor.
//!
//! ```text
//! message --> diagnosis --> moves (code) --> reply --> checks (code) --> leak check --> the student
//!             a model                        a model        '--- one rewrite ---'
//! ```
//!
//! Only the diagnosis and the leak check are given the expected answer. The reply's call is not.

mod answer;
mod answer_cache;
mod checks;
mod diagnosis;
mod dialogue;
mod leak_check;
mod model_test;
mod moves;
mod prompt;
mod trust;

pub(crate) use answer::{ExpectedAnswer, Presence};
pub(crate) use checks::{DRAFT_FLAWS, ReplyFlaw};
use checks::{REWRITE_FLAWS, ReplyChecks};
pub(crate) use diagnosis::{MessageReading, diagnose};
pub(crate) use dialogue::Dialogue;
pub(super) use leak_check::LeakCheck;
pub(crate) use model_test::ModelTest;
use moves::TutorMove;
use prompt::{TUTOR, TutorPrompt};
pub(crate) use trust::ModelTrust;

use super::conversation::{Conversation, ReplyDraft};
use super::turn_context::{NoModelReply, TurnContext};
use crate::domain::{Agent, Diagnosis, FixedReply, Result, SessionState, phrase};

/// Those that call the model.
pub(super) const AGENTS: [Agent; 3] = [diagnosis::DIAGNOSIS, TUTOR, leak_check::LEAK_CHECK];

/// `is_trusted` says whether this model's diagnoses are believed.
pub(super) async fn reply(
    context: &TurnContext<'_>,
    conversation: Conversation,
    is_trusted: bool,
) -> Result<ReplyDraft> {
    let state = conversation.state.clone();
    let diagnosis = match diagnose(context, &Dialogue::of(&conversation)).await {
        Ok(reading) => match reading.concern {
            Some(kind) => return Ok(ReplyDraft::concern(kind)),
            None => reading.diagnosis.map(|it| Diagnosis { trusted: is_trusted, ..it }),
        },
        Err(error) => return Ok(instead(context.halt(error), &state)?.sent(context)),
    };
    let dialogue = Dialogue::of(&conversation);
    let tutor_move = TutorMove::choose(&dialogue.diagnoses_with(diagnosis.as_ref()), &state);
    let checks = ReplyChecks::new(context, &dialogue, diagnosis.as_ref(), tutor_move);
    let brief = TutorPrompt::new(context, &conversation, diagnosis.as_ref(), tutor_move);
    // It can be large, and the wait for the model long.
    drop(conversation);

    let write = async |mending: &[ReplyFlaw]| {
        let prompt = brief.prompt(context.prompts, mending);
        let text = context.step(TUTOR, async |call| call.text(&prompt).await).await;
        let checked = async { checks.check(context, text?).await };
        checked.await.map_err(|error| context.halt(error))
    };
    let draft = match write(&[]).await {
        Err(halt) => instead(halt, &state)?,
        Ok((flaws, text)) if flaws.is_empty() => ReplyDraft::new(text),
        Ok((flaws, _)) => {
            let rewrite =
                write(&flaws).await.map(|(flaws, text)| after_rewrite(flaws, text, &state));
            rewrite.or_else(|halt| instead(halt, &state))?.noting(DRAFT_FLAWS, flaws)
        }
    };
    let draft = ReplyDraft { diagnosis, ..draft }.sent(context);
    Ok(if brief.cuts_message { draft.read_in_part(context, state.locale) } else { draft })
}

/// A reply that only lacks its question does no harm, and is better than a notice.
fn after_rewrite(flaws: Vec<ReplyFlaw>, text: String, state: &SessionState) -> ReplyDraft {
    match flaws.as_slice() {
        [] => ReplyDraft::new(text),
        [ReplyFlaw::NoQuestion] => ReplyDraft::new(text).noting(REWRITE_FLAWS, flaws),
        _ => notice(FixedReply::ChecksFailed, state).noting(REWRITE_FLAWS, flaws),
    }
}

fn instead(halt: NoModelReply, state: &SessionState) -> Result<ReplyDraft> {
    match halt {
        NoModelReply::FixedReply(why) => Ok(notice(why, state)),
        NoModelReply::Concern(kind) => Ok(ReplyDraft::concern(kind)),
        NoModelReply::Failed(error) => Err(error),
    }
}

fn notice(why: FixedReply, state: &SessionState) -> ReplyDraft {
    let ends_session =
        state.interactions_remaining == Some(1) && state.extra_turns.after(why).is_none();
    let words = match why {
        _ if ends_session => phrase!("tutor-notice-last"),
        FixedReply::Declined => phrase!("notice-declined"),
        _ => phrase!("tutor-notice"),
    };
    ReplyDraft::notice(why, state.locale.say(&words))
}
