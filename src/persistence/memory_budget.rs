//! Large sessions take turns in memory.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::domain::{Error, Result};

/// How many bytes of large sessions may be in memory at once, for one kind of work.
#[derive(Clone)]
pub(crate) struct MemoryBudget {
    bytes: u32,
    free: Arc<Semaphore>,
}

impl MemoryBudget {
    pub(crate) fn new(bytes: usize) -> Self {
        Self { bytes: bytes.try_into().unwrap_or(u32::MAX), free: Arc::new(Semaphore::new(bytes)) }
    }

    /// A smaller session never waits.
    pub(crate) fn is_large(message_bytes: usize) -> bool {
        message_bytes > 256 << 10
    }

    /// Waits in the order of asking. A session that is larger than the budget takes all of it.
    pub(crate) async fn take(
        &self,
        message_bytes: usize,
        patience: Duration,
    ) -> Result<OwnedSemaphorePermit> {
        let bytes = u32::try_from(message_bytes).unwrap_or(u32::MAX).min(self.bytes);
        let turn = tokio::time::timeout(patience, self.free.clone().acquire_many_owned(bytes));
        turn.await.map_err(|_| Error::overloaded())?.map_err(|_| Error::stopped())
    }
}
