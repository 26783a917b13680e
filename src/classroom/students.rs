//! The class list.

use serde::Serialize;
use utoipa::ToSchema;

use super::Classroom;
use super::class::{Class, ClassMember};
use crate::domain::classroom::{
    EndedBy, GradebookState, Mark, MarkSource, Progress, Score, Teacher,
};
use crate::domain::{
    ActivityId, Error, ExportState, Locale, Page, PageRequest, Result, SessionId, SessionStatus,
    Student, StudentCursor, Time, Understanding, named_enum,
};
use crate::persistence::classroom::roster::{self, RosterEntry, RosterPart};

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct ClassList {
    #[serde(flatten)]
    page: Page<StudentRow>,
    /// False where the platform gave no list of the course, so that only those who came are here.
    is_whole_class: bool,
}

/// A student, with their latest attempt.
#[derive(Debug, Serialize, ToSchema)]
struct StudentRow {
    #[serde(flatten)]
    latest: Attempt,
    /// The attempts before it that have a message, oldest first.
    earlier_attempts: Vec<Attempt>,
    mark: Option<MarkView>,
    /// Every message was diagnosed as no attempt, so the mark for taking part waits for a teacher.
    mark_waits: bool,
    /// They may work past the closing time.
    has_late_attempt: bool,
    /// This plan, or an earlier one, has let them or their classmates see the expected answer.
    answer_is_revealed: bool,
}

/// One session in an activity, or the lack of one.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Attempt {
    student: Student,
    session_id: Option<SessionId>,
    status: AttemptStatus,
    ended_by: Option<EndedBy>,
    understanding: FirstAndLast,
    /// They are stuck or mistaken at their latest trusted diagnosis.
    needs_help: bool,
    /// The student's next launch begins another session.
    is_set_aside: bool,
    student_messages: u32,
    max_turns: Option<u32>,
    extra_turns: u32,
    /// How many of the student's messages the model's provider stopped with its content filter.
    filtered_messages: u32,
    #[schema(value_type = Option<String>, format = DateTime)]
    last_activity_at: Option<Time>,
    /// The analyst's, on any of its messages.
    flags: Vec<String>,
    exports: Vec<ExportState>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
enum AttemptStatus {
    Begun(SessionStatus),
    NotBegun(NoSession),
}

named_enum! {
    /// The status of somebody who never came, or had written nothing by the closing time.
    enum NoSession {
        NotStarted = "not_started",
    }
}

/// By the trusted diagnoses. Both are null where there is none.
#[derive(Debug, Default, Serialize, ToSchema)]
pub(super) struct FirstAndLast {
    pub first: Option<Understanding>,
    pub last: Option<Understanding>,
}

impl From<&Progress> for FirstAndLast {
    fn from(progress: &Progress) -> Self {
        Self { first: progress.first(), last: progress.last() }
    }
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
    comment: Option<String>,
    given_by: MarkSource,
    version: u32,
    /// The attempt that it was given for, whose `lti_score` delivery carries it.
    session_id: SessionId,
    gradebook: InGradebook,
    /// What the gradebook has in its place, where it is overridden.
    gradebook_entry: Option<Score>,
}

impl MarkView {
    /// `None` for one that was taken back.
    fn new(
        Mark { score, comment, given_by, version, session_id, gradebook, .. }: Mark,
    ) -> Option<Self> {
        let (gradebook, gradebook_entry) = match gradebook {
            GradebookState::Unconfirmed => (InGradebook::Unconfirmed, None),
            GradebookState::Confirmed { .. } => (InGradebook::Confirmed, None),
            GradebookState::Overridden { entry, .. } => (InGradebook::Overridden, Some(entry)),
            GradebookState::Missing { .. } => (InGradebook::Missing, None),
        };
        Some(Self {
            score: score?,
            comment,
            given_by,
            version,
            session_id,
            gradebook,
            gradebook_entry,
        })
    }
}

