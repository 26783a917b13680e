//! What each piece of a preparation implements.

use crate::domain::Result;
use crate::orchestrator::actor::OrchestratorState;
use crate::orchestrator::turn_context::TurnContext;

pub(crate) trait PreparationTask: Send + 'static {
    type Output: Send;

    /// It is run again, with less room, if a prompt was too long.
    async fn run(
        &self,
        shared: &OrchestratorState,
        context: &TurnContext<'_>,
    ) -> Result<Self::Output>;
}
