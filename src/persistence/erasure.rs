//! The one place where sessions are deleted.

use diesel::dsl::max;
use diesel::prelude::*;

use super::columns::{At, Count, Key, Name, Words};
use super::rows::{EventRow, QueueRow};
use super::schema::{
    artifacts, chat_messages, chat_sessions, erasures, export_queue, memories, observations,
    research_turns, session_events,
};
use super::{Connection, DbResult};
use crate::domain::{ExportRow, ExportStatus, SessionId, Time, TimelineItem};

/// What is stored of some of a student's sessions.
#[derive(Default)]
pub(crate) struct Holdings {
    pub sessions: Vec<SessionId>,
    pub messages: u32,
    pub exports: Vec<ExportRow>,
    /// The timeline's entries of attempts, which name their recipients. Oldest first.
    pub attempts: Vec<(SessionId, TimelineItem)>,
}

pub(crate) fn sessions_of(connection: &mut Connection, student: &str) -> DbResult<Vec<SessionId>> {
    let query = chat_sessions::table.filter(chat_sessions::student_id.eq(Words(student.into())));
    let query = query.select(chat_sessions::id).order(chat_sessions::created_at);
    let ids: Vec<Key> = on_both!(connection, |conn| query.load(conn))?;
    Ok(ids.into_iter().map(Key::id).collect())
}

pub(crate) fn holdings(connection: &mut Connection, sessions: &[SessionId]) -> DbResult<Holdings> {
    let ids = keys(sessions);
    let messages = chat_messages::table.filter(chat_messages::session_id.eq_any(&ids));
    let messages: i64 = on_both!(connection, |conn| messages.count().get_result(conn))?;
    let exports: Vec<QueueRow> = per_database!(connection, load_exports(&ids))?;
    let attempts: Vec<EventRow> = on_both!(connection, |conn| {
        session_events::table
            .filter(session_events::session_id.eq_any(&ids))
            .filter(session_events::kind.eq_any(["export_delivered", "export_failed"]))
            .order(session_events::id)
            .select(EventRow::as_select())
            .load(conn)
    })?;
    Ok(Holdings {
        sessions: sessions.to_vec(),
        messages: messages.try_into().unwrap_or(u32::MAX),
        exports: exports.into_iter().map(Into::into).collect(),
        attempts: attempts.into_iter().map(|row| (row.session_id.id(), row.into())).collect(),
    })
}

/// Whether this transaction now has the sessions to itself: no node writes one, or delivers one.
pub(crate) fn lock(connection: &mut Connection, sessions: &[SessionId]) -> DbResult<bool> {
    let ids = keys(sessions);
    if per_database!(connection, lock_free_sessions(&ids))?.len() < ids.len()
        || !per_database!(connection, lock_free_exports(&ids))?.is_empty()
    {
        return Ok(false);
    }
    let running = export_queue::table
        .filter(export_queue::session_id.eq_any(&ids))
        .filter(export_queue::status.eq(Name(ExportStatus::Processing)))
        .filter(export_queue::lease_expires_at.gt(At(connection.now()?)));
    Ok(on_both!(connection, |conn| running.count().get_result::<i64>(conn))? == 0)
}

/// Deletes the sessions with all that belongs to them, and records that it did.
pub(crate) fn delete(
    connection: &mut Connection,
    what: &Holdings,
    student_hash: &str,
) -> DbResult<()> {
    let ids = keys(&what.sessions);
    let record = diesel::insert_into(erasures::table).values((
        erasures::at.eq(At(connection.now()?)),
        erasures::student_hash.eq(student_hash),
        erasures::sessions.eq(Count(ids.len() as u32)),
        erasures::messages.eq(Count(what.messages)),
    ));
    macro_rules! delete {
        ($($table:ident.$column:ident),+) => {$(
            let rows = $table::table.filter($table::$column.eq_any(&ids));
            on_both!(connection, |conn| diesel::delete(rows).execute(conn))?;
        )+};
    }
    delete!(chat_messages.session_id, session_events.session_id, export_queue.session_id);
    delete!(
        research_turns.session_id,
        artifacts.session_id,
        observations.session_id,
        memories.session_id
    );
    delete!(chat_sessions.id);
    on_both!(connection, |conn| record.execute(conn))?;
    Ok(())
}

pub(crate) fn last_erased(
    connection: &mut Connection,
    student_hash: &str,
) -> DbResult<Option<Time>> {
    let query = erasures::table.filter(erasures::student_hash.eq(student_hash));
    let at: Option<At> =
        on_both!(connection, |conn| query.select(max(erasures::at)).get_result(conn))?;
    Ok(at.map(|at| at.0))
}

fn keys(sessions: &[SessionId]) -> Vec<Key> {
    sessions.iter().copied().map(Key::of).collect()
}
