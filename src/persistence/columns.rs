//! How values become columns, on both databases.
//!
//! | Wrapper   | PostgreSQL    | SQLite                        |
//! | --------- | ------------- | ----------------------------- |
//! | [`Key`]   | `uuid`        | text, in lower case           |
//! | [`At`]    | `timestamptz` | RFC 3339 text of fixed width  |
//! | [`Doc`]   | `jsonb`       | JSON text                     |
//! | [`Words`] | `text`        | text                          |
//! | [`Name`]  | `text`        | text                          |
//! | [`Count`] | `integer`     | integer                       |

use std::fmt::Debug;
use std::io::Write;

use chrono::SecondsFormat;
use diesel::backend::Backend;
use diesel::deserialize::{self, FromSql, FromSqlRow};
use diesel::expression::AsExpression;
use diesel::pg::{Pg, PgValue};
use diesel::serialize::{self, IsNull, Output, ToSql};
use diesel::sql_types::{self, Integer, Text};
use diesel::sqlite::{Sqlite, SqliteValue};
use serde::Serialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::escape;
use crate::domain::{Named, Time};

#[allow(unreachable_pub, reason = "`table!` puts these types in public items")]
pub(crate) mod sql {
    use diesel::query_builder::QueryId;
    use diesel::sql_types::SqlType;

    #[derive(Debug, Clone, Copy, SqlType, QueryId)]
    #[diesel(postgres_type(oid = 2950, array_oid = 2951), sqlite_type(name = "Text"))]
    pub struct Id;

    #[derive(Debug, Clone, Copy, SqlType, QueryId)]
    #[diesel(postgres_type(oid = 1184, array_oid = 1185), sqlite_type(name = "Text"))]
    pub struct Moment;

    impl diesel::sql_types::SqlOrd for Moment {}

    #[derive(Debug, Clone, Copy, SqlType, QueryId)]
    #[diesel(postgres_type(oid = 3802, array_oid = 3807), sqlite_type(name = "Text"))]
    pub struct Document;
}

/// One of Organizer's own ids.
#[derive(Debug, Clone, Copy, AsExpression, FromSqlRow)]
#[diesel(sql_type = sql::Id)]
pub(super) struct Key(Uuid);

impl Key {
    pub(super) fn of(id: impl Into<Uuid>) -> Self {
        Self(id.into())
    }

    pub(super) fn id<T: From<Uuid>>(self) -> T {
        self.0.into()
    }
}

#[derive(Debug, Clone, Copy, AsExpression, FromSqlRow)]
#[diesel(sql_type = sql::Moment)]
pub(super) struct At(pub Time);

#[derive(Debug, Clone, AsExpression, FromSqlRow)]
#[diesel(sql_type = sql::Document)]
pub(super) struct Doc<T>(pub T);

/// Text from outside, which may hold NUL.
#[derive(Debug, Clone, AsExpression, FromSqlRow)]
#[diesel(sql_type = Text)]
pub(super) struct Words(pub String);

#[derive(Debug, Clone, Copy, AsExpression, FromSqlRow)]
#[diesel(sql_type = Text)]
pub(super) struct Name<T>(pub T);

#[derive(Debug, Clone, Copy, AsExpression, FromSqlRow)]
#[diesel(sql_type = Integer)]
pub(super) struct Count(pub u32);

/// The byte that precedes the text of a `jsonb` on the wire.
const JSONB_VERSION: u8 = 1;

fn sqlite_text(out: &mut Output<'_, '_, Sqlite>, text: String) -> serialize::Result {
    out.set_value(text);
    Ok(IsNull::No)
}

fn postgres_bytes(out: &mut Output<'_, '_, Pg>, bytes: &[u8]) -> serialize::Result {
    out.write_all(bytes)?;
    Ok(IsNull::No)
}

impl ToSql<sql::Id, Sqlite> for Key {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Sqlite>) -> serialize::Result {
        sqlite_text(out, self.0.to_string())
    }
}

impl FromSql<sql::Id, Sqlite> for Key {
    fn from_sql(mut value: SqliteValue<'_, '_, '_>) -> deserialize::Result<Self> {
        Ok(Self(value.read_text().parse()?))
    }
}

impl ToSql<sql::Id, Pg> for Key {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
        postgres_bytes(out, self.0.as_bytes())
    }
}

