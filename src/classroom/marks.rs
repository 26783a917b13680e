//! Sees to it that each student who has earned a mark has one, and that the gradebook has it too.
//!
//! This decides what is to be sent. The sending is the queue's, so it lasts through outages.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use tokio::time::timeout;

use super::{Classroom, class};
use crate::domain::classroom::{Activity, GradebookState, Mark, Marking, Score};
use crate::domain::rules::{Action, Command};
use crate::domain::{
    ActivityId, ChangedBy, Destination, Error, ExportStatus, Failure, Locale, Platform, Result,
    SessionId, phrase,
};
use crate::lti::{self, Gradebook, OpenedLink};
use crate::moodle;
use crate::persistence::classroom::roster::{RosterEntry, RosterPart};
use crate::persistence::classroom::{activities, marks};
use crate::persistence::sessions;

const GRADEBOOK: Destination = Destination::LtiScore;

/// A comparison that takes longer goes on behind the class view, which catches up by itself.
const LAUNCH_WAITS: Duration = Duration::from_secs(3);

/// An activity's column, with what it holds by the platform's ids of users.
struct GradebookColumn {
    line_item: String,
    entries: HashMap<String, Score>,
}

impl Classroom {
    /// Brings the marks in line with the plan. With marks off, those that wait are cancelled. With
    /// them on, all who have earned one for taking part get it, and each that is not in the gradebook
    /// is sent.
    pub(super) async fn follow_marking(
        &self,
        activity: &Activity,
        before: Marking,
        actor: ChangedBy,
    ) -> Result<()> {
        let (entries, marks) = self.class_with_marks(activity.id).await?;
        let sessions_with = |is_wanted: fn(ExportStatus) -> bool| {
            let rows = entries.iter().flat_map(|entry| &entry.exports);
            let rows = rows.filter(|row| row.destination == GRADEBOOK && is_wanted(row.status));
            rows.map(|row| row.session_id).collect::<HashSet<_>>()
        };
        let mut open = sessions_with(|status| status.is_waiting() || status == ExportStatus::Dead);
        let apply = async |sessions: Vec<SessionId>, action| {
            self.sessions.execute_for_all(sessions, actor.clone(), action).await.map(drop)
        };
        if !activity.gives_marks() {
            return apply(Vec::from_iter(open), Action::Cancel(Some(GRADEBOOK))).await;
        }
        if activity.marking() == Marking::Participation {
            apply(unmarked(&entries, &marks), Action::GiveMark).await?;
        }
        let unsent = marks.iter().filter(|mark| mark.gradebook == GradebookState::Unconfirmed);
        open.extend(unsent.map(|mark| mark.session_id));
        // While marks stay on, a cancelled row is an operator's doing, and stays so.
        apply(Vec::from_iter(open), Action::SendMark { even_if_cancelled: before == Marking::None })
            .await
    }

    /// Sends the mark of this session's student once more, at a teacher's word.
    pub(crate) async fn send_mark_again(&self, session: SessionId, actor: ChangedBy) -> Result<()> {
        let read = move |db: &mut _| {
            Ok((sessions::find_state(db, session)?, marks::of_session(db, session)?))
        };
        let (state, mark) = self.persistence.read(read).await?;
        state.ok_or_else(Error::session_not_found)?;
        let mark = mark.ok_or_else(|| Error::invalid(phrase!("mark-not-given")))?;
        let activity = self.activity(mark.activity).await?;
        if !activity.gives_marks() {
            return Err(Error::invalid(phrase!("marks-are-off")));
        }
        if activity.link.line_item.is_none() {
            return Err(Error::invalid(lti::no_column().phrase));
        }
        let (session_id, action) = (mark.session_id, Action::SendMark { even_if_cancelled: true });
        // This comes first: after a kill between the two, the next comparison sends the mark.
        let state = GradebookState::Unconfirmed;
        self.persistence.write(move |db| marks::set_state(db, &mark, &state)).await?;
        self.sessions.execute(Command { session_id, actor, action }).await.map(drop)
    }

    /// Every student's sessions, oldest first, and their marks.
    async fn class_with_marks(&self, id: ActivityId) -> Result<(Vec<RosterEntry>, Vec<Mark>)> {
        self.persistence.read(move |db| class::load(db, id, RosterPart::AllStudents)).await
    }

