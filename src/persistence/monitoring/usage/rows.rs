//! A line of the bill as a row, in which an empty text stands for no course, and for everybody.

use diesel::prelude::*;

use crate::domain::{TokenUsage, UsageKey, UsageLine};
use crate::persistence::columns::DbText;
use crate::persistence::schema::token_usage;

/// The `student_id` of a total.
pub(super) const EVERYBODY: &str = "";

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = token_usage, treat_none_as_default_value = false)]
pub(super) struct UsageRow {
    student_id: DbText,
    day: String,
    course_id: DbText,
    model: DbText,
    input_tokens: i64,
    cached_tokens: i64,
    cache_write_tokens: i64,
    output_tokens: i64,
}

pub(super) fn signed(count: u64) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

impl From<UsageLine> for UsageRow {
    fn from(UsageLine { key, tokens }: UsageLine) -> Self {
        Self {
            student_id: DbText(key.student.unwrap_or_default()),
            day: key.day.to_string(),
            course_id: DbText(key.course.unwrap_or_default()),
            model: DbText(key.model),
            input_tokens: signed(tokens.input_tokens),
            cached_tokens: signed(tokens.cached_tokens),
            cache_write_tokens: signed(tokens.cache_write_tokens),
            output_tokens: signed(tokens.output_tokens),
        }
    }
}

impl TryFrom<UsageRow> for UsageLine {
    type Error = diesel::result::Error;

    fn try_from(row: UsageRow) -> QueryResult<Self> {
        let given = |DbText(text)| Some(text).filter(|text| !text.is_empty());
        let day = row.day.parse::<chrono::NaiveDate>();
        Ok(Self {
            key: UsageKey {
                day: day.map_err(|cause| Self::Error::DeserializationError(cause.into()))?,
                course: given(row.course_id),
                model: row.model.0,
                student: given(row.student_id),
            },
            tokens: TokenUsage {
                input_tokens: row.input_tokens.unsigned_abs(),
                cached_tokens: row.cached_tokens.unsigned_abs(),
                cache_write_tokens: row.cache_write_tokens.unsigned_abs(),
                output_tokens: row.output_tokens.unsigned_abs(),
            },
        })
    }
}
