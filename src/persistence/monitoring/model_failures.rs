//! The turns in a row that the model has failed, on all nodes.

use diesel::prelude::*;

use crate::domain::{ModelFailures, Phrase};
use crate::persistence::columns::{DbCount, DbJson};
use crate::persistence::schema::model_failures::dsl::*;
use crate::persistence::{Connection, DbResult, GroupedRead};

/// `None` if the model answered the latest turn.
pub(crate) fn read(connection: &mut Connection) -> DbResult<Option<ModelFailures>> {
    let query = model_failures.find(1).select((turns, cause));
    let row = on_both!(connection, |conn| query.get_result(conn).optional())?;
    Ok(row.map(|(DbCount(failed), DbJson(latest))| ModelFailures { turns: failed, cause: latest }))
}

/// Whether there is anything to [`clear`].
pub(crate) struct HasFailures;

impl GroupedRead for HasFailures {
    type Answer = bool;

    fn read_all(connection: &mut Connection, reads: &[Self]) -> DbResult<Vec<bool>> {
        Ok(vec![read(connection)?.is_some(); reads.len()])
    }
}

/// Counts one more. Once there are enough for the alert, only a new cause is written, so that a
/// thousand failing turns do not make saves wait for a thousand commits.
pub(crate) fn add(connection: &mut Connection, latest: Phrase) -> DbResult<()> {
    // A provider's own words often hold an id that is new for each request.
    let is_same = |known: &Phrase| known.without("said") == latest.without("said");
    if read(connection)?.is_some_and(|known| known.is_outage() && is_same(&known.cause)) {
        return Ok(());
    }
    on_both!(connection, |conn| {
        diesel::insert_into(model_failures)
            .values((id.eq(1), turns.eq(1), cause.eq(DbJson(&latest))))
            .on_conflict(id)
            .do_update()
            .set((turns.eq(turns + 1), cause.eq(DbJson(&latest))))
            .execute(conn)
    })?;
    Ok(())
}

pub(crate) fn clear(connection: &mut Connection) -> DbResult<()> {
    connection.execute(diesel::delete(model_failures.find(1)))
}