impl FromSql<sql::Id, Pg> for Key {
    fn from_sql(value: PgValue<'_>) -> deserialize::Result<Self> {
        Ok(Self(Uuid::from_slice(value.as_bytes())?))
    }
}

impl ToSql<sql::Moment, Sqlite> for At {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Sqlite>) -> serialize::Result {
        sqlite_text(out, self.0.to_rfc3339_opts(SecondsFormat::Micros, true))
    }
}

impl FromSql<sql::Moment, Sqlite> for At {
    fn from_sql(mut value: SqliteValue<'_, '_, '_>) -> deserialize::Result<Self> {
        let time = chrono::DateTime::parse_from_rfc3339(value.read_text())?;
        Ok(Self(time.to_utc()))
    }
}

impl ToSql<sql::Moment, Pg> for At {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
        ToSql::<sql_types::Timestamptz, Pg>::to_sql(&self.0, out)
    }
}

impl FromSql<sql::Moment, Pg> for At {
    fn from_sql(value: PgValue<'_>) -> deserialize::Result<Self> {
        FromSql::<sql_types::Timestamptz, Pg>::from_sql(value).map(Self)
    }
}

impl<T> Doc<T> {
    fn encode(&self) -> serde_json::Result<String>
    where
        T: Serialize,
    {
        serde_json::to_string(&self.0).map(escape::encode_json)
    }

    fn decode(stored: &str) -> deserialize::Result<Self>
    where
        T: DeserializeOwned,
    {
        Ok(Self(serde_json::from_str(&escape::decode_json(stored.to_owned()))?))
    }
}

impl<T: Serialize + Debug> ToSql<sql::Document, Sqlite> for Doc<T> {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Sqlite>) -> serialize::Result {
        sqlite_text(out, self.encode()?)
    }
}

impl<T: DeserializeOwned> FromSql<sql::Document, Sqlite> for Doc<T> {
    fn from_sql(mut value: SqliteValue<'_, '_, '_>) -> deserialize::Result<Self> {
        Self::decode(value.read_text())
    }
}

impl<T: Serialize + Debug> ToSql<sql::Document, Pg> for Doc<T> {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
        out.write_all(&[JSONB_VERSION])?;
        postgres_bytes(out, self.encode()?.as_bytes())
    }
}

impl<T: DeserializeOwned> FromSql<sql::Document, Pg> for Doc<T> {
    fn from_sql(value: PgValue<'_>) -> deserialize::Result<Self> {
        let json = value.as_bytes().strip_prefix(&[JSONB_VERSION]);
        Self::decode(str::from_utf8(json.ok_or("unknown jsonb version")?)?)
    }
}

impl ToSql<Text, Sqlite> for Words {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Sqlite>) -> serialize::Result {
        sqlite_text(out, escape::encode(&self.0).into_owned())
    }
}

impl ToSql<Text, Pg> for Words {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
        postgres_bytes(out, escape::encode(&self.0).as_bytes())
    }
}

impl<DB: Backend> FromSql<Text, DB> for Words
where
    String: FromSql<Text, DB>,
{
    fn from_sql(value: DB::RawValue<'_>) -> deserialize::Result<Self> {
        String::from_sql(value).map(escape::decode).map(Self)
    }
}

impl<T: Named + Debug, DB: Backend> ToSql<Text, DB> for Name<T>
where
    str: ToSql<Text, DB>,
{
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, DB>) -> serialize::Result {
        self.0.name().to_sql(out)
    }
}

impl<T: Named, DB: Backend> FromSql<Text, DB> for Name<T>
where
    String: FromSql<Text, DB>,
{
    fn from_sql(value: DB::RawValue<'_>) -> deserialize::Result<Self> {
        let name = String::from_sql(value)?;
        let unknown = || format!("{name:?} is not one of: {}", T::names());
        Ok(Self(T::from_name(&name).ok_or_else(unknown)?))
    }
}

impl ToSql<Integer, Sqlite> for Count {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Sqlite>) -> serialize::Result {
        out.set_value(i32::try_from(self.0)?);
        Ok(IsNull::No)
    }
}

impl ToSql<Integer, Pg> for Count {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
        postgres_bytes(out, &i32::try_from(self.0)?.to_be_bytes())
    }
}

impl<DB: Backend> FromSql<Integer, DB> for Count
where
    i32: FromSql<Integer, DB>,
{
    fn from_sql(value: DB::RawValue<'_>) -> deserialize::Result<Self> {
        Ok(Self(i32::from_sql(value)?.try_into()?))
    }
}
