//! Finds the very words of an answer in a text, whatever their case, accents and punctuation.

use std::sync::LazyLock;

use regex::Regex;

use crate::domain::Locale;
use crate::domain::text::{ZERO_WIDTH, fold, pattern};

/// A number with its sign, an ideograph, a word, or a mark that changes what an answer means.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:\B-)?\d+(?:[.,]\d+)*|[\u{3040}-\u{9FFF}]|[\p{L}&&[^\u{3040}-\u{9FFF}]]+|[\p{Sm}/^%&&[^|~]]",
    )
});

static THOUSANDS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^-?[1-9]\d{0,2}(?:\.\d{3})+$"));

pub(super) enum WordingMatcher {
    /// Folded, each with a space before it.
    Tokens(String),
    /// An option such as `A`, which is also a word. Only its capital inside a sentence counts.
    Letter(Regex),
}

impl WordingMatcher {
    pub(super) fn new(answer: &str, locale: Locale) -> Self {
        // It is as much given away with another article, or with none.
        let articles: &[_] = match locale {
            Locale::En => &["the", "a", "an"],
            Locale::PtBr => &["o", "a", "os", "as", "um", "uma"],
        };
        match tokens(answer).as_slice() {
            [letter] if ["a", "e", "i", "o"].contains(&letter.as_str()) => Self::Letter(pattern(
                &format!(r"(?:^\W*{0}\W*$|[^.!?\s]\s*\b{0}\b)", letter.to_uppercase()),
            )),
            [article, rest @ ..]
                if articles.contains(&article.as_str())
                    && rest.first().is_some_and(|it| it.len() > 2) =>
            {
                Self::Tokens(spaced(rest))
            }
            all => Self::Tokens(spaced(all)),
        }
    }

    /// As whole tokens, so that `42` is not in `1942`; but a longer answer also in the plural.
    pub(super) fn is_in(&self, text: &str) -> bool {
        match self {
            Self::Letter(inside_a_sentence) => inside_a_sentence.is_match(text),
            Self::Tokens(secret) => {
                let text = spaced(&tokens(text)) + " ";
                let endings: &[_] = if secret.len() > 4 { &[" ", "s ", "es "] } else { &[" "] };
                !secret.is_empty()
                    && endings.iter().any(|end| text.contains(&format!("{secret}{end}")))
            }
        }
    }
}

/// `3,14` is `3.14`, and `1,000` is `1000`.
fn tokens(text: &str) -> Vec<String> {
    let folded = fold(text).replace(ZERO_WIDTH, "").replace('−', "-");
    let found = TOKEN.find_iter(&folded).map(|token| token.as_str().replace(',', "."));
    let has_thousands = |token: &str| token.contains('.') && THOUSANDS.is_match(token);
    found.map(|it| if has_thousands(&it) { it.replace('.', "") } else { it }).collect()
}

fn spaced(tokens: &[String]) -> String {
    tokens.iter().flat_map(|token| [" ", token]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_found_in_any_case_accent_and_punctuation_and_another_is_not() {
        for (answer, reply, is_quoted) in [
            ("The axial tilt", "Is it its axial-tilt?", true),
            ("axial tilt", "ax\u{AD}ial ti\u{200B}lts", true),
            ("axial tilt", "Does the axis tilt?", false),
            ("ice", "A nice price", false),
            ("42", "It is ４２cm.", true),
            ("42", "In 1942, or 4.42?", false),
            ("3.14", "About 3,14?", true),
            ("1,000", "Is it 1000?", true),
            ("-5", "It is −5.", true),
            ("-5", "Your 5 apples, or 4-5?", false),
            ("x > 3", "So x>3?", true),
            ("x > 3", "What if x < 3?", false),
            ("C++", "Is option c right?", false),
            ("1/2", "Steps 1, 2: which?", false),
            ("O negative", "Is the charge negative?", false),
            ("A", "A good start. Is that a guess?", false),
            ("A", "Try option (A).", true),
            ("B", "Is it b?", true),
            ("光合作用", "这是光合作用吗", true),
            ("≥", "Use ≥ here", true),
            (" ", "Anything", false),
        ] {
            assert_eq!(
                WordingMatcher::new(answer, Locale::En).is_in(reply),
                is_quoted,
                "{answer} in {reply}"
            );
        }
        assert!(
            WordingMatcher::new("A inclinação do eixo.", Locale::PtBr)
                .is_in("Pense na INCLINACAO\ndo **eixo**")
        );
    }
}