    /// For a teacher's launch, which goes on whatever comes of this.
    pub(super) async fn compare_with_gradebook(
        &self,
        activity: &Activity,
        platform: &Platform,
        opened: &OpenedLink,
    ) {
        let (classroom, activity) = (self.clone(), activity.clone());
        let (platform, opened) = (platform.clone(), opened.clone());
        let comparison = actix::spawn(async move {
            if let Err(error) = classroom.compare(&activity, &platform, &opened).await {
                log::warn!(activity:% = activity.id, code:% = error.code(); "marks_not_compared");
            }
        });
        let _ = timeout(LAUNCH_WAITS, comparison).await;
    }

    async fn compare(
        &self,
        activity: &Activity,
        platform: &Platform,
        opened: &OpenedLink,
    ) -> Result<()> {
        // The marks are read first, so that one which is confirmed meanwhile is not missed.
        let (entries, marks) = self.class_with_marks(activity.id).await?;
        if !activity.gives_marks() && marks.is_empty() {
            return Ok(());
        }
        let (id, limit) = (activity.id, self.config.export.timeout);
        let gradebook = Gradebook { services: &self.services, platform };
        let column = timeout(limit, read_column(&gradebook, activity, opened)).await;
        let column = column.unwrap_or_else(|_| Err(moodle::timed_out(limit)));
        let store = self.persistence.write(move |db| {
            let column = match column {
                Ok(column) => column,
                Err(Failure { phrase: fault, .. }) => {
                    log::warn!(activity:% = id, cause = Locale::En.say(&fault); "gradebook_unread");
                    activities::note_gradebook(db, id, Err(fault))?;
                    return activities::get(db, id);
                }
            };
            let users: HashMap<_, _> =
                entries.iter().map(|it| (&it.student.id, &it.student.external_id)).collect();
            for mark in &marks {
                let user_id = users.get(&mark.student_id).and_then(|id| id.as_deref());
                let state = standing(mark, user_id, column.as_ref());
                if state != mark.gradebook {
                    marks::set_state(db, mark, &state)?;
                }
            }
            activities::note_gradebook(db, id, Ok(column.map(|column| column.line_item)))?;
            activities::get(db, id)
        });
        let activity = store.await?;
        self.follow_marking(&activity, activity.marking(), ChangedBy::Launch).await
    }
}

/// `None` where the gradebook has no column for the activity.
async fn read_column(
    gradebook: &Gradebook<'_>,
    activity: &Activity,
    opened: &OpenedLink,
) -> Result<Option<GradebookColumn>, Failure> {
    // After a column was deleted and made again, launches name none, but a search finds it.
    let line_item = match (opened.link.line_item.clone(), opened.line_items.clone()) {
        (None, Some(all)) => gradebook.find_column(all, &activity.link.id).await?,
        (named, _) => named,
    };
    let Some(line_item) = line_item else { return Ok(None) };
    match gradebook.results(&line_item, None).await {
        Ok(entries) => Ok(Some(GradebookColumn { line_item, entries })),
        Err(failure) if failure == lti::no_column() => Ok(None),
        Err(failure) => Err(failure),
    }
}

fn standing(
    mark: &Mark,
    user_id: Option<&str>,
    column: Option<&GradebookColumn>,
) -> GradebookState {
    let Some(GradebookColumn { line_item, entries }) = column else {
        return GradebookState::Unconfirmed;
    };
    match user_id.and_then(|id| entries.get(id)) {
        Some(entry) => mark.before_sending(*entry, line_item),
        // A mark that was taken back may still be on its way. Only its own row can tell.
        None if mark.gradebook == GradebookState::Unconfirmed => GradebookState::Unconfirmed,
        None => mark.when_absent(line_item, entries.is_empty()),
    }
}

/// For each student who has written and has no mark, the attempt that may be owed one. An attempt
/// that has not ended is asked too, since another node may be ending it under the plan before.
fn unmarked(entries: &[RosterEntry], marks: &[Mark]) -> Vec<SessionId> {
    let mut attempts: Vec<_> = entries.iter().filter(|it| it.state.student_messages > 0).collect();
    attempts.sort_by_cached_key(|entry| (entry.state.status.has_ended(), !entry.is_no_attempt()));
    let mut best: HashMap<_, _> = attempts.iter().map(|it| (&it.student.id, it.state.id)).collect();
    for mark in marks {
        best.remove(&mark.student_id);
    }
    best.into_values().collect()
}
