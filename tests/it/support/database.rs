//! A database for each test, and a way into it that goes round Organizer.

use std::path::{Path, PathBuf};

use diesel::connection::SimpleConnection;
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Text};
use url::Url;

pub(crate) enum Database {
    Sqlite(PathBuf),
    /// Dropped with this value.
    Postgres {
        server: Url,
        name: String,
    },
}

#[derive(QueryableByName)]
struct Counted {
    #[diesel(sql_type = BigInt)]
    count: i64,
}

#[derive(QueryableByName)]
struct Named {
    #[diesel(sql_type = Text)]
    name: String,
}

impl Database {
    /// On the server that `TEST_DATABASE_URL` names, or else in `data_dir`.
    pub(crate) fn chosen(data_dir: &Path) -> Self {
        match std::env::var("TEST_DATABASE_URL").ok().filter(|url| !url.is_empty()) {
            Some(server) => Self::postgres(&server),
            None => Self::sqlite(data_dir),
        }
    }

    pub(crate) fn sqlite(data_dir: &Path) -> Self {
        Self::Sqlite(data_dir.join("organizer.db"))
    }

    pub(crate) fn postgres(server: &str) -> Self {
        let name = format!("organizer_test_{}", uuid::Uuid::now_v7().simple());
        let create = format!("CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8'");
        PgConnection::establish(server).unwrap().batch_execute(&create).unwrap();
        Self::Postgres { server: server.parse().unwrap(), name }
    }

    /// The `database_url` setting, which SQLite has no need of.
    pub(crate) fn url(&self) -> Option<Url> {
        let Self::Postgres { server, name } = self else { return None };
        let mut url = server.clone();
        url.set_path(name);
        Some(url)
    }

    pub(crate) fn execute(&self, sql: &str) -> QueryResult<()> {
        self.connect().batch_execute(sql)
    }

    /// `SELECT count(*) FROM` whatever `rows` says.
    pub(crate) fn count(&self, rows: &str) -> i64 {
        let query = diesel::sql_query(format!("SELECT count(*) AS count FROM {rows}"));
        let counted: QueryResult<Counted> = match self {
            Self::Sqlite(file) => query.get_result(&mut open(file)),
            Self::Postgres { .. } => query.get_result(&mut self.connect_to_postgres()),
        };
        counted.unwrap().count
    }

    /// Every table, but for SQLite's own and the parts of its full-text index.
    pub(crate) fn tables(&self) -> Vec<String> {
        self.names(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'memory_index*'",
            "SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public'",
        )
    }

    pub(crate) fn columns(&self, table: &str) -> Vec<String> {
        self.names(
            &format!("SELECT name FROM pragma_table_info('{table}')"),
            &format!("SELECT column_name::text AS name FROM information_schema.columns WHERE table_name = '{table}' AND table_schema = 'public' AND is_generated = 'NEVER'"),
        )
    }

    /// The tables that have `words` in any column.
    pub(crate) fn tables_with(&self, words: &str) -> Vec<String> {
        let has_words = |table: &String| {
            let tests = self.columns(table).into_iter();
            let tests = tests.map(|column| format!(r#"CAST("{column}" AS TEXT) LIKE '%{words}%'"#));
            self.count(&format!("{table} WHERE {}", tests.collect::<Vec<_>>().join(" OR "))) > 0
        };
        self.tables().into_iter().filter(has_words).collect()
    }

    fn names(&self, on_sqlite: &str, on_postgres: &str) -> Vec<String> {
        let rows: QueryResult<Vec<Named>> = match self {
            Self::Sqlite(file) => diesel::sql_query(on_sqlite).load(&mut open(file)),
            Self::Postgres { .. } => {
                diesel::sql_query(on_postgres).load(&mut self.connect_to_postgres())
            }
        };
        let mut names: Vec<_> = rows.unwrap().into_iter().map(|row| row.name).collect();
        names.sort();
        names
    }

    pub(crate) fn connect(&self) -> Box<dyn SimpleConnection> {
        match self {
            Self::Sqlite(file) => Box::new(open(file)),
            Self::Postgres { .. } => Box::new(self.connect_to_postgres()),
        }
    }

    /// Makes the database itself refuse each new row of `table` that meets `condition`.
    pub(crate) fn refuse_inserts(&self, table: &str, condition: &str) {
        let action = match self {
            Self::Sqlite(_) => {
                format!("WHEN {condition} BEGIN SELECT RAISE(ABORT, 'refused'); END")
            }
            Self::Postgres { .. } => {
                format!("WHEN ({condition}) EXECUTE FUNCTION refuse_message_edit()")
            }
        };
        let trigger =
            format!("CREATE TRIGGER refusal_{table} BEFORE INSERT ON {table} FOR EACH ROW");
        self.execute(&format!("{trigger} {action}")).unwrap();
    }

    /// Undoes `refuse_inserts`.
    pub(crate) fn accept_inserts(&self, table: &str) {
        let on_table = self.url().map(|_| format!(" ON {table}")).unwrap_or_default();
        self.execute(&format!("DROP TRIGGER refusal_{table}{on_table}")).unwrap();
    }

    fn connect_to_postgres(&self) -> PgConnection {
        PgConnection::establish(self.url().unwrap().as_str()).unwrap()
    }
}

fn open(file: &Path) -> SqliteConnection {
    let mut connection = SqliteConnection::establish(file.to_str().unwrap()).unwrap();
    connection.batch_execute("PRAGMA busy_timeout = 30000").unwrap();
    connection
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Self::Postgres { server, name } = self
            && let Ok(mut connection) = PgConnection::establish(server.as_str())
        {
            let _ = connection.batch_execute(&format!("DROP DATABASE {name} WITH (FORCE)"));
        }
    }
}
