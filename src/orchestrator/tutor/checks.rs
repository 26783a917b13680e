//! What code can check of a tutor's reply. It cannot see an answer that is given in other words.

use super::secret::Secret;
use crate::domain::named_enum;
use crate::orchestrator::conversation::Conversation;

const MOST_WORDS: usize = 150;

/// For scripts that put no spaces between words.
const MOST_CHARACTERS: usize = 2000;

named_enum! {
    pub(crate) enum Flaw {
        TooLong = "too_long",
        QuotesAnswer = "quotes_answer",
        NoQuestion = "no_question",
    }
}

impl Flaw {
    pub(crate) fn lacks_question(reply: &str) -> bool {
        !reply.contains(['?', '？', '؟'])
    }
}

pub(super) struct Checks {
    /// The expected answer, while neither the question nor the student has stated it.
    secret: Option<Secret>,
    needs_question: bool,
}

impl Checks {
    pub(super) fn new(conversation: &Conversation, is_last: bool) -> Self {
        let question = &conversation.details.question;
        let mut said = question.text.as_deref().into_iter().chain(conversation.students_words());
        let secret = question
            .expected_answer
            .as_deref()
            .map(|it| Secret::new(it, conversation.state.locale));
        let secret = secret.filter(|secret| !said.any(|text| secret.is_in(text)));
        Self { secret, needs_question: !is_last }
    }

    pub(super) fn flaws(&self, reply: &str) -> Vec<Flaw> {
        let is_too_long = reply.split_whitespace().count() > MOST_WORDS
            || reply.chars().count() > MOST_CHARACTERS;
        let quotes_answer = self.secret.as_ref().is_some_and(|secret| secret.is_in(reply));
        let flaws = [
            is_too_long.then_some(Flaw::TooLong),
            quotes_answer.then_some(Flaw::QuotesAnswer),
            (self.needs_question && Flaw::lacks_question(reply)).then_some(Flaw::NoQuestion),
        ];
        flaws.into_iter().flatten().collect()
    }
}
