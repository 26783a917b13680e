//! Keeps invented sources out of what a model writes.
//!
//! A sentence that cites a work which no search of this session returned is dropped, and one that
//! cites a retracted work is marked. A citation is a DOI, a link, a number in brackets, an author
//! with a year or "et al.", or a title in quotation marks. A work named in no such form is not seen.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Dossier;
use super::literature::Work;
use super::specialists::works_in;
use crate::domain::text::{fold, pattern, words};
use crate::domain::{Artifact, phrase};
use crate::orchestrator::ModelError;

const NAME: &str = r"\b(?<name>\p{Lu}[\p{L}'’-]+)";
const OTHERS: &str = r"(?:\s+(?:(?<others>et\s+al\.?|and colleagues|e colegas|e colaboradores)|(?:and|&|e)\s+\p{Lu}[\p{L}'’-]+))?";
const YEAR: &str = r"(?<year>1[6-9]\d\d|20\d\d)[a-z]?";

static DOI: LazyLock<Regex> = LazyLock::new(|| pattern(r"10\.\d{3,9}(?:/|%2[fF])\S+"));
static LINK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(?:https?://|\bwww\.|\barxiv:\s?|\bdoi:\s?)\S+"));
static NUMBERS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\[([1-9]\d*(?:\s*[,;–-]\s*[1-9]\d*)*)\]"));
static AUTHORS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        format!(r"{NAME}{OTHERS},?\s*\({YEAR}\s*[),;:]"),
        format!(r"{NAME}{OTHERS},\s*{YEAR}\s*[);\]]"),
        format!(r"{NAME}\s+(?<others>et\s+al)\b"),
        format!(r"{NAME},\s+(?:\p{{Lu}}\.\s*)+[^()]{{0,120}}\({YEAR}\)"),
    ]
    .map(|source| pattern(&source))
});
static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
    let cue =
        r"(?<cue>(?i:titled|paper|study|article|book|intitulad[oa]|artigo|estudo|livro)[\s,:]+)?";
    pattern(&format!(
        r#"{cue}(?:["“«](?<quoted>[^"”»\n]+)["”»]|(?:^|[^*]|\b)\*(?<italic>[^*\n]+)\*(?:[^*]|$))"#
    ))
});

/// A sentence's end, with the first letter of the next; or a line's end.
static BREAK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"[.!?…]["”')*]*[ \t]+(?<next>[\p{Lu}"“*¿])|\n+"#));

/// A full stop that ends no sentence: after an initial, a list's number, or a reference's year.
static ABBREVIATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:\b(?:\p{Lu}|al|e\.g|i\.e|vs|Dr|Prof)|^\s*\d+|(?:^\s*[-*]\s.*|\p{Lu}\.\s*)\(\d{4}\))\.\s+$",
    )
});

#[derive(Default)]
pub(super) struct Sources {
    /// All that the session's searches found.
    found: Vec<Work>,
    /// What a number in brackets refers to.
    numbered: Vec<Work>,
    /// The student's own words outside their citations: a "Brazil (2020)" among them is no author.
    plain_words: HashSet<String>,
    /// What may be quoted, as spaced words.
    quotable: String,
    retracted: String,
}

impl Sources {
    /// With `new` as the session's newest artifact.
    pub(super) fn of(dossier: &Dossier, new: Option<&Artifact>) -> Self {
        let artifacts = || dossier.artifacts.iter().chain(new);
        let searches: Vec<_> =
            artifacts().map(works_in).filter(|works| !works.is_empty()).collect();
        let mut sources = Self {
            numbered: searches.last().cloned().unwrap_or_default(),
            found: searches.concat(),
            retracted: dossier.say(&phrase!("work-retracted")),
            ..Self::default()
        };
        let said = dossier
            .conversation
            .students_words()
            .chain(dossier.conversation.details.question.text.as_deref());
        for sentence in said.flat_map(sentences) {
            let words = words(sentence);
            sources.quotable.extend([" ", &words.join(" ")]);
            if !AUTHORS.iter().any(|form| form.is_match(sentence)) {
                sources.plain_words.extend(words);
            }
        }
        let titles = sources.found.iter().map(|work| work.title.as_str());
        let latest = Artifact::latest_of_each_kind(artifacts().cloned());
        sources.quotable.extend(titles.chain(latest.iter().map(Artifact::markdown)).map(spaced));
        sources
    }

    /// The same, with `works` just found, and the ones that numbers refer to.
    pub(super) fn with(mut self, works: &[Work]) -> Self {
        self.quotable.extend(works.iter().map(|work| spaced(&work.title)));
        self.found.extend_from_slice(works);
        Self { numbered: works.to_vec(), ..self }
    }

