//! PostgreSQL's own statements. Round trips are the cost here, so a batch is set-based; and other
//! nodes write too, so what they hold is skipped, not waited for.

use diesel::connection::{AnsiTransactionManager, CacheSize, SimpleConnection};
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Bool, Double, Integer, Nullable, Text};
use diesel_migrations::{EmbeddedMigrations, embed_migrations};

use super::columns::sql::{SqlId, SqlJson, SqlTime};
use super::columns::{DbCount, DbEnum, DbId, DbTime};
use super::connection::TransactionKind;
use super::lease::Lease;
use super::rows::{BatchRows, MemoryRow, MessageRow, QueueRow, StateRow};
use super::schema::{chapter_texts, chat_sessions, export_queue};
use super::statement::Statement;
use super::{DbError, DbResult};
use crate::config::DatabaseUrl;
use crate::domain::{MemoryKind, Time};

pub(super) const MIGRATIONS: EmbeddedMigrations = embed_migrations!("migrations/postgres");

/// With these, a server that has vanished from the network is noticed in seconds.
const CONNECTION_DEFAULTS: &[(&str, &str)] = &[
    ("application_name", "organizer"),
    ("connect_timeout", "5"),
    ("keepalives_idle", "5"),
    ("keepalives_interval", "2"),
    ("tcp_user_timeout", "10000"),
];

/// Going through this much takes a small part of a reading's time.
const MOST_TALLY_BYTES: i64 = 512 << 10;

define_sql_function!(fn clock_timestamp() -> SqlTime);
define_sql_function!(fn current_setting(name: Text) -> Text);

pub(super) fn connect(url: &DatabaseUrl) -> DbResult<PgConnection> {
    let mut conn = PgConnection::establish(&url.expose_with(CONNECTION_DEFAULTS))
        .map_err(|cause| DbError::Unavailable(url.scrub(cause.to_string().trim())))?;
    // Behind a pooler, a prepared statement's name may mean another client's statement. Only on a
    // direct connection does the server have the application's name from the client itself.
    conn.set_prepared_statement_cache_size(CacheSize::Disabled);
    let source = sql::<Text>("source FROM pg_settings WHERE name = 'application_name'");
    if diesel::select(source).get_result::<String>(&mut conn)? == "client" {
        conn.set_prepared_statement_cache_size(CacheSize::Unbounded);
    }
    let encoding: String =
        diesel::select(current_setting("server_encoding")).get_result(&mut conn)?;
    if encoding != "UTF8" {
        let cause = format!("its encoding is {encoding}; create it with ENCODING 'UTF8'");
        return Err(DbError::Unavailable(cause));
    }
    // With it off, a commit is confirmed before it is on disk.
    if diesel::select(current_setting("synchronous_commit")).get_result::<String>(&mut conn)?
        == "off"
    {
        let cause = "synchronous_commit is off; turn it on with ALTER DATABASE or ALTER ROLE";
        return Err(DbError::Unavailable(cause.into()));
    }
    Ok(conn)
}

/// All is set for the transaction, and not for the connection, which a pooler may share.
///
/// The limits end the locks of a node that is cut off, and another node's wait for them. Each query
/// has an index: a plan made while a table was small would go on scanning all of it as it grows.
pub(super) fn begin(conn: &mut PgConnection, access: TransactionKind) -> QueryResult<()> {
    const READ: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
        SET LOCAL statement_timeout = '10s';
        SET LOCAL idle_in_transaction_session_timeout = '10s';
        SET LOCAL enable_seqscan = off;
        SET LOCAL jit = off";
    let sql = match access {
        TransactionKind::Read => READ,
        TransactionKind::Lookup => {
            &format!("{READ}; SET LOCAL plan_cache_mode = force_generic_plan")
        }
        // A plain index scan marks the entries of rows that have left the queue, and every later
        // reader skips them. A bitmap scan marks none, and visits them all until the next vacuum.
        TransactionKind::Watch => &format!("{READ}; SET LOCAL enable_bitmapscan = off"),
        TransactionKind::Scan | TransactionKind::Bare => {
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        }
        TransactionKind::Write => {
            "BEGIN ISOLATION LEVEL READ COMMITTED;
             SET LOCAL statement_timeout = '10s';
             SET LOCAL lock_timeout = '2s';
             SET LOCAL idle_in_transaction_session_timeout = '10s';
             SET LOCAL enable_seqscan = off;
             SET LOCAL jit = off;
             SET LOCAL plan_cache_mode = force_generic_plan"
        }
        TransactionKind::Migrate => {
            "BEGIN ISOLATION LEVEL READ COMMITTED;
             SELECT pg_advisory_xact_lock(hashtextextended('organizer:migrations', 0))"
        }
    };
    AnsiTransactionManager::begin_transaction_sql(conn, sql)
}