impl Attempt {
    fn new(entry: RosterEntry, locale: Locale) -> Self {
        let progress = entry.progress();
        let RosterEntry { state, student, exports, flags, ended_by, filtered_messages, .. } = entry;
        Self {
            student,
            session_id: Some(state.id),
            status: AttemptStatus::Begun(state.status),
            ended_by,
            understanding: (&progress).into(),
            needs_help: progress.needs_help(),
            is_set_aside: state.is_set_aside,
            student_messages: state.student_messages,
            max_turns: state.max_turns,
            extra_turns: state.extra_turns.total,
            filtered_messages,
            last_activity_at: Some(state.last_activity_at),
            flags: flags.into_iter().collect(),
            exports: exports.iter().map(|row| row.view(|words| locale.say(words))).collect(),
        }
    }

    fn not_started(student: Student) -> Self {
        Self {
            student,
            session_id: None,
            status: AttemptStatus::NotBegun(NoSession::NotStarted),
            ended_by: None,
            understanding: FirstAndLast::default(),
            needs_help: false,
            is_set_aside: false,
            student_messages: 0,
            max_turns: None,
            extra_turns: 0,
            filtered_messages: 0,
            last_activity_at: None,
            flags: Vec::new(),
            exports: Vec::new(),
        }
    }
}

impl StudentRow {
    fn new(member: ClassMember, class: &Class, locale: Locale) -> Self {
        let mark_waits = member.held_attempt(class.activity.marking()).is_some();
        let ClassMember { student, attempts, mark, has_late_attempt } = member;
        let has_finished = attempts.iter().any(|it| it.state.status.has_ended());
        let Class { activity, now, .. } = class;
        let answer_is_revealed = (activity.has_answer_for_students()
            && activity.reveals_answer(has_finished, *now))
            || activity.revealed_until.is_some_and(|until| {
                attempts.first().is_none_or(|it| it.state.created_at <= until)
            });
        let mut earlier_attempts: Vec<_> =
            attempts.into_iter().map(|entry| Attempt::new(entry, locale)).collect();
        Self {
            latest: earlier_attempts.pop().unwrap_or_else(|| Attempt::not_started(student)),
            earlier_attempts,
            mark: mark.and_then(MarkView::new),
            mark_waits,
            has_late_attempt,
            answer_is_revealed,
        }
    }
}

impl Classroom {
    /// In the order of the students' ids, which nobody's arrival changes between two pages.
    pub(crate) async fn students(
        &self,
        id: ActivityId,
        teacher: Option<Teacher>,
        page: PageRequest<StudentCursor>,
        locale: Locale,
    ) -> Result<ClassList> {
        let class = self.class(id, teacher).await?;
        let rest = class.students.keys().filter(|id| page.after.iter().all(|it| **id > it.0));
        let rest = rest.cloned().map(Ok::<_, Error>);
        let Page { items: ids, next_cursor } =
            Page::gather(rest, page.limit, |_| 0, |id| StudentCursor(id.clone()))?;
        let members = self.some_members(&class, &ids).await?.into_iter();
        let items = members.map(|member| StudentRow::new(member, &class, locale)).collect();
        Ok(ClassList { page: Page { items, next_cursor }, is_whole_class: class.is_whole })
    }

    /// The teachers' try-outs that have a message, oldest first.
    pub(crate) async fn trials(
        &self,
        id: ActivityId,
        teacher: Option<Teacher>,
        page: PageRequest<SessionId>,
        locale: Locale,
    ) -> Result<Page<Attempt>> {
        let visible = self.visible_students(id, teacher).await?;
        let mut trials =
            self.persistence.read(move |db| roster::load(db, id, RosterPart::Trials)).await?;
        trials.retain(|it| it.state.student_messages > 0 && visible.includes(&it.student.id));
        // A launched session's id begins with the time of its making.
        trials.sort_by_key(|entry| entry.state.id);
        let rest = trials.into_iter().filter(|it| Some(it.state.id) > page.after).map(Ok);
        let page = Page::gather(rest, page.limit, |_| 0, |entry| entry.state.id);
        page.map(|page| page.map(|entry| Attempt::new(entry, locale)))
    }
}
