//! What code can tell of an expected answer: whether a text has it, and whether a student ends on it.
//!
//! A number or a formula is compared by value, in any notation. Any other answer is known only by
//! its own words, so a model has to look for it in others.

mod formulas;
mod notation;
mod number_words;
mod numbers;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use formulas::ExpectedFormula;
use notation::in_plain_notation;
use numbers::{ExpectedNumber, Presence::*};
pub(crate) use numbers::{FinalValue, Presence};
use regex::Regex;
use wording::WordingMatcher;

use crate::domain::Locale;
use crate::domain::text::{is_telling, pattern, singular, spaced_words, telling_words};

/// A number in a question is mostly something to work with. It is the answer only as one of a
/// choice, or where the question asks for the reasons behind it and for no value.
static OFFERS_A_CHOICE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d\W* (?:or|ou) \W*\d"));
static ASKS_FOR_REASONS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:why|(?:show|prove) that|por que|(?:mostre|prove) que)\b"));
static ASKS_FOR_A_VALUE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(?:how|what|which|find|calculate|solve|work out|quant[oa]s?|qual|calcule|resolva|encontre)\b",
    )
});

enum AnswerValue {
    Number(ExpectedNumber),
    Formula(ExpectedFormula),
    None,
}

pub(crate) struct ExpectedAnswer {
    value: AnswerValue,
    wording: WordingMatcher,
    /// The stems of its telling words that the question lacks.
    key_words: BTreeSet<String>,
    /// All its telling words, whole.
    words: BTreeSet<String>,
    /// Whether the question itself states it, so that it is no secret.
    pub is_in_question: bool,
}

impl ExpectedAnswer {
    pub(crate) fn new(answer: &str, question: &str, locale: Locale) -> Self {
        let (plain, asked) = (in_plain_notation(answer), in_plain_notation(question));
        let wording = WordingMatcher::new(answer, locale);
        let number = ExpectedNumber::new(&plain, &asked).map(AnswerValue::Number);
        let value =
            number.or_else(|| ExpectedFormula::new(&plain, &asked).map(AnswerValue::Formula));
        let is_in_question = match &value {
            Some(AnswerValue::Number(number)) => {
                number.is_in_question
                    && (OFFERS_A_CHOICE.is_match(&asked)
                        || (ASKS_FOR_REASONS.is_match(&asked)
                            && !ASKS_FOR_A_VALUE.is_match(&asked)))
            }
            Some(AnswerValue::Formula(formula)) => formula.is_in_question,
            _ => wording.is_in(question),
        };
        let key_words = &stems(answer) - &stems(question);
        let (value, words) = (value.unwrap_or(AnswerValue::None), telling_words(answer));
        Self { value, wording, key_words, words, is_in_question }
    }

    /// Whether a tutor's draft gives it away.
    pub(crate) fn presence_in(&self, draft: &str) -> Presence {
        match &self.value {
            AnswerValue::Number(number) => number.presence_in(&in_plain_notation(draft)),
            AnswerValue::Formula(formula) if formula.is_in(&in_plain_notation(draft)) => Found,
            _ if self.wording.is_in(draft) => Found,
            _ => Unsure,
        }
    }

    /// Whether the student has written it. Nobody repeats a sentence word for word, so two thirds
    /// of its key words will do.
    pub(crate) fn is_written_in(&self, messages: &[&str]) -> bool {
        let plain = || messages.iter().map(|text| in_plain_notation(text));
        match &self.value {
            AnswerValue::Number(number) => plain().any(|text| number.is_in(&text)),
            AnswerValue::Formula(formula) => plain().any(|text| formula.is_in(&text)),
            AnswerValue::None => {
                let (all, unsaid) =
                    (self.key_words.len(), self.key_words_unsaid_in(messages).len());
                messages.iter().any(|text| self.wording.is_in(text))
                    || (all > 2 && 3 * unsaid <= all)
            }
        }
    }

    /// Whether a draft hands the student half or more of the key words that they have not used.
    /// A weak model's leak check misses even such a draft.
    pub(crate) fn is_reworded_in(&self, draft: &str, students_messages: &[&str]) -> bool {
        if !matches!(self.value, AnswerValue::None) {
            return false;
        }
        let unsaid = self.key_words_unsaid_in(students_messages);
        let given = unsaid.len() - without_stems_of(draft, unsaid.clone()).len();
        // One stem alone is too often chance, as "compare" is for "competition".
        let has_whole_word =
            || self.words.intersection(&telling_words(draft)).any(|it| unsaid.contains(stem(it)));
        2 * given >= unsaid.len() && (given >= 2 || has_whole_word())
    }

    /// Whether a note of the diagnosis could pass it on: it has the value, or a key word that the
    /// student has not used.
    pub(crate) fn is_hinted_by(&self, note: &str, students_messages: &[&str]) -> bool {
        self.presence_in(note) == Found
            || (matches!(self.value, AnswerValue::None)
                && !self.key_words_unsaid_in(students_messages).is_disjoint(&stems(note)))
    }

    /// `None` where the answer is no value, so that code cannot judge a student's.
    pub(crate) fn final_value_in(&self, message: &str) -> Option<FinalValue> {
        match &self.value {
            AnswerValue::Number(number) => Some(number.final_value_in(&in_plain_notation(message))),
            AnswerValue::Formula(formula) => formula.final_value_in(&in_plain_notation(message)),
            AnswerValue::None => None,
        }
    }

    fn key_words_unsaid_in(&self, messages: &[&str]) -> BTreeSet<String> {
        messages.iter().fold(self.key_words.clone(), |unsaid, text| without_stems_of(text, unsaid))
    }
}

/// It copies no word, since each turn asks this of all that the student has written.
fn without_stems_of(text: &str, mut stems: BTreeSet<String>) -> BTreeSet<String> {
    for word in spaced_words(text).split_ascii_whitespace() {
        let said = stem(singular(word));
        if stems.contains(said) && is_telling(word) {
            stems.remove(said);
        }
    }
    stems
}

fn stems(text: &str) -> BTreeSet<String> {
    telling_words(text).iter().map(|word| stem(word).into()).collect()
}

/// Its first letters, so that "tilted" is "tilt".
fn stem(word: &str) -> &str {
    word.char_indices().nth(4).map_or(word, |(end, _)| word.split_at(end).0)
}
