//! The export queue: claims and listings. Every other change to a row is a session command.

use std::time::{Duration, Instant};

use diesel::backend::Backend;
use diesel::dsl::{exists, not};
use diesel::prelude::*;
use diesel::serialize::ToSql;
use diesel::sql_types::{Bool, HasSqlType, Integer, Text};
use serde_json::Value;

use crate::domain::text::footprint;
use crate::domain::{
    Claim, Cursor, Destination, ExportRow, ExportStatus, Page, PageRequest, PauseAndHold, Probe,
    SessionId, Time,
};
use crate::persistence::columns::sql::{Id, Moment};
use crate::persistence::columns::{At, Count, Doc, Key, Name, Words};
use crate::persistence::delivery::pauses_and_holds;
use crate::persistence::rows::QueueRow;
use crate::persistence::schema::{chat_sessions, export_queue};
use crate::persistence::statement::Statement;
use crate::persistence::{Connection, DbResult};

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
    /// In place of rows, where a probe was due.
    pub probe: Option<Probe>,
    /// How long until the next row or probe is due, if one is.
    pub next_due_in: Option<Duration>,
    /// Whether a pause or a probe keeps all rows back.
    pub is_barred: bool,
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
pub(in crate::persistence) struct Lease {
    until: At,
    destination: Name<Destination>,
    due_by: At,
}

impl Lease {
    pub(in crate::persistence) fn statement<DB>(
        self,
        sql: &'static str,
    ) -> Statement<'static, DB, (Id, Integer)>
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
    let pause_and_hold = pauses_and_holds::before_claim(connection, destination)?;
    let (since, now) = (Instant::now(), connection.now()?);
    if pause_and_hold.paused || pause_and_hold.probe_at.is_some() {
        let mut barred = Claimed { is_barred: true, ..Claimed::default() };
        match pause_and_hold.probe_at {
            Some(at) if at <= now => {
                barred.probe =
                    pauses_and_holds::claim_probe(connection, destination, request.lease)?;
            }
            later => barred.next_due_in = later.and_then(|at| (at - now).to_std().ok()),
        }
        return Ok(barred);
    }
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
    let timed = |(session, number)| (claim(&pause_and_hold, session, destination, number), since);
    Ok(Claimed {
        claims: leased.into_iter().map(timed).collect(),
        next_due_in: next_due.map(|due| (due.0 - now).to_std().unwrap_or_default()),
        ..Claimed::default()
    })
}

fn claim(
    pause_and_hold: &PauseAndHold,
    session: Key,
    destination: Destination,
    Count(number): Count,
) -> Claim {
    Claim { session_id: session.id(), destination, number, resumed_at: pause_and_hold.resumed_at }
}

fn next_due(connection: &mut Connection, place: Destination) -> QueryResult<Option<At>> {
    use crate::persistence::schema::export_queue::dsl::*;
    let waiting = export_queue.filter(destination.eq(Name(place)).and(next_retry_at.is_not_null()));
    let waiting = waiting.order(next_retry_at).select(next_retry_at.assume_not_null());
    on_both!(connection, |conn| waiting.first(conn).optional())
}

/// The claims whose holders have not reported in time.
pub(crate) fn expired_claims(connection: &mut Connection) -> DbResult<Vec<Claim>> {
    use crate::persistence::schema::export_queue::dsl::*;
    let expired = export_queue.filter(lease_expires_at.le(At(connection.now()?)));
    let expired = expired.select((session_id, destination, claims));
    let rows: Vec<(Key, Name<Destination>, Count)> =
        on_both!(connection, |conn| expired.load(conn))?;
    let pauses_and_holds = pauses_and_holds::all(connection)?;
    let expired =
        |(session, Name(place), number)| claim(&pauses_and_holds.of(place), session, place, number);
    Ok(rows.into_iter().map(expired).collect())
}

/// A row, with what it may be waiting for.
pub(crate) struct Standing {
    pub row: ExportRow,
    pub pause_and_hold: PauseAndHold,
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
    let (pause_and_hold, now) =
        (pauses_and_holds::all(connection)?.of(destination), connection.now()?);
    Ok(row.map(|row| Standing { row: row.into(), pause_and_hold, now }))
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

/// A row, and whose it is.
pub(crate) struct Listed {
    pub row: ExportRow,
    pub student_id: String,
    pub student_name: Option<String>,
    /// The document of its last failed attempt.
    pub payload: Option<Value>,
}

impl Listed {
    fn new((row, id, name, payload): (QueueRow, Words, Option<Words>, Option<Doc<Value>>)) -> Self {
        Self {
            row: row.into(),
            student_id: id.0,
            student_name: name.map(|name| name.0),
            payload: payload.map(|document| document.0),
        }
    }
}

/// Newest first.
pub(crate) fn list(
    connection: &mut Connection,
    filter: &QueueFilter,
    page: PageRequest,
) -> DbResult<Page<Listed>> {
    use crate::persistence::schema::export_queue::dsl::{created_at, id, payload};
    let size =
        |item: &Listed| item.payload.as_ref().and_then(Value::as_object).map_or(0, footprint);
    let cursor = |Listed { row, .. }: &_| Cursor { created_at: row.created_at, id: row.id.into() };
    let (student, name) = (chat_sessions::student_id, chat_sessions::student_name);
    Ok(on_both!(connection, |conn, RowByRow| {
        let mut query = filtered!(filter);
        if let Some(last) = page.after {
            let is_past = created_at.lt(At(last.created_at)).or(id.lt(Key::of(last.id)));
            query = query.filter(created_at.le(At(last.created_at)).and(is_past));
        }
        let query = query.order((created_at.desc(), id.desc())).limit(page.rows_to_load());
        let query = query.select((QueueRow::as_select(), student, name, payload));
        let rows = query.load_iter::<_, RowByRow>(conn)?;
        Page::gather(rows.map(|row| row.map(Listed::new)), page.limit, size, cursor)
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
    let takes_any = destination != Destination::LtiScore;
    let row = export_queue::table
        .filter(export_queue::session_id.eq(chat_sessions::id))
        .filter(export_queue::destination.eq(Name(destination)));
    let query = chat_sessions::table
        .filter(chat_sessions::completed_at.ge(At(since.unwrap_or(Time::UNIX_EPOCH))))
        .filter(not(exists(row)).and(not(chat_sessions::is_trial)))
        .filter(chat_sessions::activity_id.is_not_null().or(takes_any.into_sql::<Bool>()))
        .select(chat_sessions::id);
    let ids: Vec<Key> = on_both!(connection, |conn| query.load(conn))?;
    Ok(ids.into_iter().map(Key::id).collect())
}
