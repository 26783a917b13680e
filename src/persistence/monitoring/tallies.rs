//! The counts of finished rows and sessions, which the database's own triggers keep.

use std::collections::HashMap;

use diesel::dsl::{count_star, sum};
use diesel::prelude::*;

use crate::domain::{Destination, ExportStatus, Named, SessionCounts};
use crate::persistence::schema::tallies::dsl::*;
use crate::persistence::{Connection, DbResult};

pub(in crate::persistence) struct FinishedCounts {
    sums: HashMap<(String, String), u64>,
    /// How many rows it took to say so.
    pub rows: usize,
}

impl FinishedCounts {
    pub(in crate::persistence) fn of_rows(
        &self,
        destination: Destination,
        state: ExportStatus,
    ) -> u64 {
        self.get(destination.name(), state.name())
    }

    pub(in crate::persistence) fn of_sessions(&self) -> SessionCounts {
        SessionCounts {
            ended: self.get("sessions", "ended"),
            exported: self.get("sessions", "exported"),
        }
    }

    fn get(&self, what: &str, state: &str) -> u64 {
        self.sums.get(&(what.into(), state.into())).copied().unwrap_or(0)
    }
}

pub(in crate::persistence) fn read(connection: &mut Connection) -> DbResult<FinishedCounts> {
    let query = tallies.group_by((subject, status));
    let query = query.select(((subject, status), sum(amount), count_star()));
    let groups: Vec<((String, String), Option<i64>, i64)> =
        on_both!(connection, |conn| query.load(conn))?;
    let whole = |sum: Option<i64>| sum.and_then(|sum| sum.try_into().ok()).unwrap_or(0);
    Ok(FinishedCounts {
        rows: groups.iter().map(|(_, _, rows)| *rows as usize).sum(),
        sums: groups.into_iter().map(|(key, sum, _)| (key, whole(sum))).collect(),
    })
}

/// Replaces each count's rows with one. Only what was deleted is summed, so no writer is missed.
pub(in crate::persistence) fn merge(connection: &mut Connection) -> DbResult<()> {
    let delete = diesel::delete(tallies).returning(((subject, status), amount));
    let rows: Vec<((String, String), i32)> = on_both!(connection, |conn| delete.load(conn))?;
    let mut sums = HashMap::<_, i32>::new();
    for (key, part) in rows {
        *sums.entry(key).or_default() += part;
    }
    let row = |((what, state), total)| (subject.eq(what), status.eq(state), amount.eq(total));
    let rows: Vec<_> = sums.into_iter().map(row).collect();
    connection.execute(diesel::insert_into(tallies).values(rows))
}
