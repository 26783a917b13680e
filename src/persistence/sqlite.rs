//! SQLite's own statements. A writer holds the whole database, so nothing here locks a row, and
//! a statement costs no round trip, so a batch is a loop over prepared ones.

use std::path::Path;
use std::time::{Duration, Instant};

use chrono::{SubsecRound, Utc};
use diesel::connection::{AnsiTransactionManager, SimpleConnection};
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Bool, Integer, Nullable, Text};
use diesel_migrations::{EmbeddedMigrations, embed_migrations};
use uuid::Uuid;

use super::columns::sql::{SqlId, SqlJson, SqlTime};
use super::columns::{DbCount, DbEnum, DbId, DbText};
use super::connection::TransactionKind;
use super::lease::Lease;
use super::rows::{BatchRows, EventRow, MemoryRow, MessageRow, QueueRow, StateRow};
use super::schema::{chat_messages, chat_sessions, export_queue, session_events};
use super::statement::{Statement, kept_as};
use super::{DbError, DbResult};
use crate::domain::{ChapterHash, MemoryKind, Time};

pub(super) const MIGRATIONS: EmbeddedMigrations = embed_migrations!("migrations/sqlite");

const LONGEST_LOCK: Duration = Duration::from_secs(5);

const PRAGMAS: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA cache_size = -4096;
    PRAGMA wal_autocheckpoint = 8000;
    PRAGMA journal_size_limit = 67108864;";

define_sql_function!(fn hash_of_chapter(stored: Text) -> Text);

/// Defines what the migrations call, and SQLite lacks.
pub(super) fn define_functions(conn: &mut SqliteConnection) -> QueryResult<()> {
    hash_of_chapter_utils::register_impl(conn, |DbText(text)| ChapterHash::of(&text).0)
}

pub(super) fn connect(path: &Path) -> DbResult<SqliteConnection> {
    let mut conn = SqliteConnection::establish(&path.to_string_lossy())
        .map_err(|cause| DbError::Unavailable(cause.to_string()))?;
    conn.batch_execute("PRAGMA busy_timeout = 5000")?;
    // Two processes that turn a new file to WAL together can refuse each other without waiting.
    while_locked(|| conn.batch_execute(PRAGMAS))?;
    Ok(conn)
}

/// A write takes the lock at once: one that began as a read could not wait for it later.
///
/// SQLite's own wait looks only ten times a second, so it would miss the gaps between the batches
/// of a busy server in another process.
pub(super) fn begin(conn: &mut SqliteConnection, access: TransactionKind) -> QueryResult<()> {
    let sql = match access {
        TransactionKind::Read
        | TransactionKind::Lookup
        | TransactionKind::Watch
        | TransactionKind::Scan
        | TransactionKind::Bare => "BEGIN",
        TransactionKind::Write | TransactionKind::Migrate => {
            "PRAGMA busy_timeout = 0; BEGIN IMMEDIATE; PRAGMA busy_timeout = 5000"
        }
    };
    // Another process may be upgrading the database, which takes longer than any write.
    let is_start = matches!(access, TransactionKind::Migrate);
    let patience = if is_start { 6 * LONGEST_LOCK } else { LONGEST_LOCK };
    while_locked_for(patience, || AnsiTransactionManager::begin_transaction_sql(conn, sql))
}

fn while_locked(attempt: impl FnMut() -> QueryResult<()>) -> QueryResult<()> {
    while_locked_for(LONGEST_LOCK, attempt)
}

