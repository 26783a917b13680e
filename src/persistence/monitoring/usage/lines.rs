//! Reading the bill.

use chrono::NaiveDate;
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::BigInt;

use super::rows::{EVERYBODY, UsageRow};
use crate::domain::{Page, PageRequest, UsageKey, UsageLine};
use crate::persistence::columns::DbText;
use crate::persistence::schema::token_usage::dsl::*;
use crate::persistence::{Connection, DbResult};

#[derive(Debug, Clone)]
pub(crate) struct UsageFilter {
    /// Both of these days are included.
    pub since: Option<NaiveDate>,
    pub until: Option<NaiveDate>,
    pub course: Option<String>,
    pub whose: WhoseUsage,
}

#[derive(Debug, Clone)]
pub(crate) enum WhoseUsage {
    Totals,
    EachStudent,
    Student(String),
}

impl WhoseUsage {
    pub(crate) fn new(student: Option<String>, by_student: bool) -> Self {
        match student {
            Some(student) => Self::Student(student),
            None if by_student => Self::EachStudent,
            None => Self::Totals,
        }
    }
}

/// The newest day first.
pub(crate) fn list(
    connection: &mut Connection,
    filter: UsageFilter,
    page: PageRequest<UsageKey>,
) -> DbResult<Page<UsageLine>> {
    let text = |text: &Option<String>| DbText(text.clone().unwrap_or_default());
    let rows: Vec<UsageRow> = on_both!(connection, |conn| {
        let mut query = token_usage.select(UsageRow::as_select()).into_boxed();
        query = match filter.whose {
            WhoseUsage::Totals => query.filter(student_id.eq(EVERYBODY)),
            WhoseUsage::EachStudent => query.filter(student_id.ne(EVERYBODY)),
            WhoseUsage::Student(student) => query.filter(student_id.eq(DbText(student))),
        };
        if let Some(since) = filter.since {
            query = query.filter(day.ge(since.to_string()));
        }
        if let Some(until) = filter.until {
            query = query.filter(day.le(until.to_string()));
        }
        if let Some(course) = filter.course {
            query = query.filter(course_id.eq(DbText(course)));
        }
        if let Some(last) = &page.after {
            let (its_day, its_model) = (last.day.to_string(), DbText(last.model.clone()));
            let in_model = model.eq(its_model.clone()).and(student_id.gt(text(&last.student)));
            let in_course = course_id.eq(text(&last.course)).and(model.gt(its_model).or(in_model));
            let in_day = course_id.gt(text(&last.course)).or(in_course);
            query = query.filter(day.le(its_day.clone())).filter(day.lt(its_day).or(in_day));
        }
        query
            .order((day.desc(), course_id, model, student_id))
            .limit(page.rows_to_load())
            .load(conn)
    })?;
    let lines = rows.into_iter().map(UsageLine::try_from);
    Ok(Page::gather(lines, page.limit, |_| 0, |line| line.key.clone())?)
}

/// Every total from the day `first` to the day before `end`.
pub(crate) fn totals(
    connection: &mut Connection,
    first: NaiveDate,
    end: NaiveDate,
) -> DbResult<Vec<UsageLine>> {
    let query = token_usage
        .filter(student_id.eq(EVERYBODY))
        .filter(day.ge(first.to_string()).and(day.lt(end.to_string())));
    let rows: Vec<UsageRow> =
        on_both!(connection, |conn| query.select(UsageRow::as_select()).load(conn))?;
    Ok(rows.into_iter().map(UsageLine::try_from).collect::<QueryResult<_>>()?)
}

/// The ids of the `count` students who used the most on a day, with their tokens.
pub(crate) fn heaviest_students(
    connection: &mut Connection,
    of_day: NaiveDate,
    count: i64,
) -> DbResult<Vec<(String, u64)>> {
    // PostgreSQL's sum of integers is a decimal.
    let sum = || sql::<BigInt>("CAST(SUM(input_tokens + output_tokens) AS BIGINT)");
    let rows: Vec<(DbText, i64)> = on_both!(connection, |conn| {
        token_usage
            .filter(day.eq(of_day.to_string()).and(student_id.ne(EVERYBODY)))
            .group_by(student_id)
            .select((student_id, sum()))
            .order((sum().desc(), student_id))
            .limit(count)
            .load(conn)
    })?;
    Ok(rows.into_iter().map(|(DbText(student), used)| (student, used.unsigned_abs())).collect())
}
