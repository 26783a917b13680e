//! Who is in an activity's class: those who came, and those whom the platform lists.
//!
//! Somebody who never came is known only from the list, which is not stored.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Classroom;
use super::visible_students::VisibleStudents;
use crate::domain::classroom::{
    Activity, CourseRole, Mark, Marking, Member, MemberList, MemberListing, Teacher,
};
use crate::domain::{ActivityId, Result, Student, Time};
use crate::persistence::access::platforms;
use crate::persistence::classroom::roster::{self, RosterEntry, RosterPart};
use crate::persistence::classroom::{closing, courses, marks};
use crate::persistence::{Connection, DbResult, SlowRead};

/// The students whom somebody may see, before any of their work is read.
pub(super) struct Class {
    pub activity: Activity,
    pub now: Time,
    /// False where the platform gave no list, so that those who never came are missing.
    pub is_whole: bool,
    /// By id. Only those who never came are described here. The others' sessions describe them.
    pub students: BTreeMap<String, Option<Student>>,
    late: HashSet<String>,
}

/// One student, with their work.
pub(super) struct ClassMember {
    pub student: Student,
    /// Oldest first. Only the last may have no message, and only while they can still write in it.
    pub attempts: Vec<RosterEntry>,
    pub mark: Option<Mark>,
    /// A teacher has let them work past the closing time, and they have yet to finish that attempt.
    pub has_late_attempt: bool,
}

impl ClassMember {
    /// The attempt whose mark for taking part waits for a teacher.
    pub(super) fn held_attempt(&self, marking: Marking) -> Option<&RosterEntry> {
        let latest = self.attempts.iter().rfind(|it| it.state.status.has_ended())?;
        let is_settled = self.mark.as_ref().is_some_and(|mark| mark.settles(latest.state.id));
        (marking == Marking::Participation && !is_settled && latest.is_no_attempt())
            .then_some(latest)
    }
}

impl Classroom {
    pub(super) async fn class(&self, id: ActivityId, teacher: Option<Teacher>) -> Result<Class> {
        let activity = self.activity(id).await?;
        let read = self.persistence.read(move |db| {
            let link = &activity.link;
            let url = courses::find(db, &link.course)?.members_url;
            let source = platforms::find(db, &link.course.issuer, &link.client_id)?.zip(url);
            let staff = courses::members(db, &link.course)?.into_iter().filter(Member::teaches);
            let staff: HashSet<_> = staff.map(|member| member.person_id).collect();
            let visible = VisibleStudents::of(db, &activity, teacher.as_ref())?;
            let students = roster::student_ids(db, id)?.into_iter().map(|id| (id, None)).collect();
            let (late, now) = (closing::late_students(db, id)?, db.now()?);
            Ok((Class { activity, now, is_whole: false, students, late }, source, staff, visible))
        });
        let (mut class, source, staff, visible) = read.await?;
        let is_student = |list: &MemberList, id: &String| {
            MemberListing::of(id, Some(list)) == MemberListing::As(CourseRole::Learner)
                && !staff.contains(id)
        };
        if let Some((platform, url)) = source {
            let link = &class.activity.link;
            let list_of =
                |link_id| self.member_list(&platform, (&link.course, link_id), Some(&url), false);
            // Outside the dates that Moodle restricts a link to, no student may open it.
            let list = match list_of(Some(&link.id)).await {
                Some(list) if !list.0.keys().any(|id| is_student(&list, id)) => list_of(None).await,
                list => list,
            };
            class.is_whole = list.is_some();
            for (id, (student, _)) in
                list.iter().flat_map(|list| list.0.iter().filter(|it| is_student(list, it.0)))
            {
                class.students.entry(id.clone()).or_insert_with(|| Some(student.clone()));
            }
        }
        class.students.retain(|id, _| visible.includes(id));
        Ok(class)
    }

    /// Every student of the class, in the order of their ids.
    pub(super) async fn members(&self, class: &Class) -> Result<Vec<ClassMember>> {
        let id = class.activity.id;
        let work = self
            .persistence
            .read_slowly(SlowRead::Report, move |db| load(db, id, RosterPart::AllStudents))
            .await?;
        Ok(class.with_work(class.students.keys(), work))
    }

    /// A page of them, in that order.
    pub(super) async fn some_members(
        &self,
        class: &Class,
        ids: &[String],
    ) -> Result<Vec<ClassMember>> {
        let (id, wanted) = (class.activity.id, ids.to_vec());
        let work = self.persistence.read(move |db| load(db, id, RosterPart::Students(&wanted)));
        Ok(class.with_work(ids.iter(), work.await?))
    }
}

impl Class {
    fn with_work<'a>(
        &self,
        ids: impl Iterator<Item = &'a String>,
        (entries, marks): (Vec<RosterEntry>, Vec<Mark>),
    ) -> Vec<ClassMember> {
        let mut marks: HashMap<_, _> =
            marks.into_iter().map(|mark| (mark.student_id.clone(), mark)).collect();
        let mut sessions = HashMap::<String, Vec<RosterEntry>>::new();
        for entry in entries {
            sessions.entry(entry.student.id.clone()).or_default().push(entry);
        }
        let member = |id: &String| {
            let mut attempts = sessions.remove(id).unwrap_or_default();
            // One who is in neither has just been erased.
            let known = attempts.last().map(|it| &it.student).or(self.students.get(id)?.as_ref());
            let (student, is_late) = (known?.clone(), self.late.contains(id));
            let can_write = is_late || !self.activity.is_closed(self.now);
            // A page that was opened before an edit, and never written in, leaves an empty session too.
            let blank = attempts.pop_if(|it| it.state.student_messages == 0).filter(|_| can_write);
            attempts.retain(|it| it.state.student_messages > 0);
            attempts.extend(blank);
            let is_done = |it: &RosterEntry| it.state.status.has_ended() && !it.state.is_set_aside;
            let has_late_attempt = is_late && !attempts.last().is_some_and(is_done);
            Some(ClassMember { student, attempts, mark: marks.remove(id), has_late_attempt })
        };
        ids.filter_map(member).collect()
    }
}

/// Sessions, oldest first, and their students' marks.
pub(super) fn load(
    db: &mut Connection,
    id: ActivityId,
    part: RosterPart<'_>,
) -> DbResult<(Vec<RosterEntry>, Vec<Mark>)> {
    let entries = roster::load(db, id, part)?;
    let ids: Vec<_> = entries.iter().map(|entry| entry.state.id).collect();
    Ok((entries, marks::of_sessions(db, &ids)?))
}
