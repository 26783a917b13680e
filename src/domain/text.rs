//! Reading and measuring text and JSON that come from outside.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime};
use encoding_rs::{Encoding, UTF_8};
use ring::digest::{SHA256, digest};
use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use url::Url;

use super::Time;

/// Reads UTF-8, or UTF-16 behind a byte-order mark as Windows PowerShell writes it. `None` for
/// anything else: guessing at a legacy encoding would store the wrong letters.
pub(crate) fn decode_unicode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    encoding.decode_without_bom_handling_and_without_replacement(bytes.get(mark..)?)
}

/// Reads RFC 3339. A date alone, or a time with no offset, is in UTC.
pub(crate) fn parse_time(text: &str) -> Option<Time> {
    let text = text.trim();
    // A `+` that was not escaped in a query arrives as a space.
    let with_plus = text.rsplit_once(' ').map(|(time, offset)| format!("{time}+{offset}"));
    let zoned = [Some(text), with_plus.as_deref()].into_iter().flatten();
    let zoned = zoned.filter_map(|text| DateTime::parse_from_rfc3339(text).ok()).next();
    let local = || text.replacen(' ', "T", 1).parse::<NaiveDateTime>().ok();
    let day = || Some(text.parse::<NaiveDate>().ok()?.and_time(NaiveTime::MIN));
    let time = zoned.map(|time| time.naive_utc()).or_else(local).or_else(day)?;
    (0..=9999).contains(&time.year()).then(|| time.and_utc())
}

/// An address that Organizer may call, or send a browser to.
pub(crate) fn http_url(text: &str) -> Option<Url> {
    let url = Url::parse(text.trim()).ok()?;
    let is_plain = url.username().is_empty() && url.password().is_none();
    (matches!(url.scheme(), "http" | "https") && is_plain).then_some(url)
}

/// `text` as a search compares it: in lower case, and without accents.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfkd().filter(|c| !is_combining_mark(*c)).flat_map(char::to_lowercase).collect()
}

/// `text` as a name is searched for: folded, without apostrophes, and with Ł, ø and ß spelt as a
/// plain keyboard has them. Other scripts than Latin stay as they are.
pub(crate) fn fold_name(text: &str) -> String {
    let mut folded = String::new();
    for c in fold(&text.replace(['\'', '`', '´', '‘', '’', 'ʼ'], "")).chars() {
        let is_latin = matches!(c, '\u{80}'..'\u{370}' | '\u{2010}'..='\u{201F}');
        match deunicode::deunicode_char(c).filter(|_| is_latin) {
            Some(plain) => folded.push_str(plain),
            None => folded.push(c),
        }
    }
    folded
}

pub(crate) const ZERO_WIDTH: [char; 6] =
    ['\u{AD}', '\u{200B}', '\u{200C}', '\u{200D}', '\u{2060}', '\u{FEFF}'];

pub(crate) fn is_invisible(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || c.is_control() || ZERO_WIDTH.contains(&c))
}

/// A pattern that stands in the code. Its tests would show a wrong one.
#[allow(clippy::expect_used, reason = "no outside text reaches a pattern")]
pub(crate) fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("a valid pattern")
}

/// The words and numbers of `text`, folded. An ideograph is a word, and `3,14` is `3.14`.
pub(crate) fn words(text: &str) -> Vec<String> {
    spaced_words(text).split_whitespace().map(String::from).collect()
}

/// The same in one text, with one or more spaces between them.
pub(crate) fn spaced_words(text: &str) -> String {
    let folded = fold(text);
    let mut spaced = String::with_capacity(folded.len());
    let mut characters =
        folded.chars().filter(|c| c.is_ascii() || !ZERO_WIDTH.contains(c)).peekable();
    while let Some(c) = characters.next() {
        let mut is_in_number = || {
            spaced.ends_with(|c: char| c.is_ascii_digit())
                && characters.peek().is_some_and(char::is_ascii_digit)
        };
        match c {
            '.' | ',' if is_in_number() => spaced.push('.'),
            '\u{3040}'..='\u{9FFF}' => spaced.extend([' ', c, ' ']),
            _ => spaced.push(if c.is_alphanumeric() { c } else { ' ' }),
        }
    }
    spaced
}

