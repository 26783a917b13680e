//! Listing the export queue's rows.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{App, Caller, HandleRequest};
use crate::domain::{
    AuditEvent, ExportId, ExportState, Page, PageRequest, Result, SessionId, Time, named_enum,
};
use crate::persistence::access::audit_log;
use crate::persistence::delivery::pauses_and_holds;
use crate::persistence::delivery::queue::{self, QueueFilter, RowWithStudent};
use crate::persistence::{Connection, DbResult, MemoryBudget, SlowRead, sessions};

#[derive(Debug)]
pub(crate) struct ListQueue {
    pub filter: QueueFilter,
    pub page: PageRequest,
    /// A failed row's payload is a transcript, so the audit log records who gets any.
    pub with_payloads: bool,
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
            let page = queue::list(db, &self.filter, self.page)?;
            let page = match self.with_payloads {
                true => with_large_documents(db, page)?,
                false => page.map(|item| RowWithStudent { payload: None, ..item }),
            };
            Ok((page, pauses_and_holds::all(db)?))
        };
        let (page, pauses_and_holds) = app.persistence.read_slowly(SlowRead::Search, read).await?;
        if page.items.iter().any(|item| item.payload.is_some()) {
            record_listing(app, caller).await?;
        }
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

/// Once a day, since a program may watch the queue.
async fn record_listing(app: &App, caller: &Caller) -> Result<()> {
    const EVENT: AuditEvent = AuditEvent::QueuePayloadsListed {};
    let (actor, calendar) = (caller.principal.audit_actor(), app.config.calendar());
    let lister = actor.clone();
    if app.persistence.read(move |db| audit_log::has_today(db, &lister, &EVENT, calendar)).await? {
        return Ok(());
    }
    app.persistence.audit(actor, EVENT).await
}

/// A large session's document is not stored with its failed row, so it is read now. The page may
/// then end earlier.
fn with_large_documents(
    db: &mut Connection,
    Page { items, next_cursor }: Page<RowWithStudent>,
) -> DbResult<Page<RowWithStudent>> {
    let lacks = |item: &RowWithStudent| item.payload.is_none() && item.row.last_error.is_some();
    let ids: Vec<_> = items.iter().filter(|it| lacks(it)).map(|it| it.row.session_id).collect();
    let sizes = sessions::sizes::of(db, &ids)?;
    let items = items.into_iter().map(|mut item| {
        let id = item.row.session_id;
        if lacks(&item) && sizes.get(&id).is_some_and(|bytes| MemoryBudget::is_large(*bytes)) {
            let document = sessions::payloads(db, &[id])?.pop();
            item.payload = document.and_then(|it| serde_json::to_value(it).ok());
        }
        DbResult::Ok(item)
    });
    let page = Page::gather(items, u32::MAX, RowWithStudent::size, RowWithStudent::cursor)?;
    Ok(Page { next_cursor: page.next_cursor.or(next_cursor), ..page })
}
