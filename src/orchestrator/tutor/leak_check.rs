//! Asks the model whether a draft gives the answer away, where code cannot tell.

use schemars::JsonSchema;
use serde::Deserialize;

use super::dialogue::Dialogue;
use crate::domain::Agent;
use crate::orchestrator::fit::{self, FRAME, LEAST_ROOM, cut, tokens};
use crate::orchestrator::model::{ModelCall, ModelError, Prompt};
use crate::orchestrator::prompts::PromptFile;
use crate::orchestrator::quote::PromptTag;
use crate::orchestrator::turn_context::TurnContext;

pub(super) const LEAK_CHECK: Agent = Agent("leak_check");

/// In tokens: for a draft that is not too long, and for what the student has said.
const DRAFT: usize = 700;
const STUDENTS_WORDS: usize = 1000;

/// In words. An answer such as "Yes" or "Option B" means nothing without its question.
const SHORT_ANSWER: usize = 2;

#[derive(Deserialize, JsonSchema)]
struct LeakVerdict {
    gives_answer: bool,
}

/// All of its prompt but the draft.
pub(crate) struct LeakCheck(Prompt);

impl LeakCheck {
    pub(crate) fn new(context: &TurnContext<'_>, dialogue: &Dialogue<'_>) -> Self {
        let rules = context.prompts.get(PromptFile::LEAK_CHECK, dialogue.locale);
        let said = dialogue.students_messages().join("\n");
        let answer = dialogue.question.expected_answer.as_deref().unwrap_or_default();
        // Given the question, a weak model takes a draft that repeats it for a leak.
        let needs_question = answer.split_whitespace().count() <= SHORT_ANSWER;
        let question = dialogue.question.text.as_deref().filter(|_| needs_question);
        let texts = [
            (PromptTag::Question, question.unwrap_or_default()),
            (PromptTag::Student, &cut(&said, STUDENTS_WORDS)),
            (PromptTag::ExpectedAnswer, answer),
        ];
        let room = context.call(LEAK_CHECK).room_for::<LeakVerdict>();
        let room = room.saturating_sub(tokens(&rules) + DRAFT + 4 * FRAME).max(LEAST_ROOM);
        let share = fit::share(room, &texts.map(|(_, text)| tokens(text)));
        let given = texts.into_iter().filter(|(_, text)| !text.is_empty());
        let quoted = given.map(|(tag, text)| tag.quote(&cut(text, share(tokens(text)))));
        Self(quoted.fold(Prompt::new(rules), Prompt::user))
    }

    /// With no readable verdict, the draft counts as a leak.
    pub(crate) async fn finds_answer_in(
        &self,
        context: &TurnContext<'_>,
        draft: &str,
    ) -> Result<bool, ModelError> {
        let prompt = self.0.clone().user(PromptTag::Tutor.quote(draft));
        let ask =
            async |call: &mut ModelCall<'_>| call.structured_once::<LeakVerdict>(prompt).await;
        match context.step(LEAK_CHECK, ask).await {
            Err(ModelError::Unusable(_)) => Ok(true),
            verdict => verdict.map(|it| it.gives_answer),
        }
    }
}
