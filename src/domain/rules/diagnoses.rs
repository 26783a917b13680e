//! A teacher's correction of what the model made of a message.

use super::Effect;
use super::record::SessionEdit;
use crate::domain::{
    Diagnosis, Error, ErrorCode, MessageSlot, Result, Role, TimelineEvent, Understanding, phrase,
};

impl SessionEdit<'_> {
    /// The timeline keeps the reading that it replaces.
    pub(super) fn correct_diagnosis(
        &mut self,
        turn: u32,
        understanding: Understanding,
        misconception: Option<String>,
    ) -> Result<Effect> {
        if !self.record.messages.contains_key(&MessageSlot { turn, role: Role::Student }) {
            return Err(no_such_message());
        }
        let from = self.record.diagnoses.get(&turn).cloned();
        let to = Diagnosis {
            understanding,
            misconception: misconception.filter(|_| understanding.may_be_mistaken()),
            quote: from.as_ref().and_then(|from| from.quote.clone()),
            look_at: None,
            trusted: true,
            corrected: true,
        };
        if from.as_ref() != Some(&to) {
            self.record.diagnoses.insert(turn, to.clone());
            self.record.unsaved.diagnoses.push(turn);
            self.note(TimelineEvent::DiagnosisCorrected { turn_number: turn, from, to });
            // The mark may have waited on this reading.
            self.give_late_mark();
        }
        Ok(Effect::Done)
    }
}

pub(crate) fn no_such_message() -> Error {
    Error::new(ErrorCode::NotFound, phrase!("message-not-found"))
}
