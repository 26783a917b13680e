//! The work list of outside tutors. It is written with the messages, so it never disagrees with them.

use diesel::dsl::exists;
use diesel::prelude::*;

use crate::domain::rules::SessionRecord;
use crate::domain::{Cursor, Page, PageRequest, SessionStatus, Time, Tutor, WaitingTurn};
use crate::persistence::columns::sql::SqlId;
use crate::persistence::columns::{DbCount, DbId, DbText, DbTime};
use crate::persistence::schema::waiting_turns::{created_at, message_id};
use crate::persistence::schema::{chat_messages, chat_sessions, concerns, waiting_turns};
use crate::persistence::statement::Statement;
use crate::persistence::{Connection, DbResult};

/// A part of the batch's transaction, after the session and its messages are written.
pub(super) fn store(connection: &mut Connection, record: &SessionRecord) -> DbResult<()> {
    let (state, session) = (&record.state, DbId::of(record.state.id));
    if state.tutor != Tutor::External {
        return Ok(());
    }
    let mut run = |sql| {
        on_both!(connection, |conn| Statement::<_>::new(sql).bind::<SqlId>(session).execute(conn))
    };
    if record.unsaved.is_new {
        run("UPDATE chat_sessions SET tutor = 'external' WHERE id = ?")?;
    }
    run("DELETE FROM waiting_turns WHERE session_id = ?")?;
    // What no agent can answer would stay at the head of the list.
    if state.status == SessionStatus::Active && !state.is_set_aside && state.has_room_for_reply() {
        run("INSERT INTO waiting_turns (message_id, session_id, created_at)
             SELECT id, session_id, created_at FROM chat_messages AS said
             WHERE session_id = ? AND role = 'student' AND NOT EXISTS (
                 SELECT 1 FROM chat_messages AS reply
                 WHERE reply.session_id = said.session_id AND reply.turn_number = said.turn_number
                   AND reply.role = 'tutor')")?;
    }
    Ok(())
}

/// Oldest first. Each comes with whether it is a try-out's, which has no stored concern.
pub(crate) fn list(
    connection: &mut Connection,
    page: PageRequest,
) -> DbResult<Page<(WaitingTurn, bool)>> {
    use chat_messages::{content, id, session_id, turn_number};
    let after =
        page.after.unwrap_or(Cursor { created_at: Time::UNIX_EPOCH, id: uuid::Uuid::nil() });
    let since = DbTime(after.created_at);
    let is_later = created_at.gt(since).or(message_id.gt(DbId::of(after.id)));
    let has_concern = concerns::table
        .filter(concerns::session_id.eq(session_id))
        .filter(concerns::turn_number.eq(turn_number.cast::<diesel::sql_types::BigInt>()));
    let is_trial =
        chat_sessions::table.filter(chat_sessions::id.eq(session_id).and(chat_sessions::is_trial));
    let query = waiting_turns::table
        .inner_join(chat_messages::table.on(id.eq(message_id)))
        .filter(created_at.ge(since).and(is_later))
        .order((created_at, message_id))
        .limit(page.rows_to_load())
        .select((
            message_id,
            created_at,
            session_id,
            turn_number,
            content,
            exists(has_concern),
            exists(is_trial),
        ));

    type Row = (DbId, DbTime, DbId, DbCount, DbText, bool, bool);
    let size = |row: &Row| row.4.0.len();
    let cursor = |row: &Row| Cursor { created_at: row.1.0, id: row.0.id() };
    let page = on_both!(connection, |conn, RowByRow| {
        Page::gather(query.load_iter::<Row, RowByRow>(conn)?, page.limit, size, cursor)
    })?;
    Ok(page.map(|(_, at, session, turn, text, has_concern, is_trial)| {
        (
            WaitingTurn {
                session_id: session.id(),
                turn_number: turn.0,
                content: text.0,
                created_at: at.0,
                has_concern,
            },
            is_trial,
        )
    }))
}

/// When the message that has waited longest was stored.
pub(crate) fn oldest(connection: &mut Connection) -> DbResult<Option<Time>> {
    let query = waiting_turns::table.select(created_at).order(created_at);
    let oldest: Option<DbTime> = on_both!(connection, |conn| query.first(conn).optional())?;
    Ok(oldest.map(|at| at.0))
}
