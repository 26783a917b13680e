//! What a verified launch leads to.

use super::visible_students::VisibleStudents;
use super::{Classroom, plans, staff};
use crate::domain::classroom::{
    Activity, CourseRole, Member, MemberList, MemberListing, RequestedWork, Teacher, TeacherTask,
};
use crate::domain::{ChangedBy, Platform, Result, Time};
use crate::lti::{Launch, LaunchMessage, LaunchRefusal};
use crate::persistence::access::platforms;
use crate::persistence::classroom::roster::RosterPart;
use crate::persistence::classroom::{courses, plans as stored_plans, roster};
use crate::persistence::{Connection, DbResult};

pub(crate) enum LaunchDecision {
    /// Somebody who teaches the course and launches as a learner has switched role, and gets a trial.
    Student {
        activity: Box<Activity>,
        is_trial: bool,
    },
    Teacher(TeacherTask),
}

impl Classroom {
    pub(crate) async fn admit(
        &self,
        launch: &Launch,
        platform: &Platform,
    ) -> Result<LaunchDecision> {
        let member = self.note_arrival(launch, platform).await?;
        let is_learner = launch.visit.role == CourseRole::Learner;
        let opened = match &launch.message {
            LaunchMessage::SelectContent(_) if is_learner || member.is_assistant => {
                return Err(LaunchRefusal::Role.into());
            }
            LaunchMessage::SelectContent(request) => {
                // It comes from no link, so it has the registration's parameters alone.
                let (platform, are_sent) = (platform.clone(), launch.visit.groups.is_some());
                self.persistence
                    .write(move |db| platforms::note_groups(db, &platform, are_sent))
                    .await?;
                return Ok(LaunchDecision::Teacher(TeacherTask::SelectContent(request.clone())));
            }
            LaunchMessage::Open(opened) => opened,
        };

        // The launch may bring a plan with a later closing time.
        self.hand_in_if_due(|due| due.link_id == opened.link.id).await?;
        let (link, lineage, site) = (opened.link.clone(), opened.lineage.clone(), platform.clone());
        let open = self.persistence.write(move |db| {
            let find = |id| stored_plans::find_draft(db, &site.issuer, id);
            let draft = lineage.draft.map(find).transpose()?.flatten();
            if !(link.sends_groups && draft.iter().any(|draft| draft.asks_for_groups)) {
                platforms::note_groups(db, &site, link.sends_groups)?;
            }
            plans::open_link(db, &link, &lineage, draft)
        });
        let (activity, marking_before) = open.await?;
        if activity.marking() != marking_before {
            self.follow_marking(&activity, marking_before, ChangedBy::Launch).await?;
        }
        if is_learner {
            let author = activity.saved.as_ref().and_then(|it| it.authored.author.as_ref());
            let is_unlisted_author =
                launch.members_url.is_none() && author == Some(&member.person_id);
            let is_trial = member.teaches() || is_unlisted_author;
            return Ok(LaunchDecision::Student { activity: Box::new(activity), is_trial });
        }

        self.compare_with_gradebook(&activity, platform, opened).await;
        let (id, mut review) = (activity.id, None);
        if let Some(user_id) = opened.for_user.clone() {
            let teacher = Teacher {
                person: launch.person.clone(),
                course: launch.course.clone(),
                locale: launch.locale,
                task: TeacherTask::Teach { activity: id, review: None },
                is_assistant: member.is_assistant,
                groups: member.groups,
            };
            let find = move |db: &mut _| work_of(db, &activity, &teacher, &user_id);
            review = Some(self.persistence.read(find).await?);
        }
        Ok(LaunchDecision::Teacher(TeacherTask::Teach { activity: id, review }))
    }

    /// Records what the launch and the course's list say of the person, and returns them as they
    /// now stand.
    async fn note_arrival(&self, launch: &Launch, platform: &Platform) -> Result<Member> {
        let (id, person) = (launch.course.clone(), launch.person.id.clone());
        let known = self.persistence.read(move |db| {
            Ok((courses::find(db, &id)?.members_url, courses::member(db, &id, &person)?))
        });
        let (known_url, known) = known.await?;
        let url = match launch.message {
            LaunchMessage::Open(_) => launch.members_url.clone(),
            LaunchMessage::SelectContent(_) => launch.members_url.clone().or(known_url),
        };
        // A student who has been here before needs no list, and a new one shares a recent one.
        let is_staff =
            launch.visit.role != CourseRole::Learner || known.as_ref().is_some_and(Member::teaches);
        let list = match is_staff || known.is_none() {
            true => {
                self.member_list(platform, (&launch.course, None), url.as_deref(), is_staff).await
            }
            false => None,
        };

        let (launch, client_id) = (launch.clone(), platform.client_id.clone());
        let store = self.persistence.write(move |db| {
            let (mut course, now) = courses::lock(db, &launch.course)?;
            (course.client_id, course.members_url) = (client_id, url);
            course.has_groups |= launch.visit.groups.iter().any(|groups| !groups.is_empty());
            if is_staff {
                staff::follow_list(db, (&launch.course, &mut course), list.as_deref(), now)?;
            }
            courses::store(db, &launch.course, &course)?;
            arrive(db, &launch, list.as_deref(), now)
        });
        store.await
    }
}

fn arrive(
    db: &mut Connection,
    launch: &Launch,
    list: Option<&MemberList>,
    now: Time,
) -> DbResult<Member> {
    let (course, person_id) = (&launch.course, launch.person.id.clone());
    let (before, listing) =
        (courses::member(db, course, &person_id)?, MemberListing::of(&person_id, list));
    let mut member = before.clone().unwrap_or(Member { person_id, ..Member::default() });
    member.arrive(launch.visit.clone(), listing, now);
    staff::store_change(db, course, before.as_ref(), &member)?;
    Ok(member)
}

/// The attempt that a user's mark is for: their latest that has ended, or else their latest.
/// Anybody who can launch can name any user, so the name gives no right.
fn work_of(
    db: &mut Connection,
    activity: &Activity,
    teacher: &Teacher,
    user_id: &str,
) -> DbResult<RequestedWork> {
    let visible_students = VisibleStudents::of(db, activity, Some(teacher))?;
    let theirs =
        roster::load(db, activity.id, RosterPart::AllStudents)?.into_iter().filter(|entry| {
            entry.student.external_id.as_deref() == Some(user_id)
                && visible_students.includes(&entry.student.id)
        });
    let best = theirs.max_by_key(|entry| entry.state.status.has_ended());
    Ok(best.map_or(RequestedWork::NotFound, |entry| RequestedWork::Of(entry.state.id)))
}
