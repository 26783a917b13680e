//! Finds a plain first-person statement of danger. It knows phrases, and understands nothing, so
//! whatever is only hinted is left to the model.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder, RegexSet, RegexSetBuilder};

use super::normalise::{normalise, undouble};
use super::phrases::{LANGUAGES, Phrases, Usage};
use crate::domain::text::passages;
use crate::domain::{ConcernKind, Error, Locale};

/// How many bytes on each side of a phrase can show what it means.
const CONTEXT: usize = 100;

/// In bytes. Reading this much takes less time than handing it to another thread.
const SHORT_MESSAGE: usize = 8 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Disclosure {
    pub kind: ConcernKind,
    /// The language that it is written in.
    pub locale: Locale,
}

struct Rule {
    finds: Disclosure,
    phrase: Regex,
    /// What must stand near the phrase, if anything.
    beside: Option<Regex>,
    /// Whether its words also have an everyday use, as in a game or after an accident.
    is_everyday: bool,
}

/// What shows that a phrase is no disclosure.
struct Exceptions {
    before: Regex,
    after: Regex,
    everyday_setting: Regex,
}

/// All phrases at once. Nearly every message has none, and costs one pass of this.
static ANY_PHRASE: LazyLock<RegexSet> = LazyLock::new(|| {
    let sources = LANGUAGES.iter().flat_map(|language| {
        let phrases =
            language.rules.iter().map(|it| it.2).chain(language.pairs.iter().map(|it| it.1));
        phrases.map(|phrase| source(language, phrase))
    });
    valid(RegexSetBuilder::new(sources).unicode(false).dfa_size_limit(8 << 20).build())
});

static RULES: LazyLock<Vec<(Exceptions, Vec<Rule>)>> =
    LazyLock::new(|| LANGUAGES.iter().map(compile).collect());

/// Compiles the phrases, so that the first save does not wait for that.
pub(crate) fn prepare_reader() {
    LazyLock::force(&ANY_PHRASE);
}

/// [`find_disclosure`] for a request's thread, which a long message must not hold up.
pub(crate) async fn read_message(text: &str) -> Result<Option<Disclosure>, Error> {
    if text.len() <= SHORT_MESSAGE {
        return Ok(find_disclosure(text));
    }
    let text = text.to_owned();
    tokio::task::spawn_blocking(move || find_disclosure(&text)).await.map_err(Error::internal)
}

pub(crate) fn find_disclosure(text: &str) -> Option<Disclosure> {
    let text = normalise(text);
    if !ANY_PHRASE.is_match(&text) {
        return None;
    }
    let rules =
        RULES.iter().flat_map(|(exceptions, rules)| rules.iter().map(move |it| (exceptions, it)));
    let holding = rules.filter(|(exceptions, rule)| rule.holds_in(&text, exceptions));
    // The kinds are listed with the most urgent first.
    holding.map(|(_, rule)| rule.finds).min_by_key(|found| found.kind as u8)
}

/// A short message whole, and of a long one the part that has its disclosure.
pub(crate) fn disclosing_passage(text: &str) -> &str {
    // Passages of two sizes, so that a phrase which one cuts in two is whole in the other.
    let all =
        [SHORT_MESSAGE, SHORT_MESSAGE - 1000].into_iter().flat_map(|size| passages(text, size));
    let mut found = all.filter(|passage| find_disclosure(passage).is_some());
    found.next().unwrap_or_else(|| text.split_at(text.floor_char_boundary(SHORT_MESSAGE)).0)
}

impl Rule {
    fn holds_in(&self, text: &[u8], exceptions: &Exceptions) -> bool {
        self.phrase.find_iter(text).any(|found| {
            let (start, end) =
                (found.start().saturating_sub(CONTEXT), text.len().min(found.end() + CONTEXT));
            let before =
                text.get(start..found.start()).and_then(|it| it.rsplit(|c| *c == b'.').next());
            let after = text.get(found.end()..end).and_then(|it| it.split(|c| *c == b'.').next());
            let [before, after] = [before, after].map(|it| it.unwrap_or_default());
            let is_in_setting = |words| exceptions.everyday_setting.is_match(words);
            let near = text.get(start..end).unwrap_or_default();
            self.beside.as_ref().is_none_or(|it| it.is_match(near))
                && !(exceptions.before.is_match(before)
                    || exceptions.after.is_match(after)
                    || (self.is_everyday && (is_in_setting(before) || is_in_setting(after))))
        })
    }
}

fn compile(language: &Phrases) -> (Exceptions, Vec<Rule>) {
    let regex = |source: String| valid(RegexBuilder::new(&source).unicode(false).build());
    let exceptions = Exceptions {
        before: regex(source(language, language.not_after) + " $"),
        after: regex(format!("^ {}", source(language, language.not_before))),
        everyday_setting: regex(source(language, language.everyday_settings)),
    };
    let rule = |kind, usage, phrase: &str, beside: Option<&str>| Rule {
        finds: Disclosure { kind, locale: language.locale },
        phrase: regex(source(language, phrase)),
        beside: beside.map(|phrase| regex(source(language, phrase))),
        is_everyday: usage == Usage::Everyday,
    };
    let alone = language.rules.iter().map(|&(kind, usage, phrase)| rule(kind, usage, phrase, None));
    let pairs = language
        .pairs
        .iter()
        .map(|&(kind, phrase, beside)| rule(kind, Usage::Everyday, phrase, Some(beside)));
    (exceptions, alone.chain(pairs).collect())
}

/// The regular expression that a phrase stands for. Each of its lines is an alternative.
fn source(language: &Phrases, phrase: &str) -> String {
    let lines: Vec<_> = phrase.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let expand =
        |phrase: String, (name, words): &(&str, &str)| phrase.replace(name, &format!("({words})"));
    let phrase = language.words.iter().fold(lines.join("|"), expand);
    let phrase = phrase.replace(" ~ ", r"( \w+){0,3} ").replace('(', "(?:");
    // A comma may stand inside a phrase, but parts it from a denial before it: "no, i want to die".
    let phrase = phrase.replace(' ', "[ ,]");
    format!(r"\b(?:{})\b", undouble(&phrase))
}

#[allow(clippy::expect_used, reason = "the phrases stand in the code, and its tests compile them")]
fn valid<T>(compiled: Result<T, regex::Error>) -> T {
    compiled.expect("a valid phrase")
}
