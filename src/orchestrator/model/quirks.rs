//! The optional parts of a request that a server has refused, which later requests leave out.

use super::provider_error::ProviderError;
use super::request::CompletionRequest;
use crate::config::Provider;

/// A request starts with the form that most servers take.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub(super) struct ProviderQuirks {
    /// OpenAI's reasoning models do. Ollama, in turn, ignores `max_completion_tokens`.
    pub refuses_max_tokens: bool,
    pub refuses_json_schema: bool,
    pub refuses_stream_options: bool,
    /// Anthropic's Haiku 4.5 and Sonnet 4.5 do.
    pub refuses_effort: bool,
    pub refuses_caching: bool,
    /// In tokens, where the server allows less than a request asked for.
    longest_reply: Option<usize>,
}

impl ProviderQuirks {
    /// One step down from `self`, if `complaint` is about a form that `request` used in it.
    pub(super) fn step_down(
        self,
        provider: Provider,
        request: CompletionRequest<'_>,
        provider_error: &ProviderError,
    ) -> Option<Self> {
        let names = |words| provider_error.names(words);
        let unsupported =
            ["unsupported", "not supported", "not permitted", "unknown", "unrecognized"];
        let longest_reply = provider_error.reply_limit(self.reply_limit(request));
        let plain = Self { longest_reply, ..Self::default() };
        let refused = match provider {
            Provider::OpenAi => Self {
                refuses_max_tokens: names(&["max_tokens"]) && names(&unsupported),
                refuses_stream_options: names(&["stream_options", "include_usage"]),
                refuses_json_schema: request.schema.is_some()
                    && names(&["json_schema", "json_object", "response_format"])
                    && !names(&["invalid schema"]),
                ..plain
            },
            Provider::Anthropic => Self {
                refuses_effort: request.is_awaited
                    && (names(&["effort"]) || (names(&["output_config"]) && !names(&["format"]))),
                // A gateway that lacks all of `output_config` goes on refusing it without the effort.
                refuses_json_schema: request.schema.is_some()
                    && (self.refuses_effort || !request.is_awaited || names(&["format"]))
                    && names(&["output_config"])
                    && names(&unsupported),
                refuses_caching: names(&["cache_control", "caching"]),
                ..plain
            },
        };
        Some(self.and(refused)).filter(|lower| *lower != self && provider_error.is_about_request())
    }

    /// All that either has learnt.
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            refuses_max_tokens: self.refuses_max_tokens || other.refuses_max_tokens,
            refuses_json_schema: self.refuses_json_schema || other.refuses_json_schema,
            refuses_stream_options: self.refuses_stream_options || other.refuses_stream_options,
            refuses_effort: self.refuses_effort || other.refuses_effort,
            refuses_caching: self.refuses_caching || other.refuses_caching,
            longest_reply: self.longest_reply.into_iter().chain(other.longest_reply).min(),
        }
    }

    /// The limit on the reply to send with `request`, in tokens.
    pub(super) fn reply_limit(self, request: CompletionRequest<'_>) -> usize {
        self.longest_reply.map_or(request.room, |longest| longest.min(request.room))
    }
}
