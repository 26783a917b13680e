//! Reading sessions, their messages and their timelines.

pub(super) mod announce;
pub(super) mod batch;
pub(crate) mod chapter_texts;
pub(crate) mod diagnoses;
mod history;
pub(super) mod search;
pub(crate) mod session_snapshots;
pub(crate) mod sizes;
pub(crate) mod transcript_reads;
mod turn_reads;
pub(crate) mod waiting_turns;

use std::collections::HashMap;

use diesel::prelude::*;

pub(crate) use history::find_for_turn;
pub(crate) use turn_reads::{ReadShortSession, ReadTurnStart, TurnStart};

use super::classroom::{activities, marks};
use super::columns::{DbCount, DbEnum, DbId, DbText, DbTime};
use super::rows::{DetailsRow, EventRow, MessageRow, QueueRow, StateRow};
use super::schema::{chat_messages, chat_sessions, export_queue, session_events};
use super::{Connection, DbResult, research, safeguarding};
use crate::domain::lenient::field;
use crate::domain::rules::SessionPolicy;
use crate::domain::text::footprint;
use crate::domain::{
    Cursor, ExportPayload, ExportRow, Message, Mode, Named, Page, PageRequest, Role, SessionId,
    SessionState, SessionStatus, StoredSession, TakenTurn, Time, TimelineItem,
};

#[derive(Debug, Clone, Default, serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct SessionFilter {
    pub status: Option<SessionStatus>,
    pub student_id: Option<String>,
    pub chapter_id: Option<String>,
    pub course_id: Option<String>,
    /// Whether the analyst flagged a student message.
    pub flagged: Option<bool>,
    /// Whether the session is a try-out.
    pub trial: Option<bool>,
    /// Only sessions that began at this time or later.
    #[serde(default, deserialize_with = "field::time")]
    #[param(value_type = Option<String>, format = DateTime)]
    pub since: Option<Time>,
    /// A session's id, or words in its student's or chapter's ids, names or e-mail address.
    /// What stands in double quotes must be the whole of one of those.
    pub search: Option<String>,
}

/// Fails unless the database answers, with its tables in place.
pub(crate) fn probe(connection: &mut Connection) -> DbResult<()> {
    find_state(connection, uuid::Uuid::nil().into()).map(drop)
}

pub(crate) fn find_state(
    connection: &mut Connection,
    id: SessionId,
) -> DbResult<Option<SessionState>> {
    let row = on_both!(connection, |conn| {
        let session = chat_sessions::table.find(DbId::of(id));
        session.select(StateRow::as_select()).get_result(conn).optional()
    })?;
    Ok(row.map(Into::into))
}

/// Like every read here, it leaves the chapter's text to [`chapter_texts::load`].
pub(crate) fn find(connection: &mut Connection, id: SessionId) -> DbResult<Option<StoredSession>> {
    let rows = on_both!(connection, |conn| {
        let session = chat_sessions::table.find(DbId::of(id));
        session.select((StateRow::as_select(), DetailsRow::as_select())).load(conn)
    })?;
    Ok(assemble(connection, rows)?.pop())
}

pub(crate) fn find_with_messages(
    connection: &mut Connection,
    id: SessionId,
) -> DbResult<Option<StoredSession>> {
    let Some(mut session) = find(connection, id)? else {
        return Ok(None);
    };
    let rows: Vec<MessageRow> = on_both!(connection, |conn| {
        let messages = chat_messages::table.filter(chat_messages::session_id.eq(DbId::of(id)));
        messages.select(MessageRow::as_select()).load(conn)
    })?;
    add_messages(connection, &mut session, rows.into_iter().map(Message::from).collect())?;
    Ok(Some(session))
}

/// Adds them in order, with all that is loaded beside them.
fn add_messages(
    connection: &mut Connection,
    session: &mut StoredSession,
    messages: Vec<Message>,
) -> DbResult<()> {
    let id = session.state.id;
    session.set_messages(messages, diagnoses::of_session(connection, id)?);
    session.concerns = safeguarding::of_session(connection, id)?;
    if session.state.mode.has_specialists() {
        session.observation = research::latest_observation(connection, id)?;
    }
    Ok(())
}

/// The stored answer of a turn, if it has one.
pub(crate) fn taken_turn(
    connection: &mut Connection,
    id: SessionId,
    turn: u32,
) -> DbResult<Option<TakenTurn>> {
    let rows = per_database!(connection, load_turns(&[(DbId::of(id), DbCount(turn))]))?;
    let reply = rows.into_iter().map(Message::from).find(|message| message.role == Role::Tutor);
    let Some((state, reply)) = find_state(connection, id)?.zip(reply) else { return Ok(None) };
    let research = research::turn(connection, id, turn)?;
    Ok(Some(TakenTurn::new(&state, turn, reply.content, &reply.metadata, research)))
}

