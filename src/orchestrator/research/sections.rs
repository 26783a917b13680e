//! The quoted data in a research prompt.

use serde::Serialize;

use crate::domain::Artifact;
use crate::orchestrator::PromptTag;

/// Quoted data for a prompt. What is empty is left out.
#[derive(Debug, Clone, Default)]
pub(super) struct PromptSections(pub Vec<(PromptTag, String)>);

impl PromptSections {
    pub(super) fn text(mut self, tag: PromptTag, text: impl Into<Option<String>>) -> Self {
        self.0.extend(text.into().filter(|text| !text.is_empty()).map(|text| (tag, text)));
        self
    }

    pub(super) fn lines(self, tag: PromptTag, lines: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let lines: Vec<_> = lines.into_iter().map(|line| format!("- {}", line.as_ref())).collect();
        self.text(tag, lines.join("\n"))
    }

    pub(super) fn json(self, tag: PromptTag, value: Option<&impl Serialize>) -> Self {
        self.text(tag, value.and_then(|value| serde_json::to_string(value).ok()))
    }

    pub(super) fn artifacts(self, artifacts: &[Artifact]) -> Self {
        artifacts
            .iter()
            .fold(self, |sections, it| sections.text(PromptTag::Artifact, it.markdown().to_owned()))
    }

    pub(super) fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }
}
