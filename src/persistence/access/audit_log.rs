//! The audit log's entries. None is ever deleted.

use std::convert::Infallible;

use diesel::prelude::*;
use serde_json::Value;
use uuid::Uuid;

use crate::domain::text::sha256;
use crate::domain::{
    AuditActor, AuditEntry, AuditEvent, Calendar, Cursor, Page, PageRequest, erased_teacher_label,
};
use crate::persistence::columns::{DbId, DbJson, DbText, DbTime};
use crate::persistence::schema::api_keys;
use crate::persistence::schema::audit_log::{self, action, actor_hash, at, id, student_hash};
use crate::persistence::{Connection, DbResult};

/// An entry with all that is stored of it, on its way from one database to another.
pub(crate) struct StoredEntry(EntryRow);

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = audit_log, treat_none_as_default_value = false)]
struct EntryRow {
    id: DbId,
    at: DbTime,
    action: String,
    actor: DbText,
    actor_name: Option<DbText>,
    actor_hash: Option<String>,
    student_hash: Option<String>,
    data: DbJson<Value>,
}

impl From<EntryRow> for AuditEntry {
    fn from(row: EntryRow) -> Self {
        Self {
            id: row.id.id(),
            at: row.at.0,
            action: row.action,
            actor: row.actor.0,
            actor_name: row.actor_name.map(|name| name.0),
            data: row.data.0,
        }
    }
}

/// Call it in the transaction that makes the change.
pub(crate) fn append(
    connection: &mut Connection,
    actor: &AuditActor,
    event: AuditEvent,
) -> DbResult<()> {
    let (kind, data) = event.action_and_data();
    let entry = EntryRow {
        id: DbId::of(Uuid::now_v7()),
        at: DbTime(connection.now()?),
        action: kind,
        actor: DbText(actor.label()),
        actor_name: name_of(connection, actor)?.map(DbText),
        actor_hash: match actor {
            AuditActor::Teacher(person) => Some(sha256(&person.id)),
            _ => None,
        },
        student_hash: data.get("student_hash").and_then(Value::as_str).map(Into::into),
        data: DbJson(data),
    };
    put(connection, &StoredEntry(entry))
}

/// For what a program may do all day, and is recorded once.
pub(crate) fn has_today(
    connection: &mut Connection,
    actor: &AuditActor,
    event: &AuditEvent,
    calendar: Calendar,
) -> DbResult<bool> {
    let morning = DbTime(calendar.start_of(calendar.day_of(connection.now()?)));
    let query = audit_log::table
        .filter(action.eq(event.action_and_data().0).and(at.ge(morning)))
        .filter(audit_log::actor.eq(DbText(actor.label())))
        .select(audit_log::actor_name);
    let names: Vec<Option<DbText>> = on_both!(connection, |conn| query.load(conn))?;
    let own = name_of(connection, actor)?;
    Ok(names.into_iter().any(|name| name.map(|name| name.0) == own))
}

pub(in crate::persistence) fn name_of(
    connection: &mut Connection,
    actor: &AuditActor,
) -> DbResult<Option<String>> {
    Ok(match actor {
        AuditActor::Key(label) => {
            let key = label.split_once(':').map(|(_, key)| key).unwrap_or_default();
            let query = api_keys::table.find(key).select(api_keys::name);
            let name: Option<Option<DbText>> =
                on_both!(connection, |conn| query.get_result(conn).optional())?;
            name.flatten().map(|name| name.0)
        }
        AuditActor::Teacher(person) => person.name.clone(),
        AuditActor::Command(user) => Some(user.clone()),
        _ => None,
    })
}

/// An erasure takes several transactions and has one entry. Each adds what it has deleted.
pub(crate) fn count_erased(
    connection: &mut Connection,
    hash: &str,
    sessions: usize,
    messages: u32,
) -> DbResult<()> {
    let theirs = audit_log::table.filter(student_hash.eq(hash).and(action.eq("student_erased")));
    let latest = theirs.order((at.desc(), id.desc())).select((id, audit_log::data));
    let (entry, DbJson(mut data)): (DbId, DbJson<Value>) =
        on_both!(connection, |conn| latest.first(conn))?;
    for (field, more) in [("sessions", sessions as u64), ("messages", messages.into())] {
        if let Some(count) = data.get_mut(field) {
            *count = (count.as_u64().unwrap_or(0) + more).into();
        }
    }
    let update = diesel::update(audit_log::table.find(entry));
    connection.execute(update.set(audit_log::data.eq(DbJson(data))))
}

/// Whether an entry has this teacher's id in the clear.
pub(in crate::persistence) fn names(connection: &mut Connection, person: &str) -> DbResult<bool> {
    let hash = sha256(person);
    let is_named = actor_hash.eq(&hash).and(audit_log::actor.ne(erased_teacher_label(&hash)));
    let query = diesel::select(diesel::dsl::exists(audit_log::table.filter(is_named)));
    Ok(on_both!(connection, |conn| query.get_result(conn))?)
}

/// Takes a teacher's id and name out of their entries.
pub(in crate::persistence) fn forget(connection: &mut Connection, person: &str) -> DbResult<()> {
    let hash = sha256(person);
    connection.execute(diesel::update(audit_log::table.filter(actor_hash.eq(&hash))).set((
        audit_log::actor.eq(erased_teacher_label(&hash)),
        audit_log::actor_name.eq(None::<DbText>),
    )))
}

/// Newest first.
pub(crate) fn list(
    connection: &mut Connection,
    only: Option<String>,
    page: PageRequest,
) -> DbResult<Page<AuditEntry>> {
    let rows: Vec<EntryRow> = on_both!(connection, |conn| {
        let mut query = audit_log::table.select(EntryRow::as_select()).into_boxed();
        if let Some(wanted) = only {
            query = query.filter(action.eq(DbText(wanted)));
        }
        if let Some(last) = page.after {
            let is_past = at.lt(DbTime(last.created_at)).or(id.lt(DbId::of(last.id)));
            query = query.filter(at.le(DbTime(last.created_at)).and(is_past));
        }
        query.order((at.desc(), id.desc())).limit(page.rows_to_load()).load(conn)
    })?;
    let entries = rows.into_iter().map(|row| Ok::<_, Infallible>(AuditEntry::from(row)));
    let cursor = |entry: &AuditEntry| Cursor { created_at: entry.at, id: entry.id };
    let Ok(page) = Page::gather(entries, page.limit, |_| 0, cursor);
    Ok(page)
}

pub(crate) fn stored(connection: &mut Connection) -> DbResult<Vec<StoredEntry>> {
    let rows =
        on_both!(connection, |conn| audit_log::table.select(EntryRow::as_select()).load(conn))?;
    Ok(rows.into_iter().map(StoredEntry).collect())
}

/// Stores the entry, unless it is there.
pub(crate) fn put(connection: &mut Connection, StoredEntry(entry): &StoredEntry) -> DbResult<()> {
    connection.execute(diesel::insert_into(audit_log::table).values(entry).on_conflict_do_nothing())
}
