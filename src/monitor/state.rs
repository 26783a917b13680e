//! What the Monitor last read.

use std::sync::Arc;
use std::time::Instant;

use crate::domain::{MonitorFigures, Time};

/// What a node knows of the queue, before it has a language.
#[derive(Debug)]
pub(crate) struct MonitorState {
    /// The latest that the database gave.
    pub figures: Option<Arc<MonitorFigures>>,
    /// Since when the database has not answered this node.
    pub outage_since: Option<Time>,
    /// Nothing that was committed before this is missing from it.
    pub as_of: Instant,
}

impl MonitorState {
    pub(crate) fn of(figures: MonitorFigures) -> Self {
        Self { figures: Some(Arc::new(figures)), outage_since: None, as_of: Instant::now() }
    }
}
