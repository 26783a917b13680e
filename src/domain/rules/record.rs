//! One session in memory, with a note of what has changed since it was loaded.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::{NewObservation, RuleContext};
use crate::domain::classroom::{Mark, NewMark};
use crate::domain::{
    ChangedBy, ChapterHash, Concern, ConcernId, Diagnosis, ExportId, ExportRow, LaunchOrigin,
    Message, MessageSlot, SessionDetails, SessionState, SessionStatus, TimelineEntry,
    TimelineEvent, TurnRecord,
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SessionRecord {
    pub state: SessionState,
    /// Loaded only where a command needs them.
    pub details: Option<SessionDetails>,
    /// Loaded for a session that an activity launched.
    pub origin: Option<LaunchOrigin>,
    /// Whether a teacher has let its student work past the activity's closing time.
    pub has_late_attempt: bool,
    /// Its student's in its activity. It and `diagnoses` are loaded only where a command
    /// [may touch them](Self::needs_marking).
    pub mark: Option<Mark>,
    pub diagnoses: BTreeMap<u32, Diagnosis>,
    /// The turns that the commands name, not the whole conversation.
    pub messages: BTreeMap<MessageSlot, Message>,
    pub exports: Vec<ExportRow>,
    /// Loaded only where a command may raise or acknowledge one.
    pub concerns: Vec<Concern>,
    pub unsaved: UnsavedChanges,
}

/// What the rules changed. Every change adds to `timeline`, but for a refusal that is only counted.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct UnsavedChanges {
    pub timeline: Vec<TimelineEntry>,
    pub is_new: bool,
    pub details: bool,
    /// The texts that corrections took off the session.
    pub replaced_chapters: Vec<ChapterHash>,
    pub with_analyst: bool,
    pub is_set_aside: bool,
    pub extra_turns: bool,
    pub refusals: bool,
    pub concerns: Vec<ConcernId>,
    /// The turns that have a new one.
    pub diagnoses: Vec<u32>,
    pub mark: Option<NewMark>,
    pub messages: Vec<MessageSlot>,
    pub analyses: Vec<MessageSlot>,
    pub research_turns: Vec<(u32, TurnRecord)>,
    pub observations: Vec<NewObservation>,
    pub exports: Vec<ExportId>,
    /// The document to keep with a row, or `None` to drop the one kept.
    pub payloads: Vec<(ExportId, Option<Arc<Value>>)>,
}

impl SessionRecord {
    pub(crate) fn new(state: SessionState) -> Self {
        Self {
            state,
            details: None,
            origin: None,
            has_late_attempt: false,
            mark: None,
            diagnoses: BTreeMap::new(),
            messages: BTreeMap::new(),
            exports: Vec::new(),
            concerns: Vec::new(),
            unsaved: UnsavedChanges::default(),
        }
    }

    pub(crate) fn has_changed(&self) -> bool {
        !self.unsaved.timeline.is_empty() || self.unsaved.refusals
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

    fn messages_in(&self, slots: &[MessageSlot]) -> impl Iterator<Item = &Message> {
        slots.iter().filter_map(|slot| self.messages.get(slot))
    }
}

/// A record while one command is applied to it. The rules are its methods.
pub(super) struct SessionEdit<'a> {
    pub record: &'a mut SessionRecord,
    pub actor: &'a ChangedBy,
    pub context: RuleContext<'a>,
}

impl SessionEdit<'_> {
    pub(super) fn note(&mut self, what: TimelineEvent) {
        self.record.unsaved.timeline.push(TimelineEntry {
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
