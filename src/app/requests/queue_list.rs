//! Listing the export queue's rows.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{App, Caller, HandleRequest};
use crate::domain::{
    ExportId, ExportState, Page, PageRequest, Result, SessionId, Time, named_enum,
};
use crate::persistence::SlowRead;
use crate::persistence::delivery::pauses_and_holds;
use crate::persistence::delivery::queue::{self, QueueFilter, RowWithStudent};

#[derive(Debug)]
pub(crate) struct ListQueue {
    pub filter: QueueFilter,
    pub page: PageRequest,
}

/// A row of the export queue.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct QueueItem {
    id: ExportId,
    pub session_id: SessionId,
    pub student_id: String,
    pub student_name: Option<String>,
    #[serde(flatten)]
    pub state: ExportState,
    /// What must happen before a waiting row can go, however due it is.
    pub waiting_for: Option<Obstacle>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    /// The document of the last failed attempt, until one succeeds.
    #[schema(value_type = Option<Object>)]
    payload: Option<Value>,
}

named_enum! {
    pub(crate) enum Obstacle {
        /// The settings no longer name the destination.
        Settings = "settings",
        /// The destination is paused.
        Resume = "resume",
        /// The destination is held.
        Recovery = "recovery",
    }
}

impl HandleRequest for ListQueue {
    type Reply = Page<QueueItem>;

    async fn handle(self, app: &App, caller: &Caller) -> Result<Page<QueueItem>> {
        let read = move |db: &mut _| {
            Ok((queue::list(db, &self.filter, self.page)?, pauses_and_holds::all(db)?))
        };
        let (page, pauses_and_holds) = app.persistence.read_slowly(SlowRead::Search, read).await?;
        let (routing, locale) = (app.config.routing(), caller.language_or(app.config.locale));
        let obstacle = |destination| match pauses_and_holds.of(destination) {
            _ if !routing.reaches(destination) => Some(Obstacle::Settings),
            pause_and_hold if pause_and_hold.paused => Some(Obstacle::Resume),
            pause_and_hold => pause_and_hold.hold.map(|_| Obstacle::Recovery),
        };
        Ok(page.map(|RowWithStudent { row, student_id, student_name, payload }| QueueItem {
            id: row.id,
            session_id: row.session_id,
            student_id,
            student_name,
            state: row.view(|phrase| locale.say(phrase)),
            waiting_for: obstacle(row.destination).filter(|_| row.status.is_waiting()),
            created_at: row.created_at,
            payload,
        }))
    }
}
