//! A server's error, in any of the shapes that servers give one, and what it means.

use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;
use serde_json::Value;

use super::error::AttemptError;
use super::request::{count_at, text_at};
use crate::config::ChosenModel;
use crate::domain::phrase;
use crate::domain::text::pattern;
use crate::outbound::HttpReply;

static FILTERED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        "content[_ ](?:filter|policy|management|moderation|exists risk|violates)",
        "|(?:input|prompt|content|message|request)(?: was| is| has been)? flagged|requires moderation",
        "|(?:prohibited|inappropriate|unsafe|sensitive)[_ ]content|data_inspection_failed",
    ))
});

/// With any status but 400, these words can also be about the account's permissions.
static AGAINST_POLICY: LazyLock<Regex> =
    LazyLock::new(|| pattern("_policy|invalid_prompt|usage polic|moderation|high risk"));

/// "Quota" and "billing" alone are left out, because Gemini's and Groq's rate limits use them.
static OUT_OF_MONEY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        "insufficient[_ ](?:quota|balance|credit|funds)|credit[_ ]balance|spend(?:ing)?[_ ](?:limit|cap)",
        "|api usage limits|usage_limit_exceeded|billing_(?:error|hard_limit)|budget_exceeded|key limit exceeded",
    ))
});

static TOO_LONG: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        "context[_ ](?:size|length|window|limit)|(?:prompt|input|messages?|request)(?: is| are)? too long",
        "|(?:prompt|input) length|input token count|model token limit|length of the messages|max_new_tokens",
    ))
});

/// The context's size, where an error about a long prompt states it.
static STATED_CONTEXT: LazyLock<Regex> = LazyLock::new(|| {
    let before = r"context (?:size|length|window)|prompt length|token limit|tokens allowed|>|<=";
    pattern(&format!(r"(?:{before})(?: is| of|[ :(])*(\d[\d,]*)|with (\d+) maximum context"))
});

/// A smaller number in an error about the reply's limit is a status or a lower bound.
const SHORTEST_REPLY_LIMIT: usize = 1024;

pub(super) struct ProviderError {
    /// `None` for an error in a stream that gives no status of its own.
    status: Option<u16>,
    pub message: String,
    /// The message with its type, its code and the field that it is about, in lower case.
    words: String,
    /// Whether it lists a moderation's reasons, as OpenRouter's does.
    has_reasons: bool,
    retry_after: Option<Duration>,
}

impl ProviderError {
    pub(super) fn in_reply(head: &HttpReply, body: &[u8]) -> Self {
        let json =
            serde_json::from_slice(body).unwrap_or_else(|_| String::from_utf8_lossy(body).into());
        Self { retry_after: head.retry_after, ..Self::new(Some(head.status.as_u16()), &json) }
    }

    /// After a 200, an error is the server's own unless its code or its type says otherwise.
    pub(super) fn in_stream(json: &Value) -> Self {
        let code = count_at(json, "/error/code").and_then(|code| u16::try_from(code).ok());
        let by_type = match text_at(json, "/error/type") {
            Some("invalid_request_error") => Some(400),
            Some("rate_limit_error") => Some(429),
            Some("overloaded_error") => Some(529),
            _ => None,
        };
        Self::new(code.filter(|code| (400..600).contains(code)).or(by_type), json)
    }

    fn new(status: Option<u16>, json: &Value) -> Self {
        // Gemini wraps its error in an array.
        let json = json.get(0).unwrap_or(json);
        let error = json.get("error").filter(|it| it.is_object()).unwrap_or(json);
        let message = message_of(json).unwrap_or_default();
        let labels = ["/type", "/code", "/param", "/status", "/details/error_code"];
        let labels = labels.into_iter().filter_map(|at| text_at(error, at));
        Self {
            status,
            words: labels.chain([message.as_str()]).collect::<Vec<_>>().join(" ").to_lowercase(),
            message,
            has_reasons: error.pointer("/metadata/reasons").is_some(),
            retry_after: None,
        }
    }

    pub(super) fn is_about_request(&self) -> bool {
        matches!(self.status, Some(400 | 422)) && !self.is_filtered() && !self.is_too_long()
    }

    pub(super) fn names(&self, any_of: &[&str]) -> bool {
        any_of.iter().any(|word| self.words.contains(word))
    }

