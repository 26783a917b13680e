//! Which message a session takes, and what that does to its counter.

use super::command::size_of_notes;
use super::record::SessionEdit;
use super::{Effect, NewMessage};
use crate::domain::{
    Analysis, Error, ErrorCode, FixedReply, FoundBy, JsonObject, Message, MessageSlot,
    RequeueReason, Result, Role, TimelineEvent, phrase,
};

/// The highest turn of a session without a limit: what an SQL `INTEGER` holds.
const MAX_TURN: u32 = i32::MAX as u32;

impl NewMessage {
    /// `None` for a turn that no session has.
    pub(super) fn slot(&self) -> Option<MessageSlot> {
        let turn = u32::try_from(self.turn).ok()?;
        let role = self.role;
        (1..=MAX_TURN).contains(&turn).then_some(MessageSlot { turn, role })
    }
}

/// Where a message comes from.
#[derive(Clone, Copy)]
pub(super) enum MessageSource {
    Caller,
    /// With the reason, where the reply is one of Organizer's own fixed texts.
    Orchestrator(Option<FixedReply>),
}

impl SessionEdit<'_> {
    /// An agent's own message always uses a turn.
    pub(super) fn save(&mut self, new: &NewMessage) -> Result<Effect> {
        self.save_as(new, MessageSource::Caller)
    }

    pub(super) fn save_as(&mut self, new: &NewMessage, source: MessageSource) -> Result<Effect> {
        self.try_save(new, source).map_err(|refusal| self.refuse(new, refusal))
    }

    pub(super) fn refuse(&mut self, new: &NewMessage, refusal: Error) -> Error {
        self.keep_refused(new, refusal.code());
        refusal
    }

    /// Keeps the text of a refused message in the timeline, while that has room.
    pub(super) fn keep_refused(&mut self, new: &NewMessage, code: ErrorCode) {
        if self.count_refusal(new) {
            self.note(TimelineEvent::MessageRefused {
                turn_number: new.turn,
                role: new.role,
                code,
                content: new.content.clone(),
                analysis: new.analysis.clone(),
                metadata: new.metadata.clone(),
            });
        }
        self.raise_concern_of_refused(new);
    }

    fn try_save(&mut self, new: &NewMessage, source: MessageSource) -> Result<Effect> {
        let last_turn = self.record.state.last_turn().unwrap_or(MAX_TURN);
        let slot = new.slot().filter(|slot| slot.turn <= last_turn);
        if let Some(stored) = slot.and_then(|slot| self.record.messages.get(&slot)) {
            if stored.content != new.content {
                let words = phrase!("slot-is-taken", turn = new.turn, role = new.role);
                return Err(Error::new(ErrorCode::DuplicateMessage, words));
            }
            let (id, slot) = (stored.id, stored.slot());
            self.add_analysis(slot, &new.analysis, &new.metadata);
            return Ok(Effect::Repeated(id));
        }
        if self.record.is_closed(self.context.now) {
            return Err(Error::new(ErrorCode::SessionNotActive, phrase!("activity-has-closed")));
        }
        if self.record.state.status.has_ended() && !slot.is_some_and(|slot| self.awaits(slot)) {
            let words = phrase!("session-has-ended");
            return Err(Error::new(ErrorCode::SessionNotActive, words));
        }
        if self.record.state.is_set_aside && !self.record.state.status.has_ended() {
            return Err(Error::new(ErrorCode::SessionNotActive, phrase!("session-is-replaced")));
        }
        let slot = slot.ok_or_else(|| {
            let words = phrase!("turn-out-of-range", last = last_turn);
            Error::new(ErrorCode::InvalidTurn, words)
        })?;
        let notice = match source {
            MessageSource::Caller => self.check_room(new.counted_size()).map(|()| None)?,
            MessageSource::Orchestrator(notice) => notice,
        };
        Ok(self.fill(slot, new, notice))
    }

    /// Whether an ended session still takes this empty slot: a student's message that the tutor's
    /// overtook, until the export starts.
    fn awaits(&self, slot: MessageSlot) -> bool {
        slot.role == Role::Student
            && self.record.messages.contains_key(&slot.counterpart())
            && self.record.exports.iter().all(|row| row.claims == 0)
    }

    fn fill(&mut self, slot: MessageSlot, new: &NewMessage, notice: Option<FixedReply>) -> Effect {
        let message_id = (self.context.new_id)().into();
        let message = Message {
            id: message_id,
            turn_number: slot.turn,
            role: slot.role,
            content: new.content.clone(),
            created_at: self.context.now,
            analysis: new.analysis.clone(),
            metadata: new.metadata.clone(),
            diagnosis: None,
        };
        self.record.messages.insert(slot, message);
        self.record.unsaved.messages.push(slot);
        self.mark_activity();
        self.note(TimelineEvent::MessageSaved {
            message_id,
            turn_number: slot.turn,
            role: slot.role,
        });

        let completes_turn = self.record.messages.contains_key(&slot.counterpart());
        let state = &mut self.record.state;
        state.message_bytes += new.counted_size();
        match slot.role {
            Role::Student => {
                state.student_messages += 1;
                state.overtaken_turns -= u32::from(completes_turn);
                state.flagged |= !new.analysis.flags.is_empty();
                self.review_wait(RequeueReason::LateMessageArrived);
                if let Some(kind) = new.concern {
                    self.raise_concern(new.turn, kind, FoundBy::Code);
                }
            }
            Role::Tutor => {
                state.overtaken_turns += u32::from(!completes_turn);
                self.use_turn(slot.turn, notice);
            }
        }
        Effect::Saved(message_id)
    }

    /// A notice is not the student's fault, so the session gains a turn for the one that it takes.
    fn use_turn(&mut self, turn_number: u32, notice: Option<FixedReply>) {
        let state = &mut self.record.state;
        let Some(left) = state.interactions_remaining else { return };
        if let Some(reason) = notice
            && let Some(more) = state.extra_turns.after(reason)
        {
            (state.extra_turns, self.record.unsaved.extra_turns) = (more, true);
            return self.note(TimelineEvent::ExtraTurnGiven { turn_number, reason });
        }
        state.interactions_remaining = Some(left - 1);
        if left == 1 {
            self.complete("last_turn");
        }
    }

    /// Stores each of the analyst's fields from the first repeat that brings it.
    pub(super) fn add_analysis(
        &mut self,
        slot: MessageSlot,
        analysis: &Analysis,
        metadata: &JsonObject,
    ) {
        let Some(stored) = self.record.messages.get_mut(&slot) else {
            return;
        };
        let completed = stored.analysis.clone().or(analysis.clone());
        if completed == stored.analysis {
            return;
        }
        let before = size_of_notes(&stored.analysis, &stored.metadata);
        stored.analysis = completed;
        for (key, value) in metadata {
            stored.metadata.entry(key).or_insert_with(|| value.clone());
        }
        let (message_id, after) = (stored.id, size_of_notes(&stored.analysis, &stored.metadata));
        self.record.state.message_bytes += after.saturating_sub(before);
        self.record.state.flagged |= slot.role == Role::Student && !analysis.flags.is_empty();
        self.record.unsaved.analyses.push(slot);
        self.note(TimelineEvent::AnalysisAdded { message_id });
    }
}
