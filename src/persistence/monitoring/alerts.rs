//! The open alerts, and the notices that their channels have yet to confirm.

use std::time::Duration;

use diesel::prelude::*;
use serde_json::{Value, json};

use crate::domain::{AlertChannel, AlertKind, Destination, Named, OpenAlert};
use crate::persistence::columns::{DbCount, DbEnum, DbJson, DbTime};
use crate::persistence::schema::{alert_notices, open_alerts};
use crate::persistence::{Connection, DbResult};

/// A notice that could not be sent for this long is no news any more.
pub(crate) const NOTICE_LIFE: Duration = Duration::from_hours(24);

#[derive(Queryable, Insertable)]
#[diesel(table_name = open_alerts, treat_none_as_default_value = false)]
struct AlertRow {
    kind: DbEnum<AlertKind>,
    /// Empty for an alert about no destination, since it is a part of the key.
    destination: String,
    raised_at: DbTime,
    sent_at: Option<DbTime>,
}

/// A notice that this node may send, until its lease ends.
pub(crate) struct LeasedNotification {
    pub id: i64,
    /// With this one.
    pub attempts: u32,
    pub notice: Value,
}

/// Whether this transaction is the only one, of all nodes, that does the monitor's writing.
pub(crate) fn take_turn(connection: &mut Connection) -> DbResult<bool> {
    Ok(per_database!(connection, names_reserved_elsewhere(&["monitor".into()]))?.is_empty())
}

/// Oldest first.
pub(crate) fn open(connection: &mut Connection) -> DbResult<Vec<OpenAlert>> {
    use open_alerts::{destination, kind, raised_at};
    let query = open_alerts::table.order((raised_at, kind, destination));
    let rows: Vec<AlertRow> = on_both!(connection, |conn| query.load(conn))?;
    let alert = |row: AlertRow| OpenAlert {
        kind: row.kind.0,
        destination: Destination::from_name(&row.destination),
        raised_at: row.raised_at.0,
        sent_at: row.sent_at.map(|at| at.0),
    };
    Ok(rows.into_iter().map(alert).collect())
}

pub(crate) fn store(connection: &mut Connection, alert: OpenAlert) -> DbResult<()> {
    close(connection, alert.kind, alert.destination)?;
    let insert = diesel::insert_into(open_alerts::table).values(AlertRow {
        kind: DbEnum(alert.kind),
        destination: stored_name(alert.destination).into(),
        raised_at: DbTime(alert.raised_at),
        sent_at: alert.sent_at.map(DbTime),
    });
    connection.execute(insert)
}

pub(crate) fn close(
    connection: &mut Connection,
    kind: AlertKind,
    destination: Option<Destination>,
) -> DbResult<()> {
    let row = open_alerts::table.find((DbEnum(kind), stored_name(destination)));
    connection.execute(diesel::delete(row))
}

fn stored_name(destination: Option<Destination>) -> &'static str {
    destination.map_or("", |place| place.name())
}

/// One that is put off by `delay` keeps no other waiting, and can be withdrawn until it is tried.
pub(crate) fn queue_notice(
    connection: &mut Connection,
    channel: AlertChannel,
    notice: &Value,
    delay: Duration,
) -> DbResult<()> {
    let now = DbTime(connection.now()?);
    let insert = diesel::insert_into(alert_notices::table).values((
        alert_notices::channel.eq(DbEnum(channel)),
        alert_notices::created_at.eq(now),
        alert_notices::due_at.eq(DbTime(now.0 + delay)),
        alert_notices::attempts.eq(0),
        alert_notices::notice.eq(DbJson(notice)),
    ));
    connection.execute(insert)
}

/// Deletes the channel's notice about this alert that is still put off, and says whether it had one.
pub(crate) fn withdraw_notice(
    connection: &mut Connection,
    channel: AlertChannel,
    alert: &OpenAlert,
) -> DbResult<bool> {
    use alert_notices::{attempts, due_at, id, notice};
    let put_off = attempts.eq(0).and(due_at.gt(DbTime(connection.now()?)));
    let query =
        alert_notices::table.filter(alert_notices::channel.eq(DbEnum(channel)).and(put_off));
    let rows: Vec<(i64, DbJson<Value>)> =
        on_both!(connection, |conn| query.select((id, notice)).load(conn))?;
    let about = [("kind", json!(alert.kind)), ("destination", json!(alert.destination))];
    let found = rows
        .iter()
        .find(|(_, DbJson(it))| about.iter().all(|(key, value)| it.get(key) == Some(value)));
    found.map_or(Ok(false), |(number, _)| notice_sent(connection, *number).map(|()| true))
}

/// Whether the channel's next notice may be sent now. A later one never overtakes it.
pub(crate) fn is_notice_due(connection: &mut Connection, channel: AlertChannel) -> DbResult<bool> {
    Ok(due_notice(connection, channel)?.is_some())
}

/// Leases the channel's next notice, if it is due.
pub(crate) fn claim_notice(
    connection: &mut Connection,
    channel: AlertChannel,
    lease: Duration,
) -> DbResult<Option<LeasedNotification>> {
    use alert_notices::{attempts, created_at, due_at, id, notice};
    let now = connection.now()?;
    // One that was never tried, as while no server ran, stays unless it waits behind one that was.
    let old = alert_notices::table.filter(alert_notices::channel.eq(DbEnum(channel)));
    let old = old.filter(created_at.lt(DbTime(now - NOTICE_LIFE)));
    on_both!(connection, |conn| {
        if diesel::delete(old.filter(attempts.gt(0))).execute(conn)? > 0 {
            diesel::delete(old).execute(conn)?;
        }
    });
    let Some(next) = due_notice(connection, channel)? else {
        return Ok(None);
    };
    let update = diesel::update(alert_notices::table.find(next).filter(due_at.le(DbTime(now))));
    let update = update.set((due_at.eq(DbTime(now + lease)), attempts.eq(attempts + 1)));
    let update = update.returning((id, attempts, notice));
    let row = on_both!(connection, |conn| update.get_result(conn).optional())?;
    Ok(row.map(|(number, DbCount(tries), DbJson(json))| LeasedNotification {
        id: number,
        attempts: tries,
        notice: json,
    }))
}

pub(crate) fn notice_sent(connection: &mut Connection, id: i64) -> DbResult<()> {
    connection.execute(diesel::delete(alert_notices::table.find(id)))
}

pub(crate) fn postpone_notice(connection: &mut Connection, id: i64, by: Duration) -> DbResult<()> {
    let due = alert_notices::due_at.eq(DbTime(connection.now()? + by));
    let update = diesel::update(alert_notices::table.find(id)).set(due);
    connection.execute(update)
}

fn due_notice(connection: &mut Connection, channel: AlertChannel) -> DbResult<Option<i64>> {
    let query = alert_notices::table.filter(alert_notices::channel.eq(DbEnum(channel)));
    let now = connection.now()?;
    let query =
        query.filter(alert_notices::attempts.gt(0).or(alert_notices::due_at.le(DbTime(now))));
    let query = query.order(alert_notices::id).select((alert_notices::id, alert_notices::due_at));
    let next: Option<(i64, DbTime)> = on_both!(connection, |conn| query.first(conn).optional())?;
    Ok(next.filter(|(_, due)| due.0 <= now).map(|(id, _)| id))
}
