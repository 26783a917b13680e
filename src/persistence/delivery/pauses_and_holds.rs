//! Each destination's pause and hold.

use std::collections::HashMap;
use std::time::Duration;

use diesel::prelude::*;

use crate::domain::{Destination, Failure, Hold, Named, PauseAndHold, Probe};
use crate::persistence::columns::{DbEnum, DbJson, DbTime};
use crate::persistence::schema::export_destinations::dsl::*;
use crate::persistence::schema::restore_pauses;
use crate::persistence::{Connection, DbResult, restores};

#[derive(Queryable)]
struct DestinationRow {
    destination: DbEnum<Destination>,
    paused: bool,
    resumed_at: Option<DbTime>,
    probe_at: Option<DbTime>,
    probed_at: Option<DbTime>,
    held_since: Option<DbTime>,
    hold_cause: Option<DbJson<Failure>>,
    released_at: Option<DbTime>,
}

impl From<DestinationRow> for PauseAndHold {
    fn from(row: DestinationRow) -> Self {
        let time = |at: Option<DbTime>| at.map(|at| at.0);
        let hold = row.held_since.zip(row.hold_cause);
        Self {
            paused: row.paused,
            resumed_at: time(row.resumed_at),
            probe_at: time(row.probe_at),
            probed_at: time(row.probed_at),
            hold: hold.map(|(DbTime(since), DbJson(cause))| Hold { since, cause }),
            released_at: time(row.released_at),
        }
    }
}

pub(crate) struct PausesAndHolds(HashMap<Destination, PauseAndHold>);

impl PausesAndHolds {
    /// A destination that was never paused or probed has no row, and is open.
    pub(crate) fn of(&self, destination: Destination) -> PauseAndHold {
        self.0.get(&destination).cloned().unwrap_or_default()
    }

    pub(crate) fn paused(&self) -> Vec<Destination> {
        Destination::ALL.iter().copied().filter(|&place| self.of(place).paused).collect()
    }
}

pub(crate) fn all(connection: &mut Connection) -> DbResult<PausesAndHolds> {
    let rows: Vec<DestinationRow> = on_both!(connection, |conn| export_destinations.load(conn))?;
    Ok(PausesAndHolds(rows.into_iter().map(|row| (row.destination.0, row.into())).collect()))
}

/// The pause and the hold, as a claim must see them. PostgreSQL can be restored under a running node.
pub(in crate::persistence) fn before_claim(
    connection: &mut Connection,
    destination: Destination,
) -> DbResult<PauseAndHold> {
    pause_if_restored(connection)?;
    Ok(all(connection)?.of(destination))
}

/// Pauses every destination of a copy that nobody had opened yet, also those that the settings lack.
pub(in crate::persistence) fn pause_if_restored(connection: &mut Connection) -> DbResult<()> {
    if restores::discover(connection)? {
        for &place in Destination::ALL {
            pause(connection, place)?;
            let insert = diesel::insert_into(restore_pauses::table);
            let insert = insert.values(restore_pauses::destination.eq(DbEnum(place)));
            connection.execute(insert.on_conflict_do_nothing())?;
        }
    }
    Ok(())
}

/// Whether a destination has been paused ever since a restore.
pub(in crate::persistence) fn is_any_paused_by_restore(
    connection: &mut Connection,
) -> DbResult<bool> {
    let query = diesel::select(diesel::dsl::exists(
        restore_pauses::table.select(restore_pauses::destination),
    ));
    Ok(on_both!(connection, |conn| query.get_result(conn))?)
}

pub(crate) fn pause(connection: &mut Connection, destination: Destination) -> DbResult<()> {
    ensure_row(connection, destination)?;
    let update = diesel::update(export_destinations.find(DbEnum(destination))).set(paused.eq(true));
    connection.execute(update)
}

pub(crate) fn resume(connection: &mut Connection, destination: Destination) -> DbResult<()> {
    let update = diesel::update(export_destinations.find(DbEnum(destination)).filter(paused));
    let update = update.set((paused.eq(false), resumed_at.eq(DbTime(connection.now()?))));
    let by_restore = diesel::delete(restore_pauses::table.find(DbEnum(destination)));
    on_both!(connection, |conn| update.execute(conn).and_then(|_| by_restore.execute(conn)))?;
    Ok(())
}

