//! The model's help in preparing an activity.

use super::{App, Caller, HandleRequest, Permission, model_not_configured};
use crate::domain::Result;
use crate::orchestrator::Preparation;

/// Admits one request for suggestions, or one rehearsal.
#[derive(Debug)]
pub(crate) struct BeginPreparation;

impl HandleRequest for BeginPreparation {
    type Reply = Preparation;

    fn access(&self) -> Permission {
        Permission::Prepares
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Preparation> {
        let orchestrator = app.orchestrator.as_ref().ok_or_else(model_not_configured)?;
        // A teacher's name in a timeline is unique only at their own platform.
        let teacher = caller.teacher().map(|teacher| teacher.person.id.clone());
        let name = teacher.unwrap_or_else(|| caller.principal.actor().as_str().into());
        orchestrator.prepare(name, caller.teacher().map(|teacher| teacher.course.id.clone()))
    }
}