    pub(super) fn clean(&self, text: &str) -> String {
        let mut clean = String::new();
        for sentence in sentences(text) {
            let (words, gap) = sentence.split_at(sentence.trim_end().len());
            match self.cited_in(words) {
                None if clean.is_empty() || clean.ends_with('\n') => {}
                None => clean.extend(gap.matches('\n')),
                Some(works)
                    if works.iter().any(|work| work.is_retracted)
                        && !words.contains(&self.retracted) =>
                {
                    clean.extend([words, " ", &self.retracted, gap]);
                }
                Some(_) => clean.push_str(sentence),
            }
        }
        clean
    }

    /// Cleans every text in `value`.
    pub(super) fn clean_all<T: Serialize + DeserializeOwned>(
        &self,
        value: T,
    ) -> Result<T, ModelError> {
        let mut json = serde_json::json!(value);
        self.clean_json(&mut json);
        serde_json::from_value(json)
            .map_err(|_| ModelError::Unusable(phrase!("model-not-to-schema")))
    }

    fn clean_json(&self, json: &mut Value) {
        match json {
            Value::String(text) => *text = self.clean(text).trim().to_owned(),
            Value::Array(items) => items.iter_mut().for_each(|item| self.clean_json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.clean_json(field)),
            _ => {}
        }
    }

    /// The works that `sentence` cites. `None` if it cites any other.
    fn cited_in(&self, sentence: &str) -> Option<Vec<&Work>> {
        let mut cited = Vec::new();
        for doi in DOI.find_iter(sentence) {
            cited.push(self.found.iter().find(|work| is_named(work.doi.as_deref(), doi.as_str()))?);
        }
        for link in LINK.find_iter(sentence).filter(|link| !DOI.is_match(link.as_str())) {
            cited.push(self.found.iter().find(|work| is_named(work.id.as_deref(), link.as_str()))?);
        }
        for numbers in NUMBERS.find_iter(sentence) {
            for number in words(&numbers.as_str().replace(',', " ")) {
                cited.push(self.numbered.iter().find(|work| work.number.to_string() == number)?);
            }
        }
        for citation in AUTHORS.iter().flat_map(|form| form.captures_iter(sentence)) {
            cited.extend(self.by_author(&citation)?);
        }
        if QUOTED.captures_iter(sentence).any(|quotation| self.is_unknown_title(&quotation)) {
            return None;
        }
        let text = spaced(sentence);
        cited.extend(self.found.iter().filter(|it| {
            it.is_retracted && it.title.contains(' ') && text.contains(&spaced(&it.title))
        }));
        Some(cited)
    }

    /// `None` for an author and a year that no work has. A plain name cites nothing.
    fn by_author(&self, citation: &Captures<'_>) -> Option<Vec<&Work>> {
        let name = citation.name("name")?.as_str().trim_end_matches("'s").trim_end_matches("’s");
        let year = citation.name("year").and_then(|year| year.as_str().parse().ok());
        let is_it = |work: &&Work| {
            work.authors.iter().any(|author| spaced(author).contains(&spaced(name)))
                && (year.is_none() || year == work.year)
        };
        let works: Vec<_> = self.found.iter().filter(is_it).collect();
        let is_plain = citation.name("others").is_none()
            && words(name).iter().all(|word| self.plain_words.contains(word));
        Some(works).filter(|works| !works.is_empty() || is_plain)
    }

    fn is_unknown_title(&self, quotation: &Captures<'_>) -> bool {
        let text =
            quotation.name("quoted").or(quotation.name("italic")).map_or("", |it| it.as_str());
        let long_words = || text.split_whitespace().filter(|word| word.chars().count() > 3);
        let has_capitals = long_words().count() >= 3
            && long_words().all(|word| word.starts_with(char::is_uppercase));
        let is_title =
            has_capitals || (quotation.name("cue").is_some() && long_words().count() >= 2);
        is_title && !self.quotable.contains(spaced(text).trim_end())
    }
}

/// Whether `written` is `identifier`, with only punctuation or a Markdown link's rest after it.
fn is_named(identifier: Option<&str>, written: &str) -> bool {
    let written = fold(written).replace("%2f", "/");
    let same = |part: &str, identifier: &str| {
        part.split_once(identifier).is_some_and(|(_, rest)| !rest.contains(char::is_alphanumeric))
    };
    identifier
        .map(fold)
        .is_some_and(|identifier| written.split("](").all(|part| same(part, &identifier)))
}

fn spaced(text: &str) -> String {
    format!(" {} ", words(text).join(" "))
}

/// Each with the white space after it.
fn sentences(text: &str) -> Vec<&str> {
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

#[cfg(test)]
mod tests;