    /// The longest reply that the server allows, where it has refused a limit of `asked` tokens.
    pub(super) fn reply_limit(&self, asked: usize) -> Option<usize> {
        let numbers = self.words.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
        let limit = numbers.filter(|number| (SHORTEST_REPLY_LIMIT..asked).contains(number)).max();
        limit.filter(|_| self.names(&["max_tokens", "max_completion_tokens", "maxoutputtokens"]))
    }

    fn is_filtered(&self) -> bool {
        match self.status {
            Some(400) if AGAINST_POLICY.is_match(&self.words) => true,
            None | Some(400 | 403 | 422 | 451) => {
                self.has_reasons || FILTERED.is_match(&self.words)
            }
            _ => false,
        }
    }

    fn is_too_long(&self) -> bool {
        match self.status {
            Some(413) => true,
            None | Some(400 | 422 | 500) => TOO_LONG.is_match(&self.words),
            _ => false,
        }
    }

    fn stated_context(&self) -> Option<u32> {
        let number = STATED_CONTEXT.captures(&self.words)?.iter().skip(1).flatten().next()?;
        number.as_str().replace(',', "").parse().ok()
    }

    /// `said` is the message, made safe to show.
    pub(super) fn attempt_error(&self, model: &ChosenModel, said: String) -> AttemptError {
        let (site, status) = (&model.endpoint, self.status.unwrap_or(500));
        AttemptError::Refused(match status {
            // Its message may quote a part of the key.
            401 => phrase!("model-key-refused", site = site),
            300..=399 | 404 | 405 => {
                phrase!(
                    "model-not-there",
                    site = site,
                    status = status,
                    name = model.name,
                    said = said
                )
            }
            _ if status == 402 || OUT_OF_MONEY.is_match(&self.words) => {
                phrase!("model-out-of-money", site = site, status = status, said = said)
            }
            _ if self.is_filtered() => return AttemptError::Declined,
            _ if self.is_too_long() => {
                return AttemptError::TooLong { stated: self.stated_context(), said };
            }
            408 | 409 | 429 | 500.. => {
                let cause = phrase!("model-busy", site = site, status = status, said = said);
                return match matches!(status, 429 | 529) || self.retry_after.is_some() {
                    true => AttemptError::RateLimited { cause, retry_after: self.retry_after },
                    false => AttemptError::passing(cause),
                };
            }
            _ => phrase!("model-refused", site = site, status = status, said = said),
        })
    }
}

/// Only the fields that describe the error are read, because the others may echo the request.
fn message_of(json: &Value) -> Option<String> {
    let joined = |parts: Vec<String>, gap| Some(parts.join(gap)).filter(|text| !text.is_empty());
    let Some(fields) = json.as_object() else {
        return match json {
            Value::Array(errors) => joined(errors.iter().filter_map(message_of).collect(), "; "),
            other => other.as_str().map(String::from),
        };
    };
    let own = ["message", "error", "detail", "msg"];
    let own = own.into_iter().find_map(|name| message_of(fields.get(name)?));
    // A validation error has the path of the field that it refuses.
    let path = fields.get("loc").and_then(Value::as_array).into_iter().flatten();
    let path = joined(path.filter_map(Value::as_str).map(String::from).collect(), ".");
    // OpenRouter passes on another provider's error as JSON inside a string.
    let passed_on = text_at(json, "/metadata/raw")
        .and_then(|raw| message_of(&serde_json::from_str(raw).unwrap_or_else(|_| raw.into())));
    joined([path, own, passed_on].into_iter().flatten().collect(), ": ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_prompt_is_known_in_each_wording_with_the_size_that_it_states() {
        for (message, stated) in [
            ("prompt is too long: 213000 tokens > 200000 maximum", Some(200_000)),
            ("This model's maximum context length is 8192 tokens. You asked for 9000", Some(8192)),
            ("request (5000 tokens) exceeds the available context size (4096 tokens)", Some(4096)),
            (
                "Prompt has 40000 tokens, too large for model with 32768 maximum context length",
                Some(32768),
            ),
            (
                "The input token count (9) exceeds the maximum number of tokens allowed (8,000)",
                Some(8000),
            ),
            ("`inputs` tokens + `max_new_tokens` must be <= 4096", Some(4096)),
            ("prompt too long; exceeded max context length by 5000 tokens", None),
            ("Please reduce the length of the messages or completion", None),
        ] {
            let provider_error = ProviderError::new(Some(400), &message.into());
            assert!(provider_error.is_too_long(), "{message}");
            assert_eq!(provider_error.stated_context(), stated, "{message}");
        }
        assert!(
            !ProviderError::new(Some(400), &"The model's name is too long".into()).is_too_long()
        );
    }
}
