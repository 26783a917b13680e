//! Finds the sentences of a text, and the citations in it. Whether they are true is for `sources`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::domain::text::pattern;
use crate::markdown::verbatim;

/// What every model that may cite is told. The code adds it, because only this form is checked.
pub(super) const RULE: &str = "Cite a work only by the marker that it was given, such as [ref 1]. \
    A number alone in brackets cites nothing.";

const NAME: &str = r"\b(?<name>\p{Lu}[\p{L}'’-]+)";
const OTHERS: &str = r"(?:\s+(?<others>et\s+al\.?|and colleagues|e colegas|e colaboradores)|\s+(?:and|&|e)\s+(?<second>\p{Lu}[\p{L}'’-]+))?";
const YEAR: &str = r"(?<year>1[6-9]\d\d|20\d\d)[a-z]?";
const MONTHS: &str =
    "January February March April May June July August September October November December";

/// `[ref 1]`, and the ways in which a model may vary it: `[Ref. 1]`, `[refs 1, 2]`, `[ref 1-3]`.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)\[refs?[.:]? ?[0-9]+(?:(?:[ ,;&–-]|and|e|refs?[.:]?)+[0-9]+)*\]")
});
static NUMBERS: LazyLock<Regex> = LazyLock::new(|| pattern(r"([0-9]+)(?: ?[–-] ?([0-9]+))?"));

/// `[1]` or `[1, 2]`, and the word before it that would make it an interval.
static BARE_NUMBERS: LazyLock<Regex> = LazyLock::new(|| {
    let interval = r"\b(?:lies?|scale|range|interval|escala|intervalo)\b(?:\s+\p{L}+)?\s*";
    pattern(&format!(r"(?i)(?<interval>{interval})?\[[0-9]+(?: ?[,;–-] ?[0-9]+)*\]"))
});

/// A longer range in a marker counts as its two ends.
const LONGEST_RANGE: usize = 20;

/// `Noy (2023)`, which can also be a name with a date.
static NARRATIVE: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"{NAME}{OTHERS},?\s*\({YEAR}\s*[),;:]")));
static FORMAL: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        format!(r"{NAME}{OTHERS},\s*{YEAR}\s*[),;:\]]"),
        format!(r"[(;]\s*{NAME}{OTHERS}\s+{YEAR}\s*[),:]"),
        format!(r"{NAME}\s+(?<others>et\s+al)\b"),
        format!(r"{NAME},\s+(?:\p{{Lu}}\.\s*)+[^()]{{0,120}}\({YEAR}\)"),
    ]
    .map(|source| pattern(&source))
});

/// What stands before the name of a place or an event: "in Brazil", "the French Revolution".
static BEFORE_A_THING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:(?i:in|em|n[oa]s?)|(?i:the|d?[oa])(?: \p{Lu}\p{L}+)+) $"));

/// The words with which a sentence reports a source, or recommends one.
static ATTRIBUTION: LazyLock<Regex> = LazyLock::new(|| {
    let english = "found|finds|show(?:s|ed|n)?|report(?:s|ed)|argue[sd]|conclude[sd]|claim(?:s|ed)|describe[sd]|wrote|according|as in|read|titled|paper|book";
    let portuguese = r"segundo|conforme|(?:de)?mo(?:n)?str(?:a|am|ou|aram)|afirm(?:a|am|ou)|descrev(?:e|em|eu)|encontr(?:ou|aram)|conclu(?:i|iu|íram)|como em|leia|ler|intitulad[oa]|livro";
    pattern(&format!(r"(?i)\b(?:{english}|{portuguese})\b"))
});
static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"["“«]([^"”»\n]+)["”»]|(?:^|[^*])\*([^*\n]+)\*(?:[^*]|$)|\b_([^_\n]+)_\b"#)
});

/// A sentence's end and any marks after it, with the first letter of the next; or a line's end.
static BREAK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"[.!?…]["”')*]*(?: \([^()\n]*\))*[ \t]+(?<next>[\p{Lu}"“*¿])|\n+"#));

/// A full stop that ends no sentence: after an initial, or a list's number.
static ABBREVIATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?:\b(?:\p{Lu}|al|e\.g|i\.e|vs|Dr|Prof)|^\s*\d+)\.(?: \([^()]*\))*\s+$")
});

/// How a text cites the work of that number. No list of numbers, index or formula looks like it.
pub(super) fn marker(number: usize) -> String {
    format!("[ref {number}]")
}

