//! One agent's use of the model: its room, its retries and its repair.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, sleep, timeout_at};

use super::error::AttemptError;
use super::request::CompletionRequest;
use super::schema::{self, ResponseSchema};
use super::throttle::back_off;
use super::{Model, ModelError, Prompt, context};
use crate::config::ChosenModel;
use crate::domain::{Agent, Locale, Phrase, TokenUsage, phrase};
use crate::metrics::ModelFailure;
use crate::orchestrator::fit;
use crate::orchestrator::usage::Account;

const ATTEMPTS: u32 = 3;

/// In tokens: the words of a repair, and its quotation of the fault.
const REPAIR: usize = 70;
const QUOTED_FAULT: usize = 40;

pub(crate) struct ModelCall<'a> {
    pub(super) model: &'a Model,
    pub(super) agent: Agent,
    /// The context's size in tokens, as this call's turn has it. A prompt that is too long lowers it.
    context: Rc<Cell<u32>>,
    /// Of every attempt so far.
    pub tokens: Cell<TokenUsage>,
    pub account: Option<Account>,
    /// How long its turn's calls have had a place at the model.
    pub model_time: Rc<Cell<Duration>>,
    pub deadline: Instant,
    /// Whether the reply may be a document, and gets more of the context.
    pub is_long: bool,
    /// Whether no student waits for it. It then gives way to turns, and may think for longer.
    pub is_background: bool,
    /// Whether it gives way to turns, although it is asked as a turn's call is.
    pub gives_way: bool,
}

impl<'a> ModelCall<'a> {
    pub(crate) fn new(
        model: &'a Model,
        agent: Agent,
        context: Rc<Cell<u32>>,
        deadline: Instant,
    ) -> Self {
        Self {
            model,
            agent,
            context,
            deadline,
            tokens: Cell::default(),
            account: None,
            model_time: Rc::default(),
            is_long: false,
            is_background: false,
            gives_way: false,
        }
    }

    /// The first limit on a reply, in tokens. Reasoning is paid from it.
    pub(crate) fn room_for_reply(&self) -> usize {
        (self.context_tokens() / if self.is_long { 5 } else { 8 }).min(8192)
    }

    /// The tokens that a prompt may have, so that a second try with twice the room still fits.
    pub(crate) fn room(&self) -> usize {
        self.context_tokens() - 2 * self.room_for_reply()
    }

    fn context_tokens(&self) -> usize {
        self.context.get().max(ChosenModel::SMALLEST_CONTEXT) as usize
    }

    /// The same, for a reply in the form of `T`.
    pub(crate) fn room_for<T: JsonSchema>(&self) -> usize {
        self.room()
            .saturating_sub(fit::tokens(&ResponseSchema::of::<T>(self.agent).in_words) + REPAIR)
    }

    pub(crate) async fn text(&self, prompt: &Prompt) -> Result<String, ModelError> {
        self.complete(self.request(prompt)).await
    }

    /// `on_text` gets all of the text so far, each time that more has come. A new attempt starts it anew.
    /// It gets nothing from a model whose text may hold reasoning.
    pub(crate) async fn stream(
        &self,
        prompt: &Prompt,
        on_text: &dyn Fn(&str),
    ) -> Result<String, ModelError> {
        self.complete(CompletionRequest { on_text: Some(on_text), ..self.request(prompt) }).await
    }

    /// A reply in the form of `T`, with one attempt to have a wrong one repaired.
    pub(crate) async fn structured<T: JsonSchema + DeserializeOwned>(
        &self,
        prompt: Prompt,
    ) -> Result<T, ModelError> {
        let fault = match self.ask_for(prompt.clone()).await? {
            Ok(value) => return Ok(value),
            Err(fault) => fit::cut(&fault.to_string(), QUOTED_FAULT).into_owned(),
        };
        let repair = format!(
            "Your last answer could not be read: {fault}. Answer with the JSON object alone."
        );
        self.structured_once(prompt.user(repair)).await
    }

    /// The same, with no repair.
    pub(crate) async fn structured_once<T: JsonSchema + DeserializeOwned>(
        &self,
        prompt: Prompt,
    ) -> Result<T, ModelError> {
        self.ask_for(prompt)
            .await?
            .map_err(|_| ModelError::Unusable(phrase!("model-not-to-schema")))
    }

    async fn ask_for<T: JsonSchema + DeserializeOwned>(
        &self,
        mut prompt: Prompt,
    ) -> Result<serde_json::Result<T>, ModelError> {
        let schema = ResponseSchema::of::<T>(self.agent);
        // Some servers ignore a schema, and others hold a model to one that it is never shown.
        prompt.system.extend(["\n\n", &schema.in_words]);
        let request = CompletionRequest { schema: Some(&schema), ..self.request(&prompt) };
        let read = schema::read(&self.complete(request).await?);
        Ok(read.inspect_err(|_| log::warn!(agent:% = self.agent; "model_reply_unreadable")))
    }

