//! A subscription to this node's changes.

use tokio::sync::broadcast::{self, error::RecvError};

use crate::domain::Event;

/// How far a subscriber may fall behind before it misses events.
pub(super) const BACKLOG: usize = 4096;

/// The changes that one node commits, in order for each session. From [`Organizer::subscribe`].
///
/// A slow subscriber delays nothing. Past 4,096 events it gets [`Event::Missed`] for the oldest.
///
/// [`Organizer::subscribe`]: crate::Organizer::subscribe
#[derive(Debug)]
pub struct Events(broadcast::Receiver<Event>);

impl Events {
    pub(super) fn new(receiver: broadcast::Receiver<Event>) -> Self {
        Self(receiver)
    }

    /// The next event, or `None` once Organizer has shut down. Cancelling it loses no event.
    pub async fn next(&mut self) -> Option<Event> {
        match self.0.recv().await {
            Ok(event) => Some(event),
            Err(RecvError::Lagged(count)) => Some(Event::Missed { count }),
            Err(RecvError::Closed) => None,
        }
    }
}
