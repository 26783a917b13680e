//! What code can check of a tutor's reply. It cannot see an answer that is given in other words.

use crate::domain::named_enum;
use crate::domain::text::{fold, words};
use crate::orchestrator::conversation::Conversation;

const MOST_WORDS: usize = 150;

/// For scripts that put no spaces between words.
const MOST_CHARACTERS: usize = 2000;

/// An expected answer is as much given away with another article, or with none.
const ARTICLES: [&str; 8] = ["the", "a", "an", "o", "os", "as", "um", "uma"];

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
        let secret = question.expected_answer.as_deref().map(Secret::new);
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

enum Secret {
    /// Folded, each with a space before it.
    Words(String),
    /// An answer such as `≥`.
    Marks(String),
}

impl Secret {
    fn new(answer: &str) -> Self {
        match words(answer).as_slice() {
            [] => Self::Marks(fold(answer.trim())),
            [article, rest @ ..] if !rest.is_empty() && ARTICLES.contains(&article.as_str()) => {
                Self::Words(spaced(rest))
            }
            all => Self::Words(spaced(all)),
        }
    }

    /// As whole words, so that `42` is not in `1942`; but a longer answer also in the plural.
    fn is_in(&self, text: &str) -> bool {
        match self {
            Self::Marks(marks) => !marks.is_empty() && fold(text).contains(marks),
            Self::Words(secret) => {
                let text = spaced(&words(text)) + " ";
                let endings: &[_] = if secret.len() > 4 { &[" ", "s ", "es "] } else { &[" "] };
                endings.iter().any(|ending| text.contains(&format!("{secret}{ending}")))
            }
        }
    }
}

fn spaced(words: &[String]) -> String {
    words.iter().flat_map(|word| [" ", word]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_found_in_any_case_accent_and_punctuation_but_not_inside_a_word() {
        for (answer, reply, is_quoted) in [
            ("A inclinação do eixo.", "Pense na INCLINACAO\ndo **eixo**", true),
            ("The axial tilt", "Is it its axial-tilt?", true),
            ("axial tilt", "ax\u{AD}ial ti\u{200B}lts", true),
            ("axial tilt", "Does the axis tilt?", false),
            ("42", "It is ４２.", true),
            ("42", "In 1942, or 4.42?", false),
            ("3.14", "About 3,14?", true),
            ("3", "About 3.14?", false),
            ("ice", "A nice price", false),
            ("光合作用", "这是光合作用吗", true),
            ("≥", "Use ≥ here", true),
            (" ", "Anything", false),
        ] {
            assert_eq!(Secret::new(answer).is_in(reply), is_quoted, "{answer} in {reply}");
        }
    }
}
