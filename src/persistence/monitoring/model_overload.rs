//! When any node last turned a student away because the model was too busy.

use diesel::prelude::*;

use crate::domain::Time;
use crate::persistence::columns::DbTime;
use crate::persistence::schema::model_overload::dsl::*;
use crate::persistence::{Connection, DbResult};

pub(crate) fn read(connection: &mut Connection) -> DbResult<Option<Time>> {
    let query = model_overload.find(1).select(turned_away_at);
    let row: Option<DbTime> = on_both!(connection, |conn| query.get_result(conn).optional())?;
    Ok(row.map(|at| at.0))
}

pub(crate) fn note(connection: &mut Connection) -> DbResult<()> {
    let now = turned_away_at.eq(DbTime(connection.now()?));
    on_both!(connection, |conn| {
        let insert = diesel::insert_into(model_overload).values((id.eq(1), now));
        insert.on_conflict(id).do_update().set(now).execute(conn)
    })?;
    Ok(())
}
