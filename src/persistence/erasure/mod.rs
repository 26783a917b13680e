//! The one place where sessions are deleted.

use diesel::prelude::*;

use super::columns::{DbEnum, DbId, DbText, DbTime};
use super::monitoring::usage;
use super::rows::{EventRow, QueueRow};
use super::schema::{
    artifacts, chat_messages, chat_sessions, concerns, diagnoses, export_queue, memories,
    observations, research_turns, session_events, waiting_turns,
};
use super::sessions::chapter_texts;
use super::{Connection, DbResult, restores};
use crate::domain::{ChapterHash, ExportRow, ExportStatus, SessionId, Time, TimelineItem};

mod leftovers;
pub(crate) mod old_sessions;
pub(crate) mod records;

/// The timeline's entries that tell where a transcript was sent.
const TRACES: [&str; 4] =
    ["export_delivered", "export_failed", "export_requeued", "session_corrected"];

/// What is stored of some of a student's sessions.
pub(crate) struct StoredCounts {
    pub sessions: Vec<HeldSession>,
    pub messages: u32,
}

pub(crate) struct HeldSession {
    pub id: SessionId,
    /// In Moodle, as the session has them now.
    pub user: Option<String>,
    pub course: Option<String>,
    pub is_launched: bool,
    /// Set where the session came out of a backup, and so may have been delivered with no trace here.
    pub restored_at: Option<Time>,
    pub exports: Vec<ExportRow>,
    /// Its attempts and corrections, oldest first.
    pub traces: Vec<TimelineItem>,
}

/// A session, and whose it is.
pub(crate) struct SessionWithOwner {
    pub id: SessionId,
    pub student: String,
    pub created_at: Time,
}

/// Every session, oldest first.
pub(crate) fn owners(connection: &mut Connection) -> DbResult<Vec<SessionWithOwner>> {
    use chat_sessions::{created_at, id, student_id};
    let query = chat_sessions::table.select((id, student_id, created_at)).order(created_at);
    let rows: Vec<(DbId, DbText, DbTime)> = on_both!(connection, |conn| query.load(conn))?;
    let owned = |(key, DbText(student), DbTime(at)): (DbId, _, _)| SessionWithOwner {
        id: key.id(),
        student,
        created_at: at,
    };
    Ok(rows.into_iter().map(owned).collect())
}

/// Those of `sessions` that have not been erased.
pub(crate) fn remaining(
    connection: &mut Connection,
    sessions: &[SessionId],
) -> DbResult<Vec<SessionId>> {
    let query = chat_sessions::table.filter(chat_sessions::id.eq_any(DbId::all(sessions)));
    let ids: Vec<DbId> = on_both!(connection, |conn| query.select(chat_sessions::id).load(conn))?;
    Ok(ids.into_iter().map(DbId::id).collect())
}

pub(crate) fn sessions_of(connection: &mut Connection, student: &str) -> DbResult<Vec<SessionId>> {
    let query = chat_sessions::table.filter(chat_sessions::student_id.eq(DbText(student.into())));
    let query = query.select(chat_sessions::id).order(chat_sessions::created_at);
    let ids: Vec<DbId> = on_both!(connection, |conn| query.load(conn))?;
    Ok(ids.into_iter().map(DbId::id).collect())
}

