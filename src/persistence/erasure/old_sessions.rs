//! Reads what retention decides by. No message is read.

use std::collections::{BTreeMap, HashMap, HashSet};

use diesel::dsl::max;
use diesel::prelude::*;

use crate::domain::classroom::Marking;
use crate::domain::retention::{KeptSession, StudentWork};
use crate::domain::{ActivityId, Destination, ExportStatus, SessionId, SessionState, Time};
use crate::persistence::classroom::marks;
use crate::persistence::columns::{DbEnum, DbId, DbText, DbTime};
use crate::persistence::rows::StateRow;
use crate::persistence::schema::{
    chat_sessions, concerns, export_queue, late_attempts, lti_activities, lti_tokens,
    session_events,
};
use crate::persistence::sessions::transcript_reads::TRANSCRIPT_READ;
use crate::persistence::{Connection, DbResult};

/// Sessions that are looked at in one read.
const PAGE: i64 = 200;

/// The timeline's entries that make a session no younger. Abandonment is the one change of status
/// that comes alone, and it only says that nothing has happened.
const NO_CHANGES: [&str; 2] = [TRANSCRIPT_READ, "status_changed"];

/// A place in the order of the sessions' beginnings.
pub(crate) type Position = (Time, SessionId);

/// The next of the sessions that nobody has written in since `cutoff`.
pub(crate) fn page(
    connection: &mut Connection,
    cutoff: Time,
    after: Option<Position>,
) -> DbResult<Vec<Position>> {
    use chat_sessions::{created_at, id, last_activity_at};
    let rows: Vec<(DbTime, DbId)> = on_both!(connection, |conn| {
        let is_old = created_at.le(DbTime(cutoff)).and(last_activity_at.le(DbTime(cutoff)));
        let mut query = chat_sessions::table.select((created_at, id)).filter(is_old).into_boxed();
        if let Some((at, last)) = after {
            let is_later = created_at.gt(DbTime(at)).or(id.gt(DbId::of(last)));
            query = query.filter(created_at.ge(DbTime(at)).and(is_later));
        }
        query.order((created_at, id)).limit(PAGE).load(conn)
    })?;
    Ok(rows.into_iter().map(|(at, key)| (at.0, key.id())).collect())
}

/// These sessions, each with its student's other attempts at the same activity.
pub(crate) fn work_of(
    connection: &mut Connection,
    sessions: &[SessionId],
) -> DbResult<Vec<StudentWork>> {
    let mut rows = with_other_attempts(connection, sessions)?;
    rows.sort_by_key(|(state, _)| (state.created_at, state.id));
    let ids: Vec<_> = rows.iter().map(|(state, _)| state.id).collect();
    let mut marks: HashMap<_, _> = marks::of_sessions(connection, &ids)?
        .into_iter()
        .map(|mark| ((mark.activity, mark.student_id.clone()), mark))
        .collect();
    let classroom = ClassroomFacts::load(connection, &rows)?;
    let mut facts = SessionFacts::load(connection, &ids)?;

    let mut works = BTreeMap::new();
    for (state, student_id) in rows {
        let attempt_at = activity_of(&state).map(|activity| (activity, student_id.clone()));
        let late_attempt = attempt_at.as_ref().and_then(|key| classroom.late_attempts.get(key));
        let changes = [facts.changed_at.get(&state.id), late_attempt].into_iter().flatten();
        let session = KeptSession {
            changed_at: changes.fold(state.last_activity_at, |latest, at| latest.max(*at)),
            deliveries: facts.deliveries.remove(&state.id).unwrap_or_default(),
            has_open_concern: facts.with_open_concern.contains(&state.id),
            is_signed_in: state.activity.is_some() && classroom.signed_in.contains(&student_id),
            state,
        };
        let terms = attempt_at.as_ref().and_then(|(id, _)| classroom.activities.get(id));
        let (marking, awaits_closing) = terms.copied().unwrap_or_default();
        let mark = attempt_at.as_ref().and_then(|key| marks.remove(key));
        let work = StudentWork { student_id, sessions: vec![], marking, mark, awaits_closing };
        works.entry(attempt_at.ok_or(session.state.id)).or_insert(work).sessions.push(session);
    }
    Ok(works.into_values().collect())
}

/// A try-out is no attempt at its activity.
fn activity_of(state: &SessionState) -> Option<ActivityId> {
    state.activity.filter(|_| !state.is_trial)
}

