//! The class list.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use utoipa::ToSchema;

use super::Classroom;
use crate::domain::classroom::{EndedBy, GradebookState, Mark, Score, Teacher};
use crate::domain::rules::{Action, Command};
use crate::domain::{
    ActivityId, ChangedBy, Error, ExportState, Locale, Page, PageRequest, Result, SessionId,
    SessionStatus, Student, Time, named_enum, phrase,
};
use crate::persistence::classroom::marks;
use crate::persistence::classroom::roster::{self, RosterEntry};
use crate::persistence::sessions;

/// A student, with their latest attempt.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct StudentRow {
    #[serde(flatten)]
    latest: Attempt,
    /// The attempts before it that have a message, oldest first.
    earlier_attempts: Vec<Attempt>,
    mark: Option<MarkView>,
}

/// One session in an activity.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Attempt {
    student: Student,
    session_id: SessionId,
    status: SessionStatus,
    ended_by: Option<EndedBy>,
    /// The student's next launch begins another session.
    is_set_aside: bool,
    student_messages: u32,
    max_turns: Option<u32>,
    extra_turns: u32,
    /// How many of the student's messages the model's provider stopped with its content filter.
    filtered_messages: u32,
    #[schema(value_type = String, format = DateTime)]
    last_activity_at: Time,
    /// The analyst's, on any of its messages.
    flags: Vec<String>,
    exports: Vec<ExportState>,
}

named_enum! {
    /// What the gradebook was last seen to hold for a mark.
    enum InGradebook {
        /// The mark has yet to be sent and read back.
        Unconfirmed = "unconfirmed",
        Confirmed = "confirmed",
        /// An entry that Organizer did not send, and leaves alone.
        Overridden = "overridden",
        /// The mark was there, and is gone.
        Missing = "missing",
    }
}

#[derive(Debug, Serialize, ToSchema)]
struct MarkView {
    #[serde(flatten)]
    score: Score,
    version: u32,
    /// The attempt that it was given for, whose `lti_score` delivery carries it.
    session_id: SessionId,
    gradebook: InGradebook,
    /// What the gradebook has in its place, where it is overridden.
    gradebook_entry: Option<Score>,
}

impl From<Mark> for MarkView {
    fn from(Mark { score, version, session_id, gradebook, .. }: Mark) -> Self {
        let (gradebook, gradebook_entry) = match gradebook {
            GradebookState::Unconfirmed => (InGradebook::Unconfirmed, None),
            GradebookState::Confirmed { .. } => (InGradebook::Confirmed, None),
            GradebookState::Overridden { entry, .. } => (InGradebook::Overridden, Some(entry)),
            GradebookState::Missing { .. } => (InGradebook::Missing, None),
        };
        Self { score, version, session_id, gradebook, gradebook_entry }
    }
}

impl Attempt {
    fn new(
        RosterEntry { state, student, exports, flags, ended_by, filtered_messages }: RosterEntry,
        locale: Locale,
    ) -> Self {
        Self {
            student,
            session_id: state.id,
            status: state.status,
            ended_by,
            is_set_aside: state.is_set_aside,
            student_messages: state.student_messages,
            max_turns: state.max_turns,
            extra_turns: state.extra_turns.total,
            filtered_messages,
            last_activity_at: state.last_activity_at,
            flags: flags.into_iter().collect(),
            exports: exports.iter().map(|row| row.view(|words| locale.say(words))).collect(),
        }
    }
}

impl Classroom {
    /// Those who have opened the activity, in the order in which they first did.
    pub(crate) async fn students(
        &self,
        id: ActivityId,
        teacher: Option<Teacher>,
        page: PageRequest<SessionId>,
        locale: Locale,
    ) -> Result<Page<StudentRow>> {
        let (entries, marks) = self.visible(id, teacher).await?;
        let mut marks: HashMap<_, _> =
            marks.into_iter().map(|mark| (mark.student_id.clone(), mark)).collect();
        let mut attempts = HashMap::<String, Vec<Attempt>>::new();
        for entry in entries.into_iter().filter(|entry| !entry.state.is_trial) {
            attempts.entry(entry.student.id.clone()).or_default().push(Attempt::new(entry, locale));
        }
        let rows = attempts.into_iter().filter_map(|(student, mut earlier_attempts)| {
            let first = earlier_attempts.first()?.session_id;
            let latest = earlier_attempts.pop()?;
            // A page that was opened before an edit, and never written in, leaves an empty session.
            earlier_attempts.retain(|attempt| attempt.student_messages > 0);
            let mark = marks.remove(&student).map(Into::into);
            Some((first, StudentRow { latest, earlier_attempts, mark }))
        });
        one_page(rows.collect(), page)
    }

    /// The teachers' try-outs that have a message, oldest first.
    pub(crate) async fn trials(
        &self,
        id: ActivityId,
        teacher: Option<Teacher>,
        page: PageRequest<SessionId>,
        locale: Locale,
    ) -> Result<Page<Attempt>> {
        let (mut entries, _) = self.visible(id, teacher).await?;
        entries.retain(|entry| entry.state.is_trial && entry.state.student_messages > 0);
        let rows = entries.into_iter().map(|entry| (entry.state.id, Attempt::new(entry, locale)));
        one_page(rows.collect(), page)
    }

    /// The student's next launch begins a new session. This one stays as it is.
    pub(crate) async fn restart(&self, session_id: SessionId, actor: ChangedBy) -> Result<()> {
        let state = self.persistence.read(move |db| sessions::find_state(db, session_id)).await?;
        if state.ok_or_else(Error::session_not_found)?.activity.is_none() {
            return Err(Error::invalid(phrase!("restart-needs-launch")));
        }
        self.sessions
            .execute(Command { session_id, actor, action: Action::SetAside })
            .await
            .map(drop)
    }

    /// The sessions that they may see, oldest first, and the marks of the whole class.
    pub(super) async fn visible(
        &self,
        id: ActivityId,
        teacher: Option<Teacher>,
    ) -> Result<(Vec<RosterEntry>, Vec<Mark>)> {
        let visible_students = self.visible_students(id, teacher).await?;
        let (mut entries, marks) = self.class_with_marks(id).await?;
        entries.retain(|entry| visible_students.includes(&entry.student.id));
        Ok((entries, marks))
    }

    pub(super) async fn class_with_marks(
        &self,
        id: ActivityId,
    ) -> Result<(Vec<RosterEntry>, Vec<Mark>)> {
        let read = move |db: &mut _| Ok((roster::load(db, id)?, marks::of_activity(db, id)?));
        self.persistence.read(read).await
    }
}

/// A launched session's id begins with the time of its making, so ids put rows in that order.
fn one_page<T>(rows: BTreeMap<SessionId, T>, page: PageRequest<SessionId>) -> Result<Page<T>> {
    let rest = rows.into_iter().filter(|(id, _)| Some(*id) > page.after).map(Ok);
    Page::gather(rest, page.limit, |_| 0, |(id, _)| *id).map(|page| page.map(|(_, row)| row))
}
