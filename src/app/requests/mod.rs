//! The typed messages. An action, its route, a command and an internal agent all send the same
//! one, so its checks and its permission exist once.

mod activities;
mod artifacts;
mod chat;
mod class;
mod correct_session;
mod create_session;
mod export_to_moodle;
mod finalize_session;
mod keys;
mod monitoring;
mod platforms;
mod queue;
mod queue_list;
mod read_session;
mod save_message;
mod take_turn;

pub use artifacts::ListArtifacts;
pub use create_session::{CreateSession, CreatedSession};
pub use export_to_moodle::{ExportToMoodle, ExportedSession};
pub use finalize_session::{FinalizeSession, FinalizedSession};
pub use queue::{Requeued, RetryExport};
pub use read_session::GetSessionStatus;
pub use save_message::{SaveMessage, SavedMessage};
pub use take_turn::TakeTurn;

pub(crate) use activities::{
    DeepLinkReply, GetActivityDetail, GetSelectContentForm, ListActivities, SavePlan,
    SelectContent, Trial, TryActivity,
};
pub(crate) use artifacts::{ArtifactPage, GetArtifacts};
pub(crate) use chat::{Chat, GetChat};
pub(crate) use class::{ClassFilter, ListStudents, ListTrials, RestartStudent, SendMarkAgain};
pub(crate) use correct_session::CorrectSession;
pub(crate) use finalize_session::FinalizedForStudent;
pub(crate) use keys::{CreateKey, ListKeys, RevokeKey, SignIn};
pub(crate) use monitoring::{
    DeliveryHistory, GetDeliveryHistory, GetMetrics, GetSnapshot, Watch, Watching,
};
pub(crate) use platforms::{AddPlatform, Invite, ListPlatforms, RemovePlatform};
pub(crate) use queue::{CancelExports, Cancelled, Paused, ReplayExports, SetPaused};
pub(crate) use queue_list::{ListQueue, Obstacle, QueueItem};
pub(crate) use read_session::{GetTimeline, GetTranscript, ListSessions};
pub(crate) use take_turn::{FollowTurn, model_not_configured};

use super::permissions::Access;
use super::{App, Caller};
use crate::domain::{Error, ExportPayload, Result, SessionId, StoredSession};
use crate::persistence::sessions;

/// A message that [`Organizer::send`](crate::Organizer::send) and a
/// [`recipient`](crate::Organizer::recipient) take. Only this crate implements it.
#[allow(private_bounds)]
pub trait Request:
    Handle + actix::Message<Result = Result<<Self as Handle>::Reply>> + 'static
{
}

pub(crate) trait Handle: Send + Sized {
    type Reply: Send;

    fn access(&self) -> Access;

    fn handle(self, app: &App, caller: &Caller)
    -> impl Future<Output = Result<Self::Reply>> + Send;
}

impl App {
    async fn session(&self, id: SessionId, with_messages: bool) -> Result<StoredSession> {
        let find = if with_messages { sessions::find_with_messages } else { sessions::find };
        let session = self.persistence.read(move |db| find(db, id)).await?;
        session.ok_or_else(Error::session_not_found)
    }

    async fn payload(&self, id: SessionId) -> Result<ExportPayload> {
        let mut found = self.persistence.read(move |db| sessions::payloads(db, &[id])).await?;
        found.pop().ok_or_else(Error::session_not_found)
    }
}

impl Caller {
    /// A teacher reads the expected answer in the plan, where one that is borrowed is kept from them.
    fn view(&self, mut session: StoredSession) -> crate::domain::Session {
        session.details.question.expected_answer.take_if(|_| self.teacher().is_some());
        let locale = self.language_or(session.state.locale);
        session.into_view(|phrase| locale.say(phrase))
    }
}
