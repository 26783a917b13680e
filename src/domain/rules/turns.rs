//! The two ends of a turn that the orchestrator answers, and the analyst's part in it.
//!
//! Between the two ends nothing is stored. So a turn holds no lease: after a crash, or on another
//! node, the same opening starts it again, and the first reply to be committed wins.

use super::messages::MessageSource;
use super::record::SessionEdit;
use super::{Effect, NewObservation, NewReply, TurnOpening};
use crate::domain::{
    Analysis, Artifact, Error, ErrorCode, Failure, FixedReply, FoundBy, JsonObject, MessageSlot,
    RequeueReason, ResearchTurn, Result, Role, SessionStatus, TimelineEvent, TurnRecord, Tutor,
    phrase,
};

impl SessionEdit<'_> {
    pub(super) fn open_turn(&mut self, opening: &TurnOpening) -> Result<Effect> {
        let TurnOpening { message, next_turn, analyst_time, caring_reply } = opening;
        if let Some(next) = next_turn.filter(|next| message.turn > (*next).into()) {
            let refusal =
                Error::new(ErrorCode::InvalidTurn, phrase!("turn-is-not-next", next = next));
            return Err(self.refuse(message, refusal));
        }
        self.check_room_for_turn(message).map_err(|refusal| self.refuse(message, refusal))?;
        self.save(message)?;
        let slot = message.slot().ok_or_else(|| Error::internal("a saved message has no slot"))?;
        if self.record.messages.contains_key(&slot.counterpart()) {
            return Ok(Effect::TurnAnswered(slot.turn));
        }
        // An earlier save may have stored the message, from before concerns were raised.
        if let Some(kind) = message.concern {
            self.raise_concern(message.turn, kind, FoundBy::Code);
        }
        if self.record.state.status.has_ended() {
            return Err(Error::new(ErrorCode::SessionNotActive, phrase!("turn-after-the-end")));
        }

        // The agents' work list leaves out an abandoned session, whose student is now back.
        let state = &self.record.state;
        if (state.tutor, state.status) == (Tutor::External, SessionStatus::Abandoned) {
            self.mark_activity();
        }
        if let Some(reply) = caring_reply {
            return self.reply(reply).map(|_| Effect::TurnAnswered(slot.turn));
        }

        let lacks_findings = self.record.messages.get(&slot).is_some_and(|m| m.analysis.is_empty());
        let analyst_time = analyst_time.filter(|_| lacks_findings);
        if let Some(time) = analyst_time {
            let (now, with_analyst) = (self.context.now, &mut self.record.state.with_analyst);
            // A node that was killed never reports its answers.
            with_analyst.retain(|_, by| *by > now);
            with_analyst.insert(slot.turn, now + time);
            self.record.unsaved.with_analyst = true;
            self.note(TimelineEvent::AnalystAsked { turn_number: slot.turn });
        }
        Ok(Effect::TurnOpen { turn: slot.turn, asks_analyst: analyst_time.is_some() })
    }

    pub(super) fn reply(&mut self, reply: &NewReply) -> Result<Effect> {
        // The concern stands, also if the session has ended meanwhile or another reply was first.
        if let Some(kind) = reply.concern {
            self.raise_concern(reply.message.turn, kind, FoundBy::Model);
        }
        // The reply may end the session, whose mark then depends on this diagnosis too. A teacher's
        // reading of the message stands.
        let open = reply.message.slot().filter(|slot| {
            !self.record.messages.contains_key(slot) && !self.record.state.status.has_ended()
        });
        if let Some((slot, diagnosis)) = open.zip(reply.diagnosis.clone()) {
            self.record.diagnoses.entry(slot.turn).or_insert(diagnosis);
        }
        let effect = self.save_as(&reply.message, MessageSource::Orchestrator(reply.notice()))?;
        if let (Effect::Saved(_), Some(slot)) = (effect, reply.message.slot()) {
            let backstage = reply.backstage.clone();
            self.note(TimelineEvent::TurnAnswered { turn_number: slot.turn, backstage });
            if reply.notice() == Some(FixedReply::Declined) {
                self.note(TimelineEvent::MessageFiltered { turn_number: slot.turn });
            }
            self.record.unsaved.diagnoses.extend(reply.diagnosis.as_ref().map(|_| slot.turn));
            if let Some(record) = &reply.research {
                self.record_research(slot.turn, record);
            }
        }
        Ok(effect)
    }

    fn record_research(&mut self, turn_number: u32, record: &TurnRecord) {
        let ResearchTurn { next_step, agent_call, options, choice, artifact, .. } =
            record.answer.clone();
        let agent = agent_call.map(|call| call.agent);
        self.note(TimelineEvent::DecisionMade { turn_number, next_step, agent, options, choice });
        if let Some(Artifact { kind, version, .. }) = artifact {
            self.note(TimelineEvent::ArtifactAdded { turn_number, kind, version });
        }
        self.record.unsaved.research_turns.push((turn_number, record.clone()));
    }

    /// Each is kept under its turn, and the latest turn's counts. So a late one replaces nothing.
    pub(super) fn observe(&mut self, new: &NewObservation) -> Effect {
        let (turn_number, backstage) = (new.observation.turn, new.backstage.clone());
        self.note(TimelineEvent::TurnObserved { turn_number, backstage });
        self.record.unsaved.observations.push(new.clone());
        Effect::Done
    }

    pub(super) fn record_findings(
        &mut self,
        turn: u32,
        findings: &Result<Analysis, Failure>,
    ) -> Effect {
        self.record.unsaved.with_analyst |= self.record.state.with_analyst.remove(&turn).is_some();
        match findings {
            Ok(analysis) => {
                self.note(TimelineEvent::AnalystAnswered { turn_number: turn });
                self.add_analysis(
                    MessageSlot { turn, role: Role::Student },
                    analysis,
                    &JsonObject::new(),
                );
            }
            Err(error) => {
                self.note(TimelineEvent::AnalystFailed { turn_number: turn, error: error.clone() })
            }
        }
        self.review_wait(RequeueReason::AnalystFinished);
        Effect::Done
    }
}