pub(super) fn while_locked_for(
    patience: Duration,
    mut attempt: impl FnMut() -> QueryResult<()>,
) -> QueryResult<()> {
    let deadline = Instant::now() + patience;
    loop {
        match attempt() {
            Err(cause) if Instant::now() < deadline && cause.to_string().contains("locked") => {
                std::thread::sleep(Duration::from_micros(500));
            }
            result => return result,
        }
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
    ids: &[DbId],
) -> QueryResult<Vec<StateRow>> {
    load_each(ids, |id| chat_sessions::table.find(id).select(StateRow::as_select()).load(conn))
}

pub(super) fn lock_free_exports(_: &mut SqliteConnection, _: &[DbId]) -> QueryResult<Vec<DbId>> {
    Ok(Vec::new())
}

pub(super) fn lock_chapter_text(_: &mut SqliteConnection, _: &str) -> QueryResult<()> {
    Ok(())
}

pub(super) fn load_exports(
    conn: &mut SqliteConnection,
    sessions: &[DbId],
) -> QueryResult<Vec<QueueRow>> {
    load_each(sessions, |id| {
        let rows = export_queue::table.filter(export_queue::session_id.eq(id));
        rows.select(QueueRow::as_select()).load(conn)
    })
}

pub(super) fn load_turns(
    conn: &mut SqliteConnection,
    turns: &[(DbId, DbCount)],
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
    for session in &rows.sessions {
        store_progress(conn, session)?;
    }
    for message in &rows.messages {
        kept_as::<MessageRow, _>(diesel::insert_into(chat_messages::table).values(message))
            .execute(conn)?;
    }
    for export in &rows.exports {
        store_export(conn, export)?;
    }
    for event in &rows.events {
        kept_as::<EventRow, _>(diesel::insert_into(session_events::table).values(event))
            .execute(conn)?;
    }
    Ok(())
}

fn store_progress(
    conn: &mut SqliteConnection,
    StateRow { origin, progress, message_bytes, .. }: &StateRow,
) -> QueryResult<usize> {
    let update = Statement::<_>::new(
        "UPDATE chat_sessions
         SET (status, interactions_remaining, student_messages, overtaken_turns, flagged,
              retry_count, last_activity_at, completed_at, exported_at, message_bytes)
           = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         WHERE id = ?",
    )
    .bind::<Text>(progress.status)
    .bind::<Nullable<Integer>>(progress.interactions_remaining)
    .bind::<Integer>(progress.student_messages)
    .bind::<Integer>(progress.overtaken_turns)
    .bind::<Bool>(progress.flagged)
    .bind::<Integer>(progress.retry_count)
    .bind::<SqlTime>(progress.last_activity_at)
    .bind::<Nullable<SqlTime>>(progress.completed_at)
    .bind::<Nullable<SqlTime>>(progress.exported_at)
    .bind::<BigInt>(*message_bytes)
    .bind::<SqlId>(origin.id);
    kept_as::<StateRow, _>(update).execute(conn)
}

fn store_export(conn: &mut SqliteConnection, row: &QueueRow) -> QueryResult<usize> {
    Statement::<_>::new(
        "INSERT INTO export_queue (id, session_id, destination, created_at, claims, status,
             retry_count, next_retry_at, lease_expires_at, not_before, queued_at, last_error, receipt)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (id) DO UPDATE
         SET (status, retry_count, next_retry_at, lease_expires_at, not_before, queued_at,
              last_error, receipt)
           = (excluded.status, excluded.retry_count, excluded.next_retry_at,
              excluded.lease_expires_at, excluded.not_before, excluded.queued_at,
              excluded.last_error, excluded.receipt)",
    )
    .bind::<SqlId>(row.id)
    .bind::<SqlId>(row.session_id)
    .bind::<Text>(row.destination)
    .bind::<SqlTime>(row.created_at)
    .bind::<Integer>(row.claims)
    .bind::<Text>(row.status)
    .bind::<Integer>(row.retry_count)
    .bind::<Nullable<SqlTime>>(row.next_retry_at)
    .bind::<Nullable<SqlTime>>(row.lease_expires_at)
    .bind::<Nullable<SqlTime>>(row.not_before)
    .bind::<SqlTime>(row.queued_at)
    .bind::<Nullable<SqlJson>>(row.last_error.as_ref())
    .bind::<Nullable<SqlJson>>(row.receipt.as_ref())
    .execute(conn)
}

