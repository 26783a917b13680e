//! How values become columns, on both databases.
//!
//! | Wrapper     | PostgreSQL    | SQLite                       |
//! | ----------- | ------------- | ---------------------------- |
//! | [`DbId`]    | `uuid`        | text, in lower case          |
//! | [`DbTime`]  | `timestamptz` | RFC 3339 text of fixed width |
//! | [`DbJson`]  | `jsonb`       | JSON text                    |
//! | [`DbText`]  | `text`        | text                         |
//! | [`DbEnum`]  | `text`        | text                         |
//! | [`DbCount`] | `integer`     | integer                      |

use std::fmt::Debug;
use std::io::Write;

use chrono::{DateTime, SecondsFormat};
use diesel::backend::Backend;
use diesel::deserialize::{self, FromSql, FromSqlRow};
use diesel::expression::AsExpression;
use diesel::pg::Pg;
use diesel::serialize::{self, IsNull, Output, ToSql};
use diesel::sql_types::{Integer, Text, Timestamptz};
use diesel::sqlite::Sqlite;
use serde::Serialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use self::sql::{SqlId, SqlJson, SqlTime};
use super::escape;
use crate::domain::{Named, SessionId, Time};

#[allow(unreachable_pub, reason = "`table!` puts these types in public items")]
pub(crate) mod sql {
    use diesel::query_builder::QueryId;
    use diesel::sql_types::SqlType;

    #[derive(Debug, Clone, Copy, SqlType, QueryId)]
    #[diesel(postgres_type(oid = 2950, array_oid = 2951), sqlite_type(name = "Text"))]
    pub struct SqlId;

    #[derive(Debug, Clone, Copy, SqlType, QueryId)]
    #[diesel(postgres_type(oid = 1184, array_oid = 1185), sqlite_type(name = "Text"))]
    pub struct SqlTime;

    impl diesel::sql_types::SqlOrd for SqlTime {}

    #[derive(Debug, Clone, Copy, SqlType, QueryId)]
    #[diesel(postgres_type(oid = 3802, array_oid = 3807), sqlite_type(name = "Text"))]
    pub struct SqlJson;
}

/// One of Organizer's own ids.
#[derive(Debug, Clone, Copy, AsExpression, FromSqlRow, Serialize)]
#[diesel(sql_type = sql::SqlId)]
pub(super) struct DbId(Uuid);

impl DbId {
    pub(super) fn of(id: impl Into<Uuid>) -> Self {
        Self(id.into())
    }

    pub(super) fn all<'a>(ids: impl IntoIterator<Item = &'a SessionId>) -> Vec<Self> {
        ids.into_iter().copied().map(Self::of).collect()
    }

    pub(super) fn distinct(ids: impl Iterator<Item = SessionId>) -> Vec<Self> {
        Self::all(&ids.collect::<std::collections::BTreeSet<_>>())
    }

    pub(super) fn id<T: From<Uuid>>(self) -> T {
        self.0.into()
    }
}

/// All rows of a query about any number of sessions. SQLite takes 32,766 parameters in a statement.
pub(super) fn in_chunks<T>(
    ids: &[SessionId],
    mut query: impl FnMut(Vec<DbId>) -> diesel::QueryResult<Vec<T>>,
) -> diesel::QueryResult<Vec<T>> {
    let mut rows = Vec::new();
    for chunk in ids.chunks(1000) {
        rows.extend(query(DbId::all(chunk))?);
    }
    Ok(rows)
}

#[derive(Debug, Clone, Copy, AsExpression, FromSqlRow, Serialize)]
#[diesel(sql_type = sql::SqlTime)]
pub(super) struct DbTime(pub Time);

#[derive(Debug, Clone, AsExpression, FromSqlRow, Serialize)]
#[diesel(sql_type = sql::SqlJson)]
pub(super) struct DbJson<T>(pub T);

/// Text from outside, which may hold NUL.
#[derive(Debug, Clone, AsExpression, FromSqlRow, Serialize)]
#[diesel(sql_type = Text)]
pub(super) struct DbText(pub String);

#[derive(Debug, Clone, Copy, AsExpression, FromSqlRow)]
#[diesel(sql_type = Text)]
pub(super) struct DbEnum<T>(pub T);

#[derive(Debug, Clone, Copy, AsExpression, FromSqlRow)]
#[diesel(sql_type = Integer)]
pub(super) struct DbCount(pub u32);

/// The byte that precedes the text of a `jsonb` on the wire.
const JSONB_VERSION: char = '\u{1}';

