//! What an error says of a delivery that goes on in the queue.

use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::{ExportId, Time};

/// Where a delivery stands after a request for it failed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct QueuedExport {
    /// Whether Organizer will go on trying by itself.
    pub queued: bool,
    /// The row of the export queue.
    pub queue_id: ExportId,
    /// How many attempts have failed.
    pub retry_count: u32,
    /// When the next attempt is due.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub next_retry_at: Option<Time>,
}