/// The export payloads of these sessions, in a few queries for all of them.
pub(crate) fn payloads(
    connection: &mut Connection,
    ids: &[SessionId],
) -> DbResult<Vec<ExportPayload>> {
    let ids = DbId::all(ids);
    // Row by row, or PostgreSQL's client would hold all the messages a second time.
    let (sessions, rows): (Vec<(StateRow, DetailsRow)>, Vec<MessageRow>) =
        on_both!(connection, |conn, RowByRow| {
            let sessions = chat_sessions::table.filter(chat_sessions::id.eq_any(&ids));
            let messages = chat_messages::table.filter(chat_messages::session_id.eq_any(&ids));
            (
                sessions.select((StateRow::as_select(), DetailsRow::as_select())).load(conn)?,
                messages
                    .select(MessageRow::as_select())
                    .load_iter::<MessageRow, RowByRow>(conn)?
                    .collect::<QueryResult<_>>()?,
            )
        });
    let mut messages = HashMap::<SessionId, Vec<Message>>::new();
    for row in rows {
        messages.entry(row.session_id.id()).or_default().push(row.into());
    }
    let mut artifacts = research::artifacts_of(connection, &in_research(&sessions))?;
    let sessions: Vec<_> =
        sessions.into_iter().map(|(state, details)| (SessionState::from(state), details)).collect();
    let origins = activities::origins(connection, sessions.iter().map(|(state, _)| state))?;
    let payload = |(state, details): (SessionState, DetailsRow)| {
        let messages = messages.remove(&state.id).unwrap_or_default();
        let artifacts = artifacts.remove(&state.id).unwrap_or_default();
        ExportPayload {
            origin: state.activity.and_then(|id| origins.get(&id)).cloned(),
            ..ExportPayload::new(&state, details.into(), messages, artifacts)
        }
    };
    Ok(sessions.into_iter().map(payload).collect())
}

/// The sessions that pass `$filter` and come after `$cursor`, newest first, as a boxed query.
macro_rules! filtered_sessions {
    ($filter:expr, $cursor:expr) => {{
        use $crate::persistence::schema::chat_sessions::dsl::*;
        let mut query = chat_sessions.into_boxed();
        if let Some(wanted) = $filter.status {
            query = query.filter(status.eq(DbEnum(wanted)));
        }
        if let Some(wanted) = $filter.student_id.clone() {
            query = query.filter(student_id.eq(DbText(wanted)));
        }
        if let Some(wanted) = $filter.chapter_id.clone() {
            query = query.filter(chapter_id.eq(DbText(wanted)));
        }
        if let Some(wanted) = $filter.course_id.clone() {
            query = query.filter(course_id.eq(DbText(wanted)));
        }
        if let Some(wanted) = $filter.flagged {
            query = query.filter(flagged.eq(wanted));
        }
        if let Some(wanted) = $filter.trial {
            query = query.filter(is_trial.eq(wanted));
        }
        if let Some(since) = $filter.since {
            query = query.filter(created_at.ge(DbTime(since)));
        }
        if let Some(last) = $cursor {
            let is_past = created_at.lt(DbTime(last.created_at)).or(id.lt(DbId::of(last.id)));
            query = query.filter(created_at.le(DbTime(last.created_at)).and(is_past));
        }
        query.order((created_at.desc(), id.desc()))
    }};
}
pub(super) use filtered_sessions;

/// Newest first.
pub(crate) fn list(
    connection: &mut Connection,
    filter: &SessionFilter,
    page: PageRequest,
) -> DbResult<Page<StoredSession>> {
    let words = filter.search.as_ref().filter(|words| !words.trim().is_empty());
    let found = words.map(|words| search::find(connection, words, filter, page));
    let found = found.transpose()?;
    let size = |(_, details): &(StateRow, DetailsRow)| details.size();
    let cursor = |(state, _): &(StateRow, DetailsRow)| state.origin.cursor();
    let Page { items, next_cursor } = on_both!(connection, |conn, RowByRow| {
        let mut query = filtered_sessions!(filter, page.after).limit(page.rows_to_load());
        if let Some(found) = &found {
            query = query.filter(chat_sessions::id.eq_any(&found.items));
        }
        let query = query.select((StateRow::as_select(), DetailsRow::as_select()));
        Page::gather(query.load_iter::<_, RowByRow>(conn)?, page.limit, size, cursor)
    })?;
    let next_cursor = next_cursor.or(found.and_then(|found| found.next_cursor));
    Ok(Page { items: assemble(connection, items)?, next_cursor })
}

/// The same page with its chapters' texts, which may end it sooner.
pub(crate) fn with_chapter_texts(
    connection: &mut Connection,
    Page { items, next_cursor }: Page<StoredSession>,
) -> DbResult<Page<StoredSession>> {
    let sessions = items
        .into_iter()
        .map(|mut session| chapter_texts::load(connection, &mut session.details).map(|()| session));
    let size = |it: &StoredSession| it.details.chapter.content.as_ref().map_or(0, String::len);
    let cursor = |StoredSession { state, .. }: &StoredSession| Cursor {
        created_at: state.created_at,
        id: state.id.into(),
    };
    let page = Page::gather(sessions, u32::MAX, size, cursor)?;
    Ok(Page { next_cursor: page.next_cursor.or(next_cursor), ..page })
}

