//! An artifact in a transcript.

use crate::domain::{Artifact, Locale, phrase};
use crate::markdown;

pub(super) struct ReadableArtifact {
    pub title: String,
    /// Its version and its turn.
    pub aside: String,
    pub topic: Option<String>,
    /// Its Markdown after the title: each heading, with the text under it.
    pub sections: Vec<(Option<String>, String)>,
}

impl ReadableArtifact {
    pub(super) fn new(artifact: &Artifact, locale: Locale) -> Self {
        let sections = markdown::sections(artifact.markdown()).into_iter();
        let mut sections: Vec<_> =
            sections.map(|(heading, text)| (heading.map(String::from), text.to_owned())).collect();
        let title = sections.first_mut().and_then(|(heading, _)| heading.take());
        let aside =
            phrase!("transcript-version", version = artifact.version, turn = artifact.turn_number);
        Self {
            title: title.unwrap_or_else(|| artifact.kind.clone()),
            aside: locale.say(&aside),
            topic: artifact
                .topic
                .as_ref()
                .map(|topic| locale.say(&phrase!("artifact-topic", topic = topic))),
            sections,
        }
    }
}
