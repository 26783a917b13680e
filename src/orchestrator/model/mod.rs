//! The model: one client for two protocols.
//!
//! ```text
//! ModelCall::structured --> complete --> CallLimiter --> attempt --> anthropic | openai --> events
//! one repair                retries      the bound       one request, streamed
//! ```
//!
//! What comes out is whole, and has no reasoning in it. Anything else is a [`ModelError`].

mod anthropic;
mod attempt;
mod backslashes;
mod call;
mod call_limiter;
mod context;
mod discovery;
mod error;
mod events;
mod openai;
mod provider_error;
mod quirks;
mod reasoning;
mod request;
mod schema;
mod throttle;

use std::cell::Cell;
use std::sync::Arc;

pub(crate) use call::ModelCall;
pub(crate) use call_limiter::{CallLimiter, ModelCapacity};
use context::ContextSizeTracker;
pub(crate) use context::{ContextSize, ContextSource};
pub(crate) use error::ModelError;
use quirks::ProviderQuirks;
pub(crate) use request::Prompt;

use crate::config::ChosenModel;
use crate::metrics::Metrics;
use crate::outbound::HttpClient;

/// It is not `Send`: build one on the thread that uses it.
pub(crate) struct Model {
    pub settings: ChosenModel,
    client: HttpClient,
    pub call_limiter: CallLimiter,
    /// What this server has turned out to take.
    quirks: Cell<ProviderQuirks>,
    context: ContextSizeTracker,
    seen: Cell<reasoning::ReasoningSeen>,
    metrics: Arc<Metrics>,
}

impl Model {
    pub(crate) fn new(settings: ChosenModel, metrics: Arc<Metrics>) -> Self {
        Self {
            client: HttpClient::new(&settings.endpoint),
            call_limiter: CallLimiter::new(settings.concurrency as usize),
            quirks: Cell::default(),
            context: ContextSizeTracker::default(),
            seen: Cell::default(),
            settings,
            metrics,
        }
    }

    /// It asks the server, where no recent answer is known.
    pub(crate) async fn context_size(&self) -> ContextSize {
        self.context.size(&self.settings).await
    }
}
