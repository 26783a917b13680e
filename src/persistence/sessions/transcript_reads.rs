//! Who has read a transcript. A read is a line of the timeline, and changes nothing else.

use diesel::prelude::*;
use serde_json::{Value, json};

use crate::domain::{AuditActor, Calendar, SessionId, Time};
use crate::persistence::access::audit_log;
use crate::persistence::columns::{DbId, DbJson, DbTime};
use crate::persistence::rows::{EventRow, StateRow};
use crate::persistence::schema::session_events::{self, actor, at, data, kind, session_id};
use crate::persistence::{Connection, DbResult};

/// The line's `type`. It is no `TimelineEvent`, because the session's rules never see it.
pub(in crate::persistence) const TRANSCRIPT_READ: &str = "transcript_read";

pub(crate) enum ReadRecording {
    Recorded,
    /// Another node is writing to the session.
    Busy,
    SessionIsGone,
}

pub(crate) fn has_read_today(
    connection: &mut Connection,
    session: SessionId,
    reader: &AuditActor,
    calendar: Calendar,
) -> DbResult<bool> {
    let now = connection.now()?;
    has_read_on_day_of(connection, session, reader, calendar, now)
}

fn has_read_on_day_of(
    connection: &mut Connection,
    session: SessionId,
    reader: &AuditActor,
    calendar: Calendar,
    now: Time,
) -> DbResult<bool> {
    let query = session_events::table
        .filter(session_id.eq(DbId::of(session)).and(kind.eq(TRANSCRIPT_READ)))
        .filter(actor.eq(reader.label()))
        .filter(at.ge(DbTime(calendar.start_of(calendar.day_of(now)))))
        .select(data);
    let today: Vec<DbJson<Value>> = on_both!(connection, |conn| query.load(conn))?;
    Ok(match reader {
        // All who run commands have one label.
        AuditActor::Command(user) => today.iter().any(|it| it.0 == json!({ "name": user })),
        _ => !today.is_empty(),
    })
}

/// Adds the reader's line of today, unless it is there. The session's lock makes two nodes take
/// turns, and keeps an erasure out.
pub(crate) fn record(
    connection: &mut Connection,
    session: SessionId,
    reader: &AuditActor,
    calendar: Calendar,
) -> DbResult<ReadRecording> {
    let locked: Vec<StateRow> =
        per_database!(connection, lock_free_sessions(&[DbId::of(session)]))?;
    if locked.is_empty() {
        return Ok(match super::find_state(connection, session)? {
            Some(_) => ReadRecording::Busy,
            None => ReadRecording::SessionIsGone,
        });
    }
    let now = connection.now()?;
    if !has_read_on_day_of(connection, session, reader, calendar, now)? {
        let line = EventRow {
            session_id: DbId::of(session),
            at: DbTime(now),
            kind: TRANSCRIPT_READ.into(),
            actor: reader.label(),
            data: DbJson(json!({ "name": audit_log::name_of(connection, reader)? })),
        };
        connection.execute(diesel::insert_into(session_events::table).values(line))?;
    }
    Ok(ReadRecording::Recorded)
}
