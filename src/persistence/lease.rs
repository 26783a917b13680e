//! The values of the statement that leases due exports, which each database words in its own way.

use diesel::backend::Backend;
use diesel::serialize::ToSql;
use diesel::sql_types::{HasSqlType, Integer, Text};

use super::columns::sql::{SqlId, SqlTime};
use super::columns::{DbEnum, DbTime};
use super::statement::Statement;
use crate::domain::Destination;

/// What both forms of the claim's statement begin with.
#[derive(Clone, Copy)]
pub(super) struct Lease {
    pub until: DbTime,
    pub destination: DbEnum<Destination>,
    pub due_by: DbTime,
}

impl Lease {
    pub(super) fn statement<DB>(self, sql: &'static str) -> Statement<'static, DB, (SqlId, Integer)>
    where
        DB: Backend + HasSqlType<SqlTime> + HasSqlType<Text>,
        DbTime: ToSql<SqlTime, DB>,
        DbEnum<Destination>: ToSql<Text, DB>,
    {
        let statement = Statement::new(sql).bind::<SqlTime>(self.until);
        statement.bind::<Text>(self.destination).bind::<SqlTime>(self.due_by)
    }
}
