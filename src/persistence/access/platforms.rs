//! The LTI platforms that may launch Organizer.

use diesel::prelude::*;

use super::audit_log;
use crate::domain::{AuditActor, AuditEvent, Destination, Named, Platform};
use crate::persistence::columns::{DbJson, DbText, DbTime};
use crate::persistence::schema::{chat_sessions, export_queue, lti_activities, lti_platforms};
use crate::persistence::{Connection, DbResult};

#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = lti_platforms, primary_key(issuer, client_id))]
struct PlatformRow {
    issuer: DbText,
    client_id: DbText,
    deployment_ids: DbJson<Vec<String>>,
    auth_url: String,
    token_url: String,
    keys_url: String,
}

impl TryFrom<PlatformRow> for Platform {
    type Error = diesel::result::Error;

    fn try_from(row: PlatformRow) -> QueryResult<Self> {
        let url = |text: &str| {
            url::Url::parse(text).map_err(|cause| Self::Error::DeserializationError(cause.into()))
        };
        Ok(Self {
            issuer: row.issuer.0,
            client_id: row.client_id.0,
            deployment_ids: row.deployment_ids.0,
            auth_url: url(&row.auth_url)?,
            token_url: url(&row.token_url)?,
            keys_url: url(&row.keys_url)?,
        })
    }
}

/// Oldest first. A school has few, so callers choose among them all.
pub(crate) fn all(connection: &mut Connection) -> DbResult<Vec<Platform>> {
    let query = lti_platforms::table.order(lti_platforms::created_at);
    let rows = on_both!(connection, |conn| query.select(PlatformRow::as_select()).load(conn))?;
    Ok(rows.into_iter().map(Platform::try_from).collect::<QueryResult<_>>()?)
}

pub(crate) fn find(
    connection: &mut Connection,
    issuer: &str,
    client_id: &str,
) -> DbResult<Option<Platform>> {
    Ok(all(connection)?.into_iter().find(|it| it.issuer == issuer && it.client_id == client_id))
}

/// One that is there takes the new addresses, and keeps its deployments beside the new ones.
pub(crate) fn add(connection: &mut Connection, new: Platform, actor: &AuditActor) -> DbResult<()> {
    let (issuer, client_id) = (new.issuer.clone(), new.client_id.clone());
    let event = match actor {
        AuditActor::Invitation => AuditEvent::PlatformRegistered { issuer, client_id },
        _ => AuditEvent::PlatformAdded { issuer, client_id },
    };
    audit_log::append(connection, actor, event)?;
    let earlier = find(connection, &new.issuer, &new.client_id)?;
    let mut deployments = earlier.map(|it| it.deployment_ids).unwrap_or_default();
    deployments.extend(new.deployment_ids);
    deployments.sort();
    deployments.dedup();
    let row = PlatformRow {
        issuer: DbText(new.issuer),
        client_id: DbText(new.client_id),
        deployment_ids: DbJson(deployments),
        auth_url: new.auth_url.into(),
        token_url: new.token_url.into(),
        keys_url: new.keys_url.into(),
    };
    let created_at = lti_platforms::created_at.eq(DbTime(connection.now()?));
    on_both!(connection, |conn| {
        diesel::insert_into(lti_platforms::table)
            .values((&row, created_at))
            .on_conflict((lti_platforms::issuer, lti_platforms::client_id))
            .do_update()
            .set(&row)
            .execute(conn)
    })?;
    Ok(())
}

/// Whether there was one. Its activities and their sessions stay.
pub(crate) fn remove(
    connection: &mut Connection,
    issuer: String,
    client_id: String,
    actor: &AuditActor,
) -> DbResult<bool> {
    let platform = lti_platforms::table.find((DbText(issuer.clone()), DbText(client_id.clone())));
    let was_there = on_both!(connection, |conn| diesel::delete(platform).execute(conn))? > 0;
    if was_there {
        audit_log::append(connection, actor, AuditEvent::PlatformRemoved { issuer, client_id })?;
    }
    Ok(was_there)
}

/// Those that a score is waiting for.
pub(crate) fn owed_a_score(connection: &mut Connection) -> DbResult<Vec<Platform>> {
    let query = export_queue::table
        .inner_join(chat_sessions::table.inner_join(lti_activities::table))
        .filter(export_queue::destination.eq(Destination::LtiScore.name()))
        .filter(export_queue::next_retry_at.is_not_null())
        .select((lti_activities::issuer, lti_activities::client_id))
        .distinct();
    let owed: Vec<(DbText, DbText)> = on_both!(connection, |conn| query.load(conn))?;
    let mut platforms = all(connection)?;
    platforms.retain(|it| owed.iter().any(|(at, id)| at.0 == it.issuer && id.0 == it.client_id));
    Ok(platforms)
}

/// Whether the registration asks for groups, as far as its launches have shown.
pub(crate) fn sends_groups(connection: &mut Connection, platform: &Platform) -> DbResult<bool> {
    let query = lti_platforms::table.find(key(platform)).select(lti_platforms::sends_groups);
    Ok(on_both!(connection, |conn| query.get_result(conn))?)
}

pub(crate) fn note_groups(
    connection: &mut Connection,
    platform: &Platform,
    are_sent: bool,
) -> DbResult<()> {
    use lti_platforms::sends_groups;
    let outdated = lti_platforms::table.find(key(platform)).filter(sends_groups.ne(are_sent));
    let update = diesel::update(outdated).set(sends_groups.eq(are_sent));
    connection.execute(update)
}

fn key(platform: &Platform) -> (DbText, DbText) {
    (DbText(platform.issuer.clone()), DbText(platform.client_id.clone()))
}
