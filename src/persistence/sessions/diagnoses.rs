//! The tutor's diagnoses, and the results of testing the models that make them.

use std::collections::HashMap;

use diesel::prelude::*;

use crate::domain::rules::SessionRecord;
use crate::domain::{Diagnosis, ModelTestResult, SessionId};
use crate::persistence::columns::{DbCount, DbId, DbJson};
use crate::persistence::schema::{diagnoses, model_tests};
use crate::persistence::{Connection, DbResult};

/// By turn.
pub(super) fn of_session(
    connection: &mut Connection,
    id: SessionId,
) -> DbResult<HashMap<u32, Diagnosis>> {
    let query = diagnoses::table.filter(diagnoses::session_id.eq(DbId::of(id)));
    let query = query.select((diagnoses::turn_number, diagnoses::diagnosis));
    let rows: Vec<(DbCount, DbJson<Diagnosis>)> = on_both!(connection, |conn| query.load(conn))?;
    Ok(rows.into_iter().map(|(turn, stored)| (turn.0, stored.0)).collect())
}

pub(super) fn store(connection: &mut Connection, record: &SessionRecord) -> DbResult<()> {
    record.unsaved.diagnoses.iter().try_for_each(|(turn, diagnosis)| {
        connection.execute(diesel::insert_into(diagnoses::table).values((
            diagnoses::session_id.eq(DbId::of(record.state.id)),
            diagnoses::turn_number.eq(DbCount(*turn)),
            diagnoses::diagnosis.eq(DbJson(diagnosis)),
        )))
    })
}

pub(crate) fn model_test(
    connection: &mut Connection,
    fingerprint: &str,
) -> DbResult<Option<ModelTestResult>> {
    let query = model_tests::table.find(fingerprint).select(model_tests::result);
    let row: Option<DbJson<_>> = on_both!(connection, |conn| query.get_result(conn).optional())?;
    Ok(row.map(|stored| stored.0))
}

/// It replaces an earlier result.
pub(crate) fn store_model_test(
    connection: &mut Connection,
    fingerprint: &str,
    result: ModelTestResult,
) -> DbResult<()> {
    let value = || model_tests::result.eq(DbJson(result));
    on_both!(connection, |conn| {
        diesel::insert_into(model_tests::table)
            .values((model_tests::fingerprint.eq(fingerprint), value()))
            .on_conflict(model_tests::fingerprint)
            .do_update()
            .set(value())
            .execute(conn)
    })?;
    Ok(())
}
