//! Some servers leave a model's reasoning in its text, between tags or in a channel of its own.
//! No student may get it.

use std::sync::LazyLock;

use regex::Regex;

use crate::domain::text::pattern;

const OPEN: &str =
    r"(?i:<(?:(?:\w+:)?think|thinking|thought|reasoning)>|\[think\]|◁think▷|<\|channel>)";
const CLOSE: &str =
    r"(?i:</(?:(?:\w+:)?think|thinking|thought|reasoning)>|\[/think\]|◁/think▷|<channel\|>)";

/// gpt-oss writes in channels, of which only `final` is for the user. Where a server drops the
/// special tokens, the channels' names run into the text: `analysisWe…assistantfinalSo…`.
const CHANNEL: &str = r"<\|(?:channel|message|start)\|>|^\s*analysis\p{Lu}";
const FINAL: &str =
    r"<\|channel\|>\s*final\b[^<]*(?:<\|constrain\|>[^<]*)?<\|message\|>|assistantfinal";

static OPENING: LazyLock<Regex> = LazyLock::new(|| pattern(OPEN));
static CLOSING: LazyLock<Regex> = LazyLock::new(|| pattern(CLOSE));
static ANY_CHANNEL: LazyLock<Regex> = LazyLock::new(|| pattern(CHANNEL));
static FINAL_CHANNEL: LazyLock<Regex> = LazyLock::new(|| pattern(FINAL));
static CHANNEL_END: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"<\|(?:return|end|start|channel)\|>"));
static MARKER: LazyLock<Regex> =
    LazyLock::new(|| pattern(&[OPEN, CLOSE, CHANNEL, FINAL].join("|")));

/// Inside a line, a tag that is never closed is only being talked about.
static UNCLOSED: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?m)^\s*{OPEN}")));

/// What a model's whole replies have shown. Reasoning can begin with no marker, so a part of a reply
/// is safe to show only from a model that is known to leave none in its text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ReasoningSeen {
    #[default]
    Nothing,
    PlainText,
    Reasoning,
}

pub(super) fn has_marker(text: &str) -> bool {
    MARKER.is_match(text)
}

/// `text` without its reasoning, trimmed.
pub(super) fn remove(text: &str) -> String {
    let mut parts: Vec<_> = CLOSING.split(final_channel(text)).collect();
    let last = parts.pop().and_then(|last| UNCLOSED.split(last).next());
    // Before a closing tag with no opening one, the server's own template opened the block.
    let said = parts.into_iter().filter_map(|part| part.get(..OPENING.find(part)?.start()));
    said.chain(last).collect::<String>().trim().to_owned()
}

/// What follows the reasoning in a reply that is to be JSON. Markers inside the JSON are its text.
pub(super) fn skip(reply: &str) -> &str {
    if reply.starts_with(['{', '`']) {
        return reply;
    }
    let answer = final_channel(reply);
    match CLOSING.find(answer) {
        Some(closing) => answer.split_at(closing.end()).1,
        None if remove(answer).is_empty() => "",
        None => answer,
    }
}

/// All of a text that has no channels.
fn final_channel(text: &str) -> &str {
    let answer = match FINAL_CHANNEL.find_iter(text).last() {
        Some(header) => text.split_at(header.end()).1,
        None if ANY_CHANNEL.is_match(text) => "",
        None => text,
    };
    CHANNEL_END.split(answer).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasoning_is_removed_however_it_is_marked() {
        for (text, kept) in [
            ("<think>It is the tilt.</think>\n\nWhy?", "Why?"),
            ("It is the tilt.</think>Why?", "Why?"),
            ("[THINK]tilt[/THINK]So.<Reasoning>tilt</Reasoning> Why?\n<think>more", "So. Why?"),
            ("<think>never ends", ""),
            ("<|channel>thought\nIt is the tilt.<channel|>Why?", "Why?"),
            ("tilt<|end|><|start|>assistant<|channel|>final<|message|>Why?<|return|>", "Why?"),
            ("<|channel|>commentary<|message|>It is the tilt.<|end|>", ""),
            ("analysisIt is the tilt.assistantfinalWhy?", "Why?"),
            ("analysisIt is the tilt.", ""),
            ("Is a <think> tag known?", "Is a <think> tag known?"),
            ("analysis comes before the final step.", "analysis comes before the final step."),
        ] {
            assert_eq!(remove(text), kept);
        }
    }
}
