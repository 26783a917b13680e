//! PostgreSQL's own statements. Round trips are the cost here, so a batch is set-based; and other
//! nodes write too, so what they hold is skipped, not waited for.

use diesel::connection::CacheSize;
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::{Array, Bool, Double, Integer, Nullable, Text};
use diesel::upsert::excluded;
use diesel_migrations::{EmbeddedMigrations, embed_migrations};

use super::columns::sql::{Document, Id, Moment};
use super::columns::{At, Count, Key, Name};
use super::connection::Access;
use super::rows::{BatchRows, MessageRow, QueueRow, StateRow};
use super::schema::{chat_sessions, export_queue};
use super::{DbError, DbResult};
use crate::config::DatabaseUrl;
use crate::domain::{Destination, Time};

pub(super) const MIGRATIONS: EmbeddedMigrations = embed_migrations!("migrations/postgres");

/// With these, a server that has vanished from the network is noticed in seconds.
const CONNECTION_DEFAULTS: &[(&str, &str)] = &[
    ("application_name", "organizer"),
    ("connect_timeout", "5"),
    ("keepalives_idle", "5"),
    ("keepalives_interval", "2"),
    ("tcp_user_timeout", "10000"),
];

define_sql_function!(fn clock_timestamp() -> Moment);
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
    Ok(conn)
}

/// The limits are set for the transaction, not the connection, which a pooler may share. They end
/// the locks of a node that is cut off, and another node's wait for them.
pub(super) fn begin(access: Access) -> &'static str {
    match access {
        Access::Read => {
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
             SET LOCAL statement_timeout = '10s'"
        }
        Access::Scan => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        Access::Write => {
            "BEGIN ISOLATION LEVEL READ COMMITTED;
             SET LOCAL statement_timeout = '10s';
             SET LOCAL lock_timeout = '2s';
             SET LOCAL idle_in_transaction_session_timeout = '10s'"
        }
        Access::Migrate => {
            "BEGIN ISOLATION LEVEL READ COMMITTED;
             SELECT pg_advisory_xact_lock(hashtextextended('organizer:migrations', 0))"
        }
    }
}

pub(super) fn now(conn: &mut PgConnection) -> QueryResult<Time> {
    let now: At = diesel::select(clock_timestamp()).get_result(conn)?;
    Ok(now.0)
}

/// Reserves each name until the transaction ends, and returns those that another one holds.
pub(super) fn names_reserved_elsewhere(
    conn: &mut PgConnection,
    names: &[String],
) -> QueryResult<Vec<String>> {
    #[derive(QueryableByName)]
    struct Reserved {
        #[diesel(sql_type = Text)]
        name: String,
    }
    let reserved: Vec<Reserved> = diesel::sql_query(
        "SELECT name FROM unnest($1) AS name
         WHERE NOT pg_try_advisory_xact_lock(hashtextextended('organizer:' || name, 0))",
    )
    .bind::<Array<Text>, _>(names)
    .load(conn)?;
    Ok(reserved.into_iter().map(|row| row.name).collect())
}

pub(super) fn lock_free_sessions(
    conn: &mut PgConnection,
    ids: &[Key],
) -> QueryResult<Vec<StateRow>> {
    chat_sessions::table
        .filter(chat_sessions::id.eq_any(ids))
        .select(StateRow::as_select())
        .for_no_key_update()
        .skip_locked()
        .load(conn)
}

/// The caller holds the sessions, so only a claim can be in the way, and a claim waits for nothing.
pub(super) fn lock_exports(
    conn: &mut PgConnection,
    sessions: &[Key],
) -> QueryResult<Vec<QueueRow>> {
    export_queue::table
        .filter(export_queue::session_id.eq_any(sessions))
        .select(QueueRow::as_select())
        .for_update()
        .load(conn)
}

pub(super) fn load_turns(
    conn: &mut PgConnection,
    turns: &[(Key, Count)],
) -> QueryResult<Vec<MessageRow>> {
    diesel::sql_query(
        "SELECT chat_messages.* FROM unnest($1, $2) AS wanted (session_id, turn_number)
         JOIN chat_messages USING (session_id, turn_number)",
    )
    .bind::<Array<Id>, _>(column(turns, |turn| turn.0))
    .bind::<Array<Integer>, _>(column(turns, |turn| turn.1))
    .load(conn)
}

pub(super) fn store(conn: &mut PgConnection, rows: &BatchRows) -> QueryResult<()> {
    let new_sessions = column(&rows.new_sessions, |(a, b, c)| (a, b, c));
    diesel::insert_into(chat_sessions::table).values(new_sessions).execute(conn)?;
    store_exports(conn, &rows.exports)?;
    store_progress(conn, rows)
}

fn store_exports(conn: &mut PgConnection, rows: &[QueueRow]) -> QueryResult<usize> {
    use super::schema::export_queue::dsl::*;
    if rows.is_empty() {
        return Ok(0);
    }
    diesel::insert_into(export_queue)
        .values(rows)
        .on_conflict(id)
        .do_update()
        .set((
            status.eq(excluded(status)),
            retry_count.eq(excluded(retry_count)),
            next_retry_at.eq(excluded(next_retry_at)),
            lease_expires_at.eq(excluded(lease_expires_at)),
            not_before.eq(excluded(not_before)),
            queued_at.eq(excluded(queued_at)),
            last_error.eq(excluded(last_error)),
            receipt.eq(excluded(receipt)),
        ))
        .execute(conn)
}

