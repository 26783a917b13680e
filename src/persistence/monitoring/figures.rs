//! The queue as a whole. What it costs grows with the rows that are still to go, and not with
//! those that are finished.

use diesel::dsl::{count_star, max, min};
use diesel::prelude::*;

use crate::config::Config;
use crate::domain::ExportStatus::{Cancelled, Dead, Delivered, Failed, Pending, Processing};
use crate::domain::{Destination, DestinationFigures, ExportStatus, MonitorFigures, Named};
use crate::persistence::columns::{DbCount, DbEnum, DbTime};
use crate::persistence::delivery::{attempts, pauses_and_holds};
use crate::persistence::monitoring::usage::budgets;
use crate::persistence::monitoring::{alerts, model_failures, model_overload, tallies};
use crate::persistence::schema::export_queue;
use crate::persistence::sessions::waiting_turns;
use crate::persistence::{Connection, DbResult, safeguarding};

/// Merged, the tallies and the recent attempts are at most some 170 rows.
const MOST_ROWS: usize = 256;

pub(crate) struct FiguresReading {
    pub figures: MonitorFigures,
    /// Whether [`tidy`] would make the next reading cheaper.
    pub is_untidy: bool,
}

/// Rows that are still to go, and alike in the first three.
#[derive(Queryable)]
struct WaitingRowGroup {
    destination: DbEnum<Destination>,
    status: DbEnum<ExportStatus>,
    retry_count: DbCount,
    rows: i64,
    oldest_queued_at: Option<DbTime>,
    due_by: Option<DbTime>,
}

pub(crate) fn read(connection: &mut Connection, config: &Config) -> DbResult<FiguresReading> {
    let (now, pauses_and_holds) = (connection.now()?, pauses_and_holds::all(connection)?);
    let (tallies, groups) = (tallies::read(connection)?, open_rows(connection)?);
    let recent = attempts::since(connection, now - MonitorFigures::RECENT)?;
    let given_up = attempts::last_given_up(connection)?;

    let figures_of = |&destination: &Destination| {
        let mut of = DestinationFigures::new(destination, pauses_and_holds.of(destination));
        for status in [Delivered, Dead, Cancelled] {
            *of.rows.of(status) = tallies.of_rows(destination, status);
        }
        for group in groups.iter().filter(|group| group.destination.0 == destination) {
            add(&mut of, group, config.export.alert_after);
        }
        for row in recent.iter().filter(|row| row.destination.0 == destination) {
            if Some(row.at.0) >= of.pause_and_hold.released_at {
                of.recent.add(row.result.0, row.amount.0.into());
            }
        }
        of.given_up_at = given_up.get(&destination).copied();
        of
    };
    let figures = MonitorFigures {
        now,
        destinations: Destination::ALL.iter().map(figures_of).collect(),
        sessions: tallies.of_sessions(),
        turned_away_at: model_overload::read(connection)?,
        model_failures: model_failures::read(connection)?,
        is_outside_tutor_late: waiting_turns::oldest(connection)?
            .is_some_and(|since| since + config.model.timeout <= now),
        has_open_concern: safeguarding::is_any_open(connection)?,
        is_paused_by_restore: pauses_and_holds::is_any_paused_by_restore(connection)?,
        budget: budgets::monthly(connection, config, now)?,
        alerts: alerts::open(connection)?,
    };
    Ok(FiguresReading { figures, is_untidy: tallies.rows + recent.len() > MOST_ROWS })
}

pub(crate) fn tidy(connection: &mut Connection) -> DbResult<()> {
    tallies::merge(connection)?;
    attempts::merge(connection)
}

fn add(of: &mut DestinationFigures, group: &WaitingRowGroup, alert_after: u32) {
    *of.rows.of(group.status.0) += group.rows.unsigned_abs();
    let oldest = [of.oldest_queued_at, group.oldest_queued_at.map(|at| at.0)];
    of.oldest_queued_at = oldest.into_iter().flatten().min();
    if group.retry_count.0 >= alert_after {
        of.failing += group.rows.unsigned_abs();
        of.failing_due_by = of.failing_due_by.max(group.due_by.map(|at| at.0));
    }
}

fn open_rows(connection: &mut Connection) -> QueryResult<Vec<WaitingRowGroup>> {
    use export_queue::{destination, next_retry_at, queued_at, retry_count, status};
    let query = export_queue::table
        .filter(status.eq_any([Pending, Processing, Failed].map(DbEnum)))
        .group_by((destination, status, retry_count))
        .select((
            destination,
            status,
            retry_count,
            count_star(),
            min(queued_at),
            max(next_retry_at),
        ));
    on_both!(connection, |conn| query.load(conn))
}
