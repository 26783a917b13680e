//! OpenAI's Chat Completions, as OpenAI, Ollama, llama.cpp and vLLM each speak it.

use std::borrow::Cow;

use awc::ClientRequest;
use secrecy::ExposeSecret;
use serde::Deserialize;
use serde_json::{Value, json};

use super::quirks::ProviderQuirks;
use super::request::{Completion, CompletionRequest, StopReason, count_at, text_at};
use crate::config::ChosenModel;
use crate::domain::TokenUsage;

/// How a reason to stop begins where a filter ended the reply. Gemini adds its grounds to the first,
/// and gateways pass on the others from the providers behind them.
const FILTERED: [&str; 9] = [
    "content_filter",
    "refusal",
    "safety",
    "prohibited_content",
    "blocklist",
    "recitation",
    "spii",
    "sensitive",
    "guardrail",
];

pub(super) fn authorize(request: ClientRequest, model: &ChosenModel) -> ClientRequest {
    match &model.api_key {
        Some(key) => request.bearer_auth(key.expose_secret()),
        None => request,
    }
}

pub(super) fn body(
    model: &ChosenModel,
    request: CompletionRequest<'_>,
    quirks: ProviderQuirks,
) -> Vec<(&'static str, Value)> {
    let limit = if quirks.refuses_max_tokens { "max_completion_tokens" } else { "max_tokens" };
    let mut body = vec![
        ("model", json!(model.name)),
        (limit, json!(quirks.reply_limit(request))),
        ("stream", json!(true)),
    ];
    if !quirks.refuses_stream_options {
        body.push(("stream_options", json!({ "include_usage": true })));
    }
    // Otherwise OpenAI may keep the conversation in the project's logs.
    body.extend(model.is_hosted.then_some(("store", json!(false))));

    match request.schema {
        Some(_) if quirks.refuses_json_schema => {
            body.push(("response_format", json!({ "type": "json_object" })));
        }
        Some(schema) => {
            let format = json!({ "name": schema.name, "strict": true, "schema": schema.json });
            body.push(("response_format", json!({ "type": "json_schema", "json_schema": format })));
        }
        None => {}
    }
    let system = json!({ "role": "system", "content": request.prompt.system });
    let lines =
        request.prompt.lines.iter().map(|it| json!({ "role": it.role, "content": it.text() }));
    body.push(("messages", [system].into_iter().chain(lines).collect()));
    body
}

/// An event with a piece of text and no other news, as all but a few of a stream's are. It is read
/// without a `Value`, at a fraction of the cost. A `()` must be null.
#[derive(Deserialize)]
struct TextEvent<'a> {
    #[serde(borrow)]
    choices: [TextChoice<'a>; 1],
    #[serde(default, rename = "usage")]
    _usage: (),
    #[serde(default, rename = "error")]
    _error: (),
}

#[derive(Deserialize)]
struct TextChoice<'a> {
    #[serde(borrow)]
    delta: TextDelta<'a>,
    #[serde(default, rename = "finish_reason")]
    _finish_reason: (),
}

#[derive(Deserialize)]
struct TextDelta<'a> {
    #[serde(borrow)]
    content: Cow<'a, str>,
    #[serde(default, rename = "refusal")]
    _refusal: (),
}

/// Takes in one event of a stream, or a whole reply.
pub(super) fn read(reply: &mut Completion, data: &[u8]) -> serde_json::Result<()> {
    match serde_json::from_slice(data) {
        Ok(TextEvent { choices: [choice], .. }) => reply.text.push_str(&choice.delta.content),
        Err(_) => read_any(reply, &serde_json::from_slice(data)?),
    }
    Ok(())
}

fn read_any(reply: &mut Completion, event: &Value) {
    // Gemini wraps its error in an array.
    let event = event.get(0).unwrap_or(event);
    if event.get("error").is_some_and(|error| !error.is_null()) {
        reply.provider_error = Some(event.clone());
    }
    if let Some(usage) = event.get("usage") {
        read_usage(&mut reply.tokens, usage);
    }
    let Some(choice) = event.get("choices").and_then(|all| all.get(0)) else { return };
    if let Some(said) = choice.get("delta").or(choice.get("message")) {
        reply.add_text(said.get("content"));
        if text_at(said, "/refusal").is_some_and(|refusal| !refusal.is_empty()) {
            reply.stop = Some(StopReason::Declined);
        }
    }
    let reason = text_at(choice, "/finish_reason").filter(|reason| !reason.is_empty());
    reply.stop = reply.stop.take().or(reason.map(stop));
}

fn read_usage(tokens: &mut TokenUsage, usage: &Value) {
    tokens.input_tokens = count_at(usage, "/prompt_tokens").unwrap_or(tokens.input_tokens);
    // They are a part of `prompt_tokens`. DeepSeek has a name of its own for them, and may give both.
    let cached = ["/prompt_tokens_details/cached_tokens", "/prompt_cache_hit_tokens"];
    let cached = cached.into_iter().filter_map(|name| count_at(usage, name)).max();
    tokens.cached_tokens = cached.unwrap_or(tokens.cached_tokens);
    tokens.output_tokens = count_at(usage, "/completion_tokens").unwrap_or(tokens.output_tokens);
}

fn stop(reason: &str) -> StopReason {
    match reason.to_lowercase().as_str() {
        "stop" | "stop_sequence" | "eos" | "eos_token" | "end_turn" => StopReason::Finished,
        "length" | "model_length" | "max_tokens" => StopReason::CutOff,
        other if FILTERED.iter().any(|name| other.starts_with(name)) => StopReason::Declined,
        _ => StopReason::Other(reason.to_owned()),
    }
}
