//! Has a model say, in the background, which differently worded misconceptions are one idea.
//!
//! It only chooses among wordings that exist. Each choice is stored with its diagnoses, so a wording
//! is asked about once, and a kill loses nothing. Until then the wording is counted by itself.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Classroom;
use super::misconceptions::{label_of, wording_key};
use crate::domain::{ActivityId, DiagnosisTrust, Result, SessionId};
use crate::orchestrator::Orchestrator;
use crate::persistence::classroom::roster::{self, RosterEntry, RosterPart};
use crate::persistence::sessions::diagnoses;

/// After a failure, so that a page that updates itself does not ask the model each time.
const PAUSE: Duration = Duration::from_mins(1);

/// The most ideas that a wording is compared with: the commonest ones.
const MOST_IDEAS: usize = 30;

/// The activities that this node is grouping, and those for which that has just failed.
#[derive(Default)]
pub(super) struct Groupings(Mutex<HashMap<ActivityId, GroupingState>>);

#[derive(Clone, Copy, PartialEq)]
enum GroupingState {
    Running,
    FailedAt(Instant),
}

impl Groupings {
    /// Sets an activity's state by `next`, and returns the one before.
    fn change(
        &self,
        id: ActivityId,
        next: impl FnOnce(Option<GroupingState>) -> Option<GroupingState>,
    ) -> Option<GroupingState> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(
            |_, state| !matches!(state, GroupingState::FailedAt(at) if at.elapsed() > PAUSE),
        );
        let before = all.remove(&id);
        all.extend(next(before).map(|state| (id, state)));
        before
    }
}

/// One wording, and the diagnoses that have it.
#[derive(Default)]
struct Wording {
    label: String,
    uses: usize,
    /// It is a teacher's, or something has been grouped under it.
    is_idea: bool,
    ungrouped: Vec<(SessionId, u32)>,
}

/// The commonest first.
fn wordings<'a>(
    entries: impl Iterator<Item = &'a RosterEntry>,
    teachers_words: &[String],
) -> Vec<Wording> {
    let new = |label: &str, is_idea| Wording { label: label.into(), is_idea, ..Wording::default() };
    let mut found: BTreeMap<_, _> =
        teachers_words.iter().map(|it| (wording_key(it), new(it, true))).collect();
    for entry in entries {
        for (stored, label) in entry.diagnoses.iter().filter_map(|it| Some((it, label_of(it)?))) {
            let wording = found.entry(wording_key(label)).or_insert_with(|| new(label, false));
            wording.uses += 1;
            match stored.grouped_as {
                Some(_) => wording.is_idea = true,
                None => wording.ungrouped.push((entry.state.id, stored.turn)),
            }
        }
    }
    let mut found: Vec<_> = found.into_values().collect();
    found.sort_by_key(|wording| Reverse(wording.uses));
    found
}

impl Classroom {
    /// Starts the grouping if these attempts have a new wording. Returns whether it is under way.
    pub(super) async fn group_if_needed<'a>(
        &self,
        (id, course): (ActivityId, String),
        attempts: impl Iterator<Item = &'a RosterEntry>,
        teachers_words: &[String],
    ) -> Result<bool> {
        let found = wordings(attempts, teachers_words);
        let is_needed = found.len() > 1 && found.iter().any(|wording| !wording.is_idea);
        let Some(orchestrator) = self.orchestrator.clone().filter(|_| is_needed) else {
            return Ok(false);
        };
        if orchestrator.trust.current().await? != DiagnosisTrust::Trusted {
            return Ok(false);
        }
        if let Some(state) =
            self.groupings.change(id, |state| state.or(Some(GroupingState::Running)))
        {
            return Ok(state == GroupingState::Running);
        }
        let (classroom, teachers_words) = (self.clone(), teachers_words.to_vec());
        actix::spawn(async move {
            let failure =
                classroom.group((id, &course), &orchestrator, &teachers_words).await.err();
            if let Some(error) = &failure {
                log::warn!(activity:% = id, code:% = error.code(); "misconceptions_not_grouped");
            }
            classroom
                .groupings
                .change(id, |_| failure.map(|_| GroupingState::FailedAt(Instant::now())));
        });
        Ok(true)
    }

    async fn group(
        &self,
        (id, course): (ActivityId, &str),
        orchestrator: &Orchestrator,
        teachers_words: &[String],
    ) -> Result<()> {
        let entries =
            self.persistence.read(move |db| roster::load(db, id, RosterPart::AllStudents)).await?;
        let (ideas, new): (Vec<_>, Vec<_>) = wordings(entries.iter(), teachers_words)
            .into_iter()
            .partition(|wording| wording.is_idea);
        drop(entries);
        let mut labels: Vec<_> = ideas.iter().map(|wording| wording.label.clone()).collect();
        // A reader who sees only some attempts knows an idea by its own diagnoses having a group.
        let ungrouped =
            ideas.into_iter().chain(new).filter(|wording| !wording.ungrouped.is_empty());
        for Wording { label, ungrouped, is_idea, .. } in ungrouped {
            let offered = labels.iter().take(MOST_IDEAS).cloned().collect();
            let found = match is_idea {
                true => Some(label.clone()),
                false => orchestrator.same_idea(course, label.clone(), offered).await?,
            };
            let group = match found {
                Some(idea) => idea,
                None => {
                    labels.push(label.clone());
                    label
                }
            };
            let store = move |db: &mut _| {
                ungrouped.iter().try_for_each(|it| diagnoses::set_group(db, *it, &group))
            };
            self.persistence.write(store).await?;
        }
        Ok(())
    }
}
