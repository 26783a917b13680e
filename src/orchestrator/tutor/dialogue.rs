//! As much of a conversation as it takes to judge a student's message. A test of a model makes one
//! with no session.

use std::rc::Rc;

use super::answer::ExpectedAnswer;
use super::answer_cache;
use super::moves::restates;
use crate::domain::{Diagnosis, Locale, Message, Question, Role};
use crate::orchestrator::conversation::Conversation;

/// Code reads this many bytes at the end of each message for its answer.
const MOST_READ: usize = 8000;

pub(crate) struct Dialogue<'a> {
    pub question: &'a Question,
    pub locale: Locale,
    pub history: &'a [Message],
    pub latest: &'a str,
    /// Whether the tutor has just asked the opening question again.
    pub answers_opening_again: bool,
}

impl<'a> Dialogue<'a> {
    /// A student's first message.
    pub(crate) fn opening(question: &'a Question, locale: Locale, latest: &'a str) -> Self {
        Self { question, locale, history: &[], latest, answers_opening_again: false }
    }

    pub(super) fn of(conversation: &'a Conversation) -> Self {
        let Conversation { details, state, history, latest, .. } = conversation;
        Self {
            question: &details.question,
            locale: state.locale,
            history,
            latest: &latest.content,
            answers_opening_again: state.interactions_remaining == Some(1)
                && restates(state.max_turns),
        }
    }

    pub(super) fn expected_answer(&self) -> Option<Rc<ExpectedAnswer>> {
        let Question { text, expected_answer, .. } = self.question;
        let asked = text.as_deref().unwrap_or_default();
        Some(answer_cache::expected_answer(expected_answer.as_deref()?, asked, self.locale))
    }

    /// Oldest first, and the end of each long one.
    pub(super) fn students_messages(&self) -> Vec<&'a str> {
        let earlier = self.earlier().map(|message| message.content.as_str());
        let end = |text: &'a str| {
            text.split_at(text.ceil_char_boundary(text.len().saturating_sub(MOST_READ))).1
        };
        earlier.chain([self.latest]).map(end).collect()
    }

    /// One for each of the student's messages, oldest first.
    pub(super) fn diagnoses_with<'d>(
        &'d self,
        latest: Option<&'d Diagnosis>,
    ) -> Vec<Option<&'d Diagnosis>> {
        self.earlier().map(|message| message.diagnosis.as_ref()).chain([latest]).collect()
    }

    pub(super) fn earlier(&self) -> impl Iterator<Item = &'a Message> + use<'a> {
        self.history.iter().filter(|message| message.role == Role::Student)
    }
}
