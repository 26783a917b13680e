//! Numbers that are spelt out, in English and Portuguese.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::domain::text::pattern;

/// Stands before the digits of a number that was spelt out.
pub(super) const SPELT: char = '§';

/// The first value of each list, the step to the next, and its words, folded.
#[rustfmt::skip]
const CARDINALS: [(u64, u64, &str); 7] = [
    (0, 1, "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"),
    (1, 1, "um|uma dois|duas tres quatro cinco seis sete oito nove dez onze doze treze catorze|quatorze quinze dezesseis dezessete dezoito dezenove"),
    (20, 10, "twenty|vinte thirty|trinta forty|quarenta fifty|cinquenta sixty|sessenta seventy|setenta eighty|oitenta ninety|noventa"),
    (100, 100, "cem|cento duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos"),
    (100, 0, "hundred"),
    (1000, 0, "thousand|mil"),
    (1_000_000, 0, "million|milhao|milhoes"),
];

/// From 2 on.
const DENOMINATORS: &str = "half|halve|meio third|terco quarter|fourth|quarto fifth|quinto sixth|sexto \
    seventh|setimo eighth|oitavo ninth|nono tenth|decimo";

static RUN: LazyLock<Regex> = LazyLock::new(|| {
    let word = CARDINALS.map(|(.., words)| words.replace(' ', "|")).join("|");
    let part = DENOMINATORS.replace(' ', "|");
    let cardinal = format!(r"(?:{word})\b(?:(?:[ -]| and | e )(?:{word})\b)*");
    pattern(&format!(
        r"\b(?:(?<whole>{cardinal})(?:[ -](?<part>{part})s?\b)?|a (?<one_of>{part})\b|half\b|metade\b)"
    ))
});

/// In folded text, "twenty-one" becomes `§21`, and "two thirds" `§2/3`.
pub(super) fn in_digits(text: &str) -> String {
    let convert = |found: &Captures<'_>| {
        let part = found.name("part").or(found.name("one_of"));
        let denominator = part.and_then(|word| Some(2 + position(DENOMINATORS, word.as_str())?));
        let Some(whole) = found.name("whole") else {
            return format!("{SPELT}1/{}", denominator.unwrap_or(2));
        };
        let numbers: Vec<_> =
            values(whole.as_str()).iter().map(|it| format!("{SPELT}{it}")).collect();
        numbers.join(", ") + &denominator.map(|it| format!("/{it}")).unwrap_or_default()
    };
    RUN.replace_all(text, convert).into_owned()
}

/// "two hundred and five" is one number, and "two and three" are two.
fn values(run: &str) -> Vec<u64> {
    let value_of = |word| {
        CARDINALS
            .iter()
            .find_map(|(first, step, words)| Some(first + step * position(words, word)?))
    };
    let mut numbers: Vec<u64> = Vec::new();
    for (word, value) in run.split([' ', '-']).filter_map(|word| Some((word, value_of(word)?))) {
        let place = if value < 10 {
            10
        } else if value < 100 {
            100
        } else {
            1000
        };
        match numbers.last_mut() {
            Some(last) if value >= 1000 || word == "hundred" => {
                let lower = *last % value;
                *last = (*last - lower).saturating_add(lower.max(1) * value);
            }
            Some(last) if *last >= 20 && last.is_multiple_of(place) => *last += value,
            _ => numbers.push(value),
        }
    }
    numbers
}

fn position(list: &str, word: &str) -> Option<u64> {
    (0..)
        .zip(list.split(' '))
        .find_map(|(at, names)| names.split('|').any(|it| it == word).then_some(at))
}
