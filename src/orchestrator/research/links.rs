//! Finds the DOIs and links in a text, and compares them however they are written.

use std::ops::Range;
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::Regex;

use crate::domain::text::pattern;

/// A name without a scheme counts only with a path and in lower case, so "ASP.NET/Core" is no link.
static LINK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?:(?i:https?://|\bwww\.)|(?i:\b(?:doi|arxiv): ?)[0-9]|\b10\.[0-9]{4,9}(?:/|%2[fF])",
        r"|\b(?:[a-z0-9-]+\.)+(?:com|org|edu|net|gov|int|info|io|br|pt|uk|eu)/)",
        r#"[^\s\[\]"“”«»`|]+"#,
    ))
});

/// `10.1234/2` is arithmetic.
static DIVISION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^10\.[0-9]+/[0-9]{1,2}(?:[.,][0-9]+)?$"));

/// What may be written before an address without changing where it leads.
static PREFIX: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:https?://)?(?:www\.)?(?:(?:dx\.)?doi\.org/|doi: ?)?"));

/// Each one's place, without the punctuation that follows it.
pub(super) fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let links = LINK.find_iter(text).map(|it| (it.start(), without_punctuation(it.as_str())));
    links.filter(|(_, link)| !DIVISION.is_match(link)).map(|(at, link)| at..at + link.len())
}

/// A closing bracket belongs to a link only where the link opens it.
fn without_punctuation(mut link: &str) -> &str {
    let mut depth = 0_usize;
    for (at, bracket) in link.match_indices(['(', ')']) {
        match (bracket, depth.checked_sub(1)) {
            ("(", _) => depth += 1,
            (_, Some(outer)) => depth = outer,
            (_, None) => {
                link = link.split_at(at).0;
                break;
            }
        }
    }
    link.trim_end_matches(['.', ',', ';', ':', '!', '?', '…', '*', '_', '\'', '’', '>'])
}

/// The same for every way of writing one address.
pub(super) fn normalised(link: &str) -> String {
    PREFIX.replace(&decoded(link), "").trim_end_matches('/').to_owned()
}

/// Whether `text` has `link`, or a page under it.
pub(super) fn is_in(text: &str, link: &str) -> bool {
    let (text, link) = (decoded(text), normalised(link));
    let stands_alone = |(at, _): (usize, &str)| {
        let (before, after) = (text.split_at(at).0, text.split_at(at + link.len()).1);
        let after = after.strip_prefix(['.', '-', '_']).unwrap_or(after);
        !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    };
    !link.is_empty() && text.match_indices(&link).any(stands_alone)
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().to_lowercase()
}
