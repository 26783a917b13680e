//! A session as a turn sees it, and the reply that a mode makes of it.

use super::fit;
use super::model::Prompt;
use super::quote::{self, Tag};
use crate::domain::{Details, JsonObject, Message, Notice, Role, SessionState, StoredSession};

/// What a message costs beside its text: its tags, and the chat template's own tokens.
const FRAME: usize = 20;

pub(super) struct Conversation {
    pub state: SessionState,
    pub details: Details,
    /// The messages of the earlier turns, in order.
    pub history: Vec<Message>,
    /// The student's message that is to be answered.
    pub latest: Message,
}

impl Conversation {
    /// `None` where that turn has no student message.
    pub(super) fn at_turn(session: StoredSession, turn: u32) -> Option<Self> {
        let mut history = session.messages?;
        history
            .retain(|m| m.turn_number < turn || (m.turn_number, m.role) == (turn, Role::Student));
        let latest = history.pop_if(|last| last.turn_number == turn)?;
        // A model would take a notice for its own words, and imitate it.
        history.retain(|m| m.role == Role::Student || !m.metadata.contains_key(Notice::KEY));
        Some(Self { state: session.state, details: session.details, history, latest })
    }

    pub(super) fn students_words(&self) -> impl Iterator<Item = &str> {
        let all = self.history.iter().chain([&self.latest]);
        all.filter(|message| message.role == Role::Student).map(|message| message.content.as_str())
    }

    pub(super) fn history_tokens(&self) -> usize {
        self.history.iter().map(|message| FRAME + fit::tokens(&message.content)).sum()
    }

    /// Adds as much of the history as `room` tokens hold, the latest first.
    pub(super) fn add_history(&self, prompt: Prompt, mut room: usize) -> Prompt {
        // Where not all fits, one long message must not push out the rest.
        let most = if self.history_tokens() > room { room / 2 } else { room };
        let fitted = self.history.iter().rev().map_while(|message| {
            let text = fit::cut(&message.content, most);
            room = room.checked_sub(FRAME + fit::tokens(&text))?;
            Some((message.role, text))
        });
        let fitted: Vec<_> = fitted.collect();
        fitted.into_iter().rev().fold(prompt, |prompt, (role, text)| match role {
            Role::Student => prompt.user(Tag::Student.quote(&text)),
            Role::Tutor => prompt.assistant(quote::disarm(&text)),
        })
    }
}

/// A reply that has passed its mode's checks.
pub(super) struct Draft {
    pub text: String,
    /// Stored with the message, for teachers and agents.
    pub metadata: JsonObject,
}

impl Draft {
    pub(super) fn new(text: String) -> Self {
        Self { text, metadata: JsonObject::new() }
    }

    pub(super) fn notice(why: Notice, text: String) -> Self {
        Self::new(text).noting(Notice::KEY, why)
    }

    pub(super) fn noting(mut self, key: &str, value: impl serde::Serialize) -> Self {
        self.metadata.insert(key.into(), serde_json::json!(value));
        self
    }
}
