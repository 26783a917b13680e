//! The two protocols, as their servers speak them.

use std::convert::Infallible;

use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use super::{MODEL_KEY, Move, TEXT};

const REASONING: &str = "Private reasoning";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Protocol {
    Anthropic,
    OpenAi,
}

impl Protocol {
    pub(super) fn of(request: &HttpRequest) -> Self {
        match request.path() {
            "/v1/messages" => Self::Anthropic,
            "/v1/chat/completions" => Self::OpenAi,
            other => panic!("{other}"),
        }
    }

    fn pick<T>(self, anthropic: T, openai: T) -> T {
        if self == Self::Anthropic { anthropic } else { openai }
    }

    fn schema(self, body: &Value) -> Option<&Value> {
        body.pointer(
            self.pick("/output_config/format/schema", "/response_format/json_schema/schema"),
        )
    }

    pub(super) fn role(self, body: &Value) -> String {
        let name = body
            .pointer("/response_format/json_schema/name")
            .or(body.pointer("/response_format/type"));
        let name = name.or(self.schema(body).map(|schema| &schema["title"]));
        name.and_then(Value::as_str).unwrap_or(TEXT).into()
    }

    pub(super) fn refusal(self, request: &HttpRequest, body: &Value) -> Option<Move> {
        let header = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
        let key = self.pick(
            header("x-api-key"),
            header("authorization").and_then(|it| it.strip_prefix("Bearer ")),
        );
        if key != Some(MODEL_KEY) {
            return Some(Move::fail(401, &format!("Incorrect API key: {key:?}")));
        }
        let messages = &body["messages"].as_array().unwrap()[self.pick(0, 1)..];
        let alternates = messages
            .iter()
            .zip(["user", "assistant"].iter().cycle())
            .all(|(it, role)| it["role"] == *role);
        let is_sound = alternates
            && messages.len() % 2 == 1
            && body.get("temperature").is_none()
            && body.to_string().matches(r#""cache_control":"#).count() <= self.pick(4, 0)
            && self.schema(body).is_none_or(is_strict)
            && self.pick(
                header("anthropic-version") == Some("2023-06-01"),
                body["messages"][0]["role"] == "system",
            );
        (!is_sound).then(|| Move::fail(400, "The request breaks the protocol"))
    }

    pub(super) fn play(self, chosen: Move) -> HttpResponse {
        let finished = self.pick("end_turn", "stop");
        let (events, stalls) = match chosen {
            Move::Say(text) | Move::SayLate(text) => {
                ([self.begin(Some(&text)), self.end(finished)].concat(), false)
            }
            Move::CutOff(text) => (
                [self.begin(text.as_deref()), self.end(self.pick("max_tokens", "length"))].concat(),
                false,
            ),
            Move::Decline => (
                [self.begin(Some("I")), self.end(self.pick("refusal", "content_filter"))].concat(),
                false,
            ),
            Move::Stop(reason) => ([self.begin(None), self.end(reason)].concat(), false),
            Move::Spell(text) => (
                [self.begin_with(text.split_inclusive(|_| true)), self.end(finished)].concat(),
                false,
            ),
            Move::Answer(status, body) => {
                return HttpResponse::build(status.try_into().unwrap()).json(body);
            }
            Move::FailMidway(text) => {
                ([self.begin(Some(&text)), self.event(self.error("Overloaded"))].concat(), false)
            }
            Move::EndMidway(text) => (self.begin(Some(&text)), false),
            Move::Stall(text) => (self.begin(Some(&text)), true),
            Move::SayWhole(text) => return HttpResponse::Ok().json(self.whole(&text)),
            Move::Page => return HttpResponse::Ok().body("<!DOCTYPE html><title>Welcome</title>"),
            Move::Fail { status, message, retry_after } => {
                let mut response = HttpResponse::build(status.try_into().unwrap());
                if let Some(wait) = retry_after {
                    response.insert_header(("retry-after", wait));
                }
                return response.json(self.error(&message));
            }
        };
        // Each chunk ends inside a character, where there is one of several bytes.
        let chunks: Vec<_> = events
            .as_bytes()
            .split_inclusive(|byte| *byte >= 0xC0)
            .map(Bytes::copy_from_slice)
            .collect();
        let chunks = stream::iter(chunks).then(async |chunk| {
            tokio::task::yield_now().await;
            Ok::<_, Infallible>(chunk)
        });
        let rest = stream::pending().take(stalls.into());
        HttpResponse::Ok().content_type("text/event-stream").streaming(chunks.chain(rest))
    }

    fn begin(self, text: Option<&str>) -> String {
        self.begin_with(text.into_iter().flat_map(|text| text.split_inclusive(' ')))
    }

    fn begin_with<'a>(self, pieces: impl Iterator<Item = &'a str>) -> String {
        let piece = |text: &str| {
            self.pick(
                json!({ "type": "content_block_delta", "index": 1, "delta": { "type": "text_delta", "text": text } }),
                json!({ "choices": [{ "delta": { "content": text }, "finish_reason": null }], "usage": null }),
            )
        };
        let mut events = self.pick(
            vec![
                json!({ "type": "message_start", "message": { "content": [],
                    "usage": { "input_tokens": 60, "cache_read_input_tokens": 40, "output_tokens": 1 } } }),
                json!({ "type": "content_block_start", "index": 0, "content_block": { "type": "thinking", "thinking": "" } }),
                json!({ "type": "content_block_delta", "index": 0, "delta": { "type": "thinking_delta", "thinking": REASONING } }),
                json!({ "type": "ping" }),
                json!({ "type": "content_block_start", "index": 1, "content_block": { "type": "text", "text": "" } }),
            ],
            vec![json!({ "choices": [{ "delta": { "content": null, "refusal": null, "reasoning_content": REASONING } }] })],
        );
        events.extend(pieces.map(piece));
        events.into_iter().map(|event| self.event(event)).collect()
    }

