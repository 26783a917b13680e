//! Copies an SQLite database into an empty PostgreSQL one.
//!
//! The tables and columns are read from PostgreSQL's catalogue, so a new migration needs no change
//! here. All is one transaction: after a failure or a kill, the target is as empty as it was.

use diesel::connection::{DefaultLoadingMode, SimpleConnection};
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Bool, Text};
use serde_json::Value;

use super::access::audit_log;
use super::connection::{Backend, TransactionKind};
use super::copied_values::is_same;
use super::{Connection, DbError, DbResult, OpenMode, migrations, postgres, restores, upkeep};
use crate::config::DatabaseUrl;
use crate::controls::Controls;
use crate::domain::{AuditActor, AuditEvent};

/// Of the rows in one statement.
const BATCH_BYTES: usize = 1 << 20;

pub(crate) enum CopyOutcome {
    Copied { tables: usize, rows: u64 },
    TargetIsNotEmpty,
}

#[derive(QueryableByName)]
struct Table {
    #[diesel(sql_type = Text)]
    name: String,
    #[diesel(sql_type = Array<Text>)]
    columns: Vec<String>,
    /// One for each column, as PostgreSQL names it.
    #[diesel(sql_type = Array<Text>)]
    types: Vec<String>,
    /// The columns that number their rows by themselves.
    #[diesel(sql_type = Array<Text>)]
    numbered: Vec<String>,
    /// The tables that its foreign keys name.
    #[diesel(sql_type = Array<Text>)]
    parents: Vec<String>,
}

#[derive(QueryableByName)]
struct WrittenRow {
    #[diesel(sql_type = Text)]
    json: String,
}

/// `source` is up to date, and in a transaction. `progress` gets the rows done, and those in all.
/// Only the target's audit log gets the entry.
pub(crate) fn to_postgres(
    source: &mut Connection,
    url: &DatabaseUrl,
    (actor, event): (AuditActor, AuditEvent),
    mut progress: impl FnMut(u64, u64),
) -> DbResult<CopyOutcome> {
    let is_backup = restores::is_unopened_backup(source)?;
    let mut target =
        Connection::new(Backend::Postgres(postgres::connect(url)?), Controls::default());
    target.transaction(TransactionKind::Migrate, |target| {
        let has_tables = "EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema())";
        if on_both!(target, |conn| diesel::select(sql::<Bool>(has_tables))
            .get_result::<bool>(conn))?
        {
            return Ok(CopyOutcome::TargetIsNotEmpty);
        }
        migrations::apply(target, OpenMode::Upgrade)?;
        let (Backend::Sqlite(from), Backend::Postgres(to)) =
            (&mut source.backend, &mut target.backend)
        else {
            return Err(std::io::Error::from(std::io::ErrorKind::Unsupported).into());
        };
        // In another zone an early date has an offset with seconds, which RFC 3339 lacks.
        to.batch_execute("SET LOCAL TIME ZONE 'UTC'")?;
        let (tables, mut rows, mut done) = (tables(to)?, 0, 0);
        for table in &tables {
            rows += diesel::select(table.count()).get_result::<i64>(from)?.unsigned_abs();
        }
        for table in &tables {
            table.copy(from, to, |more| {
                done += more;
                progress(done, rows);
            })?;
        }
        upkeep::forget_rewrite(target)?;
        restores::adopt_copy(target, is_backup)?;
        audit_log::append(target, &actor, event)?;
        Ok(CopyOutcome::Copied { tables: tables.len(), rows })
    })
}

