//! All that a teacher means by an activity: launches, who sees whom, plans and copies, the class
//! list, closing times, marks and insights.
//!
//! ```text
//! a verified launch --> staff: who teaches, by the launch and the course's list
//!                   --> plans: the link's activity, with its plan or the choices of a copy
//!                   --> marks: for a teacher, a comparison with the gradebook
//! ```
//!
//! It keeps nothing that another node would need: what it learns goes to the database. What calls
//! a platform is not `Send`, and runs on the thread of its HTTP request.

mod class;
mod closing;
pub(crate) mod documents;
mod grouping;
mod insights;
mod launch;
mod marking;
mod marks;
mod misconceptions;
mod plans;
mod report;
mod staff;
mod student_terms;
mod students;
mod views;
mod visible_students;

use std::sync::Arc;

pub(crate) use closing::ClosingSweep;
pub(crate) use insights::Insights;
pub(crate) use launch::LaunchDecision;
pub(crate) use plans::PlanEdit;
pub(crate) use student_terms::StudentTerms;
pub(crate) use students::{Attempt, ClassList};
pub(crate) use views::{ActivityDetail, ActivityView, SelectContentForm};

use crate::config::Config;
use crate::domain::classroom::Activity;
use crate::domain::{ActivityId, Error, ErrorCode, Result, phrase};
use crate::lti::PlatformServices;
use crate::orchestrator::Orchestrator;
use crate::persistence::Persistence;
use crate::persistence::classroom::activities;
use crate::session::Sessions;

/// Clones are cheap, and work on any thread.
#[derive(Clone)]
pub(crate) struct Classroom {
    config: Arc<Config>,
    persistence: Persistence,
    sessions: Sessions,
    /// `None` with no model.
    orchestrator: Option<Orchestrator>,
    services: Arc<PlatformServices>,
    recent_lists: Arc<staff::RecentLists>,
    groupings: Arc<grouping::Groupings>,
    documents: documents::DocumentReader,
}

impl Classroom {
    pub(crate) fn new(
        config: Arc<Config>,
        persistence: Persistence,
        sessions: Sessions,
        orchestrator: Option<Orchestrator>,
        documents: documents::DocumentReader,
    ) -> Self {
        let services = Arc::new(PlatformServices::new(persistence.clone()));
        Self {
            config,
            persistence,
            sessions,
            orchestrator,
            services,
            recent_lists: Arc::default(),
            groupings: Arc::default(),
            documents,
        }
    }

    pub(crate) fn documents(&self) -> &documents::DocumentReader {
        &self.documents
    }

    pub(crate) async fn activity(&self, id: ActivityId) -> Result<Activity> {
        let found = self.persistence.read(move |db| activities::find(db, id)).await?;
        found.ok_or_else(activity_not_found)
    }
}

pub(crate) fn activity_not_found() -> Error {
    Error::new(ErrorCode::NotFound, phrase!("activity-not-found"))
}
