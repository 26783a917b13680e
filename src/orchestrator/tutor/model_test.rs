//! Tests whether a model's diagnoses can be believed, on answers whose verdict is beyond doubt.

use futures_util::future::OptionFuture;
use serde::Deserialize;

use super::diagnosis::{diagnose, rules};
use super::dialogue::Dialogue;
use crate::config::ChosenModel;
use crate::domain::text::sha256;
use crate::domain::{
    Error, Locale, ModelTestResult, Phrase, Question, Result, Understanding, phrase,
};
use crate::orchestrator::model::Model;
use crate::orchestrator::prompts::Prompts;
use crate::orchestrator::turn_context::TurnContext;
use crate::orchestrator::usage::{Spender, UsageMeter};
use crate::persistence::Persistence;
use crate::persistence::sessions::diagnoses;

const CONTROLS: &str = include_str!("controls.toml");

#[derive(Deserialize)]
struct ControlFile {
    questions: Vec<ControlQuestion>,
}

#[derive(Deserialize)]
struct ControlQuestion {
    locale: Locale,
    question: String,
    expected_answer: String,
    right: Vec<String>,
    wrong: Vec<String>,
}

/// What a result is stored under. Another model, prompt or set of controls needs another test.
pub(super) fn fingerprint(model: &ChosenModel, prompts: &Prompts) -> String {
    sha256(&format!("{model}\n{}\n{CONTROLS}", rules(prompts, Locale::En)))
}

pub(crate) struct ModelTest<'a> {
    pub model: &'a Model,
    pub prompts: &'a Prompts,
    /// With none, the result is not stored.
    pub persistence: Option<&'a Persistence>,
    /// With none, the calls are in no bill.
    pub usage: Option<&'a UsageMeter>,
}

impl ModelTest<'_> {
    pub(crate) async fn stored_or_run(&self) -> Result<ModelTestResult> {
        let key = fingerprint(&self.model.settings, self.prompts);
        if let Some(persistence) = self.persistence
            && let Some(stored) =
                persistence.read(move |db| diagnoses::model_test(db, &key)).await?
        {
            return Ok(stored);
        }
        self.run().await
    }

    /// It fails, and stores nothing, where the model does not answer. Its calls give way to turns.
    pub(crate) async fn run(&self) -> Result<ModelTestResult> {
        let controls: ControlFile = toml::from_str(CONTROLS).map_err(Error::internal)?;
        let mut result = ModelTestResult::default();
        for ControlQuestion { locale, question, expected_answer, right, wrong } in
            controls.questions
        {
            let question = Question::new(question).expected_answer(expected_answer);
            for answer in &right {
                result.right_answers += 1;
                let is_correct =
                    self.calls_correct(Dialogue::opening(&question, locale, answer)).await?;
                result.right_called_correct += u32::from(is_correct == Some(true));
            }
            for answer in &wrong {
                result.wrong_answers += 1;
                let is_correct =
                    self.calls_correct(Dialogue::opening(&question, locale, answer)).await?;
                result.wrong_called_correct += u32::from(is_correct != Some(false));
            }
        }
        if let Some(persistence) = self.persistence {
            let key = fingerprint(&self.model.settings, self.prompts);
            persistence.write(move |db| diagnoses::store_model_test(db, &key, result)).await?;
        }
        Ok(result)
    }

    /// `None` for an unreadable diagnosis.
    async fn calls_correct(&self, dialogue: Dialogue<'_>) -> Result<Option<bool>> {
        let account = self.usage.map(|usage| usage.admit(Spender::Course(None)));
        let account = OptionFuture::from(account).await.transpose()?;
        let context = TurnContext::new(self.model, self.prompts, None).await.in_background();
        let context = context.charging(account);
        let reading = context.fitted(async || diagnose(&context, &dialogue).await).await?;
        Ok(reading.diagnosis.map(|it| it.understanding == Understanding::Correct))
    }

    /// For an operator.
    pub(crate) fn in_words(result: ModelTestResult) -> Phrase {
        let ModelTestResult { right_answers: right, right_called_correct: found, .. } = result;
        let ModelTestResult { wrong_answers: wrong, wrong_called_correct: missed, .. } = result;
        match result.has_passed() {
            true => phrase!(
                "model-test-passed",
                found = found,
                right = right,
                missed = missed,
                wrong = wrong
            ),
            false => phrase!(
                "model-test-failed",
                found = found,
                right = right,
                missed = missed,
                wrong = wrong
            ),
        }
    }
}
