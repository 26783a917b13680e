//! Checks the sources in what a model writes. Its sentences are always kept.
//!
//! A marker, DOI or link that neither a search nor the session gave is replaced by a mark that says
//! so. A sentence is marked if it names a work that no search returned, or cites a retracted one.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::citations::{self, Mention, sentences};
use super::literature::{Publication, works_in};
use super::{ResearchContext, links};
use crate::domain::text::words;
use crate::domain::{Artifact, Locale, phrase};
use crate::markdown::verbatim;
use crate::orchestrator::ModelError;
use crate::orchestrator::chapter::IndexedChapter;

#[derive(Default)]
pub(super) struct SourceChecker<'a> {
    /// All that the session's searches found.
    found: Vec<Publication>,
    /// What the student and the teacher wrote. Its links and its titles may be repeated.
    given: Vec<&'a str>,
    /// The artifacts, whose words may be quoted.
    made: Vec<&'a str>,
    /// The words of both. They are worked out only when a title needs them.
    quotable: OnceCell<String>,
    /// Its links and its titles may be repeated too.
    chapter: Option<&'a IndexedChapter>,
    locale: Locale,
    /// A reply that streams is checked anew with each sentence, so the answers are kept: for a link
    /// whether it was given, and for a sentence its marks.
    given_links: RefCell<HashMap<String, bool>>,
    marks: RefCell<HashMap<String, Vec<String>>>,
    /// Whether sentences are left without marks after them.
    is_for_labels: bool,
}

impl<'a> SourceChecker<'a> {
    /// With `new` as the session's newest artifact.
    pub(super) fn of(research: &'a ResearchContext, new: Option<&'a Artifact>) -> Self {
        let (artifacts, conversation) =
            (|| research.artifacts.iter().chain(new), &research.conversation);
        Self {
            found: research.works.clone(),
            given: conversation
                .students_words()
                .chain(conversation.details.question.text.as_deref())
                .collect(),
            chapter: Some(&research.conversation.chapter),
            made: artifacts().map(Artifact::markdown).collect(),
            locale: research.locale(),
            ..Self::default()
        }
        .with(&works_in(new))
    }

    pub(super) fn with(mut self, found: &[Publication]) -> Self {
        // A later search may know of a retraction.
        self.found.retain(|known| found.iter().all(|work| work.number != known.number));
        self.found.extend_from_slice(found);
        self.marks.get_mut().clear();
        self
    }

    /// For a topic's name or a search's words, in which a mark would be taken for more words.
    pub(super) fn for_labels(self) -> Self {
        Self { is_for_labels: true, ..self }
    }

    pub(super) fn check(&self, text: &str) -> String {
        let text = self.without_unknown(text);
        if self.is_for_labels {
            return text;
        }
        let (mut checked, mut rest) = (String::new(), text.as_str());
        for prose in sentences(&prose_of(&text)) {
            // In a table's row, a mark after the last bar would not be shown.
            let length = prose.trim_end_matches(|c: char| c == '|' || c.is_whitespace()).len();
            let (sentence, later) = rest.split_at(prose.len());
            let (said, gap) = sentence.split_at(length);
            let mut known = self.marks.borrow_mut();
            let marks = known.entry(prose.into()).or_insert_with(|| self.marks_of(prose)).iter();
            checked.push_str(said);
            checked
                .extend(marks.filter(|mark| !said.contains(*mark)).map(|mark| format!(" {mark}")));
            checked.push_str(gap);
            rest = later;
        }
        checked
    }

    fn marks_of(&self, prose: &str) -> Vec<String> {
        let retracted = self.found.iter().filter(|work| work.is_retracted);
        let is_unchecked = citations::mentions(prose).iter().any(|it| !self.knows(it));
        let marks = [
            (!cited_in(prose, retracted).is_empty()).then(|| phrase!("work-retracted")),
            is_unchecked.then(|| phrase!("source-unchecked")),
        ];
        marks.iter().flatten().map(|mark| self.locale.say(mark)).collect()
    }

    /// Checks every text in `value`.
    pub(super) fn check_all<T: Serialize + DeserializeOwned>(
        &self,
        value: T,
    ) -> Result<T, ModelError> {
        let mut json = serde_json::json!(value);
        self.check_json(&mut json);
        serde_json::from_value(json)
            .map_err(|_| ModelError::Unusable(phrase!("model-not-to-schema")))
    }

    pub(super) fn cited_in_all(&self, text: &str) -> Vec<&Publication> {
        sentences(&prose_of(text))
            .into_iter()
            .flat_map(|prose| cited_in(prose, &self.found))
            .collect()
    }

    fn check_json(&self, json: &mut Value) {
        match json {
            Value::String(text) => *text = self.check(text).trim().into(),
            Value::Array(items) => items.iter_mut().for_each(|item| self.check_json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.check_json(field)),
            _ => {}
        }
    }

