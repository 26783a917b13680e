//! Memory: a full-text search of this student's research sessions, and of nobody else's.

use std::collections::HashSet;

use super::{PromptSections, ResearchContext};
use crate::domain::text::telling_words;
use crate::domain::{Agent, MemoryKind, RecalledPassage, Result};
use crate::orchestrator::fit::cut;
use crate::orchestrator::{PromptTag, TurnContext};
use crate::persistence::Persistence;
use crate::persistence::research::memories;

/// It calls no model.
const MEMORY: Agent = Agent("memory");

const MOST_TERMS: usize = 24;

/// In tokens: the terms are chosen from this much of a long text.
const LONGEST_QUERY: usize = 2000;

/// On SQLite every save waits for such a write.
const PASSAGES_IN_A_WRITE: usize = 25;

/// How many passages of each kind are taken, in the order in which they are given to the model.
const TIERS: [(MemoryKind, usize); 4] = [
    (MemoryKind::Summary, 2),
    (MemoryKind::CognitiveModel, 1),
    (MemoryKind::Student, 2),
    (MemoryKind::Tutor, 1),
];

/// Most of those that are read are passed over.
const READ: i64 = 100;

/// The passages that share words with `about`, each with where it comes from.
pub(super) async fn recall(
    context: &TurnContext<'_>,
    persistence: &Persistence,
    research: &ResearchContext,
    about: &str,
) -> Result<Vec<String>> {
    let found = context.step(MEMORY, async |_| search(persistence, research, about).await).await?;
    let describe = |RecalledPassage { session_id, turn, kind, text }| {
        let session =
            if session_id == research.session_id() { "this session" } else { "another session" };
        format!("({kind}, {session}, turn {turn}) {text}")
    };
    Ok(found.into_iter().map(describe).collect())
}

pub(super) fn section(memories: &Option<Vec<String>>) -> PromptSections {
    match memories.as_deref() {
        Some([]) => {
            PromptSections::default().text(PromptTag::Memory, "Nothing was found.".to_owned())
        }
        found => PromptSections::default().lines(PromptTag::Memory, found.unwrap_or_default()),
    }
}

async fn search(
    persistence: &Persistence,
    research: &ResearchContext,
    about: &str,
) -> Result<Vec<RecalledPassage>> {
    let (own, turn, student) =
        (research.session_id(), research.turn(), research.conversation.details.student.id.clone());
    // A reply may repeat what is found, and a launched session's teacher has one course.
    let state = &research.conversation.state;
    let course = state.activity.and(research.conversation.details.chapter.course_id.clone());
    let sessions = match state.is_trial {
        true => vec![own],
        false => persistence.read(move |db| memories::sessions_of(db, &student, course)).await?,
    };
    loop {
        let sessions = sessions.clone();
        let mut passages = persistence.read(move |db| memories::unindexed(db, &sessions)).await?;
        if passages.is_empty() {
            break;
        }
        while !passages.is_empty() {
            let some = passages.drain(..passages.len().min(PASSAGES_IN_A_WRITE)).collect();
            persistence.write(move |db| memories::index(db, some)).await?;
        }
    }

    let mut terms = Vec::from_iter(telling_words(&cut(about, LONGEST_QUERY)));
    terms.sort_by_key(|term| std::cmp::Reverse(term.len()));
    terms.truncate(MOST_TERMS);
    let others: Vec<_> = sessions.into_iter().filter(|id| *id != own).collect();
    let search = persistence.read(move |db| {
        let mut taken: Vec<RecalledPassage> = Vec::new();
        for (kind, count) in TIERS {
            // The present session would crowd the others out, so each side has places of its own.
            for side in [&others, &vec![own]] {
                let mut found = memories::search(db, side, kind, &terms, READ)?;
                found.retain(|memory| memory.session_id != own || memory.turn < turn);
                // A session's summaries and models repeat one another, turn after turn.
                let (is_message, mut seen) =
                    (matches!(kind, MemoryKind::Student | MemoryKind::Tutor), HashSet::new());
                found.retain(|memory| is_message || seen.insert(memory.session_id));
                taken.extend(found.into_iter().take(count));
            }
        }
        Ok(taken)
    });
    search.await
}