/// `text` in pieces of at most `longest` bytes, which end between words where they can.
pub(crate) fn passages(text: &str, longest: usize) -> Vec<&str> {
    let (mut passages, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let (head, _) =
            rest.split_at(rest.floor_char_boundary(longest).max(rest.ceil_char_boundary(1)));
        let gap = head.rfind(char::is_whitespace).filter(|_| head.len() < rest.len());
        let (passage, after) = rest.split_at(gap.unwrap_or(head.len()));
        passages.push(passage);
        rest = after.trim_start();
    }
    passages
}

/// The words that can tell one topic from another, without a plural's `s`.
pub(crate) fn telling_words(text: &str) -> BTreeSet<String> {
    let spaced = spaced_words(text);
    spaced
        .split_whitespace()
        .filter(|word| is_telling(word))
        .map(singular)
        .map(String::from)
        .collect()
}

/// Whether one of the [`words`] can tell one topic from another.
pub(crate) fn is_telling(word: &str) -> bool {
    const COMMON: &str = "an as at be by do if in is it me my no of on or so to we ao da de em eu na os ou se um \
        about and are but can did does for from had has have how its not that the their \
        them then they this was were what when where which who why will with you your \
        aos com como das dos ela ele era essa esse esta este foi isso mais mas meu minha nao nas nos para pela \
        pelo por qual quando que sao sem ser seu sobre sua tem uma voce";
    static COMMON_WORDS: LazyLock<BTreeSet<&str>> =
        LazyLock::new(|| COMMON.split_whitespace().collect());
    word.len() > 1 && !COMMON_WORDS.contains(word)
}

pub(crate) fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|it| it.len() > 2).unwrap_or(word)
}

/// The first `length` characters of `text`, with an ellipsis if there were more.
pub(crate) fn excerpt(text: &str, length: usize) -> String {
    let mut characters = text.chars();
    let mut excerpt: String = characters.by_ref().take(length).collect();
    excerpt.extend(characters.next().map(|_| '…'));
    excerpt
}

/// Whether `value` has more than `levels` arrays and objects inside one another.
pub(crate) fn is_deeper_than(levels: usize, value: &Value) -> bool {
    let is_too_deep = |inner| is_deeper_than(levels - 1, inner);
    match value {
        Value::Array(items) => levels == 0 || items.iter().any(is_too_deep),
        Value::Object(fields) => levels == 0 || fields.values().any(is_too_deep),
        _ => false,
    }
}

/// Roughly the bytes of memory that `object` takes. An object is a B-tree, whose nodes are large.
pub(crate) fn footprint(object: &Map<String, Value>) -> usize {
    fn of(value: &Value) -> usize {
        size_of::<Value>()
            + match value {
                Value::String(text) => text.len(),
                Value::Array(items) => items.iter().map(of).sum(),
                Value::Object(fields) => footprint(fields),
                _ => 0,
            }
    }
    let nodes = object.len().div_ceil(6) * 640;
    nodes + object.iter().map(|(key, value)| key.len() + of(value)).sum::<usize>()
}

/// In hexadecimal.
pub(crate) fn sha256(text: &str) -> String {
    digest(&SHA256, text.as_bytes()).as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// What is kept of a random secret. It is too long to guess, so a plain hash protects it.
pub(crate) fn secret_hash(secret: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(digest(&SHA256, secret.as_bytes()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_excerpt_never_splits_a_character() {
        assert_eq!(excerpt("a😀😀", 2), "a😀…");
        assert_eq!(excerpt("a😀", 2), "a😀");
    }

    #[test]
    fn passages_end_between_words_and_never_split_a_character() {
        assert_eq!(passages(" one two three ", 8), ["one two", "three"]);
        assert_eq!(passages("😀😀😀", 9), ["😀😀", "😀"]);
    }

    #[test]
    fn unicode_is_read_behind_any_byte_order_mark_and_latin_1_is_not() {
        assert_eq!(decode_unicode(b"\xEF\xBB\xBF\xC3\xA9").unwrap(), "é");
        assert_eq!(decode_unicode(b"\xFF\xFE\xE9\x00").unwrap(), "é");
        assert_eq!(decode_unicode(b"\xFE\xFF\x00\xE9").unwrap(), "é");
        assert_eq!(decode_unicode(b"\xFF\xFE\xE9"), None);
        assert_eq!(decode_unicode(b"\xE9"), None);
    }

    #[test]
    fn depth_counts_arrays_and_objects() {
        let value = json!({ "a": [1, { "b": 2 }] });
        assert!(is_deeper_than(2, &value));
        assert!(!is_deeper_than(3, &value));
    }
}
