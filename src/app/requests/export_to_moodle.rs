//! `export_to_moodle`: try now, or join the attempt that runs, and wait for its outcome.
//!
//! The attempt is an ordinary one, claimed from the queue by whichever node gets to it. So this
//! waits by watching the row.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{App, Caller, HandleRequest, Permission, Request};
use crate::app::Events;
use crate::domain::rules::{Action, Effect};
use crate::domain::{
    Destination, Error, ErrorCode, Event, ExportPayload, ExportRow, ExportStatus, Locale, Result,
    SessionId, SessionStatus, Time, phrase,
};
use crate::persistence::delivery::queue::{self, RowWithPause};
use crate::persistence::sessions;

/// How often the row is read where no event says that it changed, as when another node holds it.
const POLL: Duration = Duration::from_millis(250);

/// Delivers an ended session to Moodle now, and waits for the outcome.
///
/// What Moodle already has is not sent again. After a failure, [`Error::export`] says whether the
/// queue will go on trying.
#[derive(Debug, Clone, actix::Message)]
#[rtype(result = "Result<ExportedSession, Error>")]
#[must_use = "a message does nothing until it is sent"]
pub struct ExportToMoodle {
    pub(crate) session_id: SessionId,
    pub(crate) expected: Option<Vec<ExpectedTurn>>,
}

/// A turn's number and its two texts, as the caller believes them to be stored.
pub(crate) type ExpectedTurn = (i64, Option<String>, Option<String>);

impl ExportToMoodle {
    /// Delivers this session's stored transcript.
    pub fn new(session_id: SessionId) -> Self {
        Self { session_id, expected: None }
    }

    /// Refuses the delivery unless the stored conversation is that of `payload`.
    pub fn export_payload(mut self, payload: ExportPayload) -> Self {
        self.expected = Some(texts(payload));
        self
    }
}

fn texts(payload: ExportPayload) -> Vec<ExpectedTurn> {
    let turns = payload.conversation.into_iter().map(|turn| {
        let student = turn.student_message.map(|message| message.content);
        (turn.turn.into(), student, turn.tutor_response.map(|message| message.content))
    });
    turns.collect()
}

/// The answer to [`ExportToMoodle`].
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ExportedSession {
    /// The session.
    pub session_id: SessionId,
    /// `exported`, unless another destination has yet to confirm.
    pub status: SessionStatus,
    /// When the last destination confirmed.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub exported_at: Option<Time>,
    /// `{"note_id"}`, or the reply of `moodle.function`.
    #[schema(value_type = Object)]
    pub moodle_response: Value,
    #[serde(skip)]
    pub(crate) locale: Locale,
}

impl Request for ExportToMoodle {}

impl HandleRequest for ExportToMoodle {
    type Reply = ExportedSession;

    fn access(&self) -> Permission {
        Permission::AgentOn(self.session_id)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<ExportedSession> {
        let id = self.session_id;
        if let Some(expected) = self.expected {
            let _turn = app.turn_to_read(id, None).await?;
            let stored = app.payload(id).await?;
            if stored.session_info.completed_at.is_some() && expected != texts(stored) {
                return Err(Error::invalid(phrase!("export-payload-differs")));
            }
        }
        let events = Events::new(app.events.resubscribe());
        let outcome = app.sessions.execute(caller.command(id, Action::ExportNow)).await?;
        let Effect::AwaitClaim(claim) = outcome.effect else {
            return Err(Error::internal("the rules claimed no export"));
        };
        let locale = outcome.state.locale;
        let row = await_claim(app, id, claim, events).await.map_err(|e| e.or_locale(locale))?;
        let state = app.persistence.read(move |db| sessions::find_state(db, id)).await?;
        let state = state.ok_or_else(Error::session_not_found)?;
        Ok(ExportedSession {
            session_id: id,
            status: state.status,
            exported_at: state.exported_at,
            moodle_response: row.receipt.unwrap_or_default(),
            locale,
        })
    }
}

/// The row, once it is delivered. The wait covers an attempt that holds the last free place, and
/// then this one's whole lease.
async fn await_claim(
    app: &App,
    id: SessionId,
    claim: u32,
    mut events: Events,
) -> Result<ExportRow> {
    let settings = &app.config.export;
    let deadline = Instant::now() + settings.timeout + settings.lease() + POLL;
    loop {
        let standing = app.persistence.read(move |db| queue::find(db, id, Destination::Moodle));
        let standing = standing.await?.ok_or_else(Error::session_not_found)?;
        let is_last_look = Instant::now() > deadline;
        if let Some(error) = refusal(&standing, claim, is_last_look) {
            return Err(error.with_export(standing.row.as_queued()));
        }
        match (standing.row.status, &app.background_actors) {
            (ExportStatus::Delivered, _) => return Ok(standing.row),
            (ExportStatus::Processing, _) | (_, None) => {}
            (_, Some(background_actors)) => {
                background_actors.exports.go_first(id, Destination::Moodle).await
            }
        }
        let _ = tokio::time::timeout(POLL, attempt_ended(&mut events, id)).await;
    }
}

async fn attempt_ended(events: &mut Events, id: SessionId) {
    while let Some(event) = events.next().await {
        if matches!(event, Event::ExportDelivered { session_id, .. } | Event::ExportFailed { session_id, .. } if session_id == id)
        {
            return;
        }
    }
}

/// Why the caller should stop waiting for a row that is not delivered, if they should.
fn refusal(
    RowWithPause { row, pause_and_hold, now }: &RowWithPause,
    claim: u32,
    is_last_look: bool,
) -> Option<Error> {
    let unavailable = |words| Error::new(ErrorCode::MoodleUnavailable, words);
    let failure = row.last_error.as_ref().map(|f| Error::new(f.code, f.phrase.clone()));
    let error = match row.status {
        ExportStatus::Delivered => return None,
        ExportStatus::Cancelled => {
            Error::new(ErrorCode::ExportNeedsReplay, phrase!("export-cancelled"))
        }
        ExportStatus::Dead => failure.filter(|error| !error.is_retryable()).unwrap_or_else(|| {
            Error::new(ErrorCode::ExportNeedsReplay, phrase!("export-given-up"))
        }),
        ExportStatus::Pending | ExportStatus::Failed if row.claims >= claim => {
            failure.unwrap_or_else(|| unavailable(phrase!("export-interrupted")))
        }
        ExportStatus::Pending | ExportStatus::Failed if pause_and_hold.paused => {
            unavailable(phrase!("export-paused"))
        }
        ExportStatus::Pending | ExportStatus::Failed if pause_and_hold.hold.is_some() => {
            unavailable(phrase!("export-held"))
        }
        _ if row.not_before > Some(*now) => unavailable(phrase!("export-must-wait")),
        // A retry can begin before the awaited attempt's failure is seen.
        ExportStatus::Processing if row.claims > claim && failure.is_some() => failure?,
        _ if is_last_look => Error::new(ErrorCode::ExportInProgress, phrase!("export-in-progress")),
        _ => return None,
    };
    let wait =
        row.next_retry_at.max(pause_and_hold.probe_at).and_then(|due| (due - *now).to_std().ok());
    Some(error.with_retry_after(wait.unwrap_or_default()))
}
