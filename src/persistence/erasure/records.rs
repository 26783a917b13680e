//! What stays of an erasure: enough to repeat it in a backup, and to list its copies again.

use diesel::prelude::*;

use crate::domain::retention::SessionAge;
use crate::domain::{SessionId, Time};
use crate::persistence::columns::{DbCount, DbJson, DbTime};
use crate::persistence::schema::erasures;
use crate::persistence::{Connection, DbResult};

/// One transaction of an erasure. A student with many sessions has several.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Erasure {
    pub at: Time,
    pub student_hash: String,
    pub sessions: u32,
    pub messages: u32,
    /// `None` in a record that names none. It covers all the sessions that the student then had.
    pub session_ids: Option<Vec<SessionId>>,
    pub sealed_copies: Option<String>,
    /// How old each session was, where retention erased them. `None` where an admin did.
    pub ages: Option<Vec<SessionAge>>,
}

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = erasures, treat_none_as_default_value = false)]
struct ErasureRow {
    at: DbTime,
    student_hash: String,
    sessions: DbCount,
    messages: DbCount,
    session_ids: Option<DbJson<Vec<SessionId>>>,
    sealed_copies: Option<String>,
    ages: Option<DbJson<Vec<SessionAge>>>,
}

impl Erasure {
    /// The record of an erasure that is being made now.
    pub(crate) fn new(
        connection: &mut Connection,
        student_hash: String,
        session_ids: Vec<SessionId>,
    ) -> DbResult<Self> {
        Ok(Self {
            at: connection.now()?,
            student_hash,
            sessions: session_ids.len().try_into().unwrap_or(u32::MAX),
            messages: 0,
            session_ids: Some(session_ids),
            sealed_copies: None,
            ages: None,
        })
    }

    pub(crate) fn is_by_retention(&self) -> bool {
        self.ages.is_some()
    }
}

pub(crate) fn add(connection: &mut Connection, erasure: Erasure) -> DbResult<()> {
    let insert = diesel::insert_into(erasures::table).values(ErasureRow {
        at: DbTime(erasure.at),
        student_hash: erasure.student_hash,
        sessions: DbCount(erasure.sessions),
        messages: DbCount(erasure.messages),
        session_ids: erasure.session_ids.map(DbJson),
        sealed_copies: erasure.sealed_copies,
        ages: erasure.ages.map(DbJson),
    });
    connection.execute(insert)
}

/// One student's, or everybody's. Oldest first.
pub(crate) fn list(
    connection: &mut Connection,
    student_hash: Option<&str>,
) -> DbResult<Vec<Erasure>> {
    let rows: Vec<ErasureRow> = on_both!(connection, |conn| {
        let mut query = erasures::table.select(ErasureRow::as_select()).into_boxed();
        if let Some(hash) = student_hash {
            query = query.filter(erasures::student_hash.eq(hash));
        }
        query.order((erasures::at, erasures::id)).load(conn)
    })?;
    let erasure = |row: ErasureRow| Erasure {
        at: row.at.0,
        student_hash: row.student_hash,
        sessions: row.sessions.0,
        messages: row.messages.0,
        session_ids: row.session_ids.map(|ids| ids.0),
        sealed_copies: row.sealed_copies,
        ages: row.ages.map(|ages| ages.0),
    };
    Ok(rows.into_iter().map(erasure).collect())
}
