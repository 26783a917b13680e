//! SQLite's own statements. A writer holds the whole database, so nothing here locks a row, and
//! a statement costs no round trip, so a batch is a loop over prepared ones.

use std::path::Path;
use std::time::{Duration, Instant};

use chrono::{SubsecRound, Utc};
use diesel::connection::SimpleConnection;
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::Text;
use diesel_migrations::{EmbeddedMigrations, embed_migrations};

use super::columns::{At, Count, Key, Name};
use super::connection::Access;
use super::rows::{BatchRows, MessageRow, QueueRow, StateRow};
use super::schema::{chat_messages, chat_sessions, export_queue, session_events};
use super::{DbError, DbResult};
use crate::domain::{Destination, Time};

pub(super) const MIGRATIONS: EmbeddedMigrations = embed_migrations!("migrations/sqlite");

const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

const PRAGMAS: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;";

pub(super) fn connect(path: &Path) -> DbResult<SqliteConnection> {
    let mut conn = SqliteConnection::establish(&path.to_string_lossy())
        .map_err(|cause| DbError::Unavailable(cause.to_string()))?;
    conn.batch_execute(&format!("PRAGMA busy_timeout = {}", BUSY_TIMEOUT.as_millis()))?;

    // Two processes that turn a new file to WAL together can refuse each other without waiting.
    let deadline = Instant::now() + BUSY_TIMEOUT;
    while let Err(cause) = conn.batch_execute(PRAGMAS) {
        if Instant::now() > deadline || !cause.to_string().contains("locked") {
            return Err(cause.into());
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(conn)
}

/// A write takes the lock at once: one that began as a read could not wait for it later.
pub(super) fn begin(access: Access) -> &'static str {
    match access {
        Access::Read | Access::Scan => "BEGIN",
        Access::Write | Access::Migrate => "BEGIN IMMEDIATE",
    }
}

pub(super) fn now(_: &mut SqliteConnection) -> QueryResult<Time> {
    Ok(Utc::now().trunc_subsecs(6))
}

pub(super) fn names_reserved_elsewhere(
    _: &mut SqliteConnection,
    _: &[String],
) -> QueryResult<Vec<String>> {
    Ok(Vec::new())
}

pub(super) fn lock_free_sessions(
    conn: &mut SqliteConnection,
    ids: &[Key],
) -> QueryResult<Vec<StateRow>> {
    load_each(ids, |id| chat_sessions::table.find(id).select(StateRow::as_select()).load(conn))
}

pub(super) fn lock_exports(
    conn: &mut SqliteConnection,
    sessions: &[Key],
) -> QueryResult<Vec<QueueRow>> {
    load_each(sessions, |id| {
        let rows = export_queue::table.filter(export_queue::session_id.eq(id));
        rows.select(QueueRow::as_select()).load(conn)
    })
}

pub(super) fn load_turns(
    conn: &mut SqliteConnection,
    turns: &[(Key, Count)],
) -> QueryResult<Vec<MessageRow>> {
    load_each(turns, |(id, turn)| {
        chat_messages::table
            .filter(chat_messages::session_id.eq(id))
            .filter(chat_messages::turn_number.eq(turn))
            .select(MessageRow::as_select())
            .load(conn)
    })
}

pub(super) fn store(conn: &mut SqliteConnection, rows: &BatchRows) -> QueryResult<()> {
    for (origin, progress, details) in &rows.new_sessions {
        let insert = diesel::insert_into(chat_sessions::table);
        insert.values((origin, progress, details)).execute(conn)?;
    }
    for StateRow { origin, progress } in &rows.sessions {
        let session = chat_sessions::table.find(origin.id);
        diesel::update(session).set(progress).execute(conn)?;
    }
    for message in &rows.messages {
        diesel::insert_into(chat_messages::table).values(message).execute(conn)?;
    }
    for export in &rows.exports {
        let insert = diesel::insert_into(export_queue::table).values(export);
        insert.on_conflict(export_queue::id).do_update().set(export).execute(conn)?;
    }
    for event in &rows.events {
        diesel::insert_into(session_events::table).values(event).execute(conn)?;
    }
    Ok(())
}

pub(super) fn lock_due_exports(
    conn: &mut SqliteConnection,
    destination: Destination,
    now: Time,
    limit: i64,
) -> QueryResult<Vec<Key>> {
    export_queue::table
        .filter(export_queue::destination.eq(Name(destination)))
        .filter(export_queue::next_retry_at.le(At(now)))
        .order(export_queue::next_retry_at)
        .limit(limit)
        .select(export_queue::id)
        .load(conn)
}

pub(super) fn lock_due_exports_of(
    conn: &mut SqliteConnection,
    destination: Destination,
    now: Time,
    sessions: &[Key],
) -> QueryResult<Vec<Key>> {
    export_queue::table
        .filter(export_queue::session_id.eq_any(sessions))
        .filter(export_queue::destination.eq(Name(destination)))
        .filter(export_queue::next_retry_at.le(At(now)))
        .select(export_queue::id)
        .load(conn)
}

fn load_each<K, T>(keys: &[K], load: impl FnMut(&K) -> QueryResult<Vec<T>>) -> QueryResult<Vec<T>> {
    let rows: QueryResult<Vec<_>> = keys.iter().map(load).collect();
    Ok(rows?.into_iter().flatten().collect())
}

pub(super) fn damage(conn: &mut SqliteConnection) -> QueryResult<Vec<String>> {
    let report =
        sql::<Text>("integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'");
    diesel::select(report).load(conn).or_else(|cause| match cause.to_string() {
        said if said.contains("malformed") => Ok(vec![said]),
        _ => Err(cause),
    })
}
