//! The tutor's diagnoses, and the results of testing the models that make them.

use std::collections::{BTreeMap, HashMap};

use diesel::prelude::*;
use diesel::sql_types::{Bool, Integer, Nullable, Text};

use crate::domain::rules::SessionRecord;
use crate::domain::{Diagnosis, ModelTestResult, SessionId};
use crate::persistence::columns::sql::{SqlId, SqlJson};
use crate::persistence::columns::{DbCount, DbId, DbJson, DbText, in_chunks};
use crate::persistence::rows::{text, words};
use crate::persistence::schema::{diagnoses, model_tests};
use crate::persistence::statement::Statement;
use crate::persistence::{Connection, DbResult, GroupedRead};

pub(crate) struct StoredDiagnosis {
    pub turn: u32,
    pub diagnosis: Diagnosis,
    /// The wording under which its class counts its misconception, once that is known.
    pub grouped_as: Option<String>,
}

/// Each session's, in the order of their turns.
pub(crate) fn of_sessions(
    connection: &mut Connection,
    ids: &[SessionId],
) -> DbResult<HashMap<SessionId, Vec<StoredDiagnosis>>> {
    use diagnoses::{diagnosis, grouped_as, session_id, turn_number};
    let rows: Vec<(DbId, DbCount, DbJson<Diagnosis>, Option<DbText>)> = in_chunks(ids, |ids| {
        let query =
            diagnoses::table.filter(session_id.eq_any(ids)).order((session_id, turn_number));
        on_both!(connection, |conn| query
            .select((session_id, turn_number, diagnosis, grouped_as))
            .load(conn))
    })?;
    let mut found = HashMap::<_, Vec<_>>::new();
    for (id, turn, stored, group) in rows {
        let stored = StoredDiagnosis { turn: turn.0, diagnosis: stored.0, grouped_as: text(group) };
        found.entry(id.id()).or_default().push(stored);
    }
    Ok(found)
}

/// By turn.
pub(super) fn of_session(
    connection: &mut Connection,
    id: SessionId,
) -> DbResult<BTreeMap<u32, Diagnosis>> {
    Ok(by_session(connection, &[DbId::of(id)])?.remove(&id).unwrap_or_default())
}

pub(super) fn by_session(
    connection: &mut Connection,
    ids: &[DbId],
) -> DbResult<HashMap<SessionId, BTreeMap<u32, Diagnosis>>> {
    use diagnoses::{diagnosis, session_id, turn_number};
    let rows: Vec<(DbId, DbCount, DbJson<Diagnosis>)> =
        load_by_keys!(connection, session_id, ids, |is_wanted| {
            diagnoses::table.filter(is_wanted).select((session_id, turn_number, diagnosis))
        })?;
    let mut found = HashMap::<_, BTreeMap<_, _>>::new();
    for (id, turn, stored) in rows {
        found.entry(id.id()).or_default().insert(turn.0, stored.0);
    }
    Ok(found)
}

/// A teacher's reading replaces any other, and is counted in the teacher's own words. A model's
/// replaces none.
pub(super) fn store(connection: &mut Connection, record: &SessionRecord) -> DbResult<()> {
    let changed =
        record.diagnoses.iter().filter(|(turn, _)| record.unsaved.diagnoses.contains(turn));
    for (turn, new) in changed {
        let group = words(&new.misconception).filter(|_| new.corrected);
        on_both!(connection, |conn| {
            Statement::<_>::new(
                "INSERT INTO diagnoses (session_id, turn_number, diagnosis, grouped_as)
                 VALUES (?, ?, ?, ?) ON CONFLICT (session_id, turn_number) DO UPDATE
                 SET diagnosis = excluded.diagnosis, grouped_as = excluded.grouped_as WHERE ?",
            )
            .bind::<SqlId>(DbId::of(record.state.id))
            .bind::<Integer>(DbCount(*turn))
            .bind::<SqlJson>(DbJson(new))
            .bind::<Nullable<Text>>(group.as_ref())
            .bind::<Bool>(new.corrected)
            .execute(conn)
        })?;
    }
    Ok(())
}

/// One that has its group already, from another node or a teacher, keeps it.
pub(crate) fn set_group(
    connection: &mut Connection,
    (session, turn): (SessionId, u32),
    label: &str,
) -> DbResult<()> {
    let row = diagnoses::table.find((DbId::of(session), DbCount(turn)));
    let update = diesel::update(row.filter(diagnoses::grouped_as.is_null()));
    connection.execute(update.set(diagnoses::grouped_as.eq(DbText(label.into()))))
}

pub(crate) fn model_test(
    connection: &mut Connection,
    fingerprint: &str,
) -> DbResult<Option<ModelTestResult>> {
    let query = model_tests::table.find(fingerprint).select(model_tests::result);
    let row: Option<DbJson<_>> = on_both!(connection, |conn| query.get_result(conn).optional())?;
    Ok(row.map(|stored| stored.0))
}

/// [`model_test`], as every tutor's turn asks for it.
pub(crate) struct ReadModelTest(pub String);

impl GroupedRead for ReadModelTest {
    type Answer = Option<ModelTestResult>;

    fn read_all(connection: &mut Connection, reads: &[Self]) -> DbResult<Vec<Self::Answer>> {
        let mut answers = Vec::new();
        for same in reads.chunk_by(|one, next| one.0 == next.0) {
            let Some(Self(fingerprint)) = same.first() else { continue };
            answers.extend(std::iter::repeat_n(model_test(connection, fingerprint)?, same.len()));
        }
        Ok(answers)
    }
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
