//! The model: one client for two protocols.
//!
//! ```text
//! Call::structured --> Call::complete --> Places --> attempt --> anthropic | openai --> events
//! one repair           retries            the bound  one request, streamed
//! ```
//!
//! What comes out is whole, and has no reasoning in it. Anything else is a [`ModelError`].

mod anthropic;
mod attempt;
mod call;
mod error;
mod events;
mod openai;
mod places;
mod reasoning;
mod request;
mod schema;

use std::cell::Cell;
use std::sync::Arc;

pub(crate) use call::Call;
pub(crate) use error::ModelError;
use openai::Dialect;
use places::Places;
pub(crate) use request::Prompt;

use crate::config::ChosenModel;
use crate::metrics::Metrics;
use crate::outbound::Client;

/// It is not `Send`: build one on the thread that uses it.
pub(crate) struct Model {
    pub settings: ChosenModel,
    client: Client,
    places: Places,
    /// What this server has turned out to take.
    dialect: Cell<Dialect>,
    /// Whether a reply has begun with reasoning that only its closing tag showed to be that.
    hides_reasoning: Cell<bool>,
    metrics: Arc<Metrics>,
}

impl Model {
    pub(crate) fn new(settings: ChosenModel, metrics: Arc<Metrics>) -> Self {
        Self {
            client: Client::new(&settings.endpoint),
            places: Places::new(settings.concurrency as usize),
            dialect: Cell::default(),
            hides_reasoning: Cell::default(),
            settings,
            metrics,
        }
    }
}
