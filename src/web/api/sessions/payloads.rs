//! What each action takes and gives.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::bodies::{MessageBody, MessageRole, SessionBody};
use crate::app::Redacted;
use crate::app::requests::{
    CreatedSession, ExportToMoodle, ExportedSession, Requeued, SavedMessage,
};
use crate::app::requests::{FinalizedForStudent, FinalizedSession};
use crate::domain::lenient::field;
use crate::domain::{Analysis, Destination, SessionId};
use crate::domain::{Session, StudentSession};

#[derive(Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
#[expect(dead_code, reason = "the action's name is read first, and then its payload's type")]
pub(super) enum ActionRequest {
    CreateSession { payload: Box<SessionBody> },
    SaveMessage { payload: Box<MessagePayload>, metadata: Option<Analysis> },
    FinalizeSession { payload: OneSession },
    ExportToMoodle { payload: ExportBody },
    RetryExport { payload: Option<RetryBody> },
    GetSessionStatus { payload: StatusBody },
}

/// The result of the action that was asked for.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "each action answers with its own result")]
pub(super) enum ActionResult {
    Created(Box<CreatedSession>),
    Saved(SavedMessage),
    Finalized(Box<Redacted<FinalizedSession, FinalizedForStudent>>),
    Exported(ExportedSession),
    Requeued(Requeued),
    Session(Box<Redacted<Session, StudentSession>>),
}

#[derive(Deserialize, ToSchema)]
#[expect(dead_code, reason = "each part is read by itself")]
pub(super) struct MessagePayload {
    #[serde(flatten)]
    session: OneSession,
    #[serde(flatten)]
    author: MessageRole,
    #[serde(flatten)]
    message: MessageBody,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct OneSession {
    #[serde(deserialize_with = "field::session_id")]
    pub session_id: SessionId,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct RetryBody {
    #[serde(default, deserialize_with = "field::session_id")]
    pub session_id: Option<SessionId>,
    pub destination: Option<Destination>,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct StatusBody {
    #[serde(deserialize_with = "field::session_id")]
    pub session_id: SessionId,
    #[serde(default)]
    pub include_messages: bool,
    /// With `false`, the chapter's text is not read, and is null in the answer.
    pub chapter_text: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct ExportBody {
    #[serde(deserialize_with = "field::session_id")]
    session_id: SessionId,
    /// The request is refused if its conversation is not the stored one.
    export_payload: Option<ExpectedPayload>,
}

#[derive(Deserialize, ToSchema)]
struct ExpectedPayload {
    conversation: Option<Vec<ExpectedTurn>>,
}

#[derive(Deserialize, ToSchema)]
struct ExpectedTurn {
    turn: i64,
    student_message: Option<ExpectedMessage>,
    tutor_response: Option<ExpectedMessage>,
}

#[derive(Deserialize, ToSchema)]
struct ExpectedMessage {
    content: Option<String>,
}

impl ExportBody {
    pub(super) fn into_message(self) -> ExportToMoodle {
        let content = |message: Option<ExpectedMessage>| message?.content;
        let texts =
            |it: ExpectedTurn| (it.turn, content(it.student_message), content(it.tutor_response));
        let turns = self.export_payload.and_then(|payload| payload.conversation);
        let expected = turns.map(|turns| turns.into_iter().map(texts).collect());
        ExportToMoodle { session_id: self.session_id, expected }
    }
}
