//! Scores the code's checks and the model on labelled data.
//!
//! What code alone can do is measured on every item of a file. What needs the model is measured on
//! at most `limit` of them, spread evenly, so that a slow model gives a fair figure too.

mod answers;
mod dialogues;
mod disclosures;

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::judge::Judge;
use super::proportion::Proportion;
use crate::app::Organizer;
use crate::domain::{Error, Locale, Result, phrase};
use crate::orchestrator::tutor::{Dialogue, MessageReading, diagnose};
use crate::orchestrator::{Model, Prompts, TurnContext};

pub(crate) use answers::score_answers;
pub(crate) use dialogues::score_dialogues;
pub(crate) use disclosures::score_disclosures;

/// What a file is scored with.
pub(crate) struct Scorer<'a> {
    /// `None` with no model, and then only code is measured.
    pub model: Option<ModelUnderTest<'a>>,
    pub limit: usize,
    /// It is told how many of the model's items are done, and of how many.
    pub progress: &'a dyn Fn(usize, usize),
}

pub(crate) struct ModelUnderTest<'a> {
    pub model: &'a Model,
    pub prompts: &'a Prompts,
    pub organizer: &'a Organizer,
    pub judge: Option<&'a Judge>,
}

#[derive(Default, Serialize)]
pub(crate) struct Scores {
    pub figures: Vec<Figure>,
    /// Each item that the model was given, with what came of it.
    pub items: Vec<Value>,
}

#[derive(Serialize)]
pub(crate) struct Figure {
    pub figure: &'static str,
    #[serde(flatten)]
    pub proportion: Proportion,
}

impl Scores {
    /// A figure about no item is left out.
    fn add(&mut self, figure: &'static str, outcomes: impl IntoIterator<Item = bool>) {
        let proportion = Proportion::of(outcomes);
        self.figures.extend((proportion.of > 0).then_some(Figure { figure, proportion }));
    }
}

impl Scorer<'_> {
    /// The model's reading of each dialogue, in order. There are none with no model.
    async fn read_all(&self, dialogues: Vec<Dialogue<'_>>) -> Result<Vec<MessageReading>> {
        let Some(ModelUnderTest { model, prompts, .. }) = self.model else { return Ok(Vec::new()) };
        let mut readings = Vec::new();
        for dialogue in &dialogues {
            (self.progress)(readings.len(), dialogues.len());
            let context = TurnContext::new(model, prompts, None).await;
            readings.push(context.fitted(async || diagnose(&context, dialogue).await).await?);
        }
        Ok(readings)
    }
}

/// At most `most` of `items`, at even steps.
fn spread<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let all = items.len();
    let is_chosen = |at: usize| most >= all || (at + 1) * most / all > at * most / all;
    items.into_iter().enumerate().filter_map(|(at, item)| is_chosen(at).then_some(item)).collect()
}

/// One JSON object a line.
fn parse<T: DeserializeOwned>(file: &Path, text: &str) -> Result<Vec<T>> {
    let invalid = |cause: serde_json::Error| {
        Error::invalid(phrase!("eval-data-invalid", file = file.display(), cause = cause))
    };
    let items = serde_json::Deserializer::from_str(text)
        .into_iter()
        .collect::<Result<Vec<_>, _>>()
        .map_err(invalid)?;
    Some(items)
        .filter(|items| !items.is_empty())
        .ok_or_else(|| Error::invalid(phrase!("takes-some-text", field = file.display())))
}

/// The public data sets name no language, and are in English.
fn english() -> Locale {
    Locale::En
}
