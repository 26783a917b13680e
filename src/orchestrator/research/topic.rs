//! The focal argument from turn to turn. Each topic keeps its details, its conflict and its
//! artifacts, and has them again when the student returns to it.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::ResearchContext;
use crate::domain::text::fold;
use crate::domain::{FocalArgument, Intent, TurnRecord};

/// What models write in place of null.
const NOTHING: [&str; 12] = [
    "",
    "null",
    "none",
    "n/a",
    "unknown",
    "unclear",
    "unspecified",
    "not specified",
    "nenhum",
    "nenhuma",
    "nao especificado",
    "nao especificada",
];

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct ProposedFocus {
    #[serde(default)]
    pub intent: Intent,
    #[serde(default, deserialize_with = "detail")]
    pub subject: Option<String>,
    #[serde(default, deserialize_with = "detail")]
    pub population: Option<String>,
    #[serde(default, deserialize_with = "detail")]
    pub metrics: Option<String>,
    #[serde(default, deserialize_with = "detail")]
    pub article_type: Option<String>,
}

/// The last turn of each topic that the student has left, the latest first.
pub(super) fn left(research: &ResearchContext) -> Vec<&TurnRecord> {
    let mut topics: Vec<&TurnRecord> = Vec::new();
    for (_, record) in research.turns.iter().rev() {
        if topics.iter().all(|known| known.topic != record.topic) {
            topics.push(record);
        }
    }
    topics.into_iter().skip(1).collect()
}

/// `record` comes with the last turn's topic and focal argument.
pub(super) fn refocus(
    record: &mut TurnRecord,
    new: ProposedFocus,
    changed_direction: bool,
    research: &ResearchContext,
) {
    let subject = given(new.subject);
    let likeness = |of: &TurnRecord| of.likeness(subject.as_deref());
    let to_present = likeness(record);
    let is_another = to_present.is_some_and(|it| it <= 0.5);
    let earlier = left(research).into_iter().find(|it| is_another && likeness(it) > Some(0.5));

    let mut known = std::mem::take(&mut record.answer.focal_argument);
    if let Some(TurnRecord { topic, answer, .. }) = earlier {
        (record.topic, record.answer.conflict) = (*topic, answer.conflict.clone());
        known = answer.focal_argument.clone();
    } else if changed_direction && is_another {
        (record.topic, record.answer.conflict, known) =
            (research.turn(), None, FocalArgument::default());
    } else if changed_direction {
        known = FocalArgument { subject: known.subject, ..FocalArgument::default() };
    } else if to_present == Some(0.0) {
        // It may be only another wording, so the artifacts stay. A model repeats the details that hold.
        known = FocalArgument::default();
    }
    record.answer.focal_argument = FocalArgument {
        intent: if new.intent == Intent::Unclear { known.intent } else { new.intent },
        subject: subject.or(known.subject),
        population: given(new.population).or(known.population),
        metrics: given(new.metrics).or(known.metrics),
        article_type: given(new.article_type).or(known.article_type),
    };
}

pub(super) fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !NOTHING.contains(&fold(text.trim()).as_str()))
}

/// A text, or a list of them.
fn detail<'de, D: Deserializer<'de>>(json: D) -> Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(json)? {
        Value::Array(items) => {
            Some(items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", "))
        }
        other => other.as_str().map(String::from),
    })
}