/// Stops all claims until a probe has passed.
pub(crate) fn ask_for_probe(connection: &mut Connection, destination: Destination) -> DbResult<()> {
    ensure_row(connection, destination)?;
    let open = export_destinations.find(DbEnum(destination)).filter(probe_at.is_null());
    let update = diesel::update(open).set(probe_at.eq(DbTime(connection.now()?)));
    connection.execute(update)
}

/// Leases the probe that is due, unless another node just has.
pub(in crate::persistence) fn claim_probe(
    connection: &mut Connection,
    destination: Destination,
    lease: Duration,
) -> DbResult<Option<Probe>> {
    let now = connection.now()?;
    let due = export_destinations.find(DbEnum(destination)).filter(probe_at.le(DbTime(now)));
    let update = diesel::update(due).set(probe_at.eq(DbTime(now + lease)));
    let update = update.returning(held_since.is_not_null());
    let is_held = on_both!(connection, |conn| update.get_result(conn).optional())?;
    Ok(is_held.map(|is_held| Probe { destination, until: now + lease, is_held }))
}

/// Sets the next probe's time, and gives up the lease. `false` where the lease was lost already.
pub(crate) fn probe_again(
    connection: &mut Connection,
    probe: Probe,
    wait: Duration,
) -> DbResult<bool> {
    end_lease(connection, probe, Some(wait))
}

/// Begins a hold, or goes on with it.
pub(crate) fn fail_probe(
    connection: &mut Connection,
    probe: Probe,
    cause: Failure,
    wait: Duration,
) -> DbResult<()> {
    if probe_again(connection, probe, wait)? {
        let since = (!probe.is_held).then_some(held_since.eq(DbTime(connection.now()?)));
        let update = diesel::update(export_destinations.find(DbEnum(probe.destination)));
        let update = update.set((hold_cause.eq(DbJson(cause)), since));
        connection.execute(update)?;
    }
    Ok(())
}

pub(crate) fn pass_probe(connection: &mut Connection, probe: Probe) -> DbResult<()> {
    if end_lease(connection, probe, None)? {
        let update = diesel::update(export_destinations.find(DbEnum(probe.destination)));
        let update = update.set(probed_at.eq(DbTime(connection.now()?)));
        connection.execute(update)?;
        end_hold(connection, probe.destination)?;
    }
    Ok(())
}

/// For a destination that the settings no longer name, and that nobody will probe.
pub(crate) fn stop_probing(connection: &mut Connection, destination: Destination) -> DbResult<()> {
    let probed = export_destinations.find(DbEnum(destination)).filter(probe_at.is_not_null());
    connection.execute(diesel::update(probed).set(probe_at.eq(None::<DbTime>)))?;
    end_hold(connection, destination)
}

/// Lets the rows go, if they were held.
fn end_hold(connection: &mut Connection, destination: Destination) -> DbResult<()> {
    let now = DbTime(connection.now()?);
    let held = export_destinations.find(DbEnum(destination)).filter(held_since.is_not_null());
    let update = diesel::update(held).set((
        (held_since.eq(None::<DbTime>), hold_cause.eq(None::<DbJson<Failure>>)),
        (released_at.eq(now), resumed_at.eq(now)),
    ));
    connection.execute(update)
}

fn end_lease(connection: &mut Connection, probe: Probe, wait: Option<Duration>) -> DbResult<bool> {
    let now = connection.now()?;
    let own = export_destinations
        .find(DbEnum(probe.destination))
        .filter(probe_at.eq(DbTime(probe.until)));
    let update = diesel::update(own).set(probe_at.eq(wait.map(|wait| DbTime(now + wait))));
    Ok(on_both!(connection, |conn| update.execute(conn))? > 0)
}

fn ensure_row(connection: &mut Connection, destination: Destination) -> QueryResult<usize> {
    let insert = diesel::insert_into(export_destinations);
    let insert = insert.values((name.eq(DbEnum(destination)), paused.eq(false)));
    on_both!(connection, |conn| insert.on_conflict_do_nothing().execute(conn))
}
