//! The export queue: claims and listings. Every other change to a row is a session command.

use std::time::{Duration, Instant};

use diesel::dsl::{exists, not};
use diesel::prelude::*;
use diesel::sql_types::Bool;
use serde_json::Value;

use crate::domain::text::footprint;
use crate::domain::{
    Claim, Cursor, Destination, ExportRow, ExportStatus, Page, PageRequest, PauseAndHold, Probe,
    SessionId, Time,
};
use crate::persistence::columns::{DbCount, DbEnum, DbId, DbJson, DbText, DbTime};
use crate::persistence::delivery::pauses_and_holds;
use crate::persistence::lease::Lease;
use crate::persistence::rows::QueueRow;
use crate::persistence::schema::{chat_sessions, export_queue};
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
pub(crate) struct ClaimedExports {
    /// Each with a moment on this node's own clock that is no later than the start of its lease.
    pub claims: Vec<(Claim, Instant)>,
    /// Where one was due. If it comes with a claim, the attempt at that row is the probe.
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

/// Leases due rows to this node, the longest due first.
pub(crate) fn claim_due_exports(
    connection: &mut Connection,
    request: &ClaimRequest,
) -> DbResult<ClaimedExports> {
    let ClaimRequest { destination, limit, .. } = *request;
    let pause_and_hold = pauses_and_holds::before_claim(connection, destination)?;
    let (since, now) = (Instant::now(), connection.now()?);
    if pause_and_hold.paused || pause_and_hold.probe_at.is_some() {
        let mut barred = ClaimedExports { is_barred: true, ..ClaimedExports::default() };
        match pause_and_hold.probe_at {
            Some(at) if at <= now => {
                barred.probe =
                    pauses_and_holds::claim_probe(connection, destination, request.lease)?;
            }
            later => barred.next_due_in = later.and_then(|at| (at - now).to_std().ok()),
        }
        if let Some(probe) = barred.probe.filter(|_| destination == Destination::Webhook) {
            match row_for_probe(connection, probe, &pause_and_hold, now)? {
                ProbeRow::Leased(claim) => barred.claims.push((claim, since)),
                ProbeRow::Unneeded => {}
                ProbeRow::NotYet => {
                    pauses_and_holds::probe_again(connection, probe, Probe::PUT_BACK_FOR)?;
                    barred.probe = None;
                }
            }
        }
        return Ok(barred);
    }
    let lease = Lease {
        until: DbTime(now + request.lease),
        destination: DbEnum(destination),
        due_by: DbTime(now),
    };
    let mut leased = Vec::new();
    for &session in &request.first {
        leased.extend(per_database!(connection, lease_due_export_of(lease, DbId::of(session)))?);
    }
    let room = limit.saturating_sub(leased.len()) as i64;
    leased.extend(per_database!(connection, lease_due_exports(lease, room))?);

    // With no room left, the end of an attempt brings the next claim, and no timer is needed.
    let next_due = if leased.len() < limit { next_due(connection, destination)? } else { None };
    let timed = |(session, number)| (claim(&pause_and_hold, session, destination, number), since);
    Ok(ClaimedExports {
        claims: leased.into_iter().map(timed).collect(),
        next_due_in: next_due.map(|due| (due.0 - now).to_std().unwrap_or_default()),
        ..ClaimedExports::default()
    })
}

enum ProbeRow {
    Leased(Claim),
    /// No row may be sent at the moment.
    NotYet,
    /// There is nothing to hold back.
    Unneeded,
}

/// A webhook's receiver can be asked only by sending it a row. The row that was tried least goes,
/// due or not, so that one which the receiver cannot take does not keep the others held.
fn row_for_probe(
    connection: &mut Connection,
    probe: Probe,
    pause_and_hold: &PauseAndHold,
    now: Time,
) -> DbResult<ProbeRow> {
    use crate::persistence::schema::export_queue::dsl::*;
    if pause_and_hold.paused {
        return Ok(if probe.is_held { ProbeRow::NotYet } else { ProbeRow::Unneeded });
    }
    let rows = || export_queue.filter(destination.eq(DbEnum(probe.destination)));
    let ready = rows()
        .filter(next_retry_at.is_not_null())
        .filter(not_before.is_null().or(not_before.le(DbTime(now))))
        .order((claims, next_retry_at))
        .select((session_id, next_retry_at.assume_not_null()));
    let Some((session, due_by)) =
        on_both!(connection, |conn| ready.first::<(DbId, DbTime)>(conn).optional())?
    else {
        let running = diesel::select(exists(rows().filter(lease_expires_at.is_not_null())));
        let is_open = on_both!(connection, |conn| running.get_result::<bool>(conn))?
            || next_due(connection, probe.destination)?.is_some();
        return Ok(if is_open { ProbeRow::NotYet } else { ProbeRow::Unneeded });
    };
    let lease =
        Lease { until: DbTime(probe.until), destination: DbEnum(probe.destination), due_by };
    let leased = per_database!(connection, lease_due_export_of(lease, session))?.pop();
    Ok(leased.map_or(ProbeRow::NotYet, |(session, number)| {
        ProbeRow::Leased(claim(pause_and_hold, session, probe.destination, number))
    }))
}

fn claim(
    pause_and_hold: &PauseAndHold,
    session: DbId,
    destination: Destination,
    DbCount(number): DbCount,
) -> Claim {
    Claim { session_id: session.id(), destination, number, resumed_at: pause_and_hold.resumed_at }
}

fn next_due(connection: &mut Connection, place: Destination) -> QueryResult<Option<DbTime>> {
    use crate::persistence::schema::export_queue::dsl::*;
    let waiting =
        export_queue.filter(destination.eq(DbEnum(place)).and(next_retry_at.is_not_null()));
    let waiting = waiting.order(next_retry_at).select(next_retry_at.assume_not_null());
    on_both!(connection, |conn| waiting.first(conn).optional())
}

/// The claims whose holders have not reported in time.
pub(crate) fn expired_claims(connection: &mut Connection) -> DbResult<Vec<Claim>> {
    use crate::persistence::schema::export_queue::dsl::*;
    let expired = export_queue.filter(lease_expires_at.le(DbTime(connection.now()?)));
    let expired = expired.select((session_id, destination, claims));
    let rows: Vec<(DbId, DbEnum<Destination>, DbCount)> =
        on_both!(connection, |conn| expired.load(conn))?;
    let pauses_and_holds = pauses_and_holds::all(connection)?;
    let expired = |(session, DbEnum(place), number)| {
        claim(&pauses_and_holds.of(place), session, place, number)
    };
    Ok(rows.into_iter().map(expired).collect())
}

/// A row, with what it may be waiting for.
pub(crate) struct RowWithPause {
    pub row: ExportRow,
    pub pause_and_hold: PauseAndHold,
    pub now: Time,
}

pub(crate) fn find(
    connection: &mut Connection,
    session: SessionId,
    destination: Destination,
) -> DbResult<Option<RowWithPause>> {
    let row: Option<QueueRow> = on_both!(connection, |conn| {
        export_queue::table
            .filter(export_queue::session_id.eq(DbId::of(session)))
            .filter(export_queue::destination.eq(DbEnum(destination)))
            .select(QueueRow::as_select())
            .get_result(conn)
            .optional()
    })?;
    let (pause_and_hold, now) =
        (pauses_and_holds::all(connection)?.of(destination), connection.now()?);
    Ok(row.map(|row| RowWithPause { row: row.into(), pause_and_hold, now }))
}

/// The queue's rows that pass `$filter`, as a boxed query.
macro_rules! filtered {
    ($filter:expr) => {{
        let mut query = export_queue::table.inner_join(chat_sessions::table).into_boxed();
        if !$filter.statuses.is_empty() {
            query = query
                .filter(export_queue::status.eq_any($filter.statuses.iter().copied().map(DbEnum)));
        }
        if let Some(destination) = $filter.destination {
            query = query.filter(export_queue::destination.eq(DbEnum(destination)));
        }
        if let Some(since) = $filter.since {
            query = query.filter(chat_sessions::completed_at.ge(DbTime(since)));
        }
        query
    }};
}

/// A row, and whose it is.
pub(crate) struct RowWithStudent {
    pub row: ExportRow,
    pub student_id: String,
    pub student_name: Option<String>,
    /// The document of its last failed attempt.
    pub payload: Option<Value>,
}

impl RowWithStudent {
    fn new(
        (row, id, name, payload): (QueueRow, DbText, Option<DbText>, Option<DbJson<Value>>),
    ) -> Self {
        Self {
            row: row.into(),
            student_id: id.0,
            student_name: name.map(|name| name.0),
            payload: payload.map(|document| document.0),
        }
    }

