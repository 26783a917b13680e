//! The export queue: claims, pauses and listings. Every other change to a row is a session command.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use diesel::backend::Backend;
use diesel::dsl::{exists, not};
use diesel::prelude::*;
use diesel::serialize::ToSql;
use diesel::sql_types::{HasSqlType, Integer, Text};
use serde_json::Value;

use super::columns::sql::{Id, Moment};
use super::columns::{At, Count, Doc, Key, Name};
use super::rows::QueueRow;
use super::schema::{chat_sessions, export_destinations, export_queue};
use super::statement::Statement;
use super::{Connection, DbResult};
use crate::domain::text::footprint;
use crate::domain::{
    Claim, Cursor, Destination, ExportRow, ExportStatus, Page, PageRequest, SessionId, Time,
};

#[derive(Debug, Clone)]
pub(crate) struct ClaimRequest {
    pub destination: Destination,
    /// Sessions that somebody is waiting for. They go first, if they are due.
    pub first: Vec<SessionId>,
    /// At least as many as `first` holds.
    pub limit: usize,
    pub lease: Duration,
}

#[derive(Debug, Default)]
pub(crate) struct Claimed {
    /// Each with a moment on this node's own clock that is no later than the start of its lease.
    pub claims: Vec<(Claim, Instant)>,
    /// How long until the next row is due, if any waits and the destination is not paused.
    pub next_due_in: Option<Duration>,
    pub is_paused: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct QueueFilter {
    /// Any, where empty.
    pub statuses: Vec<ExportStatus>,
    pub destination: Option<Destination>,
    /// Rows of sessions that ended at this time or later.
    pub since: Option<Time>,
}

/// What both forms of the claim's statement begin with.
#[derive(Clone, Copy)]
pub(super) struct Lease {
    until: At,
    destination: Name<Destination>,
    due_by: At,
}

impl Lease {
    pub(super) fn statement<DB>(self, sql: &'static str) -> Statement<'static, DB, (Id, Integer)>
    where
        DB: Backend + HasSqlType<Moment> + HasSqlType<Text>,
        At: ToSql<Moment, DB>,
        Name<Destination>: ToSql<Text, DB>,
    {
        let statement = Statement::new(sql).bind::<Moment>(self.until);
        statement.bind::<Text>(self.destination).bind::<Moment>(self.due_by)
    }
}

/// Leases due rows to this node, the longest due first.
pub(crate) fn claim_due_exports(
    connection: &mut Connection,
    request: &ClaimRequest,
) -> DbResult<Claimed> {
    let ClaimRequest { destination, limit, .. } = *request;
    let switch = switches(connection)?.remove(&destination).unwrap_or_default();
    if switch.paused {
        return Ok(Claimed { is_paused: true, ..Claimed::default() });
    }
    let (since, now) = (Instant::now(), connection.now()?);
    let lease =
        Lease { until: At(now + request.lease), destination: Name(destination), due_by: At(now) };
    let mut leased = Vec::new();
    for &session in &request.first {
        leased.extend(per_database!(connection, lease_due_export_of(lease, Key::of(session)))?);
    }
    let room = limit.saturating_sub(leased.len()) as i64;
    leased.extend(per_database!(connection, lease_due_exports(lease, room))?);

    // With no room left, the end of an attempt brings the next claim, and no timer is needed.
    let next_due = if leased.len() < limit { next_due(connection, destination)? } else { None };
    let claim = |(session, number)| (switch.claim(session, destination, number), since);
    Ok(Claimed {
        claims: leased.into_iter().map(claim).collect(),
        next_due_in: next_due.map(|due| (due.0 - now).to_std().unwrap_or_default()),
        is_paused: false,
    })
}

fn next_due(connection: &mut Connection, place: Destination) -> QueryResult<Option<At>> {
    use super::schema::export_queue::dsl::*;
    let waiting = export_queue.filter(destination.eq(Name(place)).and(next_retry_at.is_not_null()));
    let waiting = waiting.order(next_retry_at).select(next_retry_at.assume_not_null());
    on_both!(connection, |conn| waiting.first(conn).optional())
}

/// The claims whose holders have not reported in time.
pub(crate) fn expired_claims(connection: &mut Connection) -> DbResult<Vec<Claim>> {
    use super::schema::export_queue::dsl::*;
    let expired = export_queue.filter(lease_expires_at.le(At(connection.now()?)));
    let expired = expired.select((session_id, destination, claims));
    let rows: Vec<(Key, Name<Destination>, Count)> =
        on_both!(connection, |conn| expired.load(conn))?;
    let switches = switches(connection)?;
    let claim = |(session, Name(place), number)| {
        let switch = switches.get(&place).copied().unwrap_or_default();
        switch.claim(session, place, number)
    };
    Ok(rows.into_iter().map(claim).collect())
}

/// A row, with what it may be waiting for.
pub(crate) struct Standing {
    pub row: ExportRow,
    pub is_paused: bool,
    pub now: Time,
}

pub(crate) fn find(
    connection: &mut Connection,
    session: SessionId,
    destination: Destination,
) -> DbResult<Option<Standing>> {
    let row: Option<QueueRow> = on_both!(connection, |conn| {
        export_queue::table
            .filter(export_queue::session_id.eq(Key::of(session)))
            .filter(export_queue::destination.eq(Name(destination)))
            .select(QueueRow::as_select())
            .get_result(conn)
            .optional()
    })?;
    let (is_paused, now) = (paused(connection)?.contains(&destination), connection.now()?);
    Ok(row.map(|row| Standing { row: row.into(), is_paused, now }))
}

/// The queue's rows that pass `$filter`, as a boxed query.
macro_rules! filtered {
    ($filter:expr) => {{
        let mut query = export_queue::table.inner_join(chat_sessions::table).into_boxed();
        if !$filter.statuses.is_empty() {
            query = query
                .filter(export_queue::status.eq_any($filter.statuses.iter().copied().map(Name)));
        }
        if let Some(destination) = $filter.destination {
            query = query.filter(export_queue::destination.eq(Name(destination)));
        }
        if let Some(since) = $filter.since {
            query = query.filter(chat_sessions::completed_at.ge(At(since)));
        }
        query
    }};
}

/// Newest first, each with the document of its last failed attempt.
pub(crate) fn list(
    connection: &mut Connection,
    filter: &QueueFilter,
    page: PageRequest,
) -> DbResult<Page<(ExportRow, Option<Value>)>> {
    use super::schema::export_queue::dsl::{created_at, id, payload};
    type Item = (ExportRow, Option<Value>);
    let item =
        |(row, document): (QueueRow, Option<Doc<Value>>)| (row.into(), document.map(|doc| doc.0));
    let size =
        |(_, document): &Item| document.as_ref().and_then(Value::as_object).map_or(0, footprint);
    let cursor = |(row, _): &Item| Cursor { created_at: row.created_at, id: row.id.into() };
    Ok(on_both!(connection, |conn, RowByRow| {
        let mut query = filtered!(filter);
        if let Some(last) = page.after {
            let is_past = created_at.lt(At(last.created_at)).or(id.lt(Key::of(last.id)));
            query = query.filter(created_at.le(At(last.created_at)).and(is_past));
        }
        let query = query.order((created_at.desc(), id.desc())).limit(page.rows_to_load());
        let rows = query.select((QueueRow::as_select(), payload)).load_iter::<_, RowByRow>(conn)?;
        Page::gather(rows.map(|row| row.map(item)), page.limit, size, cursor)
    })?)
}

pub(crate) fn sessions_with_rows(
    connection: &mut Connection,
    filter: &QueueFilter,
) -> DbResult<Vec<SessionId>> {
    let ids: Vec<Key> = on_both!(connection, |conn| {
        filtered!(filter).select(export_queue::session_id).distinct().load(conn)
    })?;
    Ok(ids.into_iter().map(Key::id).collect())
}

/// The sessions that ended at `since` or later and have no row for `destination`.
pub(crate) fn ended_sessions_without_row(
    connection: &mut Connection,
    destination: Destination,
    since: Option<Time>,
) -> DbResult<Vec<SessionId>> {
    let row = export_queue::table
        .filter(export_queue::session_id.eq(chat_sessions::id))
        .filter(export_queue::destination.eq(Name(destination)));
    let query = chat_sessions::table
        .filter(chat_sessions::completed_at.ge(At(since.unwrap_or(Time::UNIX_EPOCH))))
        .filter(not(exists(row)))
        .select(chat_sessions::id);
    let ids: Vec<Key> = on_both!(connection, |conn| query.load(conn))?;
    Ok(ids.into_iter().map(Key::id).collect())
}

pub(crate) fn paused(connection: &mut Connection) -> DbResult<Vec<Destination>> {
    let switches = switches(connection)?;
    let is_paused = |destination: &Destination| switches.get(destination).is_some_and(|s| s.paused);
    let all = <Destination as crate::domain::Named>::ALL;
    Ok(all.iter().copied().filter(is_paused).collect())
}

pub(crate) fn pause(connection: &mut Connection, destination: Destination) -> DbResult<()> {
    use super::schema::export_destinations::dsl::*;
    on_both!(connection, |conn| {
        diesel::insert_into(export_destinations)
            .values((name.eq(Name(destination)), paused.eq(true)))
            .on_conflict(name)
            .do_update()
            .set(paused.eq(true))
            .execute(conn)
    })?;
    Ok(())
}

pub(crate) fn resume(connection: &mut Connection, destination: Destination) -> DbResult<()> {
    use super::schema::export_destinations::dsl::*;
    let update = diesel::update(export_destinations.find(Name(destination)).filter(paused));
    let update = update.set((paused.eq(false), resumed_at.eq(At(connection.now()?))));
    on_both!(connection, |conn| update.execute(conn))?;
    Ok(())
}

/// A destination's pause, which all nodes share.
#[derive(Debug, Clone, Copy, Default)]
struct Switch {
    paused: bool,
    resumed_at: Option<Time>,
}

impl Switch {
    fn claim(self, session: Key, destination: Destination, number: Count) -> Claim {
        Claim {
            session_id: session.id(),
            destination,
            number: number.0,
            resumed_at: self.resumed_at,
        }
    }
}

fn switches(connection: &mut Connection) -> DbResult<HashMap<Destination, Switch>> {
    let rows: Vec<(Name<Destination>, bool, Option<At>)> =
        on_both!(connection, |conn| export_destinations::table.load(conn))?;
    let switch = |(name, paused, resumed_at): (Name<_>, _, Option<At>)| {
        let resumed_at = resumed_at.map(|at| at.0);
        (name.0, Switch { paused, resumed_at })
    };
    Ok(rows.into_iter().map(switch).collect())
}