/// Each marker's place, and the numbers in it.
pub(super) fn markers(text: &str) -> impl Iterator<Item = (Range<usize>, Vec<usize>)> {
    let range = |found: Captures<'_>| {
        // A number that is too large to read is no work's.
        let number = |group| Some(found.get(group)?.as_str().parse().unwrap_or(usize::MAX));
        match (number(1), number(2)) {
            (Some(first), Some(last)) if first <= last && last - first < LONGEST_RANGE => {
                (first..=last).collect()
            }
            (first, last) => first.into_iter().chain(last).collect::<Vec<_>>(),
        }
    };
    MARKER
        .find_iter(text)
        .map(move |it| (it.range(), NUMBERS.captures_iter(it.as_str()).flat_map(range).collect()))
}

/// A stored document that lists `works` and has no marker cites them by bare numbers, as `[1]`.
/// This gives it markers, because a model that reworks it copies its citations as they stand.
pub(super) fn with_markers(document: &str, works: &[usize]) -> String {
    let mut marked = document.to_owned();
    if MARKER.is_match(document) {
        return marked;
    }
    let is_work = |digits: &str| digits.parse().is_ok_and(|number| works.contains(&number));
    let is_citation = |found: &Captures<'_>| {
        let numbers = found.get_match().as_str().split(|c: char| !c.is_ascii_digit());
        found.name("interval").is_none() && numbers.filter(|it| !it.is_empty()).all(is_work)
    };
    let prose = verbatim::masked(document, |_| false);
    let citations: Vec<_> = BARE_NUMBERS.captures_iter(&prose).filter(is_citation).collect();
    for citation in citations.iter().rev() {
        marked.insert_str(citation.get_match().start() + 1, "ref ");
    }
    marked
}

/// A work that a sentence names in words.
pub(super) enum Mention<'a> {
    Authors { names: Vec<&'a str>, year: Option<u64> },
    Title(&'a str),
}

pub(super) fn mentions(sentence: &str) -> Vec<Mention<'_>> {
    let attributes = ATTRIBUTION.is_match(sentence);
    // No author is spelt as PISA or ChatGPT is.
    let is_only_dated = |found: &Captures<'_>| {
        let before = sentence.split_at(found.get_match().start()).0;
        let is_acronym =
            found.name("name").is_some_and(|it| it.as_str().ends_with(char::is_uppercase));
        !attributes
            && found.name("others").is_none()
            && (is_acronym || BEFORE_A_THING.is_match(before))
    };
    let narrative = NARRATIVE.captures_iter(sentence).filter(|it| !is_only_dated(it));
    let formal = FORMAL.iter().flat_map(|form| form.captures_iter(sentence));
    let quoted = QUOTED.captures_iter(sentence).filter_map(|it| it.iter().skip(1).flatten().next());
    let titles = quoted.map(|it| it.as_str()).filter(|text| is_title(text, attributes));
    narrative
        .chain(formal)
        .filter_map(|it| authors(&it))
        .chain(titles.map(Mention::Title))
        .collect()
}

fn authors<'a>(found: &Captures<'a>) -> Option<Mention<'a>> {
    let name =
        |group| Some(found.name(group)?.as_str().trim_end_matches("'s").trim_end_matches("’s"));
    let first = name("name").filter(|it| !MONTHS.split(' ').any(|month| month == *it))?;
    Some(Mention::Authors {
        names: [Some(first), name("second")].into_iter().flatten().collect(),
        year: name("year").and_then(|year| year.parse().ok()),
    })
}

/// Other quotations are terms, and sentences that the student said or might say.
fn is_title(text: &str, attributes: bool) -> bool {
    let long_words = || text.split_whitespace().filter(|word| word.chars().count() > 3);
    let has_capitals =
        long_words().count() >= 4 && long_words().all(|word| word.starts_with(char::is_uppercase));
    has_capitals
        || (attributes && long_words().count() >= 2 && text.split_whitespace().count() >= 3)
}

/// Each with the white space after it.
pub(super) fn sentences(text: &str) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    for found in BREAK.captures_iter(text) {
        let next = found.name("next").map(|next| next.start());
        let end = next.or(found.get(0).map(|line_end| line_end.end())).unwrap_or(start);
        let sentence = text.get(start..end).unwrap_or_default();
        if next.is_none() || !ABBREVIATION.is_match(sentence) {
            sentences.push(sentence);
            start = end;
        }
    }
    sentences.extend(text.get(start..));
    sentences
}

/// The part of a growing text that no more words can change.
pub(super) fn finished_sentences(text: &str) -> &str {
    text.strip_suffix(sentences(text).last().copied().unwrap_or_default()).unwrap_or_default()
}
