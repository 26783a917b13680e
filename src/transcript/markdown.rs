//! A transcript as CommonMark.

use std::io::{self, Write};

use super::ReadableTranscript;
use super::readable::{LabelledValue, ReadableMessage, lines};

impl ReadableTranscript {
    pub(crate) fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut blocks = vec![format!("# {}", inline(&self.title)), list(&self.facts)];
        if let Some(question) = &self.question {
            blocks.extend([format!("## {}", question.label), quoted(&question.value)]);
        }
        if let Some(findings) = &self.findings {
            let heading = format!("## {}", findings.heading);
            blocks.extend([heading, list(&findings.facts), findings.caveat.clone()]);
        }
        for document in &self.documents {
            blocks.extend([format!("## {}", inline(&document.title)), document.aside.clone()]);
            blocks.extend(document.topic.as_deref().map(quoted));
            for (heading, text) in &document.sections {
                blocks.extend(heading.iter().map(|heading| format!("### {}", inline(heading))));
                blocks.extend(text.split("\n\n").filter(|it| !it.is_empty()).map(quoted));
            }
        }
        out.write_all(blocks.join("\n\n").as_bytes())?;
        for turn in &self.turns {
            write!(out, "\n\n## {}", turn.heading)?;
            for block in speech(&turn.student).chain(speech(&turn.tutor)) {
                write!(out, "\n\n{block}")?;
            }
        }
        writeln!(out, "\n\n---\n\n{}", self.footer)
    }
}

fn speech(said: &ReadableMessage) -> impl Iterator<Item = String> {
    let heading = format!("**{}** · {}", said.speaker, said.aside);
    let blocks =
        [Some(heading), said.text.as_deref().map(quoted), said.finding.as_deref().map(inline)];
    blocks.into_iter().flatten()
}

fn list(facts: &[LabelledValue]) -> String {
    let item = |fact: &LabelledValue| format!("- {}: {}", fact.label, inline(&fact.value));
    facts.iter().map(item).collect::<Vec<_>>().join("\n")
}

fn inline(text: &str) -> String {
    escape(&lines(text).join(" "))
}

/// Two spaces at the end of a line keep the writer's own line breaks.
fn quoted(text: &str) -> String {
    let mut quoted = String::new();
    for line in lines(text) {
        quoted.extend([if quoted.is_empty() { "> " } else { "  \n> " }, &escape(&line)]);
    }
    quoted
}

/// Escapes what has a meaning anywhere, and what would open a list, a rule or a code block at the
/// start of a line.
fn escape(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    let mut only_digits_so_far = true;
    for c in line.chars() {
        let opens_block = only_digits_so_far && "-+=.)".contains(c);
        match c {
            ' ' | '\t' if escaped.is_empty() => escaped.push_str(&format!("&#{};", u32::from(c))),
            c if opens_block || r"\`*_[]<>&#|~$".contains(c) => escaped.extend(['\\', c]),
            c => escaped.push(c),
        }
        only_digits_so_far &= c.is_ascii_digit();
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_escaped_and_prose_is_left_alone() {
        assert_eq!(escape("Well-known (mostly), 1.5 = 3/2."), "Well-known (mostly), 1.5 = 3/2.");
        assert_eq!(escape("<b> ![a](b) `c` # *d*"), r"\<b\> !\[a\](b) \`c\` \# \*d\*");
        assert_eq!(escape("12. item"), r"12\. item");
        assert_eq!(escape("---"), r"\---");
        assert_eq!(escape("    code"), "&#32;   code");
    }
}
