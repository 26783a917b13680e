//! One request to the model, and the reading of its reply.

use secrecy::ExposeSecret;
use serde_json::Value;

use super::error::AttemptError;
use super::events::EventStreamParser;
use super::provider_error::ProviderError;
use super::quirks::ProviderQuirks;
use super::reasoning::ReasoningSeen;
use super::request::{Completion, CompletionRequest, Prompt, StopReason};
use super::{Model, ModelCall, anthropic, openai, reasoning, schema};
use crate::config::Provider;
use crate::domain::limits::LARGEST_MESSAGE;
use crate::domain::phrase;
use crate::domain::text::{excerpt, is_invisible};
use crate::metrics::ModelFailure;
use crate::orchestrator::quote;
use crate::outbound::{CallError, ResponseBody};

/// The data of the last event in OpenAI's protocol. Some gateways send it in Anthropic's too.
const LAST_WORD: &[u8] = b"[DONE]";

/// With an event for each token, and reasoning too.
const LARGEST_STREAM: usize = 32 << 20;
const LARGEST_COMPLAINT: usize = 1 << 20;

/// In characters: how much of a server's words is shown, and how long a run of them must be to
/// count as a quotation of the conversation.
const LONGEST_QUOTATION: usize = 400;
const SHORTEST_ECHO: usize = 24;

/// It counts the tokens that the server has reported when it is dropped, so that an attempt which
/// runs out of time or is cancelled counts too.
struct CountedReply<'a, 'm> {
    call: &'a ModelCall<'m>,
    prompt: &'a Prompt,
    reply: Completion,
}

impl Drop for CountedReply<'_, '_> {
    fn drop(&mut self) {
        let (call, tokens) = (self.call, self.reply.tokens.within_bounds());
        call.tokens.update(|earlier| earlier + tokens);
        call.model.metrics.count_tokens(tokens);
        if let Some(account) = &call.account {
            account.charge(self.reply.billed_tokens(self.prompt).within_bounds());
        }
    }
}

impl ModelCall<'_> {
    pub(super) async fn attempt(
        &self,
        request: CompletionRequest<'_>,
    ) -> Result<String, AttemptError> {
        let (model, agent) = (self.model, self.agent);
        log::debug!(agent:%, prompt:serde = request.prompt; "model_asked");
        let mut counted =
            CountedReply { call: self, prompt: request.prompt, reply: Completion::default() };
        let received = model.exchange(request, &mut counted.reply).await;
        let reply = &counted.reply;
        log::debug!(agent:%, text = reply.text.as_str(), stop:? = reply.stop; "model_replied");
        received.and_then(|()| model.whole_text(reply, request))
    }
}

impl Model {
    fn whole_text(
        &self,
        reply: &Completion,
        request: CompletionRequest<'_>,
    ) -> Result<String, AttemptError> {
        let is_json = request.schema.is_some() && reply.text.trim_start().starts_with('{');
        if !is_json && reasoning::has_marker(&reply.text) {
            self.seen.set(ReasoningSeen::Reasoning);
        }
        let text = match request.schema {
            Some(_) => reply.text.trim().to_owned(),
            None => quote::without_copies(
                quote::unwrapped(&reasoning::remove(&reply.text)),
                &request.prompt.parts(),
            ),
        };
        // An OpenAI-compatible reply is whole with its reason to stop. Anthropic's has a last word.
        let may_be_whole = reply.has_ended || self.settings.provider == Provider::OpenAi;
        match reply.stop.clone().filter(|_| may_be_whole) {
            Some(StopReason::Finished) if is_invisible(&text) => {
                Err(AttemptError::passing(phrase!("model-empty")))
            }
            Some(StopReason::Finished) if text.len() <= LARGEST_MESSAGE => {
                // A schema keeps reasoning out of a reply, so only plain text proves anything.
                if request.schema.is_none() {
                    self.seen.update(|seen| seen.max(ReasoningSeen::PlainText));
                }
                Ok(text)
            }
            Some(StopReason::Finished | StopReason::CutOff) => Err(AttemptError::CutOff),
            Some(StopReason::Declined) => Err(AttemptError::Declined),
            Some(StopReason::Other(reason)) => {
                let reason = self.scrub(&reason, request.prompt);
                Err(AttemptError::passing(phrase!("model-stopped", reason = reason)))
            }
            None => Err(AttemptError::passing(phrase!(
                "model-incomplete",
                site = self.settings.endpoint
            ))),
        }
    }

