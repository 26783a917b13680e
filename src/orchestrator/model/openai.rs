//! OpenAI's Chat Completions, as OpenAI, Ollama, llama.cpp and vLLM each speak it.

use awc::ClientRequest;
use serde_json::{Value, json};

use super::error::Complaint;
use super::request::{Completion, Line, Request, Stop, count_at, text_at};
use crate::config::ChosenModel;

/// The data of a stream's last event.
pub(super) const LAST_WORD: &str = "[DONE]";

/// What a server has refused. A request starts with the form that most servers take.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub(super) struct Dialect {
    /// OpenAI's reasoning models do. Ollama, in turn, ignores `max_completion_tokens`.
    refuses_max_tokens: bool,
    refuses_json_schema: bool,
    refuses_stream_options: bool,
}

impl Dialect {
    /// One step down from `self`, if `complaint` is about a form that `request` used in it.
    pub(super) fn step_down(self, request: Request<'_>, complaint: &Complaint) -> Option<Self> {
        let unsupported =
            ["unsupported", "not supported", "not permitted", "unknown", "unrecognized"];
        let refused = Self {
            refuses_max_tokens: complaint.names(&["max_tokens"]) && complaint.names(&unsupported),
            refuses_stream_options: complaint.names(&["stream_options"]),
            refuses_json_schema: request.schema.is_some()
                && complaint.names(&["json_schema", "json_object", "response_format"])
                && !complaint.names(&["invalid schema"]),
        };
        Some(self.and(refused)).filter(|lower| *lower != self)
    }

    /// All that either has learnt.
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            refuses_max_tokens: self.refuses_max_tokens || other.refuses_max_tokens,
            refuses_json_schema: self.refuses_json_schema || other.refuses_json_schema,
            refuses_stream_options: self.refuses_stream_options || other.refuses_stream_options,
        }
    }
}

pub(super) fn authorize(request: ClientRequest, key: Option<&str>) -> ClientRequest {
    match key {
        Some(key) => request.bearer_auth(key),
        None => request,
    }
}

pub(super) fn body(
    model: &ChosenModel,
    request: Request<'_>,
    dialect: Dialect,
) -> Vec<(&'static str, Value)> {
    let limit = if dialect.refuses_max_tokens { "max_completion_tokens" } else { "max_tokens" };
    let mut body =
        vec![("model", json!(model.name)), (limit, json!(request.room)), ("stream", json!(true))];
    if !dialect.refuses_stream_options {
        body.push(("stream_options", json!({ "include_usage": true })));
    }
    // Otherwise OpenAI may keep the conversation in the project's logs.
    body.extend(model.is_hosted.then_some(("store", json!(false))));

    match request.schema {
        Some(_) if dialect.refuses_json_schema => {
            body.push(("response_format", json!({ "type": "json_object" })));
        }
        Some(schema) => {
            let format = json!({ "name": schema.name, "strict": true, "schema": schema.json });
            body.push(("response_format", json!({ "type": "json_schema", "json_schema": format })));
        }
        None => {}
    }
    let system = Line::system(request.prompt.system.clone());
    let lines: Vec<_> = [&system].into_iter().chain(&request.prompt.lines).collect();
    body.push(("messages", json!(lines)));
    body
}

/// Takes in one event of a stream, or a whole reply.
pub(super) fn read(reply: &mut Completion, event: &Value) {
    if event.get("error").is_some_and(|error| !error.is_null()) {
        reply.complaint = Some(event.clone());
    }
    let tokens = &mut reply.tokens;
    tokens.input_tokens = count_at(event, "/usage/prompt_tokens").unwrap_or(tokens.input_tokens);
    tokens.output_tokens =
        count_at(event, "/usage/completion_tokens").unwrap_or(tokens.output_tokens);

    let Some(choice) = event.pointer("/choices/0") else { return };
    if let Some(said) = choice.get("delta").or(choice.get("message")) {
        reply.add_text(said.get("content"));
        if text_at(said, "/refusal").is_some_and(|refusal| !refusal.is_empty()) {
            reply.stop = Some(Stop::Declined);
        }
    }
    let reason = text_at(choice, "/finish_reason").filter(|reason| !reason.is_empty());
    reply.stop = reply.stop.take().or(reason.map(stop));
}

fn stop(reason: &str) -> Stop {
    match reason {
        "stop" | "stop_sequence" | "eos" | "eos_token" | "end_turn" => Stop::Finished,
        "length" | "model_length" | "max_tokens" => Stop::CutOff,
        "content_filter" => Stop::Declined,
        other => Stop::Other(other.to_owned()),
    }
}
