//! Tries the prompts, the model, the analyst and the literature search, with no student's words.

use schemars::JsonSchema;
use serde::Deserialize;
use uuid::Uuid;

use super::{CheckStatus, Doctor};
use crate::config::{ChosenModel, DiagnosisSetting};
use crate::domain::{Agent, Phrase, Tutor, phrase};
use crate::metrics::Metrics;
use crate::orchestrator::{
    Analyst, ContextSize, ContextSource, LiteratureSearch, Model, ModelCall, ModelTest, Prompt,
    Prompts, TurnContext,
};
use crate::persistence::Persistence;

const DOCTOR: Agent = Agent("doctor");

const SAMPLE: &str = "This is a test from Organizer's doctor. No student wrote it.";

#[derive(Deserialize, JsonSchema)]
struct ReadinessAnswer {
    #[expect(dead_code, reason = "only the reply's form is tried")]
    ready: bool,
}

/// Makes one short call, and says why it failed.
pub(crate) async fn try_model(settings: ChosenModel) -> Result<(), Phrase> {
    let (model, prompts) = (Model::new(settings, Metrics::new().into()), Prompts::default());
    ask_for_a_word(&TurnContext::new(&model, &prompts, None).await).await
}

async fn ask_for_a_word(context: &TurnContext<'_>) -> Result<(), Phrase> {
    let in_text =
        async |call: &mut ModelCall<'_>| call.text(&ask("Answer with the one word: ready")).await;
    let reply = context.fitted(async || context.step(DOCTOR, in_text).await).await;
    reply.map(drop).map_err(|error| error.cause())
}

fn ask(order: &str) -> Prompt {
    Prompt::new("This is a connection test.").user(order)
}

impl Doctor<'_> {
    pub(super) async fn conversation(&mut self) {
        match self.config.model.chosen() {
            Some(model) => self.model(model).await,
            None if self.config.orchestrator.tutor == Tutor::External => {
                self.pass("model", &phrase!("serve-needs-no-model"))
            }
            None => self.pass("model", &phrase!("model-not-configured")),
        }
        self.prompts();
        self.analyst().await;
        self.literature().await;
    }

    async fn model(&mut self, settings: ChosenModel) {
        let (model, prompts) = (Model::new(settings, Metrics::new().into()), Prompts::default());
        let context = TurnContext::new(&model, &prompts, None).await;
        if let Err(cause) = ask_for_a_word(&context).await {
            return self.fail("model", &cause);
        }
        let milliseconds: u64 = context.backstage().iter().map(|step| step.duration_ms).sum();
        // The reply has made a local server load the model, so it may know the size only now.
        let (name, size) = (&model.settings, model.context_size().await);
        let words = phrase!(
            "doctor-model-ok",
            model = name,
            milliseconds = milliseconds,
            tokens = size.tokens
        );
        self.pass("model", &words);
        self.context(size, model.settings.context_tokens);

        let in_json = async |call: &mut ModelCall<'_>| {
            call.structured::<ReadinessAnswer>(ask(r#"Answer with this JSON: {"ready": true}"#))
                .await
        };
        if let Err(error) = context.fitted(async || context.step(DOCTOR, in_json).await).await {
            let cause = self.config.locale.say(&error.cause());
            self.warn("model", &phrase!("doctor-model-no-json", cause = cause));
        }
    }

    /// Tests the model's diagnoses, unless a result is stored. With no database, it stores none.
    pub(super) async fn diagnosis(&mut self, persistence: Option<&Persistence>, is_anew: bool) {
        let Some(settings) = self.config.model.chosen() else { return };
        let Ok(prompts) = Prompts::load(self.config.orchestrator.prompts_dir.as_deref()) else {
            return;
        };
        match settings.diagnosis {
            DiagnosisSetting::Trust => {
                return self.pass("diagnosis", &phrase!("doctor-diagnosis-trusted"));
            }
            DiagnosisSetting::Ignore => {
                return self.pass("diagnosis", &phrase!("doctor-diagnosis-ignored"));
            }
            DiagnosisSetting::Check => {}
        }
        let model = Model::new(settings, Metrics::new().into());
        let test = ModelTest { model: &model, prompts: &prompts, persistence, usage: None };
        match if is_anew { test.run().await } else { test.stored_or_run().await } {
            Ok(result) if result.has_passed() => {
                self.pass("diagnosis", &ModelTest::in_words(result))
            }
            Ok(result) => self.warn("diagnosis", &ModelTest::in_words(result)),
            Err(error) => {
                let cause = self.config.locale.say(error.detail().unwrap_or(error.phrase()));
                self.warn("diagnosis", &phrase!("doctor-diagnosis-untested", cause = cause));
            }
        }
    }

    /// Says where the size comes from.
    fn context(&mut self, size: ContextSize, setting: Option<u32>) {
        let (verdict, words) = match size.source {
            _ if size.tokens < ChosenModel::SMALLEST_CONTEXT => (
                CheckStatus::Fault,
                phrase!("doctor-context-small", least = ChosenModel::SMALLEST_CONTEXT),
            ),
            ContextSource::Server | ContextSource::Refusal if setting.is_some() => {
                (CheckStatus::Warning, phrase!("doctor-context-below-setting"))
            }
            ContextSource::Setting => (CheckStatus::Ok, phrase!("doctor-context-set")),
            ContextSource::Server => (CheckStatus::Ok, phrase!("doctor-context-reported")),
            ContextSource::Refusal => (CheckStatus::Warning, phrase!("doctor-context-lowered")),
            ContextSource::AssumedHosted => (CheckStatus::Ok, phrase!("doctor-context-hosted")),
            ContextSource::AssumedLocal => (CheckStatus::Warning, phrase!("doctor-context-local")),
        };
        self.found("model", verdict, &words);
    }

    fn prompts(&mut self) {
        let Some(folder) = &self.config.orchestrator.prompts_dir else { return };
        let prompts = match Prompts::load(Some(folder)) {
            Ok(prompts) => prompts,
            Err(error) => return self.fail("prompts", error.phrase()),
        };
        let (folder, count) = (folder.display(), prompts.replaced_count());
        self.pass("prompts", &phrase!("doctor-prompts-ok", folder = folder, count = count));
        for file in &prompts.strays {
            self.warn("prompts", &phrase!("doctor-prompt-stray", file = file.display()));
        }
    }

    /// Only where a key is set: without one, a search would spend the few that OpenAlex allows.
    async fn literature(&mut self) {
        if self.config.literature.api_key.is_none() || self.config.literature.url.is_none() {
            return;
        }
        match LiteratureSearch::new(&self.config.literature)
            .search("education", self.config.model.timeout)
            .await
        {
            Ok(_) => self.pass("literature", &phrase!("doctor-literature-ok")),
            Err(failure) => self.fail("literature", &failure.cause),
        }
    }

    async fn analyst(&mut self) {
        let Some(analyst) = Analyst::new(&self.config.analyst) else { return };
        match analyst.examine(Uuid::nil().into(), 1, SAMPLE).await {
            Ok(_) => self.pass("analyst", &phrase!("doctor-analyst-ok", address = analyst.site)),
            Err(failure) => self.fail("analyst", &failure.phrase),
        }
        if self.config.model.provider.is_none() {
            self.warn("analyst", &phrase!("doctor-analyst-idle"));
        }
    }
}