pub(super) fn now(conn: &mut PgConnection) -> QueryResult<Time> {
    let now: DbTime = diesel::select(clock_timestamp()).get_result(conn)?;
    Ok(now.0)
}

/// Reserves each name until the transaction ends, and returns those that another one holds.
pub(super) fn names_reserved_elsewhere(
    conn: &mut PgConnection,
    names: &[String],
) -> QueryResult<Vec<String>> {
    Statement::<_, Text>::new(
        "SELECT name FROM unnest(?) AS name
         WHERE NOT pg_try_advisory_xact_lock(hashtextextended('organizer:' || name, 0))",
    )
    .bind::<Array<Text>>(names)
    .load(conn)
}

pub(super) fn lock_free_sessions(
    conn: &mut PgConnection,
    ids: &[DbId],
) -> QueryResult<Vec<StateRow>> {
    chat_sessions::table
        .filter(chat_sessions::id.eq_any(ids))
        .select(StateRow::as_select())
        .for_no_key_update()
        .skip_locked()
        .load(conn)
}

/// Locks these sessions' queue rows, and returns the sessions of those that a claim holds.
pub(super) fn lock_free_exports(
    conn: &mut PgConnection,
    sessions: &[DbId],
) -> QueryResult<Vec<DbId>> {
    Statement::<_, SqlId>::new(
        "WITH locked AS MATERIALIZED (
             SELECT id FROM export_queue WHERE session_id = ANY (?) FOR UPDATE SKIP LOCKED
         )
         SELECT session_id FROM export_queue
         WHERE session_id = ANY (?) AND id NOT IN (SELECT id FROM locked)",
    )
    .bind::<Array<SqlId>>(sessions)
    .bind::<Array<SqlId>>(sessions)
    .load(conn)
}

/// Waits for every transaction that gives a session this text, or that may delete it.
pub(super) fn lock_chapter_text(conn: &mut PgConnection, hash: &str) -> QueryResult<()> {
    chapter_texts::table.find(hash).select(chapter_texts::hash).for_update().execute(conn).map(drop)
}

pub(super) fn load_exports(
    conn: &mut PgConnection,
    sessions: &[DbId],
) -> QueryResult<Vec<QueueRow>> {
    let rows = export_queue::table.filter(export_queue::session_id.eq_any(sessions));
    rows.select(QueueRow::as_select()).load(conn)
}

pub(super) fn load_turns(
    conn: &mut PgConnection,
    turns: &[(DbId, DbCount)],
) -> QueryResult<Vec<MessageRow>> {
    // `OFFSET 0` keeps it one look-up for each turn, whatever the statistics say.
    Statement::<_>::new(
        "SELECT found.* FROM unnest(?, ?) AS wanted (session, turn), LATERAL (
             SELECT id, session_id, turn_number, role, created_at, content,
                    ai_probability, ai_verdict, ai_confidence, flags, metrics, metadata
             FROM chat_messages WHERE session_id = wanted.session AND turn_number = wanted.turn
             OFFSET 0
         ) AS found",
    )
    .bind::<Array<SqlId>>(column(turns, |turn| turn.0))
    .bind::<Array<Integer>>(column(turns, |turn| turn.1))
    .load(conn)
}

pub(super) fn store(conn: &mut PgConnection, rows: &BatchRows) -> QueryResult<()> {
    let new_sessions = column(&rows.new_sessions, |(a, b, c)| (a, b, c));
    diesel::insert_into(chat_sessions::table).values(new_sessions).execute(conn)?;
    if !rows.exports.is_empty() {
        store_exports(conn, &rows.exports)?;
    }
    store_progress(conn, rows)
}

