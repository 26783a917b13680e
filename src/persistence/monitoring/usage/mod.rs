//! The tokens that the model's calls have cost, on all nodes.
//!
//! Each count is added to the total of its day, course and model, and to its student's own row if it
//! has one. So an erasure deletes rows and leaves the totals right.

pub(crate) mod budgets;
pub(crate) mod lines;
mod rows;

use std::collections::{BTreeMap, HashMap, HashSet};

use diesel::prelude::*;
use diesel::upsert::excluded;
use uuid::Uuid;

use crate::domain::{Calendar, Payer, SessionId, TokenUsage, UsageKey, UsageLine};
use crate::persistence::columns::{DbId, DbText, in_chunks};
use crate::persistence::schema::{chat_sessions, monthly_tokens, token_usage, usage_writers};
use crate::persistence::{Connection, DbResult};
use rows::{UsageRow, signed};

/// Rows in one statement, which stays under both databases' limits on parameters.
const CHUNK: usize = 1000;

/// What one process has counted since its batch before.
pub(crate) struct UsageBatch {
    pub writer: Uuid,
    /// It rises by one with each of the writer's batches.
    pub number: i64,
    pub model: String,
    pub counts: HashMap<Payer, TokenUsage>,
}

/// Whether this transaction now has the counts to itself. Nodes add to the same few rows, and none
/// should wait for another that hangs.
pub(crate) fn lock(connection: &mut Connection) -> DbResult<bool> {
    Ok(per_database!(connection, names_reserved_elsewhere(&["usage".into()]))?.is_empty())
}

/// Adds a batch, unless it was added before. False where another node is writing, so that nothing was.
pub(crate) fn add(connection: &mut Connection, batch: &UsageBatch) -> DbResult<bool> {
    if !lock(connection)? {
        return Ok(false);
    }
    if budgets::latest_batch(connection, batch.writer)? >= batch.number {
        return Ok(true);
    }
    let sessions = remaining_sessions(connection, batch)?;
    let (mut lines, mut months) = (BTreeMap::<_, TokenUsage>::new(), BTreeMap::<_, u64>::new());
    for (Payer { day, course, student }, &tokens) in &batch.counts {
        // A student who was erased during their turn must not come back.
        let student = student.as_ref().filter(|(_, session)| sessions.contains(session));
        for student in std::iter::once(None).chain(student.map(|(id, _)| Some(id.clone()))) {
            let course = course.clone().filter(|course| !course.is_empty());
            let key = UsageKey { day: *day, course, model: batch.model.clone(), student };
            let sum = lines.entry(key).or_default();
            *sum = *sum + tokens;
        }
        *months.entry(Calendar::month_of(*day)).or_default() += tokens.total();
    }
    let rows: Vec<UsageRow> =
        lines.into_iter().map(|(key, tokens)| UsageLine { key, tokens }.into()).collect();
    rows.chunks(CHUNK).try_for_each(|chunk| add_rows(connection, chunk))?;
    on_both!(connection, |conn| {
        use monthly_tokens::{first_day, tokens};
        for (month, more) in months {
            diesel::insert_into(monthly_tokens::table)
                .values((first_day.eq(month.to_string()), tokens.eq(signed(more))))
                .on_conflict(first_day)
                .do_update()
                .set(tokens.eq(tokens + signed(more)))
                .execute(conn)?;
        }
        let number = usage_writers::batch.eq(batch.number);
        diesel::insert_into(usage_writers::table)
            .values((usage_writers::id.eq(DbId::of(batch.writer)), number))
            .on_conflict(usage_writers::id)
            .do_update()
            .set(number)
            .execute(conn)?
    });
    Ok(true)
}

fn remaining_sessions(
    connection: &mut Connection,
    batch: &UsageBatch,
) -> DbResult<HashSet<SessionId>> {
    let named: Vec<_> = batch.counts.keys().filter_map(|it| Some(it.student.as_ref()?.1)).collect();
    let found: Vec<DbId> = in_chunks(&named, |ids| {
        let query = chat_sessions::table.filter(chat_sessions::id.eq_any(ids));
        on_both!(connection, |conn| query.select(chat_sessions::id).load(conn))
    })?;
    Ok(found.into_iter().map(DbId::id).collect())
}

fn add_rows(connection: &mut Connection, rows: &[UsageRow]) -> DbResult<()> {
    use crate::persistence::schema::token_usage::dsl::*;
    on_both!(connection, |conn| {
        diesel::insert_into(token_usage)
            .values(rows)
            .on_conflict((student_id, day, course_id, model))
            .do_update()
            .set((
                input_tokens.eq(input_tokens + excluded(input_tokens)),
                cached_tokens.eq(cached_tokens + excluded(cached_tokens)),
                cache_write_tokens.eq(cache_write_tokens + excluded(cache_write_tokens)),
                output_tokens.eq(output_tokens + excluded(output_tokens)),
            ))
            .execute(conn)
    })?;
    Ok(())
}

/// Deletes the own rows of these sessions' students. The caller has the [`lock`], or the database to itself.
pub(crate) fn forget_students(connection: &mut Connection, sessions: &[SessionId]) -> DbResult<()> {
    let owners = chat_sessions::table.filter(chat_sessions::id.eq_any(DbId::all(sessions)));
    let owners = owners.select(chat_sessions::student_id).distinct();
    let students: Vec<DbText> = on_both!(connection, |conn| owners.load(conn))?;
    connection.execute(diesel::delete(
        token_usage::table.filter(token_usage::student_id.eq_any(students)),
    ))
}
