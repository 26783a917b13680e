//! The last day's delivery attempts, for the chart and the rate of success.

use std::collections::HashMap;
use std::time::Duration;

use diesel::dsl::max;
use diesel::prelude::*;

use crate::domain::rules::SessionBatch;
use crate::domain::{
    AttemptResult, DeliveryAttemptCounts, Destination, MonitorFigures, Named, Time,
};
use crate::persistence::columns::{DbCount, DbEnum, DbTime};
use crate::persistence::delivery::pauses_and_holds;
use crate::persistence::schema::export_attempts::{self, at, destination, result};
use crate::persistence::{Connection, DbResult};

/// A day, and the rest of a chart's first bar.
const KEPT_FOR: Duration = Duration::from_hours(25);

/// Attempts of one minute that ended alike.
#[derive(Queryable, Insertable)]
#[diesel(table_name = export_attempts)]
pub(in crate::persistence) struct AttemptRow {
    pub result: DbEnum<AttemptResult>,
    pub at: DbTime,
    pub destination: DbEnum<Destination>,
    pub amount: DbCount,
}

/// Adds the attempts whose outcome a batch stores.
pub(in crate::persistence) fn record(
    connection: &mut Connection,
    session_batch: &SessionBatch,
) -> DbResult<()> {
    let entries = session_batch.changed().flat_map(|record| &record.unsaved.timeline);
    let rows = entries.filter_map(|entry| {
        let (place, end) = entry.what.attempt()?;
        let (place, one) = (DbEnum(place), DbCount(1));
        Some(AttemptRow {
            result: DbEnum(end),
            at: DbTime(entry.at),
            destination: place,
            amount: one,
        })
    });
    insert_merged(connection, rows, |_| None)
}

pub(in crate::persistence) fn since(
    connection: &mut Connection,
    start: Time,
) -> QueryResult<Vec<AttemptRow>> {
    let query = export_attempts::table.filter(result.eq_any(results()).and(at.ge(DbTime(start))));
    on_both!(connection, |conn| query.load(conn))
}

pub(in crate::persistence) fn last_given_up(
    connection: &mut Connection,
) -> QueryResult<HashMap<Destination, Time>> {
    let query = export_attempts::table.filter(result.eq(DbEnum(AttemptResult::GivenUp)));
    let query = query.group_by(destination).select((destination, max(at).assume_not_null()));
    let rows: Vec<(DbEnum<Destination>, DbTime)> = on_both!(connection, |conn| query.load(conn))?;
    Ok(rows.into_iter().map(|(place, time)| (place.0, time.0)).collect())
}

/// The attempts in each of the last `steps` periods of length `step`, with the period's start.
pub(crate) fn history(
    connection: &mut Connection,
    step: Duration,
    steps: u32,
) -> DbResult<Vec<(Time, DeliveryAttemptCounts)>> {
    let (now, seconds) = (connection.now()?.timestamp(), step.as_secs().max(1).cast_signed());
    let last = Time::from_timestamp(now - now.rem_euclid(seconds), 0).unwrap_or_default();
    let start = last - step * steps.saturating_sub(1);
    let mut periods: Vec<_> =
        (0..steps).map(|n| (start + step * n, DeliveryAttemptCounts::default())).collect();
    for row in since(connection, start)? {
        let position = (row.at.0 - start).num_seconds() / seconds;
        if let Some((_, attempts)) = periods.get_mut(position as usize) {
            attempts.add(row.result.0, row.amount.0.into());
        }
    }
    Ok(periods)
}

/// Forgets the old rows, and merges the recent ones.
pub(in crate::persistence) fn merge(connection: &mut Connection) -> DbResult<()> {
    let (now, pauses_and_holds) = (connection.now()?, pauses_and_holds::all(connection)?);
    let rows = || export_attempts::table.filter(result.eq_any(results()));
    let recent: Vec<AttemptRow> = on_both!(connection, |conn| {
        diesel::delete(rows().filter(at.lt(DbTime(now - KEPT_FOR)))).execute(conn)?;
        diesel::delete(rows().filter(at.ge(DbTime(now - MonitorFigures::RECENT)))).get_results(conn)
    })?;
    insert_merged(connection, recent, |place| pauses_and_holds.of(place).released_at)
}

/// Attempts from before and after `divide`, the end of a hold, stay apart.
fn insert_merged(
    connection: &mut Connection,
    rows: impl IntoIterator<Item = AttemptRow>,
    divide: impl Fn(Destination) -> Option<Time>,
) -> DbResult<()> {
    let mut merged = HashMap::<_, AttemptRow>::new();
    for row in rows {
        let (place, time) = (row.destination.0, row.at.0);
        let key = (row.result.0, place, time.timestamp() / 60, Some(time) < divide(place));
        let more = row.amount.0;
        let add = |sum: &mut AttemptRow| {
            (sum.at, sum.amount) = (DbTime(sum.at.0.max(time)), DbCount(sum.amount.0 + more));
        };
        merged.entry(key).and_modify(add).or_insert(row);
    }
    for row in merged.into_values() {
        let insert = diesel::insert_into(export_attempts::table).values(row);
        connection.execute(insert)?;
    }
    Ok(())
}

/// Naming them all lets a query by time use the index.
fn results() -> impl Iterator<Item = DbEnum<AttemptResult>> {
    AttemptResult::ALL.iter().copied().map(DbEnum)
}
