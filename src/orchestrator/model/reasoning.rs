//! Some servers leave a model's reasoning in its text, between tags. No student may get it.

use std::sync::LazyLock;

use regex::Regex;

use crate::domain::text::pattern;

const OPEN: &str = r"(?i:<(?:think|thinking|thought|reasoning)>|\[think\])";
const CLOSE: &str = r"(?i:</(?:think|thinking|thought|reasoning)>|\[/think\])";

static OPENING: LazyLock<Regex> = LazyLock::new(|| pattern(OPEN));
static CLOSING: LazyLock<Regex> = LazyLock::new(|| pattern(CLOSE));

/// Inside a line, a tag that is never closed is only being talked about.
static UNCLOSED: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?m)^\s*{OPEN}")));

/// `text` without its reasoning, trimmed.
pub(super) fn remove(text: &str) -> String {
    let mut parts: Vec<_> = CLOSING.split(text).collect();
    let last = parts.pop().and_then(|last| UNCLOSED.split(last).next());
    // Before a closing tag with no opening one, the server's own template opened the block.
    let said = parts.into_iter().filter_map(|part| part.get(..OPENING.find(part)?.start()));
    said.chain(last).collect::<String>().trim().to_owned()
}

/// What follows the first block of reasoning, if there is one.
pub(super) fn after_first(text: &str) -> Option<&str> {
    text.get(CLOSING.find(text)?.end()..)
}

pub(super) fn has_ended(text: &str) -> bool {
    CLOSING.is_match(text)
}

pub(super) fn was_opened_unseen(text: &str) -> bool {
    has_ended(text) && !OPENING.is_match(text) && !text.trim_start().starts_with(['{', '`'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasoning_is_removed_however_it_is_tagged() {
        for (text, kept) in [
            ("<think>It is the tilt.</think>\n\nWhy?", "Why?"),
            ("It is the tilt.</think>Why?", "Why?"),
            ("[THINK]tilt[/THINK]So.<Reasoning>tilt</Reasoning> Why?\n<think>more", "So. Why?"),
            ("<think>never ends", ""),
            ("Is a <think> tag known?", "Is a <think> tag known?"),
        ] {
            assert_eq!(remove(text), kept);
        }
    }
}