fn store_exports(conn: &mut PgConnection, rows: &[QueueRow]) -> QueryResult<usize> {
    Statement::<_>::new(
        "INSERT INTO export_queue (id, session_id, destination, created_at, claims, status,
             retry_count, next_retry_at, lease_expires_at, not_before, queued_at, last_error, receipt)
         SELECT * FROM unnest(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (id) DO UPDATE
         SET (status, retry_count, next_retry_at, lease_expires_at, not_before, queued_at,
              last_error, receipt)
           = (excluded.status, excluded.retry_count, excluded.next_retry_at,
              excluded.lease_expires_at, excluded.not_before, excluded.queued_at,
              excluded.last_error, excluded.receipt)",
    )
    .bind::<Array<SqlId>>(column(rows, |r| r.id))
    .bind::<Array<SqlId>>(column(rows, |r| r.session_id))
    .bind::<Array<Text>>(column(rows, |r| r.destination))
    .bind::<Array<SqlTime>>(column(rows, |r| r.created_at))
    .bind::<Array<Integer>>(column(rows, |r| r.claims))
    .bind::<Array<Text>>(column(rows, |r| r.status))
    .bind::<Array<Integer>>(column(rows, |r| r.retry_count))
    .bind::<Array<Nullable<SqlTime>>>(column(rows, |r| r.next_retry_at))
    .bind::<Array<Nullable<SqlTime>>>(column(rows, |r| r.lease_expires_at))
    .bind::<Array<Nullable<SqlTime>>>(column(rows, |r| r.not_before))
    .bind::<Array<SqlTime>>(column(rows, |r| r.queued_at))
    .bind::<Array<Nullable<SqlJson>>>(column(rows, |r| r.last_error.as_ref()))
    .bind::<Array<Nullable<SqlJson>>>(column(rows, |r| r.receipt.as_ref()))
    .execute(conn)
}

