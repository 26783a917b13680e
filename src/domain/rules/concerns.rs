//! When a message raises a concern, and how one is acknowledged.
//!
//! A concern is stored in the transaction of its message. So no crash comes between the two, and
//! the monitor sends whatever it finds stored.

use super::record::SessionEdit;
use super::{Effect, NewMessage};
use crate::domain::{
    Concern, ConcernId, ConcernKind, Error, ErrorCode, FoundBy, MessageSlot, NextNotification,
    Result, Role, TimelineEvent, phrase,
};

/// While a session has this many open concerns, or this much refused text in them, a refused message
/// adds none. An adult is being told already.
const MOST_OPEN: usize = 50;
const MOST_OPEN_BYTES: usize = 1 << 20;

impl SessionEdit<'_> {
    /// For a stored message. Sending it again raises nothing more.
    pub(super) fn raise_concern(&mut self, turn: i64, kind: ConcernKind, found_by: FoundBy) {
        let slot = u32::try_from(turn).map(|turn| MessageSlot { turn, role: Role::Student });
        let stored = slot.ok().and_then(|slot| self.record.messages.get(&slot));
        let content = stored.map_or("", |message| &message.content);
        if !self.record.concerns.iter().any(|it| it.is_about(turn, content)) {
            self.add_concern(turn, kind, found_by, None);
        }
    }

    pub(super) fn raise_concern_of_refused(&mut self, message: &NewMessage) {
        let open = self.record.concerns.iter().filter(|it| it.acknowledged_at.is_none());
        let bytes: usize = open.clone().flat_map(|it| &it.refused_text).map(String::len).sum();
        let has_room = open.count() < MOST_OPEN && bytes < MOST_OPEN_BYTES;
        if let Some(kind) = message.concern.filter(|_| has_room) {
            self.add_concern(message.turn, kind, FoundBy::Code, Some(message.content.clone()));
        }
    }

    fn add_concern(
        &mut self,
        turn_number: i64,
        kind: ConcernKind,
        found_by: FoundBy,
        refused_text: Option<String>,
    ) {
        let (state, known) = (&self.record.state, &self.record.concerns);
        let is_same =
            |it: &Concern| it.turn_number == turn_number && it.refused_text == refused_text;
        if state.is_trial || known.iter().any(is_same) {
            return;
        }
        // While the session has an open concern, a further one sends no message of its own.
        let first = NextNotification { at: self.context.now, earlier: 0 };
        let next = known.iter().find_map(|it| it.next_notification).unwrap_or(first);
        let concern_id = (self.context.new_id)().into();
        self.record.concerns.push(Concern {
            id: concern_id,
            session_id: state.id,
            turn_number,
            kind,
            found_by,
            raised_at: self.context.now,
            acknowledged_at: None,
            acknowledged_by: None,
            note: None,
            next_notification: Some(next),
            refused_text,
        });
        self.record.unsaved.concerns.push(concern_id);
        self.note(TimelineEvent::ConcernRaised { concern_id, turn_number });
    }

    /// The first acknowledgement stands.
    pub(super) fn acknowledge(&mut self, id: ConcernId, note: Option<&String>) -> Result<Effect> {
        let concern = self.record.concerns.iter_mut().find(|it| it.id == id);
        let concern = concern.ok_or_else(concern_not_found)?;
        if concern.acknowledged_at.is_none() {
            concern.acknowledged_at = Some(self.context.now);
            concern.acknowledged_by = Some(self.actor.as_str().into());
            (concern.note, concern.next_notification) = (note.cloned(), None);
            self.record.unsaved.concerns.push(id);
            self.note(TimelineEvent::ConcernAcknowledged { concern_id: id });
        }
        Ok(Effect::Done)
    }
}

pub(crate) fn concern_not_found() -> Error {
    Error::new(ErrorCode::NotFound, phrase!("concern-not-found"))
}
