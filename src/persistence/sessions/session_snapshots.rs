//! Reading everything that is stored, for `verify`.

use std::collections::BTreeMap;

use diesel::prelude::*;

use crate::domain::rules::SessionSnapshot;
use crate::domain::{ExportRow, SessionId, SessionState};
use crate::persistence::columns::DbId;
use crate::persistence::rows::{DetailsRow, EventRow, MessageRow, QueueRow, StateRow};
use crate::persistence::schema::{
    artifacts, chat_messages, chat_sessions, concerns, diagnoses, export_queue, memories,
    observations, research_turns, session_events,
};
use crate::persistence::{Connection, DbError, DbResult, research};

/// A session, or why a row of it cannot be read.
pub(crate) type Examined = (SessionId, Result<SessionSnapshot, String>);

pub(crate) fn count_sessions(connection: &mut Connection) -> DbResult<u64> {
    let count: i64 = on_both!(connection, |conn| chat_sessions::table.count().get_result(conn))?;
    Ok(count.unsigned_abs())
}

/// The next sessions in the order of their ids. Where they are large, it is fewer than `limit`.
pub(crate) fn sessions_after(
    connection: &mut Connection,
    after: Option<SessionId>,
    limit: i64,
) -> DbResult<Vec<Examined>> {
    let ids: Vec<DbId> = on_both!(connection, |conn| {
        let mut query = chat_sessions::table.select(chat_sessions::id).into_boxed();
        if let Some(last) = after {
            query = query.filter(chat_sessions::id.gt(DbId::of(last)));
        }
        query.order(chat_sessions::id).limit(limit).load(conn)
    })?;
    let ids: Vec<SessionId> = ids.into_iter().map(DbId::id).collect();
    let first = super::sizes::groups(connection, &ids)?.into_iter().next();
    examine(connection, &DbId::all(&first.unwrap_or_default()))
}

/// Where a row cannot be read, each session is tried alone, so that the others are still checked.
fn examine(connection: &mut Connection, ids: &[DbId]) -> DbResult<Vec<Examined>> {
    match (gather(connection, ids), ids) {
        (Ok(found), _) => Ok(found.into_iter().map(|(id, snapshot)| (id, Ok(snapshot))).collect()),
        (Err(diesel::result::Error::DeserializationError(cause)), [id]) => {
            Ok(vec![(id.id(), Err(cause.to_string()))])
        }
        (Err(diesel::result::Error::DeserializationError(_)), _) => {
            let each: DbResult<Vec<_>> = ids.chunks(1).map(|id| examine(connection, id)).collect();
            Ok(each?.into_iter().flatten().collect())
        }
        (Err(cause), _) => Err(DbError::Query(cause)),
    }
}

fn gather(
    connection: &mut Connection,
    ids: &[DbId],
) -> QueryResult<BTreeMap<SessionId, SessionSnapshot>> {
    // Named types and one query to an expression: inferring them all at once takes the compiler ten seconds.
    let sessions: Vec<(StateRow, DetailsRow)> = on_both!(connection, |conn| {
        let sessions = chat_sessions::table.filter(chat_sessions::id.eq_any(ids));
        sessions.select((StateRow::as_select(), DetailsRow::as_select())).load(conn)
    })?;
    let messages: Vec<MessageRow> = on_both!(connection, |conn| {
        let messages = chat_messages::table.filter(chat_messages::session_id.eq_any(ids));
        messages.select(MessageRow::as_select()).load(conn)
    })?;
    let exports: Vec<QueueRow> = on_both!(connection, |conn| {
        let exports = export_queue::table.filter(export_queue::session_id.eq_any(ids));
        exports.select(QueueRow::as_select()).load(conn)
    })?;
    let events: Vec<EventRow> = on_both!(connection, |conn| {
        let events = session_events::table.filter(session_events::session_id.eq_any(ids));
        events.order(session_events::id).select(EventRow::as_select()).load(conn)
    })?;

    let (mut found, mut made) = (BTreeMap::new(), research::artifacts_of(connection, ids)?);
    for (row, _) in sessions {
        let (state, messages, exports, timeline) =
            (SessionState::from(row), vec![], vec![], vec![]);
        let artifacts = made.remove(&state.id).unwrap_or_default();
        found.insert(state.id, SessionSnapshot { state, messages, exports, artifacts, timeline });
    }
    for row in messages {
        found.entry(row.session_id.id()).and_modify(|e| e.messages.push(row.into()));
    }
    for row in exports.into_iter().map(ExportRow::from) {
        found.entry(row.session_id).and_modify(|e| e.exports.push(row));
    }
    for row in events {
        found.entry(row.session_id.id()).and_modify(|e| e.timeline.push(row.into()));
    }
    Ok(found)
}

/// The sessions that are gone, each with a table that still has rows of it.
pub(crate) fn orphans(connection: &mut Connection) -> DbResult<Vec<(SessionId, &'static str)>> {
    let mut orphans = Vec::new();
    macro_rules! search {
        ($($table:ident),+) => {$(
            let owner = chat_sessions::table.on(chat_sessions::id.eq($table::session_id));
            let query = $table::table.left_join(owner).filter(chat_sessions::id.is_null());
            let query = query.select($table::session_id).distinct();
            let ids: Vec<DbId> = on_both!(connection, |conn| query.load(conn))?;
            orphans.extend(ids.into_iter().map(|id| (id.id(), stringify!($table))));
        )+};
    }
    search!(
        chat_messages,
        export_queue,
        session_events,
        research_turns,
        artifacts,
        observations,
        memories,
        diagnoses,
        concerns
    );
    Ok(orphans)
}

/// What the database finds wrong with its own files.
pub(crate) fn damage(connection: &mut Connection) -> DbResult<Vec<String>> {
    Ok(per_database!(connection, damage())?)
}