/// What every save writes, in one statement: the sessions' progress, messages and timeline.
fn store_progress(conn: &mut PgConnection, rows: &BatchRows) -> QueryResult<()> {
    let (sessions, messages, events) = (&rows.sessions, &rows.messages, &rows.events);
    diesel::sql_query(
        "WITH sessions AS (
             UPDATE chat_sessions
             SET (status, interactions_remaining, student_messages, overtaken_turns, flagged,
                  retry_count, last_activity_at, completed_at, exported_at)
               = (new.status, new.remaining, new.student_messages, new.overtaken, new.flagged,
                  new.retry_count, new.activity_at, new.completed_at, new.exported_at)
             FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
                 AS new (id, status, remaining, student_messages, overtaken, flagged,
                         retry_count, activity_at, completed_at, exported_at)
             WHERE chat_sessions.id = new.id
         ), messages AS (
             INSERT INTO chat_messages (id, session_id, turn_number, role, created_at, content,
                 ai_probability, ai_verdict, ai_confidence, flags, metrics, metadata)
             SELECT * FROM unnest($11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22)
         )
         INSERT INTO session_events (session_id, at, type, actor, data)
         SELECT * FROM unnest($23, $24, $25, $26, $27)",
    )
    .bind::<Array<Id>, _>(column(sessions, |s| s.origin.id))
    .bind::<Array<Text>, _>(column(sessions, |s| s.progress.status))
    .bind::<Array<Nullable<Integer>>, _>(column(sessions, |s| s.progress.interactions_remaining))
    .bind::<Array<Integer>, _>(column(sessions, |s| s.progress.student_messages))
    .bind::<Array<Integer>, _>(column(sessions, |s| s.progress.overtaken_turns))
    .bind::<Array<Bool>, _>(column(sessions, |s| s.progress.flagged))
    .bind::<Array<Integer>, _>(column(sessions, |s| s.progress.retry_count))
    .bind::<Array<Moment>, _>(column(sessions, |s| s.progress.last_activity_at))
    .bind::<Array<Nullable<Moment>>, _>(column(sessions, |s| s.progress.completed_at))
    .bind::<Array<Nullable<Moment>>, _>(column(sessions, |s| s.progress.exported_at))
    .bind::<Array<Id>, _>(column(messages, |m| m.id))
    .bind::<Array<Id>, _>(column(messages, |m| m.session_id))
    .bind::<Array<Integer>, _>(column(messages, |m| m.turn_number))
    .bind::<Array<Text>, _>(column(messages, |m| m.role))
    .bind::<Array<Moment>, _>(column(messages, |m| m.created_at))
    .bind::<Array<Text>, _>(column(messages, |m| &m.content))
    .bind::<Array<Nullable<Double>>, _>(column(messages, |m| m.notes.ai_probability))
    .bind::<Array<Nullable<Text>>, _>(column(messages, |m| m.notes.ai_verdict.as_ref()))
    .bind::<Array<Nullable<Text>>, _>(column(messages, |m| m.notes.ai_confidence.as_ref()))
    .bind::<Array<Nullable<Document>>, _>(column(messages, |m| m.notes.flags.as_ref()))
    .bind::<Array<Nullable<Document>>, _>(column(messages, |m| m.notes.metrics.as_ref()))
    .bind::<Array<Nullable<Document>>, _>(column(messages, |m| m.notes.metadata.as_ref()))
    .bind::<Array<Id>, _>(column(events, |e| e.session_id))
    .bind::<Array<Moment>, _>(column(events, |e| e.at))
    .bind::<Array<Text>, _>(column(events, |e| &e.kind))
    .bind::<Array<Text>, _>(column(events, |e| &e.actor))
    .bind::<Array<Document>, _>(column(events, |e| &e.data))
    .execute(conn)?;
    Ok(())
}

pub(super) fn lock_due_exports(
    conn: &mut PgConnection,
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
        .for_update()
        .skip_locked()
        .load(conn)
}

pub(super) fn lock_due_exports_of(
    conn: &mut PgConnection,
    destination: Destination,
    now: Time,
    sessions: &[Key],
) -> QueryResult<Vec<Key>> {
    export_queue::table
        .filter(export_queue::session_id.eq_any(sessions))
        .filter(export_queue::destination.eq(Name(destination)))
        .filter(export_queue::next_retry_at.le(At(now)))
        .select(export_queue::id)
        .for_update()
        .skip_locked()
        .load(conn)
}

fn column<'a, Row, T>(rows: &'a [Row], field: impl Fn(&'a Row) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}

/// PostgreSQL has no such check built in. It fails the read of a damaged page instead.
pub(super) fn damage(_: &mut PgConnection) -> QueryResult<Vec<String>> {
    Ok(Vec::new())
}
