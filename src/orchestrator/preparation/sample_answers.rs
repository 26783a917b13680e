//! A right and a wrong answer for a rehearsal's students to give, where the teacher has written none.

use schemars::JsonSchema;
use serde::Deserialize;

use super::task::{PreparationTask, data_then_rules};
use crate::domain::{Agent, Error, Locale, Result, phrase};
use crate::orchestrator::actor::OrchestratorState;
use crate::orchestrator::chapter;
use crate::orchestrator::fit::{self, FRAME, LEAST_ROOM, cut, tokens};
use crate::orchestrator::model::{ModelCall, ModelError};
use crate::orchestrator::prompts::PromptFile;
use crate::orchestrator::quote::PromptTag;
use crate::orchestrator::turn_context::TurnContext;

const SAMPLE_ANSWERS: Agent = Agent("sample_answers");

/// In tokens. Two sentences need no more than the passages that are nearest to the question.
const LONGEST_CHAPTER: usize = 1000;

pub(crate) struct WriteSampleAnswers {
    pub question: String,
    /// These two may be empty.
    pub expected_answer: String,
    pub chapter_text: String,
    pub locale: Locale,
}

#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct SampleAnswers {
    pub right_answer: String,
    pub wrong_answer: String,
}

impl PreparationTask for WriteSampleAnswers {
    type Output = SampleAnswers;

    async fn run(&self, _: &OrchestratorState, context: &TurnContext<'_>) -> Result<SampleAnswers> {
        let Self { question, expected_answer, chapter_text, locale } = self;
        let chapter = chapter::indexed(chapter_text).await?;
        let rules = context.prompts.get(PromptFile::SAMPLE_ANSWERS, *locale);
        let room = context.call(SAMPLE_ANSWERS).room_for::<SampleAnswers>();
        let room = room.saturating_sub(tokens(&rules) + 5 * FRAME).max(LEAST_ROOM);
        let needs =
            [chapter.need().min(LONGEST_CHAPTER), tokens(question), tokens(expected_answer)];
        let [for_chapter, for_question, for_answer] = needs.map(fit::share(room, &needs));
        let texts = [
            (PromptTag::Chapter, chapter.passages_on(question, for_chapter).into()),
            (PromptTag::Question, cut(question, for_question)),
            (PromptTag::ExpectedAnswer, cut(expected_answer, for_answer)),
        ];
        let prompt = data_then_rules(&texts, rules);

        let ask = async |call: &mut ModelCall<'_>| call.structured::<SampleAnswers>(prompt).await;
        match context.step(SAMPLE_ANSWERS, ask).await {
            Ok(it) if it.right_answer.trim().is_empty() || it.wrong_answer.trim().is_empty() => {
                Err(ModelError::Unusable(phrase!("model-empty")).into())
            }
            Err(ModelError::Declined) => Err(Error::invalid(phrase!("preparation-declined"))),
            other => Ok(other?),
        }
    }
}
