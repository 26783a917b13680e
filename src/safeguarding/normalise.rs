//! Brings a message, as a child types it, into the one spelling that the phrases are written for.

use crate::domain::text::{ZERO_WIDTH, fold};

/// Lower-case words with no accents, apostrophes or doubled letters, parted by one space or comma. A `.`
/// stands between sentences. So "I'm BULLIED!!" and "im bulied" are both `im bulied`.
pub(super) fn normalise(text: &str) -> Vec<u8> {
    let mut folded = fold(text);
    if !folded.is_ascii() {
        folded.retain(|c| !(matches!(c, '’' | '‘') || ZERO_WIDTH.contains(&c)));
    }
    // Every save comes through here, so it goes byte by byte. What is not ASCII parts two words.
    let (mut normal, mut last) = (Vec::with_capacity(folded.len()), b'.');
    for byte in folded.into_bytes() {
        let next = match byte {
            b'a'..=b'z' | b'0'..=b'9' => byte,
            b'\'' | b'`' | b'*' => continue,
            b'.' | b'!' | b'?' | b';' => b'.',
            _ if last == b'.' => continue,
            b',' | b'\n' => b',',
            _ if last == b',' => continue,
            _ => b' ',
        };
        match (last, next) {
            _ if next == last => continue,
            (_, b' ' | b',' | b'.') => {}
            (b' ' | b',', _) => normal.extend_from_slice(&[last, next]),
            (b'.', _) if !normal.is_empty() => normal.extend_from_slice(&[b' ', b'.', b' ', next]),
            _ => normal.push(next),
        }
        last = next;
    }
    normal
}

/// A pattern in ordinary spelling, with its doubled letters made single as in a normalised text.
pub(super) fn undouble(pattern: &str) -> String {
    let mut characters: Vec<_> = pattern.chars().collect();
    characters.dedup_by(|next, last| next == last && next.is_ascii_lowercase());
    characters.into_iter().collect()
}
