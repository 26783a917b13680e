//! What the supervisor and its exporters work with.

use std::sync::Arc;

use crate::config::Config;
use crate::controls::Controls;
use crate::metrics::Metrics;
use crate::persistence::Persistence;

#[derive(Clone)]
pub(crate) struct ExportContext {
    pub config: Arc<Config>,
    pub persistence: Persistence,
    pub controls: Controls,
    pub metrics: Arc<Metrics>,
}
