//! A transcript for a terminal. What a user wrote is indented, so it cannot pass for a heading.

use super::ReadableTranscript;
use super::readable::{Fact, Speech, Text};

impl ReadableTranscript {
    pub(crate) fn to_plain(&self) -> String {
        let mut blocks = vec![format!("{}\n{}", self.title.0.join(" "), list(&self.facts))];
        blocks.extend(self.question.iter().map(|q| format!("{}\n{}", q.label, indented(&q.value))));
        if let Some(findings) = &self.findings {
            blocks.push(format!(
                "{}\n{}\n{}",
                findings.heading,
                list(&findings.facts),
                findings.caveat
            ));
        }
        for document in &self.documents {
            blocks.push(format!("{} · {}", document.title.0.join(" "), document.aside));
            blocks.extend(document.blocks.iter().map(|block| indented(&block.text)));
        }
        for turn in &self.turns {
            blocks.extend([&turn.student, &turn.tutor].map(|said| speech(&turn.heading, said)));
        }
        blocks.push(self.footer.clone());
        blocks.join("\n\n")
    }
}

fn speech(turn: &str, said: &Speech) -> String {
    let heading = format!("{turn} · {} · {}", said.speaker, said.aside);
    let finding = said.finding.as_ref().map(|finding| finding.0.join(" "));
    let lines = [Some(heading), said.text.as_ref().map(indented), finding];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn list(facts: &[Fact]) -> String {
    let line = |fact: &Fact| format!("{}: {}", fact.label, fact.value.0.join(" "));
    facts.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn indented(text: &Text) -> String {
    text.0.iter().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}
