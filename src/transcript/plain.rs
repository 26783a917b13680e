//! A transcript for a terminal. What a user wrote is indented, so it cannot pass for a heading.

use super::ReadableTranscript;
use super::readable::{LabelledValue, ReadableMessage, lines};

impl ReadableTranscript {
    pub(crate) fn to_plain(&self) -> String {
        let mut blocks = vec![format!("{}\n{}", lines(&self.title).join(" "), list(&self.facts))];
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
            blocks.push(format!("{} · {}", lines(&document.title).join(" "), document.aside));
            let parts =
                document.sections.iter().flat_map(|(heading, text)| heading.iter().chain([text]));
            blocks.extend(
                document
                    .topic
                    .iter()
                    .chain(parts)
                    .filter(|it| !it.is_empty())
                    .map(|it| indented(it)),
            );
        }
        for turn in &self.turns {
            blocks.extend([&turn.student, &turn.tutor].map(|said| speech(&turn.heading, said)));
        }
        blocks.push(self.footer.clone());
        blocks.join("\n\n")
    }
}

fn speech(turn: &str, said: &ReadableMessage) -> String {
    let heading = format!("{turn} · {} · {}", said.speaker, said.aside);
    let finding = said.finding.as_ref().map(|finding| lines(finding).join(" "));
    let lines = [Some(heading), said.text.as_deref().map(indented), finding];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn list(facts: &[LabelledValue]) -> String {
    let line = |fact: &LabelledValue| format!("{}: {}", fact.label, lines(&fact.value).join(" "));
    facts.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn indented(text: &str) -> String {
    lines(text).iter().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}