    async fn exchange(
        &self,
        request: CompletionRequest<'_>,
        reply: &mut Completion,
    ) -> Result<(), AttemptError> {
        let (model, quirks, post) = (&self.settings, self.quirks.get(), self.client.post_json());
        let (post, fields) = match model.provider {
            Provider::Anthropic => {
                (anthropic::authorize(post, model), anthropic::body(model, request, quirks))
            }
            Provider::OpenAi => {
                (openai::authorize(post, model), openai::body(model, request, quirks))
            }
        };
        let temperature = model.temperature.map(|it| ("temperature", it.into()));
        let json = schema::to_text(&Value::from_iter(fields.into_iter().chain(temperature)));
        let (head, body) = self.unless_silent(self.client.open(post, json)).await?;
        if head.status.is_success() {
            self.receive(body, request, reply).await?;
            let provider_error =
                reply.provider_error.take().map(|json| ProviderError::in_stream(&json));
            return provider_error.map_or(Ok(()), |it| Err(self.weigh(&it, request, quirks)));
        }
        let body = self.unless_silent(body.read_whole(LARGEST_COMPLAINT)).await.unwrap_or_default();
        Err(self.weigh(&ProviderError::in_reply(&head, &body), request, quirks))
    }

    async fn receive(
        &self,
        mut body: ResponseBody,
        request: CompletionRequest<'_>,
        reply: &mut Completion,
    ) -> Result<(), AttemptError> {
        let unreadable =
            || AttemptError::passing(phrase!("model-unreadable", site = self.settings.endpoint));
        let (mut events, mut bytes) = (EventStreamParser::default(), 0);
        let on_text = request.on_text.filter(|_| self.seen.get() == ReasoningSeen::PlainText);
        while !reply.has_ended && reply.provider_error.is_none() {
            let chunk = self.unless_silent(body.next_chunk()).await?;
            bytes += chunk.as_ref().map_or(0, |chunk| chunk.len());
            if bytes > LARGEST_STREAM {
                return Err(unreadable());
            }
            let length = reply.text.len();
            let complete = match &chunk {
                Some(chunk) => events.feed(chunk),
                None => events.finish(),
            };
            for data in complete {
                let read = match self.settings.provider {
                    _ if data == LAST_WORD => {
                        reply.has_ended = true;
                        Ok(())
                    }
                    Provider::Anthropic => {
                        serde_json::from_slice(&data).map(|event| anthropic::read(reply, &event))
                    }
                    Provider::OpenAi => openai::read(reply, &data),
                };
                // To skip it would leave a hole in the text.
                read.map_err(|_| unreadable())?;
                reply.has_begun |= reply.provider_error.is_none();
            }
            if let Some(on_text) = on_text
                && reply.text.len() > length
                && !reasoning::has_marker(&reply.text)
            {
                // What follows a tag may be a copy of the prompt, so it waits for the whole reply.
                on_text(quote::before_any(&reply.text).trim());
            }
            if chunk.is_none() {
                return Ok(());
            }
        }
        body.keep_connection();
        Ok(())
    }

    async fn unless_silent<T>(
        &self,
        wait: impl Future<Output = Result<T, CallError>>,
    ) -> Result<T, AttemptError> {
        let (site, limit) = (self.settings.endpoint.as_str(), self.settings.idle_timeout);
        let silent = |_| AttemptError::Passing {
            kind: ModelFailure::Timeout,
            cause: phrase!(
                "model-silent",
                site = site,
                timeout = humantime::format_duration(limit)
            ),
        };
        tokio::time::timeout(limit, wait).await.map_err(silent)?.map_err(|error| {
            let cause =
                error.words(site, |cause| phrase!("model-unreachable", site = site, cause = cause));
            match error {
                CallError::NoRootCertificates | CallError::Certificate(_) => {
                    AttemptError::Refused(cause)
                }
                CallError::Unreachable(_) | CallError::Broken(_) => AttemptError::passing(cause),
            }
        })
    }

    /// `dialect` is the one that the request was made in. Other calls may have learnt more since.
    fn weigh(
        &self,
        provider_error: &ProviderError,
        request: CompletionRequest<'_>,
        quirks: ProviderQuirks,
    ) -> AttemptError {
        let said = self.scrub(&provider_error.message, request.prompt);
        let Some(lower) = quirks.step_down(self.settings.provider, request, provider_error) else {
            return provider_error.attempt_error(&self.settings, said);
        };
        let known = self.quirks.get().and(lower);
        if self.quirks.replace(known) != known {
            log::info!(quirks:serde = known, said; "model_stepped_down");
        }
        AttemptError::SteppedDown
    }

    /// A server's words, without the key, and cut where they begin to quote the request's data.
    fn scrub(&self, said: &str, prompt: &Prompt) -> String {
        let key = self.settings.api_key.as_ref().map(ExposeSecret::expose_secret);
        let said = key.map_or_else(|| said.to_owned(), |key| said.replace(key, "***"));
        let said = excerpt(quote::before_any(&said).trim(), LONGEST_QUOTATION);
        let bounds: Vec<_> = said.char_indices().map(|(at, _)| at).chain([said.len()]).collect();
        let mut runs = bounds.iter().zip(bounds.iter().skip(SHORTEST_ECHO));
        let is_echo = |run: &str| prompt.texts().any(|text| text.contains(run));
        match runs.find(|(start, end)| said.get(**start..**end).is_some_and(is_echo)) {
            Some((start, _)) => format!("{}…", said.split_at(*start).0),
            None => said,
        }
    }
}
