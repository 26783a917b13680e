//! PostgreSQL's `text` and `jsonb` refuse NUL, so all outside text is stored in one reversible
//! encoding, on both databases: NUL becomes U+FDD0 and `0`, and U+FDD0 is doubled.
//!
//! U+FDD0 is a noncharacter, so real text is stored as it is and reads well in SQL.

use std::borrow::Cow;

const MARK: char = '\u{FDD0}';
const ESCAPED_MARK: &str = "\u{FDD0}\u{FDD0}";
const ESCAPED_NUL: &str = "\u{FDD0}0";

/// How JSON spells NUL, and a backslash.
const JSON_NUL: &str = r"\u0000";
const JSON_BACKSLASH: &str = r"\\";

pub(super) fn encode(text: &str) -> Cow<'_, str> {
    if !text.contains(MARK) && !text.contains('\0') {
        return text.into();
    }
    text.replace(MARK, ESCAPED_MARK).replace('\0', ESCAPED_NUL).into()
}

pub(super) fn decode(stored: String) -> String {
    restore(stored, "\0")
}

/// Encodes the keys and strings of JSON that serde_json wrote.
pub(super) fn encode_json(json: String) -> String {
    if !json.contains(MARK) && !json.contains(JSON_NUL) {
        return json;
    }
    // After an escaped backslash, `u0000` is five ordinary characters.
    let json = json.replace(MARK, ESCAPED_MARK);
    let parts = json.split(JSON_BACKSLASH).map(|part| part.replace(JSON_NUL, ESCAPED_NUL));
    parts.collect::<Vec<_>>().join(JSON_BACKSLASH)
}

pub(super) fn decode_json(stored: String) -> String {
    restore(stored, JSON_NUL)
}

fn restore(stored: String, nul: &str) -> String {
    if !stored.contains(MARK) {
        return stored;
    }
    let parts = stored.split(ESCAPED_MARK).map(|part| part.replace(ESCAPED_NUL, nul));
    parts.collect::<Vec<_>>().join(MARK.encode_utf8(&mut [0; 4]))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// Every text of up to five of the pieces that the encoding cares about.
    fn awkward_texts() -> Vec<String> {
        let pieces = ["\0", "\u{FDD0}", "0", "\\", "u0000", "\""];
        let mut texts = vec![String::new()];
        for _ in 0..5 {
            let longer = texts.iter().flat_map(|text| pieces.map(|p| format!("{text}{p}")));
            texts = longer.chain([String::new()]).collect();
        }
        texts
    }

    #[test]
    fn text_comes_back_and_is_stored_without_nul() {
        for text in awkward_texts() {
            let stored = encode(&text).into_owned();
            assert!(!stored.contains('\0'));
            assert_eq!(decode(stored), text);
        }
    }

    #[test]
    fn json_comes_back_and_is_stored_as_json_without_nul() {
        for text in awkward_texts() {
            let json = json!({ &text: [&text] }).to_string();
            let stored = encode_json(json.clone());
            let encoded = encode(&text).into_owned();
            let parsed: Value = serde_json::from_str(&stored).unwrap();
            assert_eq!(parsed, json!({ &encoded: [&encoded] }));
            assert_eq!(decode_json(stored), json);
        }
    }
}
