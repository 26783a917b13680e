//! The sessions of one batch. Each command sees what those before it did.

use std::collections::BTreeMap;

use super::record::SessionEdit;
use super::{Action, Command, CommandOutcome, Effect, NewSession, RuleContext, SessionRecord};
use crate::domain::{ChangedBy, Error, Result, SessionId};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct SessionBatch {
    pub records: BTreeMap<SessionId, SessionRecord>,
}

impl SessionBatch {
    /// Applies one command. A refused one changes nothing, except that a refused message is
    /// kept or counted, and that its concern is raised. Before any command, a session whose
    /// activity has closed is handed in.
    pub(crate) fn apply(
        &mut self,
        command: &Command,
        context: RuleContext<'_>,
    ) -> Result<CommandOutcome> {
        let mut id = command.session_id;
        if let Action::Create(new) = &command.action {
            id = self.resumable(new).unwrap_or(id);
            // It began before an edit. Left open, its page would give the student a second session.
            for record in
                self.records.values_mut().filter(|it| it.state.id != id && it.is_blank_beside(new))
            {
                SessionEdit { record, actor: &command.actor, context }.set_aside();
            }
            let begin = || SessionRecord::begin(id, new, context.now);
            self.records.entry(id).or_insert_with(begin);
        }
        let record = self.records.get_mut(&id);
        let record = record.ok_or_else(Error::session_not_found)?;
        let had_ended = record.state.status.has_ended();

        SessionEdit { record, actor: &ChangedBy::System, context }.hand_in_if_closed();
        let mut edit = SessionEdit { record, actor: &command.actor, context };
        let effect = edit.apply(&command.action);
        let state = edit.record.state.clone();
        Ok(CommandOutcome {
            effect: effect.map_err(|error| error.or_locale(state.locale))?,
            ended: state.status.has_ended() && !had_ended,
            state,
        })
    }

    pub(crate) fn changed(&self) -> impl Iterator<Item = &SessionRecord> {
        self.records.values().filter(|record| record.has_changed())
    }

    /// The latest session that `new` would duplicate, and a real one before a trial.
    fn resumable(&self, new: &NewSession) -> Option<SessionId> {
        let matching = self.records.values().filter(|r| r.is_resumed_by(new));
        let latest = matching.max_by_key(|it| (!it.state.is_trial, it.state.last_activity_at));
        latest.map(|record| record.state.id)
    }
}

impl SessionEdit<'_> {
    fn apply(&mut self, action: &Action) -> Result<Effect> {
        match action {
            Action::Create(new) => self.create(new),
            Action::Save(message) => self.save(message),
            Action::OpenTurn(opening) => self.open_turn(opening),
            Action::Reply(reply) => self.reply(reply),
            Action::KeepRefused(message, code) => {
                self.keep_refused(message, *code);
                Ok(Effect::Done)
            }
            Action::Acknowledge(id, note) => self.acknowledge(*id, note.as_ref()),
            Action::RecordFindings(turn, findings) => Ok(self.record_findings(*turn, findings)),
            Action::Observe(new) => Ok(self.observe(new)),
            Action::Finalize => self.finalize(),
            Action::Correct(correction) => self.correct(correction),
            Action::SetAside => self.restart(),
            Action::Abandon => Ok(self.abandon_if_idle()),
            Action::ExportNow => self.export_now(),
            Action::Retry(only) => Ok(self.retry(*only)),
            Action::EndHold(destination) => Ok(self.end_hold(*destination)),
            Action::Replay { destination, cancelled } => Ok(self.replay(*destination, *cancelled)),
            Action::Backfill(destination) => Ok(self.backfill(*destination)),
            Action::GiveMark => Ok(self.give_late_mark()),
            Action::AcceptAttempt => Ok(self.accept_attempt()),
            Action::SetMark { points, comment } => self.set_mark(*points, comment.clone()),
            Action::CorrectDiagnosis { turn, understanding, misconception } => {
                self.correct_diagnosis(*turn, *understanding, misconception.clone())
            }
            Action::HandInIfClosed => Ok(Effect::Done),
            Action::SendMark { even_if_cancelled } => Ok(self.send_mark(*even_if_cancelled)),
            Action::Cancel(destination) => self.cancel(*destination),
            Action::RecordAttempt(claim, outcome) => Ok(self.record_attempt(claim, outcome)),
            Action::ExpireLease(claim) => Ok(self.expire_lease(claim)),
        }
    }
}
