//! What a budget is checked against. Every turn asks, so each of these reads a row or a few by key.

use std::collections::{BTreeSet, HashMap};

use chrono::NaiveDate;
use diesel::prelude::*;
use uuid::Uuid;

use crate::config::Config;
use crate::domain::{Calendar, MonthlyBudget, Payer, SessionId, Time};
use crate::persistence::columns::{DbId, DbText};
use crate::persistence::rows::text;
use crate::persistence::schema::{chat_sessions, monthly_tokens, token_usage, usage_writers};
use crate::persistence::{Connection, DbResult};

/// Who pays for each of these sessions' calls on `day`.
pub(crate) fn payers(
    connection: &mut Connection,
    sessions: impl Iterator<Item = SessionId>,
    day: NaiveDate,
) -> DbResult<HashMap<SessionId, Payer>> {
    use chat_sessions::{course_id, id, is_trial, student_id};
    let ids = DbId::distinct(sessions);
    let rows: Vec<(DbId, DbText, Option<DbText>, bool)> =
        load_by_keys!(connection, id, &ids, |is_wanted| {
            chat_sessions::table.filter(is_wanted).select((id, student_id, course_id, is_trial))
        })?;
    let payer = |(key, DbText(student), course, is_a_trial): (DbId, _, _, bool)| {
        let student = (!is_a_trial).then_some((student, key.id()));
        (key.id(), Payer { day, course: text(course), student })
    };
    Ok(rows.into_iter().map(payer).collect())
}

/// In all of each student's courses. One who has used none is left out.
pub(crate) fn student_tokens(
    connection: &mut Connection,
    students: BTreeSet<&str>,
    day: NaiveDate,
) -> DbResult<HashMap<String, u64>> {
    use token_usage::{input_tokens, output_tokens, student_id};
    let students: Vec<_> = students.into_iter().map(|student| DbText(student.into())).collect();
    let day = day.to_string();
    let rows: Vec<(Option<DbText>, i64)> =
        load_by_keys!(connection, student_id, &students, |is_wanted| {
            let of_day = token_usage::table.filter(is_wanted).filter(token_usage::day.eq(&day));
            of_day.select((student_id.nullable(), input_tokens + output_tokens))
        })?;
    let mut totals = HashMap::new();
    for (student, tokens) in rows {
        *totals.entry(text(student).unwrap_or_default()).or_default() += tokens.unsigned_abs();
    }
    Ok(totals)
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
