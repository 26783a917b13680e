//! Tries the prompts, the model, the analyst and the literature search, with no student's words.

use schemars::JsonSchema;
use serde::Deserialize;
use uuid::Uuid;

use super::{Doctor, Verdict};
use crate::config::ChosenModel;
use crate::domain::{Agent, phrase};
use crate::metrics::Metrics;
use crate::orchestrator::{
    Analyst, ContextSize, ContextSource, Literature, Model, ModelCall, Prompt, Prompts, TurnContext,
};

const DOCTOR: Agent = Agent("doctor");

const SAMPLE: &str = "This is a test from Organizer's doctor. No student wrote it.";

#[derive(Deserialize, JsonSchema)]
struct Readiness {
    #[expect(dead_code, reason = "only the reply's form is tried")]
    ready: bool,
}

impl Doctor<'_> {
    pub(super) async fn conversation(&mut self) {
        match self.config.model.chosen() {
            Some(model) => self.model(model).await,
            None => self.found("model", Verdict::Ok, &phrase!("model-not-configured")),
        }
        self.prompts();
        self.analyst().await;
        self.literature().await;
    }

    async fn model(&mut self, settings: ChosenModel) {
        let (model, prompts) = (Model::new(settings, Metrics::new().into()), Prompts::default());
        let turn_context = TurnContext::new(&model, &prompts, None).await;
        let ask = |order: &str| Prompt::new("This is a connection test.").user(order);
        let in_text = async |call: &mut ModelCall<'_>| {
            call.text(&ask("Answer with the one word: ready")).await
        };
        if let Err(error) =
            turn_context.fitted(async || turn_context.step(DOCTOR, in_text).await).await
        {
            return self.found("model", Verdict::Fault, &error.cause());
        }
        let milliseconds: u64 = turn_context.backstage().iter().map(|step| step.duration_ms).sum();
        // The reply has made a local server load the model, so it may know the size only now.
        let (name, size) = (&model.settings, model.context_size().await);
        let words = phrase!(
            "doctor-model-ok",
            model = name,
            milliseconds = milliseconds,
            tokens = size.tokens
        );
        self.found("model", Verdict::Ok, &words);
        self.context(size, model.settings.context_tokens);

        let in_json = async |call: &mut ModelCall<'_>| {
            call.structured::<Readiness>(ask(r#"Answer with this JSON: {"ready": true}"#)).await
        };
        if let Err(error) =
            turn_context.fitted(async || turn_context.step(DOCTOR, in_json).await).await
        {
            let cause = self.config.locale.say(&error.cause());
            self.found("model", Verdict::Warning, &phrase!("doctor-model-no-json", cause = cause));
        }
    }

    /// Says where the size comes from.
    fn context(&mut self, size: ContextSize, setting: Option<u32>) {
        let (verdict, words) = match size.source {
            _ if size.tokens < ChosenModel::SMALLEST_CONTEXT => (
                Verdict::Fault,
                phrase!("doctor-context-small", least = ChosenModel::SMALLEST_CONTEXT),
            ),
            ContextSource::Server | ContextSource::Refusal if setting.is_some() => {
                (Verdict::Warning, phrase!("doctor-context-below-setting"))
            }
            ContextSource::Setting => (Verdict::Ok, phrase!("doctor-context-set")),
            ContextSource::Server => (Verdict::Ok, phrase!("doctor-context-reported")),
            ContextSource::Refusal => (Verdict::Warning, phrase!("doctor-context-lowered")),
            ContextSource::AssumedHosted => (Verdict::Ok, phrase!("doctor-context-hosted")),
            ContextSource::AssumedLocal => (Verdict::Warning, phrase!("doctor-context-local")),
        };
        self.found("model", verdict, &words);
    }

    fn prompts(&mut self) {
        let Some(folder) = &self.config.orchestrator.prompts_dir else { return };
        let prompts = match Prompts::load(Some(folder)) {
            Ok(prompts) => prompts,
            Err(error) => return self.found("prompts", Verdict::Fault, error.phrase()),
        };
        let (folder, count) = (folder.display(), prompts.replaced_count());
        self.found(
            "prompts",
            Verdict::Ok,
            &phrase!("doctor-prompts-ok", folder = folder, count = count),
        );
        for file in &prompts.strays {
            self.found(
                "prompts",
                Verdict::Warning,
                &phrase!("doctor-prompt-stray", file = file.display()),
            );
        }
    }

    /// Only where a key is set: without one, a search would spend the few that OpenAlex allows.
    async fn literature(&mut self) {
        if self.config.literature.api_key.is_none() || self.config.literature.url.is_none() {
            return;
        }
        match Literature::new(&self.config.literature)
            .search("education", self.config.model.timeout)
            .await
        {
            Ok(_) => self.found("literature", Verdict::Ok, &phrase!("doctor-literature-ok")),
            Err(failure) => self.found("literature", Verdict::Fault, &failure.cause),
        }
    }

    async fn analyst(&mut self) {
        let Some(analyst) = Analyst::new(&self.config.analyst) else { return };
        match analyst.examine(Uuid::nil().into(), 1, SAMPLE).await {
            Ok(_) => self.found(
                "analyst",
                Verdict::Ok,
                &phrase!("doctor-analyst-ok", address = analyst.site),
            ),
            Err(failure) => self.found("analyst", Verdict::Fault, &failure.phrase),
        }
        if self.config.model.provider.is_none() {
            self.found("analyst", Verdict::Warning, &phrase!("doctor-analyst-idle"));
        }
    }
}
