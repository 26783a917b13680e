//! What the pieces of a preparation have in common.

use std::borrow::Cow;

use crate::domain::Result;
use crate::orchestrator::actor::OrchestratorState;
use crate::orchestrator::model::Prompt;
use crate::orchestrator::quote::PromptTag;
use crate::orchestrator::turn_context::TurnContext;

pub(crate) trait PreparationTask: Send + 'static {
    type Output: Send;

    /// It is run again, with less room, if a prompt was too long.
    async fn run(
        &self,
        shared: &OrchestratorState,
        context: &TurnContext<'_>,
    ) -> Result<Self::Output>;
}

/// With the rules first, a small model forgets them over a chapter, and answers in its language.
pub(super) fn data_then_rules(texts: &[(PromptTag, Cow<'_, str>)], rules: String) -> Prompt {
    let given = texts.iter().filter(|(_, text)| !text.is_empty());
    let start = Prompt::new("You help a teacher to prepare a lesson.");
    given.map(|(tag, text)| tag.quote(text)).fold(start, Prompt::user).user(rules)
}