/// What every save writes, in one statement: the sessions' progress, messages and timeline.
fn store_progress(conn: &mut PgConnection, rows: &BatchRows) -> QueryResult<()> {
    let (sessions, messages, events) = (&rows.sessions, &rows.messages, &rows.events);
    Statement::<_>::new(
        "WITH sessions AS (
             UPDATE chat_sessions
             SET (status, interactions_remaining, student_messages, overtaken_turns, flagged,
                  retry_count, last_activity_at, completed_at, exported_at, message_bytes)
               = (new.status, new.remaining, new.student_messages, new.overtaken, new.flagged,
                  new.retry_count, new.activity_at, new.completed_at, new.exported_at, new.bytes)
             FROM unnest(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                 AS new (id, status, remaining, student_messages, overtaken, flagged,
                         retry_count, activity_at, completed_at, exported_at, bytes)
             WHERE chat_sessions.id = new.id AND chat_sessions.id = ANY (?)
         ), messages AS (
             INSERT INTO chat_messages (id, session_id, turn_number, role, created_at, content,
                 ai_probability, ai_verdict, ai_confidence, flags, metrics, metadata)
             SELECT * FROM unnest(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         )
         INSERT INTO session_events (session_id, at, type, actor, data)
         SELECT * FROM unnest(?, ?, ?, ?, ?)",
    )
    .bind::<Array<SqlId>>(column(sessions, |s| s.origin.id))
    .bind::<Array<Text>>(column(sessions, |s| s.progress.status))
    .bind::<Array<Nullable<Integer>>>(column(sessions, |s| s.progress.interactions_remaining))
    .bind::<Array<Integer>>(column(sessions, |s| s.progress.student_messages))
    .bind::<Array<Integer>>(column(sessions, |s| s.progress.overtaken_turns))
    .bind::<Array<Bool>>(column(sessions, |s| s.progress.flagged))
    .bind::<Array<Integer>>(column(sessions, |s| s.progress.retry_count))
    .bind::<Array<SqlTime>>(column(sessions, |s| s.progress.last_activity_at))
    .bind::<Array<Nullable<SqlTime>>>(column(sessions, |s| s.progress.completed_at))
    .bind::<Array<Nullable<SqlTime>>>(column(sessions, |s| s.progress.exported_at))
    .bind::<Array<BigInt>>(column(sessions, |s| s.message_bytes))
    .bind::<Array<SqlId>>(column(sessions, |s| s.origin.id))
    .bind::<Array<SqlId>>(column(messages, |m| m.id))
    .bind::<Array<SqlId>>(column(messages, |m| m.session_id))
    .bind::<Array<Integer>>(column(messages, |m| m.turn_number))
    .bind::<Array<Text>>(column(messages, |m| m.role))
    .bind::<Array<SqlTime>>(column(messages, |m| m.created_at))
    .bind::<Array<Text>>(column(messages, |m| &m.content))
    .bind::<Array<Nullable<Double>>>(column(messages, |m| m.notes.ai_probability))
    .bind::<Array<Nullable<Text>>>(column(messages, |m| m.notes.ai_verdict.as_ref()))
    .bind::<Array<Nullable<Text>>>(column(messages, |m| m.notes.ai_confidence.as_ref()))
    .bind::<Array<Nullable<SqlJson>>>(column(messages, |m| m.notes.flags.as_ref()))
    .bind::<Array<Nullable<SqlJson>>>(column(messages, |m| m.notes.metrics.as_ref()))
    .bind::<Array<Nullable<SqlJson>>>(column(messages, |m| m.notes.metadata.as_ref()))
    .bind::<Array<SqlId>>(column(events, |e| e.session_id))
    .bind::<Array<SqlTime>>(column(events, |e| e.at))
    .bind::<Array<Text>>(column(events, |e| &e.kind))
    .bind::<Array<Text>>(column(events, |e| &e.actor))
    .bind::<Array<SqlJson>>(column(events, |e| &e.data))
    .execute(conn)?;
    Ok(())
}

/// Leases the longest due rows, and returns their sessions and claim numbers.
pub(super) fn lease_due_exports(
    conn: &mut PgConnection,
    lease: Lease,
    limit: i64,
) -> QueryResult<Vec<(DbId, DbCount)>> {
    let sql = "UPDATE export_queue
         SET status = 'processing', claims = claims + 1, next_retry_at = NULL, lease_expires_at = ?
         WHERE id = ANY (ARRAY(
             SELECT id FROM export_queue WHERE destination = ? AND next_retry_at <= ?
             ORDER BY next_retry_at LIMIT ? FOR UPDATE SKIP LOCKED
         ))
         RETURNING session_id, claims";
    lease.statement(sql).bind::<BigInt>(limit).load(conn)
}

pub(super) fn lease_due_export_of(
    conn: &mut PgConnection,
    lease: Lease,
    session: DbId,
) -> QueryResult<Vec<(DbId, DbCount)>> {
    // `OFFSET 0` keeps the planner from going through all that is due.
    let sql = "UPDATE export_queue
         SET status = 'processing', claims = claims + 1, next_retry_at = NULL, lease_expires_at = ?
         WHERE id = (
             SELECT id FROM (
                 SELECT id, destination = ? AND next_retry_at <= ? AS is_due FROM export_queue
                 WHERE session_id = ? OFFSET 0 FOR UPDATE SKIP LOCKED
             ) AS own WHERE is_due
         )
         RETURNING session_id, claims";
    lease.statement(sql).bind::<SqlId>(session).load(conn)
}

/// One student's passages are few, so the index of their sessions is enough.
pub(super) fn search_memories(
    conn: &mut PgConnection,
    sessions: &[DbId],
    kind: DbEnum<MemoryKind>,
    terms: &[String],
    limit: i64,
) -> QueryResult<Vec<MemoryRow>> {
    let terms: Vec<_> = terms.iter().map(|term| format!("'{term}':*")).collect();
    Statement::<_, (SqlId, Integer, Text)>::new(
        "SELECT session_id, turn_number, passage FROM memories, to_tsquery('simple', ?) AS query
         WHERE session_id = ANY (?) AND kind = ? AND lexemes @@ query
         ORDER BY ts_rank(lexemes, query) DESC, id DESC LIMIT ?",
    )
    .bind::<Text>(terms.join(" | "))
    .bind::<Array<SqlId>>(sessions)
    .bind::<Text>(kind)
    .bind::<BigInt>(limit)
    .load(conn)
}

fn column<'a, Row, T>(rows: &'a [Row], field: impl Fn(&'a Row) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}

/// PostgreSQL has no such check built in. It fails the read of a damaged page instead.
pub(super) fn damage(_: &mut PgConnection) -> QueryResult<Vec<String>> {
    Ok(Vec::new())
}

/// Autovacuum comes a minute apart at best, and until then each reading goes through every page
/// that a merge has emptied.
pub(super) fn shrink_tallies(conn: &mut PgConnection) -> QueryResult<()> {
    let bytes: i64 =
        diesel::select(sql::<BigInt>("pg_relation_size('tallies')")).get_result(conn)?;
    if bytes > MOST_TALLY_BYTES {
        conn.batch_execute("VACUUM (SKIP_LOCKED) tallies")?;
    }
    Ok(())
}