    fn end(self, reason: &str) -> String {
        let events = self.pick(
            [
                json!({ "type": "message_delta", "delta": { "stop_reason": reason }, "usage": { "output_tokens": 20 } }),
                json!({ "type": "message_stop" }),
            ],
            [
                json!({ "choices": [{ "delta": {}, "finish_reason": reason }] }),
                json!({ "choices": [], "usage": { "prompt_tokens": 100, "completion_tokens": 20 } }),
            ],
        );
        events.map(|event| self.event(event)).concat() + self.pick("", "data: [DONE]\n\n")
    }

    fn whole(self, text: &str) -> Value {
        self.pick(
            json!({ "type": "message", "stop_reason": "end_turn", "usage": { "input_tokens": 100, "output_tokens": 20 },
                "content": [{ "type": "thinking", "thinking": REASONING }, { "type": "text", "text": text }] }),
            json!({ "choices": [{ "message": { "content": text, "reasoning": REASONING }, "finish_reason": "stop" }] }),
        )
    }

    fn error(self, message: &str) -> Value {
        self.pick(
            json!({ "type": "error", "error": { "type": "api_error", "message": message } }),
            json!({ "error": { "message": message, "type": "server_error", "code": null } }),
        )
    }

    fn event(self, data: Value) -> String {
        let name = data["type"].as_str().map(|name| format!("event: {name}\n")).unwrap_or_default();
        format!("{name}data: {data}\n\n")
    }
}

/// Every property is required and no other allowed, with no keyword that a provider refuses.
fn is_strict(schema: &Value) -> bool {
    let known = [
        "type",
        "title",
        "properties",
        "required",
        "additionalProperties",
        "items",
        "enum",
        "anyOf",
    ];
    let properties = schema["properties"].as_object().into_iter().flatten();
    let is_closed = schema.get("properties").is_none()
        || (schema["additionalProperties"] == false
            && schema["required"].as_array().unwrap().len() == properties.clone().count());
    let options = schema["anyOf"].as_array().into_iter().flatten();
    let mut inner = properties.map(|(_, it)| it).chain(schema.get("items")).chain(options);
    is_closed
        && schema.as_object().unwrap().keys().all(|key| known.contains(&key.as_str()))
        && inner.all(is_strict)
}
