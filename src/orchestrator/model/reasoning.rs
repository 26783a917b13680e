//! Some servers leave a model's reasoning in its text, between tags. No student may get it.

const TAGS: [(&str, &str); 2] = [("<think>", "</think>"), ("<thinking>", "</thinking>")];

/// `text` without its reasoning, trimmed.
pub(super) fn remove(text: &str) -> String {
    let text = TAGS.iter().fold(text.to_owned(), |text, (open, close)| {
        // Before a closing tag with no opening one, the server's own template opened the block.
        let mut kept = String::new();
        let mut rest = text.as_str();
        while let Some((before, after)) = rest.split_once(close) {
            kept.extend(before.split_once(open).map(|(said, _)| said));
            rest = after;
        }
        kept + rest.split(open).next().unwrap_or_default()
    });
    text.trim().to_owned()
}

/// What follows the first block of reasoning, if there is one.
pub(super) fn after_first(text: &str) -> Option<&str> {
    TAGS.iter().find_map(|(_, close)| Some(text.split_once(close)?.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasoning_is_removed_however_it_is_tagged() {
        for (text, kept) in [
            ("<think>It is the tilt.</think>\n\nWhy?", "Why?"),
            ("It is the tilt.</think>Why?", "Why?"),
            ("So.<thinking>tilt</thinking> Why?<think>more", "So. Why?"),
            ("<think>never ends", ""),
            ("Is x<y, do you think>?", "Is x<y, do you think>?"),
        ] {
            assert_eq!(remove(text), kept);
        }
    }
}