/// `[generics] wrapper as its SQL type on a database, |what it wraps, the output| how to write it;`
macro_rules! to_sql {
    ($([$($generics:tt)*] $wrapper:ty as $sql:ty, $database:ty, |$it:ident, $out:ident| $write:expr;)+) => {$(
        impl<$($generics)*> ToSql<$sql, $database> for $wrapper {
            fn to_sql<'b>(&'b self, $out: &mut Output<'b, '_, $database>) -> serialize::Result {
                let $it = &self.0;
                $write;
                Ok(IsNull::No)
            }
        }
    )+};
}

/// `[generics] wrapper as its SQL type on a database, |the column| how to read what it wraps;`
macro_rules! from_sql {
    ($([$($generics:tt)*] $wrapper:ty as $sql:ty, $database:ty, |$raw:pat_param| $read:expr;)+) => {$(
        impl<$($generics)*> FromSql<$sql, $database> for $wrapper {
            fn from_sql($raw: <$database as Backend>::RawValue<'_>) -> deserialize::Result<Self> {
                Ok(Self($read))
            }
        }
    )+};
}

to_sql! {
    [] DbId as SqlId, Sqlite, |id, out| out.set_value(id.to_string());
    [] DbId as SqlId, Pg, |id, out| out.write_all(id.as_bytes())?;
    [] DbTime as SqlTime, Sqlite, |time, out| out.set_value(time.to_rfc3339_opts(SecondsFormat::Micros, true));
    [] DbTime as SqlTime, Pg, |time, out| ToSql::<Timestamptz, Pg>::to_sql(time, out)?;
    [T: Serialize + Debug] DbJson<T> as SqlJson, Sqlite, |json, out| out.set_value(encode_json(json)?);
    [T: Serialize + Debug] DbJson<T> as SqlJson, Pg, |json, out| write!(out, "{JSONB_VERSION}{}", encode_json(json)?)?;
    [] DbText as Text, Sqlite, |text, out| out.set_value(escape::encode(text).into_owned());
    [] DbText as Text, Pg, |text, out| out.write_all(escape::encode(text).as_bytes())?;
    [T: Named + Debug] DbEnum<T> as Text, Sqlite, |variant, out| out.set_value(variant.name());
    [T: Named + Debug] DbEnum<T> as Text, Pg, |variant, out| out.write_all(variant.name().as_bytes())?;
    [] DbCount as Integer, Sqlite, |count, out| out.set_value(i32::try_from(*count)?);
    [] DbCount as Integer, Pg, |count, out| out.write_all(&i32::try_from(*count)?.to_be_bytes())?;
}

from_sql! {
    [] DbId as SqlId, Sqlite, |mut raw| raw.read_text().parse()?;
    [] DbId as SqlId, Pg, |raw| Uuid::from_slice(raw.as_bytes())?;
    [] DbTime as SqlTime, Sqlite, |mut raw| DateTime::parse_from_rfc3339(raw.read_text())?.to_utc();
    [] DbTime as SqlTime, Pg, |raw| FromSql::<Timestamptz, Pg>::from_sql(raw)?;
    [T: DeserializeOwned] DbJson<T> as SqlJson, Sqlite, |mut raw| decode_json(raw.read_text())?;
    [T: DeserializeOwned] DbJson<T> as SqlJson, Pg, |raw| decode_jsonb(raw.as_bytes())?;
    [] DbText as Text, Sqlite, |mut raw| escape::decode(raw.read_text().into());
    [] DbText as Text, Pg, |raw| escape::decode(str::from_utf8(raw.as_bytes())?.into());
    [T: Named] DbEnum<T> as Text, Sqlite, |mut raw| variant_named(raw.read_text())?;
    [T: Named] DbEnum<T> as Text, Pg, |raw| variant_named(str::from_utf8(raw.as_bytes())?)?;
    [] DbCount as Integer, Sqlite, |mut raw| raw.read_integer().try_into()?;
    [] DbCount as Integer, Pg, |raw| <i32 as FromSql<Integer, Pg>>::from_sql(raw)?.try_into()?;
}

fn encode_json(value: &impl Serialize) -> serde_json::Result<String> {
    serde_json::to_string(value).map(escape::encode_json)
}

fn decode_json<T: DeserializeOwned>(stored: &str) -> serde_json::Result<T> {
    serde_json::from_str(&escape::decode_json(stored.to_owned()))
}

fn decode_jsonb<T: DeserializeOwned>(bytes: &[u8]) -> deserialize::Result<T> {
    let json = str::from_utf8(bytes)?.strip_prefix(JSONB_VERSION);
    Ok(decode_json(json.ok_or("unknown jsonb version")?)?)
}

fn variant_named<T: Named>(name: &str) -> Result<T, String> {
    T::from_name(name).ok_or_else(|| format!("{name:?} is not one of: {}", T::names()))
}