    /// `text` with its markers in their one form, and a mark for each unknown marker and link.
    fn without_unknown(&self, text: &str) -> String {
        let prose = prose_of(text);
        let cite = |number: usize| match self.found.iter().any(|work| work.number == number) {
            true => citations::marker(number),
            false => self.locale.say(&phrase!("citation-left-out")),
        };
        let markers = citations::markers(&prose).map(|(place, numbers)| {
            let mut cited: Vec<_> = numbers.into_iter().map(cite).collect();
            cited.dedup();
            (place, cited.join(" "))
        });
        let unknown = links::find(&prose).filter(|place| {
            let link = prose.get(place.clone()).unwrap_or_default();
            !self.found.iter().any(|work| is_at(work, link)) && !self.was_given(link)
        });
        let mut edits: Vec<_> =
            markers.chain(unknown.map(|it| self.leave_out(&prose, it))).collect();
        edits.sort_by_key(|(place, _)| place.start);

        let (mut edited, mut done) = (String::new(), 0);
        for (place, new) in edits {
            edited.extend([text.get(done..place.start).unwrap_or_default(), &new]);
            done = place.end;
        }
        edited + text.get(done..).unwrap_or_default()
    }

    /// The mark takes the place of the link's brackets too, so that it is no Markdown link's target.
    fn leave_out(&self, prose: &str, link: Range<usize>) -> (Range<usize>, String) {
        let (before, after) = (prose.split_at(link.start).0, prose.split_at(link.end).1);
        let is_enclosed = [('(', ')'), ('<', '>'), ('`', '`')]
            .into_iter()
            .any(|(open, close)| before.ends_with(open) && after.starts_with(close));
        let gap = if before.ends_with("](") { " " } else { "" };
        let place = link.start - usize::from(is_enclosed)..link.end + usize::from(is_enclosed);
        (place, format!("{gap}{}", self.locale.say(&phrase!("link-left-out"))))
    }

    fn was_given(&self, link: &str) -> bool {
        let look = || {
            self.given.iter().any(|text| links::is_in(text, link))
                || self.chapter_near(&links::normalised(link)).any(|text| links::is_in(text, link))
        };
        *self.given_links.borrow_mut().entry(link.into()).or_insert_with(look)
    }

    fn knows(&self, mention: &Mention<'_>) -> bool {
        self.found.iter().any(|work| is_mentioned(work, mention))
            || matches!(mention, Mention::Title(title) if self.is_quotable(title))
    }

    fn is_quotable(&self, title: &str) -> bool {
        let words = spaced(title);
        self.quotable().contains(&words)
            || self.chapter_near(title).any(|text| spaced(text).contains(&words))
    }

    /// To read all of a long chapter for each title and link would hold up every other turn.
    fn chapter_near(&self, words: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.chapter.map(|it| it.parts_that_may_hold(words)).into_iter().flatten()
    }

    fn quotable(&self) -> &str {
        self.quotable.get_or_init(|| {
            // A title that is unchecked in an artifact is still unchecked where a reply repeats it.
            let mark = self.locale.say(&phrase!("source-unchecked"));
            let made =
                self.made.iter().flat_map(|it| sentences(it)).filter(|it| !it.contains(&mark));
            self.given.iter().copied().chain(made).map(spaced).collect()
        })
    }
}

/// Those of `works` that a sentence cites, in any way.
fn cited_in<'w>(
    prose: &str,
    works: impl IntoIterator<Item = &'w Publication>,
) -> Vec<&'w Publication> {
    let (text, mentions) = (spaced(prose), citations::mentions(prose));
    let numbers: Vec<_> = citations::markers(prose).flat_map(|(_, numbers)| numbers).collect();
    let links: Vec<_> = links::find(prose).filter_map(|place| prose.get(place)).collect();
    let is_cited = |work: &&Publication| {
        numbers.contains(&work.number)
            || links.iter().any(|link| is_at(work, link))
            || mentions.iter().any(|mention| is_mentioned(work, mention))
            || (work.title.contains(' ') && text.contains(&spaced(&work.title)))
    };
    works.into_iter().filter(is_cited).collect()
}

/// Code and formulas cite nothing. A link does not become code by standing alone in backticks.
fn prose_of(text: &str) -> String {
    verbatim::masked(text, |code| links::find(code).any(|link| link == (1..code.len() - 1)))
}

fn is_at(work: &Publication, link: &str) -> bool {
    work.doi.iter().chain(&work.id).any(|own| links::normalised(own) == links::normalised(link))
}

fn is_mentioned(work: &Publication, mention: &Mention<'_>) -> bool {
    match mention {
        Mention::Title(text) => spaced(&work.title).contains(&spaced(text)),
        Mention::Authors { names, year } => {
            let wrote = |name: &&str| {
                work.authors.iter().any(|author| spaced(author).contains(&spaced(name)))
            };
            names.iter().all(wrote) && (year.is_none() || *year == work.year)
        }
    }
}

fn spaced(text: &str) -> String {
    format!(" {} ", words(text).join(" "))
}

#[cfg(test)]
mod tests;
