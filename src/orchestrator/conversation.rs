//! A session as a turn sees it, and the reply that a mode makes of it.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use super::chapter::{ChapterExcerpt, IndexedChapter};
use super::fit::{self, FRAME};
use super::turn_context::TurnContext;
use crate::domain::{
    Concern, ConcernKind, Diagnosis, FixedReply, JsonObject, Locale, Message, Observation, Role,
    SessionDetails, SessionState, StoredSession, TurnEvent, TurnRecord, phrase,
};

/// The key of a reply's metadata which says that its last paragraph is Organizer's own, and tells
/// the student that the model read only a part of their message.
const READ_IN_PART: &str = "read_in_part";

pub(super) struct Conversation {
    pub state: SessionState,
    pub details: SessionDetails,
    pub chapter: Arc<IndexedChapter>,
    /// The messages of the earlier turns, in order, as far as a model may be shown them.
    pub history: Vec<Message>,
    /// Counted once, since each of a turn's prompts asks.
    history_tokens: usize,
    /// The student's message that is to be answered.
    pub latest: Message,
    /// Whether that message is to be kept out of all later prompts.
    pub is_withheld: bool,
    pub observation: Option<Observation>,
}

impl Conversation {
    /// `None` where that turn has no student message.
    pub(super) fn at_turn(
        session: StoredSession,
        chapter: Arc<IndexedChapter>,
        turn: u32,
    ) -> Option<Self> {
        let StoredSession { state, details, messages, concerns, observation, .. } = session;
        Some(Self {
            observation,
            ..Self::new(state, details, chapter, messages?, &concerns, turn)?
        })
    }

    /// The same, with no observation.
    pub(super) fn new(
        state: SessionState,
        details: SessionDetails,
        chapter: Arc<IndexedChapter>,
        mut history: Vec<Message>,
        concerns: &[Concern],
        turn: u32,
    ) -> Option<Self> {
        let has_concern =
            |m: &Message| concerns.iter().any(|it| it.is_about(m.turn_number.into(), &m.content));
        let withheld: HashSet<_> = (history.iter())
            .filter(|m| match m.role {
                Role::Student => has_concern(m),
                Role::Tutor => withholds_message(&m.metadata),
            })
            .map(|m| m.turn_number)
            .collect();
        history
            .retain(|m| m.turn_number < turn || (m.turn_number, m.role) == (turn, Role::Student));
        let latest = history.pop_if(|last| last.turn_number == turn)?;
        history.retain(|m| !withheld.contains(&m.turn_number));
        // A model would take a notice for its own words, and imitate it.
        history.retain(|m| m.role == Role::Student || FixedReply::of(&m.metadata).is_none());
        for reply in history.iter_mut().filter(|m| m.role == Role::Tutor) {
            let note = reply.metadata.get(READ_IN_PART).and_then(|_| reply.content.rfind("\n\n"));
            reply.content.truncate(note.unwrap_or(usize::MAX));
        }
        Some(Self {
            state,
            details,
            chapter,
            history_tokens: tokens_of(&history),
            history,
            latest,
            is_withheld: withheld.contains(&turn),
            observation: None,
        })
    }

    pub(super) fn students_words(&self) -> impl Iterator<Item = &str> {
        let all = self.history.iter().chain([&self.latest]);
        all.filter(|message| message.role == Role::Student).map(|message| message.content.as_str())
    }

    pub(super) fn chapter_excerpt(&self, room: usize) -> ChapterExcerpt {
        self.chapter.excerpt(&self.details.question, &self.history, &self.latest, room)
    }

    pub(super) fn history_tokens(&self) -> usize {
        self.history_tokens
    }

    pub(super) fn recent(&self, room: usize) -> Vec<(Role, Cow<'_, str>)> {
        recent(&self.history, room)
    }
}

fn withholds_message(reply: &JsonObject) -> bool {
    FixedReply::of(reply).is_some_and(FixedReply::withholds_message)
}

pub(super) fn tokens_of(history: &[Message]) -> usize {
    history.iter().map(|message| FRAME + fit::tokens(&message.content)).sum()
}

/// As many of the latest messages as `room` tokens hold, in order.
pub(super) fn recent(history: &[Message], mut room: usize) -> Vec<(Role, Cow<'_, str>)> {
    // Where not all fits, one long message must not push out the rest.
    let left = history
        .iter()
        .try_fold(room, |left, it| left.checked_sub(FRAME + fit::tokens(&it.content)));
    let most = if left.is_none() { room / 2 } else { room };
    let fitted = history.iter().rev().map_while(|message| {
        let text = fit::cut(&message.content, most);
        room = room.checked_sub(FRAME + fit::tokens(&text))?;
        Some((message.role, text))
    });
    let mut fitted: Vec<_> = fitted.collect();
    fitted.reverse();
    fitted
}

/// A reply that has passed its mode's checks.
pub(super) struct ReplyDraft {
    pub text: String,
    /// Stored with the message, for teachers and agents.
    pub metadata: JsonObject,
    pub research: Option<TurnRecord>,
    pub diagnosis: Option<Diagnosis>,
    /// With one, the orchestrator puts the caring reply in place of `text`.
    pub concern: Option<ConcernKind>,
}

impl ReplyDraft {
    pub(super) fn new(text: String) -> Self {
        Self { text, metadata: JsonObject::new(), research: None, diagnosis: None, concern: None }
    }

    pub(super) fn concern(kind: ConcernKind) -> Self {
        Self { concern: Some(kind), ..Self::notice(FixedReply::Concern, String::new()) }
    }

    /// Tells the turn's listeners its whole text.
    pub(super) fn sent(self, context: &TurnContext<'_>) -> Self {
        context.tell(TurnEvent::Delta(self.text.clone()));
        self
    }

    pub(super) fn notice(why: FixedReply, text: String) -> Self {
        Self::new(text).noting(FixedReply::KEY, why)
    }

    /// Tells the student that their message was too long to be read whole. Its text has been sent.
    pub(super) fn read_in_part(mut self, context: &TurnContext<'_>, locale: Locale) -> Self {
        if withholds_message(&self.metadata) {
            return self;
        }
        let note = format!("\n\n{}", locale.say(&phrase!("notice-read-in-part")));
        self.text.push_str(&note);
        context.tell(TurnEvent::Delta(note));
        self.noting(READ_IN_PART, true)
    }

    pub(super) fn noting(mut self, key: &str, value: impl serde::Serialize) -> Self {
        self.metadata.insert(key.into(), serde_json::json!(value));
        self
    }
}
