//! An artifact's Markdown, in the session's language. What is empty is left out.

use crate::domain::{Locale, Phrase};

pub(super) struct MarkdownBuilder {
    locale: Locale,
    blocks: Vec<String>,
}

impl MarkdownBuilder {
    pub(super) fn new(locale: Locale) -> Self {
        Self { locale, blocks: Vec::new() }
    }

    pub(super) fn title(self, title: &str) -> Self {
        self.text(&format!("# {}", one_line(title)))
    }

    pub(super) fn text(mut self, text: &str) -> Self {
        self.blocks.extend(Some(text.trim().to_owned()).filter(|text| !text.is_empty()));
        self
    }

    pub(super) fn section(self, heading: &Phrase, text: &str) -> Self {
        let heading = format!("## {}", self.locale.say(heading));
        if text.trim().is_empty() { self } else { self.text(&heading).text(text) }
    }

    pub(super) fn list(self, heading: &Phrase, items: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let items =
            items.into_iter().map(|item| one_line(item.as_ref())).filter(|item| !item.is_empty());
        self.section(heading, &items.map(|item| format!("- {item}\n")).collect::<String>())
    }

    pub(super) fn into_markdown(self) -> String {
        self.blocks.join("\n\n") + "\n"
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
