//! An activity's sessions, as its teacher's list shows them. No long text is read.

use std::collections::{BTreeMap, BTreeSet};

use diesel::prelude::*;

use crate::domain::classroom::{EndedBy, Progress};
use crate::domain::{ActivityId, ExportRow, SessionId, SessionState, Student};
use crate::persistence::columns::{DbId, DbJson, DbText, in_chunks};
use crate::persistence::rows::{EventRow, QueueRow, StateRow, text};
use crate::persistence::schema::{chat_messages, chat_sessions, export_queue, session_events};
use crate::persistence::sessions::diagnoses::{self, StoredDiagnosis};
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
    /// In the order of their turns.
    pub diagnoses: Vec<StoredDiagnosis>,
}

impl RosterEntry {
    pub(crate) fn progress(&self) -> Progress {
        Progress::of(self.diagnoses.iter().map(|it| &it.diagnosis))
    }

    pub(crate) fn is_no_attempt(&self) -> bool {
        self.progress().is_no_attempt(self.state.student_messages)
    }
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

/// The ids of the students who have a session in it that is no try-out.
pub(crate) fn student_ids(connection: &mut Connection, id: ActivityId) -> DbResult<Vec<String>> {
    use chat_sessions::{activity_id, is_trial, student_id};
    let query = chat_sessions::table.filter(activity_id.eq(DbId::of(id)).and(is_trial.eq(false)));
    let ids: Vec<DbText> =
        on_both!(connection, |conn| query.select(student_id).distinct().load(conn))?;
    Ok(ids.into_iter().map(|id| id.0).collect())
}

/// Which of an activity's sessions to load.
pub(crate) enum RosterPart<'a> {
    AllStudents,
    /// At most a page of them.
    Students(&'a [String]),
    Trials,
}

/// Oldest first.
pub(crate) fn load(
    connection: &mut Connection,
    activity: ActivityId,
    part: RosterPart<'_>,
) -> DbResult<Vec<RosterEntry>> {
    use chat_sessions::{activity_id, is_trial, student_external_id, student_id, student_name};
    let sessions: Vec<(StateRow, DbText, Option<DbText>, Option<DbText>)> =
        on_both!(connection, |conn| {
            let mut query =
                chat_sessions::table.into_boxed().filter(activity_id.eq(DbId::of(activity)));
            query = query.filter(is_trial.eq(matches!(part, RosterPart::Trials)));
            if let RosterPart::Students(ids) = part {
                query = query.filter(student_id.eq_any(ids.iter().cloned().map(DbText)));
            }
            query
                .select((StateRow::as_select(), student_id, student_external_id, student_name))
                .load(conn)
        })?;
    let ids_of = |wanted: fn(&StateRow) -> bool| -> Vec<SessionId> {
        sessions.iter().filter(|it| wanted(&it.0)).map(|it| it.0.origin.id.id()).collect()
    };
    let (ids, flagged) = (ids_of(|_| true), ids_of(|state| state.progress.flagged));
    let exports: Vec<QueueRow> = in_chunks(&ids, |ids| {
        let rows = export_queue::table.filter(export_queue::session_id.eq_any(ids));
        on_both!(connection, |conn| rows
            .order(export_queue::id)
            .select(QueueRow::as_select())
            .load(conn))
    })?;
    let flags: Vec<(DbId, Option<DbJson<Vec<String>>>)> = in_chunks(&flagged, |ids| {
        use chat_messages::{flags, session_id};
        let messages = chat_messages::table.filter(session_id.eq_any(ids).and(flags.is_not_null()));
        on_both!(connection, |conn| messages.select((session_id, flags)).load(conn))
    })?;
    let changes: Vec<EventRow> = in_chunks(&ids, |ids| {
        let events = session_events::table.filter(session_events::session_id.eq_any(ids));
        let events =
            events.filter(session_events::kind.eq_any(["status_changed", "message_filtered"]));
        on_both!(connection, |conn| events.select(EventRow::as_select()).load(conn))
    })?;
    let mut diagnoses = diagnoses::of_sessions(connection, &ids)?;

    let mut entries = BTreeMap::<SessionId, RosterEntry>::new();
    for (state, id, user, name) in sessions {
        let state = SessionState::from(state);
        let student = Student { id: id.0, external_id: text(user), name: text(name), email: None };
        entries.insert(
            state.id,
            RosterEntry {
                diagnoses: diagnoses.remove(&state.id).unwrap_or_default(),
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
