//! The size of the model's context: what the settings allow, what the server reports, and what its
//! errors have shown. The smallest of these holds.

use std::cell::Cell;
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::Instant;

use super::discovery::{self, ReportedContextSize};
use crate::config::ChosenModel;

/// Hosted models have at least this much. It is used where nothing says otherwise.
const HOSTED_CONTEXT: u32 = 100_000;

/// What Ollama gives a model on a small machine. Past its context it cuts a prompt with no error,
/// so a model that is not loaded yet is taken to have no more.
const LOCAL_CONTEXT: u32 = 4096;

/// A server can be restarted with another size, so what was learnt of it is kept only this long.
const KEPT_FOR: Duration = Duration::from_secs(600);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ContextSize {
    pub tokens: u32,
    pub source: ContextSource,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ContextSource {
    Setting,
    Server,
    /// The server refused a prompt as too long.
    Refusal,
    AssumedHosted,
    AssumedLocal,
}

#[derive(Default)]
pub(super) struct ContextSizeTracker {
    reported: Cell<Option<ReportedContextSize>>,
    /// When the server is next to be asked. It is locked meanwhile, so that turns share one answer.
    ask_at: Mutex<Option<Instant>>,
    /// With the time until which it holds.
    lowered: Cell<Option<(u32, Instant)>>,
    logged: Cell<Option<ContextSize>>,
}

impl ContextSizeTracker {
    pub(super) async fn size(&self, model: &ChosenModel) -> ContextSize {
        // Anthropic's and OpenAI's own models all have more than the assumed size.
        if !model.is_hosted {
            self.refresh(model).await;
        }
        let size = self.known(model);
        if self.logged.replace(Some(size)) != Some(size) {
            log::info!(tokens = size.tokens, source:serde = size.source; "model_context_sized");
        }
        size
    }

    /// Makes later turns use at most `tokens`.
    pub(super) fn lower(&self, tokens: u32) {
        let tokens = self.lowered().map_or(tokens, |earlier| earlier.min(tokens));
        self.lowered.set(Some((tokens, Instant::now() + KEPT_FOR)));
    }

    fn lowered(&self) -> Option<u32> {
        self.lowered.get().filter(|(_, until)| Instant::now() < *until).map(|(tokens, _)| tokens)
    }

    async fn refresh(&self, model: &ChosenModel) {
        let arrived = Instant::now();
        let mut ask_at = self.ask_at.lock().await;
        if ask_at.is_some_and(|at| arrived < at) {
            return;
        }
        let reported = discovery::ask(model).await;
        let is_settled =
            matches!(reported, Some(ReportedContextSize::Size(_) | ReportedContextSize::Nothing));
        *ask_at = Some(Instant::now() + if is_settled { KEPT_FOR } else { Duration::ZERO });
        self.reported.set(match (reported, self.reported.get()) {
            // A model that was unloaded while idle comes back with the size that it had.
            (Some(ReportedContextSize::NotLoaded), known @ Some(ReportedContextSize::Size(_))) => {
                known
            }
            (new, known) => new.or(known),
        });
    }

    fn known(&self, model: &ChosenModel) -> ContextSize {
        let (tokens, source) = match (model.context_tokens, self.reported.get()) {
            (set, Some(ReportedContextSize::Size(size))) if set.is_none_or(|set| size < set) => {
                (size, ContextSource::Server)
            }
            (Some(set), _) => (set, ContextSource::Setting),
            (None, Some(ReportedContextSize::NotLoaded)) => {
                (LOCAL_CONTEXT, ContextSource::AssumedLocal)
            }
            (None, _) => (HOSTED_CONTEXT, ContextSource::AssumedHosted),
        };
        match self.lowered().filter(|lowered| *lowered < tokens) {
            Some(tokens) => ContextSize { tokens, source: ContextSource::Refusal },
            None => ContextSize { tokens, source },
        }
    }
}

/// The size to try after a request of `needed` tokens, fitted to `used`, was refused as too long.
/// `None` where no smaller one would hold a conversation.
pub(super) fn smaller(used: u32, needed: u32, stated: Option<u32>) -> Option<u32> {
    let size = stated.filter(|stated| *stated < used).unwrap_or(used.min(needed) / 2);
    Some(size.max(ChosenModel::SMALLEST_CONTEXT)).filter(|size| *size < used)
}
