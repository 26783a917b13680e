//! The model: one client for two protocols.
//!
//! ```text
//! structured --> complete --> attempt --> anthropic | openai --> events
//! one repair     retries      one request, streamed, under the bound on calls
//! ```
//!
//! What comes out is whole, and has no reasoning in it. Anything else is a [`ModelError`].

mod anthropic;
mod attempt;
mod error;
mod events;
mod openai;
mod reasoning;
mod request;
mod schema;

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout_at};

use error::Fault;
pub(crate) use error::ModelError;
use openai::Dialect;
pub(crate) use request::Prompt;
use request::Request;
use schema::Schema;

use super::fit;
use crate::config::ChosenModel;
use crate::domain::{Agent, Locale, Tokens, phrase};
use crate::metrics::{Metrics, ModelFailure};
use crate::outbound::Client;

const ATTEMPTS: u32 = 3;
const FIRST_BACK_OFF: Duration = Duration::from_millis(500);

/// The first limit on a reply, in tokens, where the context allows. Reasoning is paid from it.
const USUAL_ROOM: usize = 8192;

/// One agent's use of the model.
pub(crate) struct Call {
    pub agent: Agent,
    pub deadline: Instant,
    /// Of every attempt so far.
    pub tokens: Tokens,
}

/// It is not `Send`: build one on the thread that uses it.
pub(crate) struct Model {
    pub settings: ChosenModel,
    client: Client,
    calls: Semaphore,
    /// What this server has turned out to take.
    dialect: Cell<Dialect>,
    metrics: Arc<Metrics>,
}

impl Model {
    pub(crate) fn new(settings: ChosenModel, metrics: Arc<Metrics>) -> Self {
        Self {
            client: Client::new(&settings.endpoint),
            calls: Semaphore::new(settings.concurrency as usize),
            dialect: Cell::default(),
            settings,
            metrics,
        }
    }

    /// The tokens that a prompt may have, so that a second try with twice the room still fits.
    pub(crate) fn room_for_prompt(&self) -> usize {
        self.settings.context_tokens as usize - 2 * self.room_for_reply()
    }

    fn room_for_reply(&self) -> usize {
        USUAL_ROOM.min(self.settings.context_tokens as usize / 8)
    }

    pub(crate) async fn text(
        &self,
        call: &mut Call,
        prompt: &Prompt,
    ) -> Result<String, ModelError> {
        self.complete(call, prompt, None).await
    }

    /// A reply in the form of `T`, with one attempt to have a wrong one repaired.
    pub(crate) async fn structured<T: JsonSchema + DeserializeOwned>(
        &self,
        call: &mut Call,
        prompt: &Prompt,
    ) -> Result<T, ModelError> {
        let schema = Schema::of::<T>(call.agent);
        let fault = match schema::read(&self.complete(call, prompt, Some(&schema)).await?) {
            Ok(value) => return Ok(value),
            Err(fault) => fault,
        };
        log::warn!(agent:% = call.agent; "model_reply_unreadable");
        let repair = prompt.clone().user(schema.repair(&fit::cut(&fault.to_string(), 40)));
        let repaired = self.complete(call, &repair, Some(&schema)).await?;
        schema::read(&repaired).map_err(|_| ModelError::unavailable(phrase!("model-not-to-schema")))
    }

    async fn complete(
        &self,
        call: &mut Call,
        prompt: &Prompt,
        schema: Option<&Schema>,
    ) -> Result<String, ModelError> {
        let mut request = Request { prompt, schema, room: self.room_for_reply() };
        let (mut failures, mut was_cut_off) = (0, false);
        loop {
            let fault = match self.attempt_in_time(call, request).await? {
                Ok(text) => return Ok(text),
                Err(fault) => fault,
            };
            self.metrics.count_model_failure(fault.kind());
            match fault {
                Fault::Declined => return Err(ModelError::Declined),
                Fault::Refused(cause) => return Err(ModelError::Refused(cause)),
                Fault::SteppedDown => {}
                Fault::CutOff if was_cut_off => {
                    return Err(ModelError::unavailable(phrase!(
                        "model-cut-off",
                        tokens = request.room
                    )));
                }
                Fault::CutOff => (request.room, was_cut_off) = (2 * request.room, true),
                Fault::Passing { cause, retry_after, .. } => {
                    failures += 1;
                    let wait =
                        back_off(failures, fastrand::f64()).max(retry_after.unwrap_or_default());
                    if failures == ATTEMPTS || wait >= call.deadline - Instant::now() {
                        return Err(ModelError::Unavailable { cause, retry_after });
                    }
                    let (agent, cause) = (call.agent, Locale::En.say(&cause));
                    log::warn!(agent:%, failures, cause; "model_attempt_failed");
                    sleep(wait).await;
                }
            }
        }
    }

    /// One attempt, after its wait for a free place. The outer error is the end of the call's time.
    async fn attempt_in_time(
        &self,
        call: &mut Call,
        request: Request<'_>,
    ) -> Result<Result<String, Fault>, ModelError> {
        let limit = humantime::format_duration(self.settings.timeout);
        let Ok(_place) = timeout_at(call.deadline, self.calls.acquire()).await else {
            return Err(ModelError::unavailable(phrase!("model-crowded", timeout = limit)));
        };
        self.metrics.count_model_call(call.agent);
        timeout_at(call.deadline, self.attempt(call, request)).await.map_err(|_| {
            self.metrics.count_model_failure(ModelFailure::Timeout);
            ModelError::unavailable(phrase!("model-timeout", timeout = limit))
        })
    }
}

/// Doubles with each failure. `chance`, from 0 to 1, spreads the calls that failed together.
fn back_off(failures: u32, chance: f64) -> Duration {
    (FIRST_BACK_OFF * (1 << (failures - 1))).mul_f64(1.0 + chance / 4.0)
}