    fn request<'r>(&self, prompt: &'r Prompt) -> CompletionRequest<'r> {
        let (room, is_awaited) = (self.room_for_reply(), !self.is_background);
        CompletionRequest { prompt, room, is_awaited, schema: None, on_text: None }
    }

    async fn complete(&self, mut request: CompletionRequest<'_>) -> Result<String, ModelError> {
        let (mut failures, mut was_cut_off) = (0, false);
        loop {
            let attempt_error = match self.attempt_in_time(request).await {
                Ok(text) => return Ok(text),
                Err(attempt_error) => attempt_error,
            };
            self.model.metrics.count_model_failure(attempt_error.kind());
            match attempt_error {
                AttemptError::Declined => return Err(ModelError::Declined),
                AttemptError::Refused(cause) => return Err(ModelError::Refused(cause)),
                AttemptError::SteppedDown => {}
                AttemptError::TooLong { stated, said } => {
                    return Err(self.shrink(request, stated, said));
                }
                AttemptError::CutOff if was_cut_off => {
                    return Err(ModelError::Unusable(phrase!(
                        "model-cut-off",
                        tokens = self.model.quirks.get().reply_limit(request)
                    )));
                }
                AttemptError::CutOff => (request.room, was_cut_off) = (2 * request.room, true),
                AttemptError::Passing { cause, .. } => {
                    failures += 1;
                    // The chance spreads the calls that failed together.
                    let wait = back_off(failures).mul_f64(1.0 + fastrand::f64() / 4.0);
                    self.may_retry(failures, wait, cause, None)?;
                    sleep(wait).await;
                }
                // Its wait is everybody's, in the limiter.
                AttemptError::RateLimited { cause, retry_after } => {
                    failures += 1;
                    self.may_retry(failures, retry_after.unwrap_or_default(), cause, retry_after)?;
                }
            }
        }
    }

    fn may_retry(
        &self,
        failures: u32,
        wait: Duration,
        cause: Phrase,
        retry_after: Option<Duration>,
    ) -> Result<(), ModelError> {
        if failures == ATTEMPTS || wait >= self.deadline - Instant::now() {
            return Err(ModelError::Unavailable { cause, retry_after });
        }
        log::warn!(agent:% = self.agent, failures, cause = Locale::En.say(&cause); "model_attempt_failed");
        Ok(())
    }

    /// Lowers the context after a request that was too long, so that the turn can be fitted anew.
    fn shrink(
        &self,
        request: CompletionRequest<'_>,
        stated: Option<u32>,
        said: String,
    ) -> ModelError {
        let (used, prompt) = (self.context.get(), request.prompt);
        let needed = prompt.texts().chain([prompt.system.as_str()]).map(fit::tokens).sum::<usize>();
        let needed = (needed + request.room).try_into().unwrap_or(u32::MAX);
        if let Some(tokens) = context::smaller(used, needed, stated) {
            log::warn!(agent:% = self.agent, tokens, said = said.as_str(); "model_context_lowered");
            self.context.set(tokens);
            // Where the server confirms the size, only this turn's text has more tokens than it seems to.
            if stated.is_none_or(|stated| stated < used) {
                self.model.context.lower(tokens);
            }
        }
        ModelError::Refused(phrase!("model-context-exceeded", tokens = used, said = said))
    }

    /// One attempt, after its wait for a place.
    async fn attempt_in_time(
        &self,
        request: CompletionRequest<'_>,
    ) -> Result<String, AttemptError> {
        let (call_limiter, has_begun) = (&self.model.call_limiter, Cell::new(false));
        let attempt = async || {
            has_begun.set(true);
            self.model.metrics.count_model_call(self.agent);
            let began = Instant::now();
            let result = self.attempt(request).await;
            self.model_time.update(|time| time + began.elapsed());
            // While it still has its place, so that the next call already goes by it.
            match &result {
                Err(AttemptError::RateLimited { retry_after, .. }) => call_limiter
                    .slow_down(retry_after.unwrap_or_default(), self.model.settings.timeout),
                Err(AttemptError::Passing { .. }) => {}
                _ => call_limiter.note_answer(),
            }
            result
        };
        let in_place = async {
            if self.is_background || self.gives_way {
                call_limiter.borrow(self.deadline, attempt).await
            } else {
                call_limiter.hold(self.deadline, attempt()).await
            }
        };
        timeout_at(self.deadline, in_place).await.unwrap_or_else(|_| {
            let limit = humantime::format_duration(self.model.settings.timeout);
            let cause = match has_begun.get() {
                true => phrase!("model-timeout", timeout = limit),
                false => phrase!("model-crowded", timeout = limit),
            };
            Err(AttemptError::Passing { kind: ModelFailure::Timeout, cause })
        })
    }
}
