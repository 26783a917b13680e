//! An activity's sessions, as its teacher's list shows them. No long text is read.

use std::collections::{BTreeMap, BTreeSet};

use diesel::prelude::*;

use crate::domain::classroom::EndedBy;
use crate::domain::{ActivityId, ExportRow, SessionId, SessionState, Student};
use crate::persistence::columns::{DbId, DbJson, DbText};
use crate::persistence::rows::{EventRow, QueueRow, StateRow, text};
use crate::persistence::schema::{chat_messages, chat_sessions, export_queue, session_events};
use crate::persistence::{Connection, DbResult};

pub(crate) struct RosterEntry {
    pub state: SessionState,
    pub student: Student,
    pub exports: Vec<ExportRow>,
    /// The analyst's, on any of its messages.
    pub flags: BTreeSet<String>,
    pub ended_by: Option<EndedBy>,
    /// How many of its student's messages the provider's filter stopped.
    pub filtered_messages: u32,
}

/// The activity and the student's id of a launched session.
pub(crate) fn owner(
    connection: &mut Connection,
    id: SessionId,
) -> DbResult<Option<(ActivityId, String)>> {
    let query = chat_sessions::table.find(DbId::of(id));
    let query = query.select((chat_sessions::activity_id, chat_sessions::student_id));
    let row: Option<(Option<DbId>, DbText)> =
        on_both!(connection, |conn| query.get_result(conn).optional())?;
    Ok(row.and_then(|(activity, student)| Some((activity?.id(), student.0))))
}

/// Oldest first.
pub(crate) fn load(
    connection: &mut Connection,
    activity: ActivityId,
) -> DbResult<Vec<RosterEntry>> {
    use chat_sessions::{activity_id, student_external_id, student_id, student_name};
    let is_its = || activity_id.eq(DbId::of(activity));
    let sessions: Vec<(StateRow, DbText, Option<DbText>, Option<DbText>)> =
        on_both!(connection, |conn| {
            let columns = (StateRow::as_select(), student_id, student_external_id, student_name);
            chat_sessions::table.filter(is_its()).select(columns).load(conn)
        })?;
    let exports: Vec<QueueRow> = on_both!(connection, |conn| {
        let rows = export_queue::table.inner_join(chat_sessions::table).filter(is_its());
        rows.order(export_queue::id).select(QueueRow::as_select()).load(conn)
    })?;
    let flags: Vec<(DbId, Option<DbJson<Vec<String>>>)> = on_both!(connection, |conn| {
        let messages = chat_messages::table.inner_join(chat_sessions::table).filter(is_its());
        let flagged =
            messages.filter(chat_sessions::flagged.and(chat_messages::flags.is_not_null()));
        flagged.select((chat_messages::session_id, chat_messages::flags)).load(conn)
    })?;
    let changes: Vec<EventRow> = on_both!(connection, |conn| {
        let ids = chat_sessions::table.filter(is_its()).select(chat_sessions::id);
        let events = session_events::table.filter(session_events::session_id.eq_any(ids));
        events
            .filter(session_events::kind.eq_any(["status_changed", "message_filtered"]))
            .select(EventRow::as_select())
            .load(conn)
    })?;

    let mut entries = BTreeMap::<SessionId, RosterEntry>::new();
    for (state, id, user, name) in sessions {
        let state = SessionState::from(state);
        let student = Student { id: id.0, external_id: text(user), name: text(name), email: None };
        entries.insert(
            state.id,
            RosterEntry {
                state,
                student,
                exports: vec![],
                flags: [].into(),
                ended_by: None,
                filtered_messages: 0,
            },
        );
    }
    for row in exports.into_iter().map(ExportRow::from) {
        entries.entry(row.session_id).and_modify(|entry| entry.exports.push(row));
    }
    for (id, flags) in flags {
        let flags = flags.into_iter().flat_map(|stored| stored.0);
        entries.entry(id.id()).and_modify(|entry| entry.flags.extend(flags));
    }
    for change in changes {
        let Some(entry) = entries.get_mut(&change.session_id.id()) else { continue };
        entry.filtered_messages += u32::from(change.kind == "message_filtered");
        entry.ended_by = EndedBy::of(&change.into()).or(entry.ended_by);
    }
    let mut entries: Vec<_> = entries.into_values().collect();
    entries.sort_by_key(|entry| entry.state.created_at);
    Ok(entries)
}
