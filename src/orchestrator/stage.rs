//! One turn's work with the model: under one deadline, told to those who listen, and accounted for.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use tokio::time::Instant;

use super::model::{Call, Model, ModelError, Prompt};
use super::prompts::Prompts;
use crate::domain::{Agent, Step, Tokens, TurnEvent};

/// Takes a turn's events to its listeners, and never waits for them.
pub(crate) type Teller = Arc<dyn Fn(TurnEvent) + Send + Sync>;

pub(crate) struct Stage<'a> {
    pub model: &'a Model,
    pub prompts: &'a Prompts,
    pub backstage: Vec<Step>,
    deadline: Instant,
    teller: Option<Teller>,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(model: &'a Model, prompts: &'a Prompts, teller: Option<Teller>) -> Self {
        let deadline = Instant::now() + model.settings.timeout;
        Self { model, prompts, backstage: Vec::new(), deadline, teller }
    }

    pub(crate) async fn text(
        &mut self,
        agent: Agent,
        prompt: &Prompt,
    ) -> Result<String, ModelError> {
        self.step(agent, async |model, call| model.text(call, prompt).await).await
    }

    pub(crate) async fn structured<T: JsonSchema + DeserializeOwned>(
        &mut self,
        agent: Agent,
        prompt: &Prompt,
    ) -> Result<T, ModelError> {
        self.step(agent, async |model, call| model.structured(call, prompt).await).await
    }

    pub(super) fn tell(&self, event: TurnEvent) {
        if let Some(teller) = &self.teller {
            teller(event);
        }
    }

    async fn step<T>(&mut self, agent: Agent, work: impl AsyncFnOnce(&Model, &mut Call) -> T) -> T {
        self.tell(TurnEvent::Step(agent));
        let began = Instant::now();
        let mut call = Call { agent, deadline: self.deadline, tokens: Tokens::default() };
        let result = work(self.model, &mut call).await;
        let duration_ms = began.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        self.backstage.push(Step { agent, duration_ms, tokens: call.tokens });
        result
    }
}
