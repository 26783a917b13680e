//! API keys, by their hashes, and the values that all nodes share.

use diesel::prelude::*;

use super::audit_log;
use crate::domain::{ApiKey, AuditActor, AuditEvent, KeyRole};
use crate::persistence::columns::{DbEnum, DbText, DbTime};
use crate::persistence::schema::{api_keys, shared_values};
use crate::persistence::{Connection, DbResult};

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = api_keys, treat_none_as_default_value = false)]
struct KeyRow {
    id: String,
    role: DbEnum<KeyRole>,
    name: Option<DbText>,
    created_at: DbTime,
    revoked_at: Option<DbTime>,
}

impl From<KeyRow> for ApiKey {
    fn from(row: KeyRow) -> Self {
        Self {
            id: row.id,
            role: row.role.0,
            name: row.name.map(|name| name.0),
            created_at: row.created_at.0,
            revoked_at: row.revoked_at.map(|at| at.0),
        }
    }
}

pub(crate) struct NewKey {
    pub id: String,
    pub role: KeyRole,
    pub name: Option<String>,
    pub hash: String,
}

pub(crate) fn add(connection: &mut Connection, key: NewKey, actor: &AuditActor) -> DbResult<()> {
    let event =
        AuditEvent::KeyCreated { key_id: key.id.clone(), role: key.role, name: key.name.clone() };
    audit_log::append(connection, actor, event)?;
    let insert = diesel::insert_into(api_keys::table).values((
        api_keys::id.eq(key.id),
        api_keys::role.eq(DbEnum(key.role)),
        api_keys::name.eq(key.name.map(DbText)),
        api_keys::hash.eq(key.hash),
        api_keys::created_at.eq(DbTime(connection.now()?)),
    ));
    connection.execute(insert)
}

pub(crate) fn find_unrevoked(connection: &mut Connection, hash: &str) -> DbResult<Option<ApiKey>> {
    let row = on_both!(connection, |conn| {
        api_keys::table
            .filter(api_keys::hash.eq(hash).and(api_keys::revoked_at.is_null()))
            .select(KeyRow::as_select())
            .get_result(conn)
            .optional()
    })?;
    Ok(row.map(Into::into))
}

/// Oldest first.
pub(crate) fn list(connection: &mut Connection) -> DbResult<Vec<ApiKey>> {
    Ok(stored(connection)?.into_iter().map(|stored| stored.key).collect())
}

/// Whether there is such a key. One that is revoked already keeps its time.
pub(crate) fn revoke(connection: &mut Connection, id: &str, actor: &AuditActor) -> DbResult<bool> {
    let key = || api_keys::table.find(DbText(id.to_owned()));
    let update = diesel::update(key().filter(api_keys::revoked_at.is_null()));
    let update = update.set(api_keys::revoked_at.eq(DbTime(connection.now()?)));
    let revoked: Option<KeyRow> = on_both!(connection, |conn| {
        update.returning(KeyRow::as_returning()).get_result(conn).optional()
    })?;
    if let Some(ApiKey { id: key_id, role, name, .. }) = revoked.map(ApiKey::from) {
        audit_log::append(connection, actor, AuditEvent::KeyRevoked { key_id, role, name })?;
    }
    let exists = diesel::select(diesel::dsl::exists(key()));
    Ok(on_both!(connection, |conn| exists.get_result(conn))?)
}

/// A key with all that is stored of it, on its way from one database to another.
pub(crate) struct StoredKey {
    pub key: ApiKey,
    hash: String,
}

/// Oldest first.
pub(crate) fn stored(connection: &mut Connection) -> DbResult<Vec<StoredKey>> {
    let rows: Vec<(KeyRow, String)> = on_both!(connection, |conn| {
        let keys = api_keys::table.order((api_keys::created_at, api_keys::id));
        keys.select((KeyRow::as_select(), api_keys::hash)).load(conn)
    })?;
    Ok(rows.into_iter().map(|(row, hash)| StoredKey { key: row.into(), hash }).collect())
}

/// Stores the key, in place of any with its id.
pub(crate) fn put(
    connection: &mut Connection,
    StoredKey { key, hash }: &StoredKey,
) -> DbResult<()> {
    let row = KeyRow {
        id: key.id.clone(),
        role: DbEnum(key.role),
        name: key.name.clone().map(DbText),
        created_at: DbTime(key.created_at),
        revoked_at: key.revoked_at.map(DbTime),
    };
    on_both!(connection, |conn| {
        diesel::delete(api_keys::table.find(&key.id)).execute(conn)?;
        diesel::insert_into(api_keys::table).values((row, api_keys::hash.eq(hash))).execute(conn)
    })?;
    Ok(())
}

pub(crate) fn agreed(connection: &mut Connection, name: &str) -> DbResult<Option<String>> {
    let query = shared_values::table.find(name).select(shared_values::value);
    Ok(on_both!(connection, |conn| query.get_result(conn).optional())?)
}

/// Offers `value` for `name`, and returns what the first node to offer one stored.
pub(crate) fn agree_on(connection: &mut Connection, name: &str, value: &str) -> DbResult<String> {
    Ok(on_both!(connection, |conn| {
        diesel::insert_into(shared_values::table)
            .values((shared_values::name.eq(name), shared_values::value.eq(value)))
            .on_conflict_do_nothing()
            .execute(conn)?;
        shared_values::table.find(name).select(shared_values::value).get_result(conn)
    })?)
}
