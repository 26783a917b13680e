//! Questions that the model proposes on a teacher's material.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::task::{PreparationTask, data_then_rules};
use crate::domain::limits::LONGEST_NAME;
use crate::domain::text::words;
use crate::domain::{Agent, Error, Locale, Result, phrase};
use crate::orchestrator::actor::OrchestratorState;
use crate::orchestrator::fit::{self, FRAME, LEAST_ROOM, cut, sample, tokens};
use crate::orchestrator::model::{ModelCall, ModelError};
use crate::orchestrator::prompts::PromptFile;
use crate::orchestrator::quote::PromptTag;
use crate::orchestrator::turn_context::TurnContext;

const SUGGESTIONS: Agent = Agent("suggestions");

/// Of the questions, and of each one's misconceptions. A school's own prompt may ask for more than ours.
const MOST: usize = 6;

pub(crate) struct SuggestQuestions {
    pub chapter_text: String,
    pub guidance: String,
    pub locale: Locale,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Suggestions {
    /// A model wrote them, so a teacher has to check them.
    suggestions: Vec<Suggestion>,
    /// The text was too long for the model, which read passages from all over it.
    read_in_part: bool,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, ToSchema)]
struct Suggestion {
    question: String,
    expected_answer: String,
    #[serde(default)]
    misconceptions: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
struct ModelSuggestions {
    suggestions: Vec<Suggestion>,
}

impl PreparationTask for SuggestQuestions {
    type Output = Suggestions;

    async fn run(&self, _: &OrchestratorState, context: &TurnContext<'_>) -> Result<Suggestions> {
        let rules = context.prompts.get(PromptFile::SUGGESTIONS, self.locale);
        let mut measured = context.call(SUGGESTIONS);
        measured.is_long = true;
        let room = measured.room_for::<ModelSuggestions>();
        let room = room.saturating_sub(tokens(&rules) + 4 * FRAME).max(LEAST_ROOM);
        let needs = [tokens(&self.chapter_text), tokens(&self.guidance)];
        let shares @ [for_chapter, for_guidance] = needs.map(fit::share(room, &needs));
        let texts = [
            (PromptTag::Chapter, sample(&self.chapter_text, for_chapter)),
            (PromptTag::Guidance, cut(&self.guidance, for_guidance)),
        ];
        let prompt = data_then_rules(&texts, rules);

        let ask = async |call: &mut ModelCall<'_>| {
            call.is_long = true;
            call.structured(prompt).await
        };
        let ModelSuggestions { suggestions } = match context.step(SUGGESTIONS, ask).await {
            Err(ModelError::Declined) => {
                return Err(Error::invalid(phrase!("preparation-declined")));
            }
            other => other?,
        };
        let mut asked = HashSet::new();
        let usable = suggestions.into_iter().filter_map(Suggestion::tidied);
        let suggestions: Vec<_> =
            usable.filter(|it| asked.insert(words(&it.question))).take(MOST).collect();
        if suggestions.is_empty() {
            return Err(ModelError::Unusable(phrase!("model-empty")).into());
        }
        Ok(Suggestions { suggestions, read_in_part: shares != needs })
    }
}

impl Suggestion {
    /// As a plan takes it. `None` if it lacks its question or its answer.
    fn tidied(self) -> Option<Self> {
        // A weak model repeats itself, and may list the right answer among the wrong ones.
        let mut said = HashSet::from([words(&self.expected_answer), Vec::new()]);
        let lines = self.misconceptions.iter();
        let lines = lines.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        let misconceptions = lines
            .filter(|text| text.chars().count() <= LONGEST_NAME && said.insert(words(text)))
            .take(MOST)
            .collect();
        let filled = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        Some(Self {
            question: filled(&self.question)?,
            expected_answer: filled(&self.expected_answer)?,
            misconceptions,
        })
    }
}
