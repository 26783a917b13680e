//! SQL that is prepared once for each connection.
//!
//! Diesel prepares an `UPDATE`, an upsert and an `sql_query` anew each time. On the write path that
//! costs as much as running them.

use std::marker::PhantomData;

use diesel::backend::Backend;
use diesel::expression::{AsExpression, TypedExpressionType};
use diesel::prelude::*;
use diesel::query_builder::{AstPass, Query, QueryFragment, QueryId};
use diesel::sql_types::{SqlType, Untyped};

/// Fixed SQL with a `?` for each value. `Row` is the SQL type of what it returns.
pub(super) struct Statement<'a, DB, Row = Untyped> {
    sql: &'static str,
    values: Vec<Box<dyn QueryFragment<DB> + 'a>>,
    row: PhantomData<Row>,
}

impl<'a, DB: Backend, Row> Statement<'a, DB, Row> {
    pub(super) fn new(sql: &'static str) -> Self {
        Self { sql, values: Vec::new(), row: PhantomData }
    }

    /// Gives the next `?` its value, of the SQL type `T`.
    pub(super) fn bind<T: SqlType + TypedExpressionType>(
        mut self,
        value: impl AsExpression<T, Expression: QueryFragment<DB> + 'a>,
    ) -> Self {
        self.values.push(Box::new(value.as_expression()));
        self
    }
}

impl<DB: Backend, Row> QueryFragment<DB> for Statement<'_, DB, Row> {
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, DB>) -> QueryResult<()> {
        let mut values = self.values.iter();
        for part in self.sql.split('?') {
            out.push_sql(part);
            if let Some(value) = values.next() {
                value.walk_ast(out.reborrow())?;
            }
        }
        Ok(())
    }
}

/// With no id of its own, Diesel keeps it under its text.
impl<DB, Row> QueryId for Statement<'_, DB, Row> {
    type QueryId = ();
    const HAS_STATIC_QUERY_ID: bool = false;
}

impl<DB, Row> Query for Statement<'_, DB, Row> {
    type SqlType = Row;
}

impl<DB, Row> diesel::query_dsl::RunQueryDslSupport for Statement<'_, DB, Row> {}

/// A query whose SQL is the same each time, kept under the type `Id`, which no other query may have.
/// Diesel would otherwise write out its SQL on each use, only to look it up.
pub(super) struct KeptAs<Id, Q>(Q, PhantomData<Id>);

pub(super) fn kept_as<Id, Q>(query: Q) -> KeptAs<Id, Q> {
    KeptAs(query, PhantomData)
}

impl<Id, DB: Backend, Q: QueryFragment<DB>> QueryFragment<DB> for KeptAs<Id, Q> {
    fn walk_ast<'b>(&'b self, out: AstPass<'_, 'b, DB>) -> QueryResult<()> {
        self.0.walk_ast(out)
    }
}

impl<Id: 'static, Q> QueryId for KeptAs<Id, Q> {
    type QueryId = KeptAs<Id, ()>;
}

impl<Id, Q> diesel::query_dsl::RunQueryDslSupport for KeptAs<Id, Q> {}