/// Oldest first. `None` if there is no such session.
pub(crate) fn timeline(
    connection: &mut Connection,
    id: SessionId,
    page: PageRequest<i64>,
) -> DbResult<Option<Page<TimelineItem>>> {
    if find_state(connection, id)?.is_none() {
        return Ok(None);
    }
    let query = session_events::table
        .filter(session_events::session_id.eq(DbId::of(id)))
        .filter(session_events::id.gt(page.after.unwrap_or(0)))
        .order(session_events::id)
        .limit(page.rows_to_load());
    let size = |(_, row): &(i64, EventRow)| row.data.0.as_object().map_or(0, footprint);
    let page = on_both!(connection, |conn, RowByRow| {
        let rows = query.select((session_events::id, EventRow::as_select()));
        Page::gather(rows.load_iter::<_, RowByRow>(conn)?, page.limit, size, |(position, _)| {
            *position
        })
    })?;
    Ok(Some(page.map(|(_, row)| row.into())))
}

/// The active sessions that have been idle for too long.
pub(crate) fn idle(
    connection: &mut Connection,
    policy: &SessionPolicy,
) -> DbResult<Vec<SessionId>> {
    use super::schema::chat_sessions::dsl::*;
    let now = connection.now()?;
    let mut idle: Vec<DbId> = Vec::new();
    for &kind in Mode::ALL {
        let cutoff = DbTime(policy.idle_cutoff(kind, now));
        let query = chat_sessions
            .filter(status.eq(DbEnum(SessionStatus::Active)).and(mode.eq(DbEnum(kind))))
            // The first test follows from the second, and has an index.
            .filter(created_at.le(cutoff).and(last_activity_at.le(cutoff)))
            .select(id);
        idle.extend(on_both!(connection, |conn| query.load::<DbId>(conn))?);
    }
    Ok(idle.into_iter().map(DbId::id).collect())
}

fn in_research(rows: &[(StateRow, DetailsRow)]) -> Vec<DbId> {
    let origins = rows.iter().map(|(state, _)| &state.origin);
    origins.filter(|origin| origin.mode.0.has_specialists()).map(|origin| origin.id).collect()
}

/// Adds each session's deliveries, answered turns, research and mark, in a few queries for all of them.
fn assemble(
    connection: &mut Connection,
    rows: Vec<(StateRow, DetailsRow)>,
) -> DbResult<Vec<StoredSession>> {
    let ids: Vec<DbId> = rows.iter().map(|(state, _)| state.origin.id).collect();
    let export_rows: Vec<QueueRow> = on_both!(connection, |conn| {
        export_queue::table
            .filter(export_queue::session_id.eq_any(&ids))
            .order(export_queue::id)
            .select(QueueRow::as_select())
            .load(conn)
    })?;
    let turn_rows: Vec<(DbId, DbCount)> = on_both!(connection, |conn| {
        chat_messages::table
            .filter(chat_messages::session_id.eq_any(&ids))
            .filter(chat_messages::role.eq(DbEnum(Role::Tutor)))
            .order((chat_messages::session_id, chat_messages::turn_number))
            .select((chat_messages::session_id, chat_messages::turn_number))
            .load(conn)
    })?;

    let mut exports = HashMap::<SessionId, Vec<ExportRow>>::new();
    for row in export_rows.into_iter().map(ExportRow::from) {
        exports.entry(row.session_id).or_default().push(row);
    }
    let mut turns = HashMap::<SessionId, Vec<u32>>::new();
    for (id, turn) in turn_rows {
        turns.entry(id.id()).or_default().push(turn.0);
    }
    let mut research = research::latest_turns(connection, &in_research(&rows))?;
    let rows: Vec<_> =
        rows.into_iter().map(|(state, details)| (SessionState::from(state), details)).collect();
    let markable = rows.iter().filter(|(it, _)| it.activity.is_some() && it.status.has_ended());
    let marks = marks::of_sessions(connection, &markable.map(|(it, _)| it.id).collect::<Vec<_>>())?;
    let mut marks: HashMap<_, _> =
        marks.into_iter().map(|it| (it.session_id, it.shown())).collect();
    let sessions = rows.into_iter().map(|(state, details)| StoredSession {
        exports: exports.remove(&state.id).unwrap_or_default(),
        answered_turns: turns.remove(&state.id).unwrap_or_default(),
        research: research.remove(&state.id),
        mark: marks.remove(&state.id).flatten(),
        ..StoredSession::bare(state, details.into())
    });
    Ok(sessions.collect())
}
