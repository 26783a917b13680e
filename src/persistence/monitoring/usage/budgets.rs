//! What a budget is checked against. Every turn asks, so each of these reads a row or a few by key.

use chrono::NaiveDate;
use diesel::prelude::*;
use uuid::Uuid;

use crate::config::Config;
use crate::domain::{Calendar, MonthlyBudget, Payer, SessionId, Time};
use crate::persistence::columns::{DbId, DbText};
use crate::persistence::schema::{chat_sessions, monthly_tokens, token_usage, usage_writers};
use crate::persistence::{Connection, DbResult};

/// Who pays for a session's calls on `day`. `None` where there is no such session.
pub(crate) fn payer(
    connection: &mut Connection,
    session: SessionId,
    day: NaiveDate,
) -> DbResult<Option<Payer>> {
    use chat_sessions::{course_id, is_trial, student_id};
    let query = chat_sessions::table.find(DbId::of(session));
    let query = query.select((student_id, course_id, is_trial));
    let row: Option<(DbText, Option<DbText>, bool)> =
        on_both!(connection, |conn| query.get_result(conn).optional())?;
    Ok(row.map(|(DbText(student), course, is_a_trial)| Payer {
        day,
        course: course.map(|course| course.0),
        student: (!is_a_trial).then_some((student, session)),
    }))
}

/// In all of the student's courses.
pub(crate) fn student_tokens(
    connection: &mut Connection,
    student: &str,
    day: NaiveDate,
) -> DbResult<u64> {
    let query = token_usage::table
        .filter(token_usage::student_id.eq(DbText(student.into())))
        .filter(token_usage::day.eq(day.to_string()))
        .select(token_usage::input_tokens + token_usage::output_tokens);
    let counts: Vec<i64> = on_both!(connection, |conn| query.load(conn))?;
    Ok(counts.into_iter().map(i64::unsigned_abs).sum())
}

/// Of the month that `day` is in.
pub(crate) fn month_tokens(connection: &mut Connection, day: NaiveDate) -> DbResult<u64> {
    let query = monthly_tokens::table.find(Calendar::month_of(day).to_string());
    let query = query.select(monthly_tokens::tokens);
    let tokens: Option<i64> = on_both!(connection, |conn| query.get_result(conn).optional())?;
    Ok(tokens.map_or(0, i64::unsigned_abs))
}

/// `None` where the settings have none.
pub(crate) fn monthly(
    connection: &mut Connection,
    config: &Config,
    now: Time,
) -> DbResult<Option<MonthlyBudget>> {
    let Some(limit) = config.budget.tokens_a_month else { return Ok(None) };
    let used = month_tokens(connection, config.calendar().day_of(now))?;
    Ok(Some(MonthlyBudget { used, limit }))
}

/// The number of the latest batch that `writer` has stored, or 0.
pub(crate) fn latest_batch(connection: &mut Connection, writer: Uuid) -> DbResult<i64> {
    let query = usage_writers::table.find(DbId::of(writer)).select(usage_writers::batch);
    let batch: Option<i64> = on_both!(connection, |conn| query.get_result(conn).optional())?;
    Ok(batch.unwrap_or_default())
}