/// Leases the longest due rows, and returns their sessions and claim numbers.
pub(super) fn lease_due_exports(
    conn: &mut SqliteConnection,
    lease: Lease,
    limit: i64,
) -> QueryResult<Vec<(DbId, DbCount)>> {
    // A bare `LIMIT ?` would have the statement planned again for each value.
    let sql = "UPDATE export_queue
         SET status = 'processing', claims = claims + 1, next_retry_at = NULL, lease_expires_at = ?
         WHERE rowid IN (
             SELECT rowid FROM export_queue WHERE destination = ? AND next_retry_at <= ?
             ORDER BY next_retry_at LIMIT +?
         )
         RETURNING session_id, claims";
    lease.statement(sql).bind::<BigInt>(limit).load(conn)
}

pub(super) fn lease_due_export_of(
    conn: &mut SqliteConnection,
    lease: Lease,
    session: DbId,
) -> QueryResult<Vec<(DbId, DbCount)>> {
    let sql = "UPDATE export_queue
         SET status = 'processing', claims = claims + 1, next_retry_at = NULL, lease_expires_at = ?
         WHERE destination = ? AND next_retry_at <= ? AND session_id = ?
         RETURNING session_id, claims";
    lease.statement(sql).bind::<SqlId>(session).load(conn)
}

/// The index narrows the search to the sessions, and the join makes sure of it.
pub(super) fn search_memories(
    conn: &mut SqliteConnection,
    sessions: &[DbId],
    kind: DbEnum<MemoryKind>,
    terms: &[String],
    limit: i64,
) -> QueryResult<Vec<MemoryRow>> {
    let ids: Vec<_> = sessions.iter().map(|id| format!("\"{}\"", id.id::<Uuid>())).collect();
    let terms: Vec<_> = terms.iter().map(|term| format!("\"{term}\"*")).collect();
    Statement::<_, (SqlId, Integer, Text)>::new(
        "SELECT memories.session_id, turn_number, passage
         FROM memory_index CROSS JOIN memories ON memories.id = memory_index.rowid
         WHERE memory_index MATCH ? AND kind = ? AND memories.session_id IN (SELECT value FROM json_each(?))
         ORDER BY bm25(memory_index, 0, 1), memories.id DESC LIMIT ?",
    )
    .bind::<Text>(format!("session_id: ({}) AND words: ({})", ids.join(" OR "), terms.join(" OR ")))
    .bind::<Text>(kind)
    .bind::<Text>(format!("[{}]", ids.join(",")))
    .bind::<BigInt>(limit)
    .load(conn)
}

pub(super) fn load_each<K, T>(
    keys: &[K],
    load: impl FnMut(&K) -> QueryResult<Vec<T>>,
) -> QueryResult<Vec<T>> {
    let rows: QueryResult<Vec<_>> = keys.iter().map(load).collect();
    Ok(rows?.into_iter().flatten().collect())
}

pub(super) fn damage(conn: &mut SqliteConnection) -> QueryResult<Vec<String>> {
    let report = "integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'";
    match diesel::select(sql::<Text>(report)).load(conn) {
        // Where the check itself cannot go on, that is its finding.
        Err(cause) if cause.to_string().contains("malformed") => Ok(vec![cause.to_string()]),
        findings => findings,
    }
}

pub(super) fn copy_into(conn: &mut SqliteConnection, file: &Path) -> QueryResult<()> {
    let copy = diesel::sql_query("VACUUM INTO ?").bind::<Text, _>(file.to_string_lossy());
    copy.execute(conn).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No kill shows the lack of this: only a power cut empties the system's cache.
    #[test]
    fn a_commit_waits_for_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let mut conn = connect(&folder.path().join("organizer.db")).unwrap();
        let modes =
            sql::<Text>("journal_mode || synchronous FROM pragma_journal_mode, pragma_synchronous");
        assert_eq!(diesel::select(modes).get_result::<String>(&mut conn).unwrap(), "wal2");
    }
}
