//! Keeps invented sources out of what a model writes.
//!
//! A sentence that cites a work which no search of this session returned is dropped, and one that
//! cites a retracted work is marked. A work that is named in no form of `citations` is not seen.

use std::collections::HashSet;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Dossier;
use super::citations::{self, Citation, sentences};
use super::literature::Publication;
use super::specialists::works_in;
use crate::domain::text::{fold, words};
use crate::domain::{Artifact, phrase};
use crate::orchestrator::ModelError;

#[derive(Default)]
pub(super) struct Sources {
    /// All that the session's searches found.
    found: Vec<Publication>,
    /// The student's own words outside their citations: a "Brazil (2020)" among them is no author.
    plain_words: HashSet<String>,
    /// What may be quoted, as spaced words.
    quotable: String,
    retracted: String,
    /// What stands for a field of which nothing is left.
    gap: String,
}

impl Sources {
    /// With `new` as the session's newest artifact.
    pub(super) fn of(dossier: &Dossier, new: Option<&Artifact>) -> Self {
        let (artifacts, conversation) =
            (|| dossier.artifacts.iter().chain(new), &dossier.conversation);
        let mut sources =
            Self { retracted: dossier.say(&phrase!("work-retracted")), ..Self::default() };
        let said =
            conversation.students_words().chain(conversation.details.question.text.as_deref());
        for sentence in said.flat_map(sentences) {
            let is_plain =
                |it: &Citation<'_>| matches!(it, Citation::Authors { may_be_plain: true, .. });
            if citations::find(sentence).iter().all(is_plain) {
                sources.plain_words.extend(words(sentence));
                sources.quotable.push_str(spaced(sentence).trim_end());
            }
        }
        let latest = Artifact::latest_of_each_kind(artifacts().cloned());
        sources.quotable.extend(latest.iter().map(|artifact| spaced(artifact.markdown())));
        sources.with(&works_in(artifacts()))
    }

    pub(super) fn with(mut self, found: &[Publication]) -> Self {
        self.found.extend_from_slice(found);
        self
    }

    /// For an artifact, in which an empty field would read as "nothing to say".
    pub(super) fn marking_gaps(self, dossier: &Dossier) -> Self {
        Self { gap: dossier.say(&phrase!("source-left-out")), ..self }
    }

    pub(super) fn clean(&self, text: &str) -> String {
        let (mut clean, mut dropped) = (String::new(), None::<&str>);
        for sentence in sentences(text) {
            let (words, gap) = sentence.split_at(sentence.trim_end().len());
            dropped.take_if(|dropped| !citations::depends_on(dropped, sentence));
            let Some(works) = self.cited_in(words).filter(|_| dropped.is_none()) else {
                if !clean.is_empty() && !clean.ends_with('\n') {
                    clean.extend(gap.matches('\n'));
                }
                dropped = dropped.or(Some(sentence)).filter(|_| !gap.contains('\n'));
                continue;
            };
            match works.iter().any(|work| work.is_retracted) && !words.contains(&self.retracted) {
                true => clean.extend([words, " ", &self.retracted, gap]),
                false => clean.push_str(sentence),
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

    pub(super) fn cited_in_all(&self, text: &str) -> Vec<&Publication> {
        sentences(text)
            .into_iter()
            .filter_map(|sentence| self.cited_in(sentence))
            .flatten()
            .collect()
    }

    fn clean_json(&self, json: &mut Value) {
        match json {
            Value::String(text) if !text.trim().is_empty() => {
                let clean = self.clean(text);
                *text = Some(clean.trim()).filter(|it| !it.is_empty()).unwrap_or(&self.gap).into();
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.clean_json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.clean_json(field)),
            _ => {}
        }
    }

    /// The works that `sentence` cites. `None` if it cites any other.
    fn cited_in(&self, sentence: &str) -> Option<Vec<&Publication>> {
        let text = spaced(sentence);
        let is_in_text =
            |work: &&Publication| work.title.contains(' ') && text.contains(&spaced(&work.title));
        let mut cited: Vec<_> = self.found.iter().filter(is_in_text).collect();
        for citation in citations::find(sentence) {
            let known = cited.len();
            cited.extend(self.found.iter().filter(|work| is_cited(work, &citation)));
            if cited.len() == known && !self.is_no_source(&citation) {
                return None;
            }
        }
        Some(cited)
    }

    fn is_no_source(&self, citation: &Citation<'_>) -> bool {
        // No author is spelt as PISA or ChatGPT is.
        let is_plain = |name: &&str| {
            name.ends_with(char::is_uppercase)
                || words(name).iter().all(|word| self.plain_words.contains(word))
        };
        match citation {
            Citation::Authors { names, may_be_plain, .. } => {
                *may_be_plain && names.iter().all(is_plain)
            }
            Citation::Title(text) => self.quotable.contains(spaced(text).trim_end()),
            _ => false,
        }
    }
}

fn is_cited(work: &Publication, citation: &Citation<'_>) -> bool {
    match citation {
        Citation::Doi(written) => is_named(work.doi.as_deref(), written),
        Citation::Link(written) => is_named(work.id.as_deref(), written),
        Citation::Number(number) => work.number.to_string() == *number,
        Citation::Title(text) => spaced(&work.title).contains(&spaced(text)),
        Citation::Authors { names, year, .. } => {
            let wrote = |name: &&str| {
                work.authors.iter().any(|author| spaced(author).contains(&spaced(name)))
            };
            names.iter().all(wrote) && (year.is_none() || *year == work.year)
        }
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

#[cfg(test)]
mod tests;
