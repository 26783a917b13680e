//! One session in memory, with a note of what has changed since it was loaded.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Context, NewObservation};
use crate::domain::classroom::Score;
use crate::domain::{
    ChangedBy, Details, Entry, ExportId, ExportRow, Message, Origin, SessionState, SessionStatus,
    Slot, TimelineEvent, TurnRecord,
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Record {
    pub state: SessionState,
    /// Loaded only where a command needs them.
    pub details: Option<Details>,
    /// Loaded for a session that an activity launched.
    pub origin: Option<Origin>,
    /// The turns that the commands name, not the whole conversation.
    pub messages: BTreeMap<Slot, Message>,
    pub exports: Vec<ExportRow>,
    pub unsaved: Unsaved,
}

/// What the rules changed. Every change adds to `timeline`, so where that is empty nothing did.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Unsaved {
    pub timeline: Vec<Entry>,
    pub is_new: bool,
    pub details: bool,
    pub with_analyst: bool,
    pub is_set_aside: bool,
    /// The next version of the student's mark.
    pub mark: Option<Score>,
    pub messages: Vec<Slot>,
    pub analyses: Vec<Slot>,
    pub research_turns: Vec<(u32, TurnRecord)>,
    pub observations: Vec<NewObservation>,
    pub exports: Vec<ExportId>,
    /// The document to keep with a row, or `None` to drop the one kept.
    pub payloads: Vec<(ExportId, Option<Value>)>,
}

impl Record {
    pub(crate) fn new(state: SessionState) -> Self {
        Self {
            state,
            details: None,
            origin: None,
            messages: BTreeMap::new(),
            exports: Vec::new(),
            unsaved: Unsaved::default(),
        }
    }

    pub(crate) fn has_changed(&self) -> bool {
        !self.unsaved.timeline.is_empty()
    }

    pub(crate) fn new_messages(&self) -> impl Iterator<Item = &Message> {
        self.messages_in(&self.unsaved.messages)
    }

    pub(crate) fn newly_analysed_messages(&self) -> impl Iterator<Item = &Message> {
        self.messages_in(&self.unsaved.analyses)
    }

    pub(crate) fn changed_exports(&self) -> impl Iterator<Item = &ExportRow> {
        let has_changed = |row: &&ExportRow| self.unsaved.exports.contains(&row.id);
        self.exports.iter().filter(has_changed)
    }

    fn messages_in(&self, slots: &[Slot]) -> impl Iterator<Item = &Message> {
        slots.iter().filter_map(|slot| self.messages.get(slot))
    }
}

/// A record while one command is applied to it. The rules are its methods.
pub(super) struct Edit<'a> {
    pub record: &'a mut Record,
    pub actor: &'a ChangedBy,
    pub context: Context<'a>,
}

impl Edit<'_> {
    pub(super) fn note(&mut self, what: TimelineEvent) {
        self.record.unsaved.timeline.push(Entry {
            at: self.context.now,
            actor: self.actor.clone(),
            what,
        });
    }

    pub(super) fn move_to(&mut self, to: SessionStatus, reason: &'static str) {
        let from = std::mem::replace(&mut self.record.state.status, to);
        if from != to {
            self.note(TimelineEvent::StatusChanged { from, to, reason });
        }
    }
}
