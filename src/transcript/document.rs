//! An artifact in a transcript. Of its Markdown only the headings count, and the rest stays text.

use super::readable::Text;
use crate::domain::{Artifact, Locale, phrase};

pub(super) struct Document {
    pub title: Text,
    /// Its version and its turn.
    pub aside: String,
    pub blocks: Vec<Block>,
}

pub(super) struct Block {
    pub is_heading: bool,
    pub text: Text,
}

impl Document {
    pub(super) fn new(artifact: &Artifact, locale: Locale) -> Self {
        let mut blocks: Vec<Block> = Vec::new();
        let mut continues = false;
        for line in Text::from(artifact.markdown()).0 {
            let heading =
                line.strip_prefix('#').and_then(|it| it.trim_start_matches('#').strip_prefix(' '));
            let is_prose = heading.is_none() && !line.trim().is_empty();
            match (heading, blocks.last_mut()) {
                (Some(heading), _) => blocks.push(Block { is_heading: true, text: heading.into() }),
                _ if !is_prose => {}
                (_, Some(paragraph)) if continues => paragraph.text.0.push(line),
                _ => blocks.push(Block { is_heading: false, text: line.into() }),
            }
            continues = is_prose;
        }
        let has_title = blocks.first().is_some_and(|first| first.is_heading);
        let title = if has_title { blocks.remove(0).text } else { artifact.kind.as_str().into() };
        if let Some(topic) = &artifact.topic {
            let text = locale.say(&phrase!("artifact-topic", topic = topic)).into();
            blocks.insert(0, Block { is_heading: false, text });
        }
        Self {
            title,
            aside: locale.say(&phrase!(
                "transcript-version",
                version = artifact.version,
                turn = artifact.turn_number
            )),
            blocks,
        }
    }
}
