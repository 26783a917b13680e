//! How much a session holds: of messages, and of the refused ones that its timeline keeps.

use super::NewMessage;
use super::record::SessionEdit;
use crate::domain::limits::LARGEST_SESSION;
use crate::domain::{Error, ErrorCode, Result, SessionState, TimelineEvent, phrase};

/// What a short message counts as, since its id, time and place take memory too.
const SMALLEST_MESSAGE: usize = 512;

/// A turn begins only where this much is left for its reply, which is then never refused.
const ROOM_FOR_REPLY: usize = 64 << 10;

const MOST_REFUSALS_KEPT: u32 = 100;
const MOST_REFUSED_BYTES: usize = 1 << 20;

impl NewMessage {
    /// What it takes of its session's limit.
    pub(super) fn counted_size(&self) -> usize {
        self.size().max(SMALLEST_MESSAGE)
    }
}

impl SessionState {
    pub(crate) fn has_room_for_reply(&self) -> bool {
        self.message_bytes + ROOM_FOR_REPLY <= LARGEST_SESSION
    }
}

impl SessionEdit<'_> {
    pub(super) fn check_room(&self, bytes: usize) -> Result<()> {
        if self.record.state.message_bytes + bytes > LARGEST_SESSION {
            let words = phrase!("session-is-full", mib = LARGEST_SESSION >> 20);
            return Err(Error::new(ErrorCode::PayloadTooLarge, words));
        }
        Ok(())
    }

    /// A turn that has its reply needs no room, and an ended session has a refusal of its own.
    pub(super) fn check_room_for_turn(&self, message: &NewMessage) -> Result<()> {
        let Some(slot) = message.slot() else { return Ok(()) };
        let is_stored = |slot| self.record.messages.contains_key(&slot);
        if is_stored(slot.counterpart()) || self.record.state.status.has_ended() {
            return Ok(());
        }
        self.check_room(ROOM_FOR_REPLY + if is_stored(slot) { 0 } else { message.counted_size() })
    }

    /// Counts a refused message, and says whether the timeline still keeps it.
    pub(super) fn count_refusal(&mut self, message: &NewMessage) -> bool {
        self.record.unsaved.refusals = true;
        let refusals = &mut self.record.state.refusals;
        let kept_bytes = refusals.kept_bytes + message.size();
        if refusals.not_kept == 0
            && refusals.kept < MOST_REFUSALS_KEPT
            && kept_bytes <= MOST_REFUSED_BYTES
        {
            (refusals.kept, refusals.kept_bytes) = (refusals.kept + 1, kept_bytes);
            return true;
        }
        refusals.not_kept += 1;
        if refusals.not_kept == 1 {
            self.note(TimelineEvent::RefusalsNoLongerKept {});
        }
        false
    }
}
