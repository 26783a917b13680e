//! Finds the sentences of a text, and the citations in one. Whether they are true is for `sources`.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::domain::text::{pattern, words};

const NAME: &str = r"\b(?<name>\p{Lu}[\p{L}'’-]+)";
const OTHERS: &str = r"(?:\s+(?<others>et\s+al\.?|and colleagues|e colegas|e colaboradores)|\s+(?:and|&|e)\s+(?<second>\p{Lu}[\p{L}'’-]+))?";
const YEAR: &str = r"(?<year>1[6-9]\d\d|20\d\d)[a-z]?";
const MONTHS: &str =
    "January February March April May June July August September October November December";

static DOI: LazyLock<Regex> = LazyLock::new(|| pattern(r"10\.\d{3,9}(?:/|%2[fF])\S+"));
static LINK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?:https?://|\bwww\.|\barxiv:\s?|\bdoi:\s?|\b[a-z0-9-]+\.(?:com|org|edu|net|gov|br)/)\S+",
    )
});
static NUMBERS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\[[1-9]\d*(?:\s*[,;–-]\s*[1-9]\d*)*\]"));

/// With these, `[1, 5]` is an interval.
static SCALE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:lies?|scale|range|interval|escala|intervalo)\b(?:\s+\p{L}+)?\s*\[\d+\s*[,;–-]\s*\d+\]",
    )
});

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

/// The words with which a sentence reports a source, or recommends one.
static ATTRIBUTION: LazyLock<Regex> = LazyLock::new(|| {
    let english = "found|finds|show(?:s|ed|n)?|report(?:s|ed)|argue[sd]|conclude[sd]|claim(?:s|ed)|wrote|according|read|titled|paper|book";
    let portuguese = r"segundo|conforme|(?:de)?mo(?:n)?str(?:a|am|ou|aram)|afirm(?:a|am|ou)|encontr(?:ou|aram)|conclu(?:i|iu|íram)|leia|ler|intitulad[oa]|livro";
    pattern(&format!(r"(?i)\b(?:{english}|{portuguese})\b"))
});
static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"["“«]([^"”»\n]+)["”»]|(?:^|[^*])\*([^*\n]+)\*(?:[^*]|$)|\b_([^_\n]+)_\b"#)
});

/// A sentence's end, with the first letter of the next; or a line's end.
static BREAK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"[.!?…]["”')*]*[ \t]+(?<next>[\p{Lu}"“*¿])|\n+"#));

/// A full stop that ends no sentence: after an initial, or a list's number.
static ABBREVIATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:\b(?:\p{Lu}|al|e\.g|i\.e|vs|Dr|Prof)|^\s*\d+)\.\s+$"));

/// A line that is one entry of a list.
static ENTRY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\s*(?:[-*]\s|\d+\.\s|\p{Lu}[\p{L}-]+,\s+\p{Lu}\.)"));
static REFERS_BACK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:They|Their|He|She|His|Her|The (?:study|authors?|paper)|Eles?|Elas?|O estudo|Os autores|O artigo)\b",
    )
});

pub(super) enum Citation<'a> {
    Doi(&'a str),
    Link(&'a str),
    Number(String),
    Authors {
        names: Vec<&'a str>,
        year: Option<u64>,
        /// Whether it may be only a name and a date, as in "the PISA (2018) data".
        may_be_plain: bool,
    },
    Title(&'a str),
}

pub(super) fn find(sentence: &str) -> Vec<Citation<'_>> {
    let attributes = ATTRIBUTION.is_match(sentence);
    let dois = DOI.find_iter(sentence).map(|it| Citation::Doi(it.as_str()));
    let links = LINK.find_iter(sentence).map(|it| it.as_str()).filter(|it| !DOI.is_match(it));
    let without_scales = SCALE.replace_all(sentence, "");
    let numbers: Vec<_> = NUMBERS
        .find_iter(&without_scales)
        .flat_map(|it| words(&it.as_str().replace(',', " ")))
        .collect();
    let narrative = NARRATIVE.captures_iter(sentence).filter_map(|it| authors(&it, !attributes));
    let formal = FORMAL
        .iter()
        .flat_map(|form| form.captures_iter(sentence))
        .filter_map(|it| authors(&it, false));
    let quoted = QUOTED.captures_iter(sentence).filter_map(|it| it.iter().skip(1).flatten().next());
    let titles = quoted.map(|it| it.as_str()).filter(|text| is_title(text, attributes));

    let identifiers =
        dois.chain(links.map(Citation::Link)).chain(numbers.into_iter().map(Citation::Number));
    identifiers.chain(narrative).chain(formal).chain(titles.map(Citation::Title)).collect()
}

fn authors<'a>(found: &Captures<'a>, may_be_plain: bool) -> Option<Citation<'a>> {
    let name =
        |group| Some(found.name(group)?.as_str().trim_end_matches("'s").trim_end_matches("’s"));
    let first = name("name").filter(|it| !MONTHS.split(' ').any(|month| month == *it))?;
    Some(Citation::Authors {
        names: [Some(first), name("second")].into_iter().flatten().collect(),
        year: name("year").and_then(|year| year.parse().ok()),
        may_be_plain: may_be_plain && name("others").is_none(),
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

/// Whether `next` makes no sense without the sentence that was dropped before it on its line.
pub(super) fn depends_on(dropped: &str, next: &str) -> bool {
    !dropped.ends_with('\n') && (ENTRY.is_match(dropped) || REFERS_BACK.is_match(next))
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
