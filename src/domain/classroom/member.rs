//! Who teaches a course, and who only assists.
//!
//! Neither a launch nor the course's list tells alone. Moodle launches a non-editing teacher as an
//! instructor and lists them as a learner. It launches a teacher who has switched role as a
//! learner, and lists them as an instructor. It does not list managers and admins at all.

use std::collections::HashMap;

use chrono::TimeDelta;

use crate::domain::{Student, Time, named_enum};

/// With no list, a teacher who has switched role looks like one who has become a student. For this
/// long after they last taught, somebody who is not known to edit the course is taken for the first.
const REMEMBERED_WITHOUT_LIST: TimeDelta = TimeDelta::hours(12);

named_enum! {
    /// A role in a course, as a launch or the list names it.
    pub(crate) enum CourseRole {
        Learner = "learner",
        TeachingAssistant = "teaching_assistant",
        Instructor = "instructor",
    }
}

/// A course, as its launches have described it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Course {
    pub client_id: String,
    /// Where Names and Roles lists its people.
    pub members_url: Option<String>,
    /// When its teachers are next compared with that list.
    pub list_due_at: Option<Time>,
    /// The latest try to read the list succeeded.
    pub has_list: bool,
    /// Some launch has named a group.
    pub has_groups: bool,
}

/// A course's people, by their ids in the form of a student's.
#[derive(Debug, Default)]
pub(crate) struct MemberList(pub HashMap<String, (Student, CourseRole)>);

/// What the course's list says of one person.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MemberListing {
    /// The list could not be had.
    Unknown,
    Absent,
    As(CourseRole),
}

impl MemberListing {
    pub(crate) fn of(person_id: &str, list: Option<&MemberList>) -> Self {
        let find =
            |list: &MemberList| list.0.get(person_id).map_or(Self::Absent, |it| Self::As(it.1));
        list.map_or(Self::Unknown, find)
    }
}

/// What one launch says of its person.
#[derive(Debug, Clone)]
pub(crate) struct LaunchMembership {
    pub role: CourseRole,
    /// `None` where the platform does not send them.
    pub groups: Option<Vec<String>>,
    pub selects_content: bool,
}

/// Somebody who has launched from a course.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Member {
    pub person_id: String,
    pub groups: Vec<String>,
    /// The role and the time of their latest launch as a teacher, while they teach.
    pub taught_as: Option<CourseRole>,
    pub taught_at: Option<Time>,
    pub is_assistant: bool,
    /// A teacher's role in the latest list that was read, if they were in it.
    pub listed_as: Option<CourseRole>,
    pub has_selected_content: bool,
}

impl Member {
    /// A launch as a learner by somebody who teaches is a try-out.
    pub(crate) fn teaches(&self) -> bool {
        self.taught_as.is_some()
    }

    pub(crate) fn arrive(&mut self, visit: LaunchMembership, listing: MemberListing, now: Time) {
        if let Some(groups) = visit.groups {
            self.groups = groups;
        }
        if visit.role == CourseRole::Learner {
            self.follow(listing);
            let is_editor =
                self.has_selected_content || self.listed_as == Some(CourseRole::Instructor);
            let has_just_taught =
                self.taught_at.is_some_and(|at| now - at < REMEMBERED_WITHOUT_LIST);
            let is_student = match listing {
                MemberListing::As(role) => role == CourseRole::Learner,
                MemberListing::Unknown => !is_editor && !has_just_taught,
                MemberListing::Absent => false,
            };
            if is_student {
                self.stop_teaching();
            }
            return;
        }
        (self.taught_as, self.taught_at) = (Some(visit.role), Some(now));
        if visit.selects_content {
            // Only an editing teacher can, whatever an earlier list said.
            self.has_selected_content = true;
            self.listed_as.take_if(|role| *role != CourseRole::Instructor);
        }
        self.take_role(listing);
    }

    /// Takes in what a list says between launches. A teacher who has left it, or who is no longer
    /// an instructor in it, teaches again only after a launch that says so.
    pub(crate) fn follow(&mut self, listing: MemberListing) {
        use CourseRole::{Instructor, Learner};
        match (self.listed_as, listing) {
            (_, MemberListing::Unknown) => {}
            (Some(_), MemberListing::Absent) | (Some(Instructor), MemberListing::As(Learner)) => {
                self.stop_teaching();
            }
            _ if self.teaches() => self.take_role(listing),
            (_, MemberListing::As(role)) if role != Learner => {
                self.taught_as = Some(role);
                self.take_role(listing);
            }
            _ => {}
        }
    }

    fn take_role(&mut self, listing: MemberListing) {
        self.listed_as = match listing {
            MemberListing::Unknown => self.listed_as,
            MemberListing::Absent => None,
            MemberListing::As(role) => Some(role),
        };
        let is_lesser = |role: Option<_>| role.is_some_and(|role| role != CourseRole::Instructor);
        let may_be_confined = listing == MemberListing::Unknown
            && !self.groups.is_empty()
            && !self.has_selected_content;
        self.is_assistant =
            is_lesser(self.taught_as) || is_lesser(self.listed_as) || may_be_confined;
    }

    fn stop_teaching(&mut self) {
        let Self { person_id, groups, .. } = std::mem::take(self);
        *self = Self { person_id, groups, ..Self::default() };
    }
}
