//! What subscribers hear, after the commit that made it true.

use super::{Destination, MessageId, Role, SessionId, SessionStatus};

/// A change that this node committed. Events carry ids, never a student's words.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A session began.
    #[non_exhaustive]
    SessionCreated {
        /// The session.
        session_id: SessionId,
    },
    /// A message filled its slot. A repeat is no event.
    #[non_exhaustive]
    MessageSaved {
        /// The session.
        session_id: SessionId,
        /// The message.
        message_id: MessageId,
        /// Its turn.
        turn_number: u32,
        /// Who wrote it.
        role: Role,
    },
    /// A session moved to another state.
    #[non_exhaustive]
    StatusChanged {
        /// The session.
        session_id: SessionId,
        /// The state that it left.
        from: SessionStatus,
        /// The state that it is in.
        to: SessionStatus,
    },
    /// A delivery was queued, or made due again.
    #[non_exhaustive]
    ExportQueued {
        /// The session.
        session_id: SessionId,
        /// Where it goes.
        destination: Destination,
    },
    /// A destination confirmed a delivery.
    #[non_exhaustive]
    ExportDelivered {
        /// The session.
        session_id: SessionId,
        /// Where it went.
        destination: Destination,
    },
    /// A delivery attempt failed.
    #[non_exhaustive]
    ExportFailed {
        /// The session.
        session_id: SessionId,
        /// Where it was to go.
        destination: Destination,
        /// Whether the row is now dead, and waits for an admin's replay.
        given_up: bool,
    },
    /// The subscriber fell behind. The sessions' timelines hold what it missed.
    #[non_exhaustive]
    Missed {
        /// How many events were dropped.
        count: u64,
    },
}
