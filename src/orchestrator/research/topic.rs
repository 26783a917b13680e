//! The focal argument from turn to turn. Each topic keeps its details, its conflict and its
//! artifacts, and has them again when the student returns to it.

use super::ResearchContext;
use super::decision::{Focus, given};
use crate::domain::{FocalArgument, Intent, TurnRecord};

/// The last turn of each topic that the student has left, the latest first.
pub(super) fn left(research_context: &ResearchContext) -> Vec<&TurnRecord> {
    let mut topics: Vec<&TurnRecord> = Vec::new();
    for (_, record) in research_context.turns.iter().rev() {
        if topics.iter().all(|known| known.topic != record.topic) {
            topics.push(record);
        }
    }
    topics.into_iter().skip(1).collect()
}

/// `record` comes with the last turn's topic and focal argument.
pub(super) fn refocus(
    record: &mut TurnRecord,
    new: Focus,
    changed_direction: bool,
    research_context: &ResearchContext,
) {
    let subject = given(new.subject);
    let likeness = |of: &TurnRecord| of.likeness(subject.as_deref());
    let to_present = likeness(record);
    let is_another = to_present.is_some_and(|it| it <= 0.5);
    let earlier =
        left(research_context).into_iter().find(|it| is_another && likeness(it) > Some(0.5));

    let mut known = std::mem::take(&mut record.answer.focal_argument);
    if let Some(TurnRecord { topic, answer, .. }) = earlier {
        (record.topic, record.answer.conflict) = (*topic, answer.conflict.clone());
        known = answer.focal_argument.clone();
    } else if changed_direction && is_another {
        (record.topic, record.answer.conflict, known) =
            (research_context.turn(), None, FocalArgument::default());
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
