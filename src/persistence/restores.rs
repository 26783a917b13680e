//! Telling a restored copy from the database that it was made of.
//!
//! A copy may hold deliveries that have since been erased, cancelled or corrected, so it must send
//! nothing until an operator has looked. An SQLite copy carries a stamp. A PostgreSQL database holds
//! its own identity, which in a copy no longer fits. The pause is stored in the transaction that
//! takes the stamp away or renews the identity, so a kill cannot lose it.

use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::Text;
use serde_json::Value;

use super::access::{audit_log, keys};
use super::columns::{DbId, DbJson, DbTime};
use super::connection::Backend;
use super::monitoring::alerts;
use super::schema::shared_values::dsl::{shared_values, value};
use super::schema::{lti_tokens, sign_ins};
use super::{Connection, DbError, DbResult};
use crate::domain::{AlertKind, AuditActor, AuditEvent, Destination, Named, SessionId, Time};

const STAMP: &str = "is_backup";
const IDENTITY: &str = "database_identity";
const RESTORED_AT: &str = "restored_at";

/// The cluster, the database and one of its tables. A standby has the same three, and so has a
/// server after a crash. `pg_restore` makes at least the table anew, also with `--clean`.
const PRESENT_IDENTITY: &str = "concat_ws('/',
    (SELECT system_identifier FROM pg_control_system()),
    (SELECT oid FROM pg_database WHERE datname = current_database()),
    'shared_values'::regclass::oid)";

/// Marks an SQLite database as a copy.
pub(crate) fn stamp(connection: &mut Connection) -> DbResult<()> {
    keys::agree_on(connection, STAMP, "true").map(drop)
}

/// Has a PostgreSQL database store its identity, unless it holds one.
pub(super) fn adopt(connection: &mut Connection) -> DbResult<()> {
    if let Backend::Postgres(conn) = &mut connection.backend {
        let identity: String = diesel::select(sql::<Text>(PRESENT_IDENTITY)).get_result(conn)?;
        keys::agree_on(connection, IDENTITY, &identity)?;
    }
    Ok(())
}

/// Whether an SQLite database is a copy that no start has discovered yet. It changes nothing.
pub(super) fn is_unopened_backup(connection: &mut Connection) -> DbResult<bool> {
    let mode = sql::<Text>("journal_mode FROM pragma_journal_mode");
    let mode: String = on_both!(connection, |conn| diesel::select(mode).get_result(conn))?;
    Ok(mode != "wal" || keys::agreed(connection, STAMP)?.is_some())
}

/// For a PostgreSQL database that was filled from SQLite. It counts as restored only if that did.
pub(super) fn adopt_copy(connection: &mut Connection, is_backup: bool) -> DbResult<()> {
    connection.execute(diesel::delete(shared_values.find(STAMP)))?;
    match is_backup {
        true => keys::agree_on(connection, IDENTITY, STAMP).map(drop),
        false => adopt(connection),
    }
}

/// Whether this is a copy that nobody had opened yet. It says so once, to one caller, who must
/// pause the destinations in the same transaction.
pub(super) fn discover(connection: &mut Connection) -> DbResult<bool> {
    let is_copy = match &mut connection.backend {
        Backend::Sqlite(conn) => diesel::delete(shared_values.find(STAMP)).execute(conn)? > 0,
        Backend::Postgres(conn) => renew_identity(conn)?,
    };
    if is_copy {
        let now = connection.now()?.to_rfc3339();
        connection.execute(diesel::delete(shared_values.find(RESTORED_AT)))?;
        keys::agree_on(connection, RESTORED_AT, &now)?;
        // People may have signed out since the copy was made.
        on_both!(connection, |conn| {
            diesel::delete(sign_ins::table).execute(conn)?;
            diesel::delete(lti_tokens::table).execute(conn)
        })?;
        // The copy may hold the alert of an earlier restore, and this one must be sent too.
        alerts::close(connection, AlertKind::Restored, None)?;
        audit_log::append(connection, &AuditActor::System, AuditEvent::RestoreDetected {})?;
    }
    Ok(is_copy)
}

/// When the latest restore was discovered.
pub(crate) fn latest(connection: &mut Connection) -> DbResult<Option<Time>> {
    Ok(keys::agreed(connection, RESTORED_AT)?.and_then(|time| time.parse().ok()))
}

/// Whether the stored identity was another database's.
fn renew_identity(conn: &mut PgConnection) -> DbResult<bool> {
    let both = shared_values.find(IDENTITY).select((value, sql::<Text>(PRESENT_IDENTITY)));
    let Some((stored, present)) = both.get_result::<(String, String)>(conn).optional()? else {
        // Each start stores one, so only a restore under a running node leaves it out.
        return Err(DbError::Unavailable("the database is not yet wholly restored".into()));
    };
    let outdated = shared_values.find(IDENTITY).filter(value.eq(&stored));
    Ok(stored != present && diesel::update(outdated).set(value.eq(&present)).execute(conn)? > 0)
}

/// A cancelled delivery or a correction, as a session's timeline has it.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct OperatorChange {
    pub session: SessionId,
    pub at: Time,
    /// `None` for a correction.
    pub cancelled: Option<Destination>,
}

/// All of them, oldest first. It reads the whole timeline.
pub(crate) fn interventions(connection: &mut Connection) -> DbResult<Vec<OperatorChange>> {
    use super::schema::session_events::dsl::{at, data, id, kind, session_events, session_id};
    let query = session_events.filter(kind.eq_any(["export_cancelled", "session_corrected"]));
    let query = query.order(id).select((session_id, at, data));
    let rows: Vec<(DbId, DbTime, DbJson<Value>)> = on_both!(connection, |conn| query.load(conn))?;
    let intervention =
        |(session, DbTime(time), DbJson(what)): (DbId, DbTime, DbJson<Value>)| OperatorChange {
            session: session.id(),
            at: time,
            cancelled: what
                .get("destination")
                .and_then(Value::as_str)
                .and_then(Destination::from_name),
        };
    Ok(rows.into_iter().map(intervention).collect())
}
