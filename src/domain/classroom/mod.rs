//! Courses and their people, activities and their plans, and marks.

mod activity;
mod copies;
mod grant;
mod mark;
mod member;
mod plan;

pub(crate) use activity::{Activity, CourseId, Lineage, Link, Origin};
pub(crate) use copies::possible_plans;
pub(crate) use grant::{DeepLink, Grant, Review, Scope, Task, Teacher};
pub(crate) use mark::{GradebookState, Mark, Score};
pub(crate) use member::{Course, CourseRole, Listing, Member, MemberList, Visit};
pub(crate) use plan::{AuthoredPlan, Marking, Plan, PlanVersion};
