//! Courses and their people, activities and their plans, and marks.

mod activity;
mod copies;
mod ended_by;
mod grant;
mod mark;
mod member;
mod plan;
mod progress;

pub(crate) use activity::{Activity, CourseId, LaunchOrigin, LinkHistory, ResourceLink};
pub(crate) use copies::{is_copy, possible_plans};
pub(crate) use ended_by::EndedBy;
pub(crate) use grant::{DeepLink, RequestedWork, Teacher, TeacherTask, TokenGrant, TokenScope};
pub use mark::SessionMark;
pub(crate) use mark::{GradebookState, Mark, MarkSource, NewMark, Score};
pub(crate) use member::{Course, CourseRole, LaunchMembership, Member, MemberList, MemberListing};
pub(crate) use plan::{AuthoredPlan, Marking, Plan, PlanVersion, Reveal};
pub(crate) use progress::{Outcome, Progress};