    /// What it takes of a page.
    pub(crate) fn size(&self) -> usize {
        self.payload.as_ref().and_then(Value::as_object).map_or(0, footprint)
    }

    pub(crate) fn cursor(&self) -> Cursor {
        Cursor { created_at: self.row.created_at, id: self.row.id.into() }
    }
}

/// Newest first.
pub(crate) fn list(
    connection: &mut Connection,
    filter: &QueueFilter,
    page: PageRequest,
) -> DbResult<Page<RowWithStudent>> {
    use crate::persistence::schema::export_queue::dsl::{created_at, id, payload};
    let (size, cursor) = (RowWithStudent::size, RowWithStudent::cursor);
    let (student, name) = (chat_sessions::student_id, chat_sessions::student_name);
    Ok(on_both!(connection, |conn, RowByRow| {
        let mut query = filtered!(filter);
        if let Some(last) = page.after {
            let is_past = created_at.lt(DbTime(last.created_at)).or(id.lt(DbId::of(last.id)));
            query = query.filter(created_at.le(DbTime(last.created_at)).and(is_past));
        }
        let query = query.order((created_at.desc(), id.desc())).limit(page.rows_to_load());
        let query = query.select((QueueRow::as_select(), student, name, payload));
        let rows = query.load_iter::<_, RowByRow>(conn)?;
        Page::gather(rows.map(|row| row.map(RowWithStudent::new)), page.limit, size, cursor)
    })?)
}

pub(crate) fn sessions_with_rows(
    connection: &mut Connection,
    filter: &QueueFilter,
) -> DbResult<Vec<SessionId>> {
    let ids: Vec<DbId> = on_both!(connection, |conn| {
        filtered!(filter).select(export_queue::session_id).distinct().load(conn)
    })?;
    Ok(ids.into_iter().map(DbId::id).collect())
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
        .filter(export_queue::destination.eq(DbEnum(destination)));
    let query = chat_sessions::table
        .filter(chat_sessions::completed_at.ge(DbTime(since.unwrap_or(Time::UNIX_EPOCH))))
        .filter(not(exists(row)).and(not(chat_sessions::is_trial)))
        .filter(chat_sessions::activity_id.is_not_null().or(takes_any.into_sql::<Bool>()))
        .select(chat_sessions::id);
    let ids: Vec<DbId> = on_both!(connection, |conn| query.load(conn))?;
    Ok(ids.into_iter().map(DbId::id).collect())
}
