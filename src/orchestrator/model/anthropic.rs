//! Anthropic's Messages API.

use awc::ClientRequest;
use secrecy::ExposeSecret;
use serde_json::{Value, json};

use super::quirks::ProviderQuirks;
use super::request::{ChatMessage, Completion, CompletionRequest, StopReason, count_at, text_at};
use crate::config::ChosenModel;
use crate::domain::TokenUsage;

pub(super) fn authorize(request: ClientRequest, model: &ChosenModel) -> ClientRequest {
    let request = request.insert_header(("anthropic-version", "2023-06-01"));
    match &model.api_key {
        Some(key) => request.insert_header(("x-api-key", key.expose_secret())),
        None => request,
    }
}

pub(super) fn body(
    model: &ChosenModel,
    request: CompletionRequest<'_>,
    quirks: ProviderQuirks,
) -> Vec<(&'static str, Value)> {
    // The cache is looked up where a block ends, so each paragraph is a block. A mark on the whole
    // request would cache its end too, which no later request repeats.
    let block = |text: &str, is_cached: bool| match is_cached && !quirks.refuses_caching {
        true => json!({ "type": "text", "text": text, "cache_control": { "type": "ephemeral" } }),
        false => json!({ "type": "text", "text": text }),
    };
    let message = |line: &ChatMessage| {
        let blocks: Value =
            line.paragraphs.iter().map(|it| block(&it.text, it.ends_prefix)).collect();
        json!({ "role": line.role, "content": blocks })
    };
    let mut body = vec![
        ("model", json!(model.name)),
        ("max_tokens", json!(quirks.reply_limit(request))),
        ("system", json!([block(&request.prompt.system, true)])),
        ("messages", request.prompt.lines.iter().map(message).collect()),
        ("stream", json!(true)),
    ];
    let format = request
        .schema
        .filter(|_| !quirks.refuses_json_schema)
        .map(|it| ("format", json!({ "type": "json_schema", "schema": it.json })));
    let effort = (request.is_awaited && !quirks.refuses_effort).then(|| ("effort", json!("low")));
    if format.is_some() || effort.is_some() {
        body.push(("output_config", format.into_iter().chain(effort).collect()));
    }
    body
}

/// Takes in one event of a stream, or a whole reply.
pub(super) fn read(reply: &mut Completion, event: &Value) {
    match text_at(event, "/type").unwrap_or_default() {
        "message_start" => read_usage(reply, event.pointer("/message/usage")),
        "content_block_start" => reply.add_text(event.get("content_block")),
        "content_block_delta" => reply.add_text(event.get("delta")),
        "message_delta" => {
            reply.stop = text_at(event, "/delta/stop_reason").map(stop).or(reply.stop.take());
            read_usage(reply, event.get("usage"));
        }
        "message_stop" => reply.has_ended = true,
        "message" => {
            reply.add_text(event.get("content"));
            reply.stop = text_at(event, "/stop_reason").map(stop);
            read_usage(reply, event.get("usage"));
            reply.has_ended = true;
        }
        "error" => reply.provider_error = Some(event.clone()),
        _ => {}
    }
}

/// Each count is a running total, and a later event may leave some out.
fn read_usage(reply: &mut Completion, usage: Option<&Value>) {
    let count = |name| count_at(usage?, name);
    let tokens = &mut reply.tokens;
    let of_cache = |it: &TokenUsage| it.cached_tokens.saturating_add(it.cache_write_tokens);
    // Anthropic's `input_tokens` leaves out what was read from the cache, or written to it.
    let mut uncached = tokens.input_tokens.saturating_sub(of_cache(tokens));
    for (name, known) in [
        ("/input_tokens", &mut uncached),
        ("/cache_read_input_tokens", &mut tokens.cached_tokens),
        ("/cache_creation_input_tokens", &mut tokens.cache_write_tokens),
        ("/output_tokens", &mut tokens.output_tokens),
    ] {
        *known = count(name).unwrap_or_default().max(*known);
    }
    tokens.input_tokens = uncached.saturating_add(of_cache(tokens));
}

fn stop(reason: &str) -> StopReason {
    match reason {
        // A reply that breaks its schema is found out when it is read, and repaired.
        "end_turn" | "stop_sequence" | "schema_enforcement_failed" => StopReason::Finished,
        "max_tokens" | "model_context_window_exceeded" => StopReason::CutOff,
        "refusal" => StopReason::Declined,
        other => StopReason::Other(other.to_owned()),
    }
}