/// Each with its student's id.
fn with_other_attempts(
    connection: &mut Connection,
    sessions: &[SessionId],
) -> DbResult<Vec<(SessionState, String)>> {
    use chat_sessions::{activity_id, id, is_trial, student_id};
    let named = chat_sessions::table.filter(id.eq_any(DbId::all(sessions)));
    let named = named.filter(is_trial.eq(false)).select((activity_id, student_id)).distinct();
    let owners: Vec<(Option<DbId>, DbText)> = on_both!(connection, |conn| named.load(conn))?;
    let mut wanted = DbId::all(sessions);
    for (activity, student) in owners {
        let Some(activity) = activity else { continue };
        let is_theirs = activity_id.eq(activity).and(student_id.eq(student));
        let theirs = chat_sessions::table.filter(is_theirs.and(is_trial.eq(false))).select(id);
        wanted.extend(on_both!(connection, |conn| theirs.load::<DbId>(conn))?);
    }
    let rows: Vec<(StateRow, DbText)> = on_both!(connection, |conn| {
        let sessions = chat_sessions::table.filter(id.eq_any(wanted));
        sessions.select((StateRow::as_select(), student_id)).load(conn)
    })?;
    Ok(rows.into_iter().map(|(state, student)| (state.into(), student.0)).collect())
}

struct SessionFacts {
    changed_at: HashMap<SessionId, Time>,
    deliveries: HashMap<SessionId, Vec<(Destination, ExportStatus)>>,
    with_open_concern: HashSet<SessionId>,
}

impl SessionFacts {
    fn load(connection: &mut Connection, sessions: &[SessionId]) -> DbResult<Self> {
        let ids = DbId::all(sessions);
        let changes: Vec<(DbId, Option<DbTime>)> = on_both!(connection, |conn| {
            use session_events::{at, kind, session_id};
            let own = session_events::table.filter(session_id.eq_any(&ids));
            let changes = own.filter(kind.ne_all(NO_CHANGES));
            changes.group_by(session_id).select((session_id, max(at))).load(conn)
        })?;
        let rows: Vec<(DbId, DbEnum<Destination>, DbEnum<ExportStatus>)> =
            on_both!(connection, |conn| {
                use export_queue::{destination, session_id, status};
                let own = export_queue::table.filter(session_id.eq_any(&ids));
                own.select((session_id, destination, status)).load(conn)
            })?;
        let concerning: Vec<DbId> = on_both!(connection, |conn| {
            use concerns::{acknowledged_at, session_id};
            let own = concerns::table.filter(session_id.eq_any(&ids));
            own.filter(acknowledged_at.is_null()).select(session_id).load(conn)
        })?;
        let mut deliveries = HashMap::<SessionId, Vec<_>>::new();
        for (id, destination, status) in rows {
            deliveries.entry(id.id()).or_default().push((destination.0, status.0));
        }
        Ok(Self {
            changed_at: changes.into_iter().filter_map(|(id, at)| Some((id.id(), at?.0))).collect(),
            deliveries,
            with_open_concern: concerning.into_iter().map(DbId::id).collect(),
        })
    }
}

struct ClassroomFacts {
    /// How each is marked, and whether its closing time has yet to hand in the work.
    activities: HashMap<ActivityId, (Marking, bool)>,
    /// When each was given.
    late_attempts: HashMap<(ActivityId, String), Time>,
    signed_in: HashSet<String>,
}

impl ClassroomFacts {
    fn load(connection: &mut Connection, sessions: &[(SessionState, String)]) -> DbResult<Self> {
        let launched = sessions.iter().filter_map(|(state, id)| Some((state.activity?, id)));
        let (ids, students): (Vec<_>, Vec<_>) =
            launched.map(|(activity, id)| (DbId::of(activity), DbText(id.clone()))).unzip();
        let activities: Vec<(DbId, DbEnum<Marking>, bool)> = on_both!(connection, |conn| {
            use lti_activities::{hand_in_at, id, marking};
            let own = lti_activities::table.filter(id.eq_any(&ids));
            own.select((id, marking, hand_in_at.is_not_null())).load(conn)
        })?;
        let late: Vec<(DbId, DbText, DbTime)> = on_both!(connection, |conn| {
            late_attempts::table.filter(late_attempts::activity_id.eq_any(&ids)).load(conn)
        })?;
        let now = DbTime(connection.now()?);
        let signed_in: Vec<DbText> = on_both!(connection, |conn| {
            use lti_tokens::{expires_at, person_id};
            let theirs = lti_tokens::table.filter(person_id.eq_any(students));
            theirs.filter(expires_at.gt(now)).select(person_id).load(conn)
        })?;
        Ok(Self {
            activities: activities.into_iter().map(|it| (it.0.id(), (it.1.0, it.2))).collect(),
            late_attempts: late.into_iter().map(|it| ((it.0.id(), it.1.0), it.2.0)).collect(),
            signed_in: signed_in.into_iter().map(|id| id.0).collect(),
        })
    }
}
