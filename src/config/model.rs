//! The settings of the model, the analyst, the orchestrator and its literature search.

use std::path::PathBuf;
use std::time::Duration;

use secrecy::SecretString;
use url::Url;

use super::SecretUrl;
use crate::domain::{Phrase, Tutor, named_enum, phrase};

const USUAL_ANTHROPIC_MODEL: &str = "claude-sonnet-5-5";

const SHORTEST_USUAL_SILENCE: Duration = Duration::from_secs(60);

named_enum! {
    /// The protocol that a model's server speaks.
    pub(crate) enum Provider {
        Anthropic = "anthropic",
        OpenAi = "openai",
    }
}

named_enum! {
    /// Whether the model's diagnoses are believed.
    #[derive(Default)]
    pub(crate) enum DiagnosisSetting {
        /// Once it has passed its test.
        #[default]
        Check = "check",
        Trust = "trust",
        Ignore = "ignore",
    }
}

#[derive(Debug, Clone)]
pub(crate) struct ModelSettings {
    pub provider: Option<Provider>,
    pub url: Option<Url>,
    pub name: Option<String>,
    pub api_key: Option<SecretString>,
    pub timeout: Duration,
    pub idle_timeout: Option<Duration>,
    pub concurrency: u32,
    pub context_tokens: Option<u32>,
    pub temperature: Option<f64>,
    pub diagnosis: DiagnosisSetting,
}

impl Default for ModelSettings {
    fn default() -> Self {
        Self {
            provider: None,
            url: None,
            name: None,
            api_key: None,
            timeout: Duration::from_secs(120),
            idle_timeout: None,
            concurrency: 32,
            context_tokens: None,
            temperature: None,
            diagnosis: DiagnosisSetting::default(),
        }
    }
}

/// A configured model, with what the settings leave unset filled in.
#[derive(Debug, Clone)]
pub(crate) struct ChosenModel {
    pub provider: Provider,
    /// The address that requests go to.
    pub endpoint: Url,
    /// Whether that is the provider's own service.
    pub is_hosted: bool,
    pub name: String,
    pub api_key: Option<SecretString>,
    pub timeout: Duration,
    pub idle_timeout: Duration,
    pub concurrency: u32,
    /// The most of the context to use, where the settings limit it.
    pub context_tokens: Option<u32>,
    /// Sent only where it is set, since recent hosted models refuse one.
    pub temperature: Option<f64>,
    pub diagnosis: DiagnosisSetting,
}

impl ModelSettings {
    /// What these settings lack, if anything.
    pub(super) fn gap(&self) -> Option<Phrase> {
        let needs = |given: &str, missing: &str| {
            Some(phrase!("setting-needs-another", given = given, missing = missing))
        };
        match self.provider {
            None if self.url.is_some() => needs("model.url", "model.provider"),
            None if self.name.is_some() => needs("model.name", "model.provider"),
            Some(Provider::OpenAi) if self.name.is_none() => needs("model.provider", "model.name"),
            Some(_) if self.url.is_none() && self.api_key.is_none() => {
                Some(phrase!("model-needs-key-or-url"))
            }
            _ => None,
        }
    }

    pub(crate) fn chosen(&self) -> Option<ChosenModel> {
        let provider = self.provider?;
        let (service, route) = match provider {
            Provider::Anthropic => ("https://api.anthropic.com", "/v1/messages"),
            Provider::OpenAi => ("https://api.openai.com/v1", "/chat/completions"),
        };
        let service = Url::parse(service).ok()?;
        let mut endpoint = self.url.clone().unwrap_or_else(|| service.clone());
        // People paste the root, the whole address, or for Anthropic the root with `/v1`.
        let mut root = endpoint.path().trim_end_matches('/').trim_end_matches(route);
        if provider == Provider::Anthropic {
            root = root.trim_end_matches("/v1");
        }
        endpoint.set_path(&format!("{root}{route}"));

        let is_hosted = endpoint.host() == service.host();
        Some(ChosenModel {
            provider,
            endpoint,
            is_hosted,
            name: self.name.clone().unwrap_or_else(|| USUAL_ANTHROPIC_MODEL.into()),
            api_key: self.api_key.clone(),
            timeout: self.timeout,
            idle_timeout: self.idle_timeout.unwrap_or(SHORTEST_USUAL_SILENCE.max(self.timeout / 2)),
            concurrency: self.concurrency,
            context_tokens: self.context_tokens,
            temperature: self.temperature,
            diagnosis: self.diagnosis,
        })
    }
}

impl ChosenModel {
    /// In tokens. A smaller context leaves no room for a conversation beside the prompts and the reply.
    pub(crate) const SMALLEST_CONTEXT: u32 = 2048;
}

impl std::fmt::Display for ChosenModel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({})", self.name, self.endpoint)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct AnalystSettings {
    pub url: Option<SecretUrl>,
    pub timeout: Duration,
}

named_enum! {
    /// Whether a specialist runs at once, or only after the student has agreed.
    #[derive(Default)]
    pub(crate) enum DelegationMode {
        #[default]
        Automatic = "automatic",
        Ask = "ask",
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct OrchestratorSettings {
    /// Of a launched session, and of a created one that names none.
    pub tutor: Tutor,
    pub delegation: DelegationMode,
    pub prompts_dir: Option<PathBuf>,
}

#[derive(Debug, Clone)]
pub(crate) struct LiteratureSettings {
    /// `None` turns the search off.
    pub url: Option<Url>,
    pub api_key: Option<SecretString>,
}

impl Default for LiteratureSettings {
    fn default() -> Self {
        Self { url: Url::parse("https://api.openalex.org").ok(), api_key: None }
    }
}
