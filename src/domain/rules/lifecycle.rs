//! How a session begins, is corrected, is left and ends.

use std::collections::BTreeMap;

use serde_json::json;

use super::record::SessionEdit;
use super::{Correction, Effect, NewSession, SessionRecord};
use crate::domain::{
    ChapterHash, Error, ErrorCode, ExportStatus, Result, SessionId, SessionState, SessionStatus,
    Time, TimelineEvent, phrase,
};

impl SessionRecord {
    pub(super) fn begin(id: SessionId, new: &NewSession, now: Time) -> Self {
        let mut record = Self::new(SessionState {
            tutor: new.tutor,
            is_trial: new.is_trial,
            activity: new.activity,
            ..SessionState::new(id, new.mode, new.locale, new.max_turns, now)
        });
        record.details = Some(new.details.clone());
        record.unsaved.is_new = true;
        record
    }

    pub(super) fn is_resumed_by(&self, new: &NewSession) -> bool {
        let (state, wanted) = (&self.state, &new.details);
        let Some(details) = self.details.as_ref().filter(|_| new.may_resume) else { return false };
        if details.student.id != wanted.student.id
            || state.activity != new.activity
            || state.is_set_aside
        {
            return false;
        }
        let is_open =
            state.mode == new.mode && state.is_trial == new.is_trial && !state.status.has_ended();
        match new.activity {
            None => {
                is_open
                    && details.chapter.id == wanted.chapter.id
                    && details.question.id == wanted.question.id
            }
            // What a student has said stays theirs, ended or not, whatever the teacher edits.
            Some(_) if state.student_messages > 0 && !state.is_trial => true,
            Some(_) => {
                is_open
                    && state.tutor == new.tutor
                    && state.max_turns == new.max_turns
                    && details.persona == wanted.persona
                    && details.question == wanted.question
                    && details.chapter_hash == wanted.chapter_hash
            }
        }
    }

    /// Whether this is the student's session in that activity, and has no word in it.
    pub(super) fn is_blank_beside(&self, new: &NewSession) -> bool {
        let state = &self.state;
        new.activity.is_some_and(|activity| state.activity == Some(activity))
            && !(new.is_trial || state.is_trial || state.student_messages > 0)
            && self.details.as_ref().is_some_and(|it| it.student.id == new.details.student.id)
    }
}

impl SessionEdit<'_> {
    pub(super) fn create(&mut self, new: &NewSession) -> Result<Effect> {
        if self.record.unsaved.is_new && !self.record.has_changed() {
            self.note(TimelineEvent::SessionCreated { mode: new.mode, max_turns: new.max_turns });
            return Ok(Effect::Created);
        }
        let owner = self.record.details.as_ref().map(|d| &d.student.id);
        if owner != Some(&new.details.student.id) {
            let error = Error::new(ErrorCode::SessionExists, phrase!("session-exists"));
            return Err(error.with_locale(new.locale));
        }
        if self.record.state.status == SessionStatus::Abandoned {
            self.mark_activity();
        }
        Ok(Effect::Done)
    }

    /// Restarts the idle time, and brings an abandoned session back.
    pub(super) fn mark_activity(&mut self) {
        let state = &mut self.record.state;
        state.last_activity_at = state.last_activity_at.max(self.context.now);
        if state.status == SessionStatus::Abandoned {
            self.move_to(SessionStatus::Active, "returned");
        }
    }

    pub(super) fn abandon_if_idle(&mut self) -> Effect {
        let state = &self.record.state;
        let cutoff = self.context.policy.idle_cutoff(state.mode, self.context.now);
        if state.status == SessionStatus::Active && state.last_activity_at <= cutoff {
            self.move_to(SessionStatus::Abandoned, "idle");
        }
        Effect::Done
    }

    pub(super) fn finalize(&mut self) -> Result<Effect> {
        if !self.record.state.status.has_ended() {
            if self.record.state.student_messages == 0 {
                return Err(Error::new(ErrorCode::SessionEmpty, phrase!("session-empty")));
            }
            self.complete("finalized");
        }
        Ok(Effect::Done)
    }

    /// Ends the session and queues its deliveries, so that neither is stored without the other.
    pub(super) fn complete(&mut self, reason: &'static str) {
        let state = &mut self.record.state;
        state.completed_at = Some(self.context.now);
        state.interactions_remaining = state.max_turns.map(|_| 0);
        self.move_to(SessionStatus::Completed, reason);
        self.mark_at_the_end();
        for destination in self.destinations() {
            self.enqueue(destination);
        }
    }

    pub(super) fn restart(&mut self) -> Result<Effect> {
        if !self.record.state.status.has_ended() {
            return Err(Error::new(ErrorCode::SessionNotCompleted, phrase!("restart-needs-end")));
        }
        self.set_aside();
        Ok(Effect::Done)
    }

    pub(super) fn set_aside(&mut self) {
        if !self.record.state.is_set_aside {
            (self.record.state.is_set_aside, self.record.unsaved.is_set_aside) = (true, true);
            self.note(TimelineEvent::SessionSetAside {});
        }
    }

    pub(super) fn correct(&mut self, new: &Correction) -> Result<Effect> {
        let details = self
            .record
            .details
            .as_mut()
            .ok_or_else(|| Error::internal("the details were not loaded"))?;
        let (student, chapter) = (&mut details.student, &mut details.chapter);
        if new.student_id.as_ref().is_some_and(|id| *id != student.id) {
            return Err(Error::invalid(phrase!("student-id-is-fixed")));
        }
        let differs = |given: &Option<String>, stored| given.is_some() && given != stored;
        if self.record.state.activity.is_some()
            && (differs(&new.external_id, &student.external_id)
                || differs(&new.chapter.course_id, &chapter.course_id))
        {
            return Err(Error::invalid(phrase!("launch-ids-are-fixed")));
        }
        let mut rows = self.record.exports.iter();
        if rows.any(|row| row.status == ExportStatus::Processing) {
            return Err(super::deliveries::in_progress());
        }

        let mut changes = BTreeMap::new();
        for (field, stored, given) in [
            ("student.external_id", &mut student.external_id, &new.external_id),
            ("student.name", &mut student.name, &new.name),
            ("student.email", &mut student.email, &new.email),
            ("chapter.id", &mut chapter.id, &new.chapter.id),
            ("chapter.title", &mut chapter.title, &new.chapter.title),
            ("chapter.course_id", &mut chapter.course_id, &new.chapter.course_id),
        ] {
            let Some(given) = given else { continue };
            let to = (!given.is_empty()).then(|| given.clone());
            if *stored != to {
                changes.insert(field, json!({ "from": stored, "to": to }));
                *stored = to;
            }
        }
        // The timeline names the texts by their hashes, so that it keeps no copy of either.
        if let Some(given) = &new.chapter.content {
            let to = (!given.is_empty()).then(|| ChapterHash::of(given));
            if details.chapter_hash != to {
                changes
                    .insert("chapter.content", json!({ "from": details.chapter_hash, "to": to }));
                chapter.content = to.is_some().then(|| given.clone());
                let replaced = std::mem::replace(&mut details.chapter_hash, to);
                self.record.unsaved.replaced_chapters.extend(replaced);
            }
        }
        if !changes.is_empty() {
            self.record.unsaved.details = true;
            self.note(TimelineEvent::SessionCorrected { changes });
        }
        Ok(Effect::Done)
    }
}
