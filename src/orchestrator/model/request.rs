//! What is asked of a model and what it answers, in neither protocol's terms.

use serde::Serialize;
use serde_json::Value;

use super::schema::ResponseSchema;
use crate::domain::TokenUsage;
use crate::orchestrator::fit;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ChatRole {
    User,
    Assistant,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct ChatMessage {
    pub role: ChatRole,
    pub paragraphs: Vec<Paragraph>,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct Paragraph {
    /// With the blank line that parts it from the one before.
    pub text: String,
    /// Whether later prompts begin as this one does, up to this paragraph's end.
    pub ends_prefix: bool,
}

impl ChatMessage {
    pub(super) fn text(&self) -> String {
        self.paragraphs.iter().map(|paragraph| paragraph.text.as_str()).collect()
    }
}

/// Instructions, and a conversation that starts with the user and alternates, as servers demand.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Prompt {
    pub(super) system: String,
    pub(super) lines: Vec<ChatMessage>,
}

impl Prompt {
    pub(crate) fn new(system: impl Into<String>) -> Self {
        Self { system: system.into(), lines: Vec::new() }
    }

    pub(crate) fn user(self, text: impl Into<String>) -> Self {
        self.add(ChatRole::User, text.into())
    }

    pub(super) fn parts(&self) -> Vec<&str> {
        let lines = self.lines.iter().flat_map(|line| &line.paragraphs).map(|it| it.text.as_str());
        [self.system.as_str()].into_iter().chain(lines).collect()
    }

    /// Dropped where no user has spoken yet.
    pub(crate) fn assistant(self, text: impl Into<String>) -> Self {
        if self.lines.is_empty() { self } else { self.add(ChatRole::Assistant, text.into()) }
    }

    /// Has a provider cache the prompt up to here, if later prompts will repeat that much.
    /// The instructions are always cached, and Anthropic takes three such points beside them.
    pub(crate) fn cached_if(mut self, is_repeated: bool) -> Self {
        if let Some(last) = self.lines.last_mut().and_then(|line| line.paragraphs.last_mut()) {
            last.ends_prefix |= is_repeated;
        }
        self
    }

    /// The texts of the conversation, without the instructions.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().flat_map(|line| &line.paragraphs).map(|it| it.text.as_str())
    }

    fn add(mut self, role: ChatRole, text: String) -> Self {
        // Anthropic refuses a request with a block that is only white space.
        if text.trim().is_empty() {
            return self;
        }
        let paragraph = |text| Paragraph { text, ends_prefix: false };
        match self.lines.last_mut().filter(|last| last.role == role) {
            Some(last) => last.paragraphs.push(paragraph(format!("\n\n{text}"))),
            None => self.lines.push(ChatMessage { role, paragraphs: vec![paragraph(text)] }),
        }
        self
    }
}

#[derive(Clone, Copy)]
pub(super) struct CompletionRequest<'a> {
    pub prompt: &'a Prompt,
    pub schema: Option<&'a ResponseSchema>,
    /// The limit on the reply, in tokens.
    pub room: usize,
    /// Whether somebody waits for the reply, so that the model should not think for long.
    pub is_awaited: bool,
    pub on_text: Option<&'a dyn Fn(&str)>,
}

/// A reply, as far as it has come.
#[derive(Debug, Default)]
pub(super) struct Completion {
    pub text: String,
    pub tokens: TokenUsage,
    pub stop: Option<StopReason>,
    /// Whether the model has set to work, so that the call costs something.
    pub has_begun: bool,
    /// Whether the protocol's last word has come.
    pub has_ended: bool,
    /// An error that came in place of the reply, or in the middle of it.
    pub provider_error: Option<Value>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum StopReason {
    Finished,
    CutOff,
    Declined,
    /// For a reason that no request of ours calls for.
    Other(String),
}

impl Completion {
    /// The server's counts, with an estimate for those that it has not given. Most come at a reply's
    /// end, and a reply that never gets there is paid for all the same.
    pub(super) fn billed_tokens(&self, prompt: &Prompt) -> TokenUsage {
        let (mut tokens, estimate) = (self.tokens, |text: &str| fit::tokens(text) as u64);
        let is_unreported = self.has_begun && tokens.input_tokens == 0;
        if is_unreported {
            tokens.input_tokens = prompt.parts().into_iter().map(estimate).sum();
        }
        if is_unreported || self.stop.is_none() {
            tokens.output_tokens = tokens.output_tokens.max(estimate(&self.text));
        }
        tokens
    }

    /// Adds a text, or the text blocks of a list. Other blocks are reasoning.
    pub(super) fn add_text(&mut self, content: Option<&Value>) {
        match content {
            Some(Value::String(text)) => self.text.push_str(text),
            Some(Value::Array(blocks)) => {
                blocks.iter().for_each(|block| self.add_text(Some(block)))
            }
            Some(block) if matches!(text_at(block, "/type"), Some("text" | "text_delta")) => {
                self.text.extend(text_at(block, "/text"));
            }
            _ => {}
        }
    }
}

pub(super) fn text_at<'a>(json: &'a Value, pointer: &str) -> Option<&'a str> {
    value_at(json, pointer)?.as_str()
}

pub(super) fn count_at(json: &Value, pointer: &str) -> Option<u64> {
    value_at(json, pointer)?.as_u64()
}

/// Follows the names of fields. `Value::pointer` would copy each name, for every token of a reply.
fn value_at<'a>(json: &'a Value, pointer: &str) -> Option<&'a Value> {
    pointer.split('/').skip(1).try_fold(json, |json, name| json.get(name))
}
