//! A session as a turn sees it, and the reply that a mode makes of it.

use std::borrow::Cow;
use std::collections::HashSet;

use super::fit;
use super::turn_context::TurnContext;
use crate::domain::{
    Details, FixedReply, JsonObject, Locale, Message, Observation, Role, SessionState,
    StoredSession, TurnEvent, TurnRecord, phrase,
};

/// What a message costs beside its text: its tags, and the chat template's own tokens.
pub(super) const FRAME: usize = 20;

/// The key of a reply's metadata which says that its last paragraph is Organizer's own, and tells
/// the student that the model read only a part of their message.
const READ_IN_PART: &str = "read_in_part";

pub(super) struct Conversation {
    pub state: SessionState,
    pub details: Details,
    /// The messages of the earlier turns, in order, as far as a model may be shown them.
    pub history: Vec<Message>,
    /// The student's message that is to be answered.
    pub latest: Message,
    /// Whether that message already has its reply, and the model declined it.
    pub is_declined: bool,
    pub observation: Option<Observation>,
}

impl Conversation {
    /// `None` where that turn has no student message.
    pub(super) fn at_turn(session: StoredSession, turn: u32) -> Option<Self> {
        let mut history = session.messages?;
        let declined: HashSet<_> = (history.iter())
            .filter(|m| {
                m.role == Role::Tutor && FixedReply::of(&m.metadata) == Some(FixedReply::Declined)
            })
            .map(|m| m.turn_number)
            .collect();
        history
            .retain(|m| m.turn_number < turn || (m.turn_number, m.role) == (turn, Role::Student));
        let latest = history.pop_if(|last| last.turn_number == turn)?;
        // A provider's filter reads the whole prompt, so a message that it stopped would stop every later one.
        history.retain(|m| !declined.contains(&m.turn_number));
        // A model would take a notice for its own words, and imitate it.
        history.retain(|m| m.role == Role::Student || FixedReply::of(&m.metadata).is_none());
        for reply in history.iter_mut().filter(|m| m.role == Role::Tutor) {
            let note = reply.metadata.get(READ_IN_PART).and_then(|_| reply.content.rfind("\n\n"));
            reply.content.truncate(note.unwrap_or(usize::MAX));
        }
        Some(Self {
            state: session.state,
            details: session.details,
            history,
            latest,
            is_declined: declined.contains(&turn),
            observation: session.observation,
        })
    }

    pub(super) fn students_words(&self) -> impl Iterator<Item = &str> {
        let all = self.history.iter().chain([&self.latest]);
        all.filter(|message| message.role == Role::Student).map(|message| message.content.as_str())
    }

    pub(super) fn history_tokens(&self) -> usize {
        self.history.iter().map(|message| FRAME + fit::tokens(&message.content)).sum()
    }

    /// As many of the latest messages as `room` tokens hold, in order.
    pub(super) fn recent(&self, mut room: usize) -> Vec<(Role, Cow<'_, str>)> {
        // Where not all fits, one long message must not push out the rest.
        let most = if self.history_tokens() > room { room / 2 } else { room };
        let fitted = self.history.iter().rev().map_while(|message| {
            let text = fit::cut(&message.content, most);
            room = room.checked_sub(FRAME + fit::tokens(&text))?;
            Some((message.role, text))
        });
        let mut fitted: Vec<_> = fitted.collect();
        fitted.reverse();
        fitted
    }
}

/// A reply that has passed its mode's checks.
pub(super) struct Draft {
    pub text: String,
    /// Stored with the message, for teachers and agents.
    pub metadata: JsonObject,
    pub research: Option<TurnRecord>,
}

impl Draft {
    pub(super) fn new(text: String) -> Self {
        Self { text, metadata: JsonObject::new(), research: None }
    }

    pub(super) fn notice(why: FixedReply, text: String) -> Self {
        Self::new(text).noting(FixedReply::KEY, why)
    }

    /// Tells the student that their message was too long to be read whole. Its text has been sent.
    pub(super) fn read_in_part(mut self, turn_context: &TurnContext<'_>, locale: Locale) -> Self {
        if FixedReply::of(&self.metadata) == Some(FixedReply::Declined) {
            return self;
        }
        let note = format!("\n\n{}", locale.say(&phrase!("notice-read-in-part")));
        self.text.push_str(&note);
        turn_context.tell(TurnEvent::Delta(note));
        self.noting(READ_IN_PART, true)
    }

    pub(super) fn noting(mut self, key: &str, value: impl serde::Serialize) -> Self {
        self.metadata.insert(key.into(), serde_json::json!(value));
        self
    }
}
