//! The tutor's leak check, for a reply that was sent without it because its plan has no expected answer.

use super::task::PreparationTask;
use crate::domain::{Locale, Question, Result};
use crate::orchestrator::actor::OrchestratorState;
use crate::orchestrator::turn_context::TurnContext;
use crate::orchestrator::tutor::{Dialogue, LeakCheck};

pub(crate) struct SearchForLeak {
    /// With the answer to look for.
    pub question: Question,
    pub students_words: String,
    pub reply: String,
    pub locale: Locale,
}

impl PreparationTask for SearchForLeak {
    type Output = bool;

    async fn run(&self, _: &OrchestratorState, context: &TurnContext<'_>) -> Result<bool> {
        let dialogue = Dialogue::opening(&self.question, self.locale, &self.students_words);
        Ok(LeakCheck::new(context, &dialogue).finds_answer_in(context, &self.reply).await?)
    }
}