pub(crate) fn holdings(
    connection: &mut Connection,
    sessions: &[SessionId],
) -> DbResult<StoredCounts> {
    let ids = DbId::all(sessions);
    let messages = chat_messages::table.filter(chat_messages::session_id.eq_any(&ids));
    let messages: i64 = on_both!(connection, |conn| messages.count().get_result(conn))?;
    let exports: Vec<QueueRow> = per_database!(connection, load_exports(&ids))?;
    let traces: Vec<EventRow> = on_both!(connection, |conn| {
        session_events::table
            .filter(session_events::session_id.eq_any(&ids))
            .filter(session_events::kind.eq_any(TRACES))
            .order(session_events::id)
            .select(EventRow::as_select())
            .load(conn)
    })?;
    type Row = (DbId, Option<DbText>, Option<DbText>, DbTime, bool, bool);
    let rows: Vec<Row> = on_both!(connection, |conn| {
        use chat_sessions::{
            activity_id, course_id, created_at, id, is_trial, student_external_id,
        };
        let is_launched = activity_id.is_not_null();
        let columns = (id, student_external_id, course_id, created_at, is_trial, is_launched);
        chat_sessions::table.filter(id.eq_any(&ids)).order(created_at).select(columns).load(conn)
    })?;
    let restored_at = restores::latest(connection)?;
    let mut exports: Vec<ExportRow> = exports.into_iter().map(Into::into).collect();
    let mut traces: Vec<(SessionId, TimelineItem)> =
        traces.into_iter().map(|row| (row.session_id.id(), row.into())).collect();
    let mut held = Vec::new();
    for (key, user, course, DbTime(created_at), is_trial, is_launched) in rows {
        let id = key.id();
        held.push(HeldSession {
            id,
            user: user.map(|user| user.0),
            course: course.map(|course| course.0),
            is_launched,
            restored_at: restored_at.filter(|at| created_at < *at && !is_trial),
            exports: exports.extract_if(.., |row| row.session_id == id).collect(),
            traces: traces.extract_if(.., |(of, _)| *of == id).map(|(_, item)| item).collect(),
        });
    }
    Ok(StoredCounts { sessions: held, messages: messages.try_into().unwrap_or(u32::MAX) })
}

/// Whether this transaction now has the sessions to itself: no node writes one, delivers one, or
/// counts its tokens.
pub(crate) fn lock(connection: &mut Connection, sessions: &[SessionId]) -> DbResult<bool> {
    let ids = DbId::all(sessions);
    if per_database!(connection, lock_free_sessions(&ids))?.len() < ids.len()
        || !per_database!(connection, lock_free_exports(&ids))?.is_empty()
        || !usage::lock(connection)?
    {
        return Ok(false);
    }
    let running = export_queue::table
        .filter(export_queue::session_id.eq_any(&ids))
        .filter(export_queue::status.eq(DbEnum(ExportStatus::Processing)))
        .filter(export_queue::lease_expires_at.gt(DbTime(connection.now()?)));
    Ok(on_both!(connection, |conn| running.count().get_result::<i64>(conn))? == 0)
}

/// Deletes the sessions with all that belongs to them, and all their students' lines of usage. The
/// caller [records](records::add) that in the same transaction.
pub(crate) fn delete(connection: &mut Connection, sessions: &[SessionId]) -> DbResult<()> {
    usage::forget_students(connection, sessions)?;
    delete_sessions(connection, sessions)
}

/// The same for retention, whose students may have other sessions and keep what those need.
pub(crate) fn delete_expired(connection: &mut Connection, sessions: &[SessionId]) -> DbResult<()> {
    let own = chat_sessions::table.filter(chat_sessions::id.eq_any(DbId::all(sessions)));
    let query = own.select((chat_sessions::student_id, chat_sessions::activity_id)).distinct();
    let owners: Vec<(DbText, Option<DbId>)> = on_both!(connection, |conn| query.load(conn))?;
    delete_sessions(connection, sessions)?;
    for (student, activity) in owners {
        leftovers::forget_usage(connection, &student)?;
        if let Some(activity) = activity {
            leftovers::forget_in_classroom(connection, &student, activity)?;
        }
    }
    Ok(())
}

fn delete_sessions(connection: &mut Connection, sessions: &[SessionId]) -> DbResult<()> {
    let ids = DbId::all(sessions);
    macro_rules! delete {
        ($($table:ident.$column:ident),+) => {$(
            let rows = $table::table.filter($table::$column.eq_any(&ids));
            connection.execute(diesel::delete(rows))?;
        )+};
    }
    delete!(chat_messages.session_id, session_events.session_id, export_queue.session_id);
    delete!(
        research_turns.session_id,
        artifacts.session_id,
        observations.session_id,
        memories.session_id
    );
    delete!(diagnoses.session_id, concerns.session_id, waiting_turns.session_id);
    let own = chat_sessions::table.filter(chat_sessions::id.eq_any(&ids));
    let query =
        own.select(chat_sessions::chapter_hash).distinct().order(chat_sessions::chapter_hash);
    let hashes: Vec<Option<String>> = on_both!(connection, |conn| query.load(conn))?;
    delete!(chat_sessions.id);
    chapter_texts::delete_unused(connection, hashes.into_iter().flatten().map(ChapterHash))
}
