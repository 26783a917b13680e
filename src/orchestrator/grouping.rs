//! Asks the model which of a class's misconceptions another wording means.

use schemars::JsonSchema;
use serde::Deserialize;

use super::fit::{self, FRAME, LEAST_ROOM, cut, tokens};
use super::model::{ModelCall, ModelError, Prompt};
use super::prompts::PromptFile;
use super::quote::PromptTag;
use super::turn_context::TurnContext;
use crate::domain::{Agent, Locale};

pub(super) const GROUPING: Agent = Agent("grouping");

#[derive(Deserialize, JsonSchema)]
struct SameIdea {
    same_as: i64,
}

/// `None` where it is a new idea, and where the model gives no usable answer.
pub(super) async fn same_idea(
    context: &TurnContext<'_>,
    (label, ideas): (&str, &[String]),
    locale: Locale,
) -> Result<Option<String>, ModelError> {
    if ideas.is_empty() {
        return Ok(None);
    }
    let ask = async |call: &mut ModelCall<'_>| {
        let rules = context.prompts.get(PromptFile::GROUPING, locale);
        let room = call.room_for::<SameIdea>().saturating_sub(tokens(&rules) + 2 * FRAME);
        let lines =
            (1..).zip(ideas).map(|(number, idea)| format!("{number}. {}", idea.replace('\n', " ")));
        let lines: Vec<_> = lines.collect();
        let needs: Vec<_> = lines.iter().map(|line| tokens(line)).chain([tokens(label)]).collect();
        let share = fit::share(room.max(LEAST_ROOM), &needs);
        let fitted = |text: &str| cut(text, share(tokens(text))).to_string();
        let listed: Vec<_> = lines.iter().map(|line| fitted(line)).collect();
        let prompt = Prompt::new(rules)
            .user(PromptTag::Misconceptions.quote(&listed.join("\n")))
            .user(PromptTag::Misconception.quote(&fitted(label)));
        call.structured_once::<SameIdea>(prompt).await
    };
    match context.step(GROUPING, ask).await {
        Ok(SameIdea { same_as }) => {
            Ok((1..).zip(ideas).find(|it| it.0 == same_as).map(|it| it.1.clone()))
        }
        Err(ModelError::Unusable(_) | ModelError::Declined) => Ok(None),
        Err(error) => Err(error),
    }
}