/// Each after those that it refers to. `tallies` is the last, since triggers on the others add to it.
fn tables(conn: &mut PgConnection) -> DbResult<Vec<Table>> {
    let mut left: Vec<Table> = diesel::sql_query(
        "SELECT relname::text AS name,
             array_agg(attname::text ORDER BY attnum) AS columns,
             array_agg(atttypid::regtype::text ORDER BY attnum) AS types,
             array_remove(array_agg(CASE WHEN attidentity != '' THEN attname::text END), NULL) AS numbered,
             ARRAY(SELECT parent.relname::text FROM pg_constraint JOIN pg_class AS parent ON parent.oid = confrelid
                   WHERE conrelid = own.oid AND confrelid != own.oid) AS parents
         FROM pg_class AS own JOIN pg_attribute ON attrelid = own.oid
         WHERE relkind = 'r' AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
           AND relname != '__diesel_schema_migrations' AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
         GROUP BY own.oid, relname ORDER BY relname = 'tallies', relname",
    )
    .load(conn)?;
    let mut ordered = Vec::new();
    while !left.is_empty() {
        let is_ready =
            |table: &Table| !left.iter().any(|other| table.parents.contains(&other.name));
        ordered.push(left.remove(left.iter().position(is_ready).unwrap_or_default()));
    }
    Ok(ordered)
}

impl Table {
    fn count(&self) -> diesel::expression::SqlLiteral<BigInt> {
        sql(&format!("count(*) FROM {}", self.name))
    }

    fn copy(
        &self,
        from: &mut SqliteConnection,
        to: &mut PgConnection,
        mut progress: impl FnMut(u64),
    ) -> DbResult<()> {
        let name = &self.name;
        to.batch_execute(&format!("DELETE FROM {name}"))?;
        // Each value travels as text. Only `quote` gives all the digits of a real number.
        let texts = self.list(|_, column, kind| match kind {
            "double precision" => format!("nullif(quote({name}.{column}), 'NULL')"),
            _ => format!("({name}.{column} || '')"),
        });
        let rows = diesel::select(sql::<Text>(&format!("json_array({texts}) FROM {name}")));
        let mut rows = rows.load_iter::<String, DefaultLoadingMode>(from)?.peekable();
        while rows.peek().is_some() {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while let Some(row) = rows.next_if(|_| bytes < BATCH_BYTES).transpose()? {
                bytes += row.len();
                batch.push(row);
            }
            self.write(to, &batch)?;
            progress(batch.len() as u64);
        }
        drop(rows);
        for column in &self.numbered {
            let sequence = format!("pg_get_serial_sequence('{name}', '{column}')");
            to.batch_execute(&format!("SELECT setval({sequence}, max({column})) FROM {name}"))?;
        }
        to.batch_execute(&format!("ANALYZE {name}"))?;
        let count = || diesel::select(self.count());
        self.check(count().get_result::<i64>(from)? == count().get_result::<i64>(to)?)
    }

    /// Compares each value that PostgreSQL has stored with the one that it was given.
    fn write(&self, to: &mut PgConnection, rows: &[String]) -> DbResult<()> {
        let columns = self.list(|_, column, _| column.into());
        let values = self.list(|place, _, kind| format!("(given ->> {place})::{kind}"));
        let insert = diesel::sql_query(format!(
            "INSERT INTO {} ({columns}) OVERRIDING SYSTEM VALUE
             SELECT {values} FROM unnest($1::text[]::jsonb[]) AS given
             RETURNING json_build_array({columns})::text AS json",
            self.name
        ));
        let written: Vec<WrittenRow> = insert.bind::<Array<Text>, _>(rows).load(to)?;
        let is_whole = |(given, written): (&String, &WrittenRow)| {
            let given: Vec<Option<String>> = serde_json::from_str(given).ok()?;
            let written: Vec<Value> = serde_json::from_str(&written.json).ok()?;
            let mut values = self.types.iter().zip(given.iter().zip(&written));
            Some(values.all(|(kind, (given, written))| is_same(kind, given.as_deref(), written)))
        };
        self.check(
            written.len() == rows.len()
                && rows.iter().zip(&written).all(|row| is_whole(row) == Some(true)),
        )
    }

    /// `item` gets each column's place, quoted name and type.
    fn list(&self, item: impl Fn(usize, &str, &str) -> String) -> String {
        let columns = self.columns.iter().zip(&self.types).enumerate();
        let items =
            columns.map(|(place, (column, kind))| item(place, &format!("\"{column}\""), kind));
        items.collect::<Vec<_>>().join(", ")
    }

    fn check(&self, is_same: bool) -> DbResult<()> {
        let differs =
            || std::io::Error::other(format!("the copy of the table {} differs", self.name));
        is_same.then_some(()).ok_or_else(|| DbError::Io(differs()))
    }
}
