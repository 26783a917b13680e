//! A session as a turn reads it. Of a long one it reads about a megabyte.

use diesel::prelude::*;
use diesel::sql_types::Text;

use crate::domain::text::excerpt;
use crate::domain::{Message, SessionId, StoredSession};
use crate::persistence::classroom::answers::substr;
use crate::persistence::columns::{DbCount, DbId};
use crate::persistence::rows::{DetailsRow, MessageRow, NotesRow, StateRow};
use crate::persistence::schema::chat_messages::dsl::{
    chat_messages, content, created_at, id, role, session_id, turn_number,
};
use crate::persistence::schema::chat_sessions;
use crate::persistence::{Connection, DbResult};

/// The latest turns are read whole up to this many bytes, which is more than most contexts hold.
/// The earlier messages share as many characters again.
const WHOLE: usize = 512 << 10;

/// In characters: what is read of an earlier message, however many there are.
const SHORTEST_OPENING: usize = 120;

define_sql_function!(fn octet_length(text: Text) -> Integer);

/// With its messages up to that turn, but no chapter's text, no deliveries and no mark.
pub(crate) fn find_for_turn(
    connection: &mut Connection,
    session: SessionId,
    turn: u32,
) -> DbResult<Option<StoredSession>> {
    let row: Option<(StateRow, DetailsRow)> = on_both!(connection, |conn| {
        let columns = (StateRow::as_select(), DetailsRow::as_select());
        chat_sessions::table.find(DbId::of(session)).select(columns).get_result(conn).optional()
    })?;
    let Some((state, details)) = row else { return Ok(None) };
    let mut found = StoredSession::bare(state.into(), details.into());
    let so_far = || {
        chat_messages.filter(session_id.eq(DbId::of(session)).and(turn_number.le(DbCount(turn))))
    };
    let sizes: Vec<(DbCount, DbCount)> = match found.state.message_bytes > WHOLE {
        true => on_both!(connection, |conn| {
            so_far()
                .order(turn_number.desc())
                .select((turn_number, octet_length(content)))
                .load(conn)
        })?,
        false => Vec::new(),
    };
    let mut bytes = 0;
    let last_cut = sizes.iter().find_map(|(DbCount(number), DbCount(size))| {
        bytes += *size as usize;
        (bytes > WHOLE && *number < turn).then_some(*number)
    });

    let latest = so_far().filter(turn_number.gt(DbCount(last_cut.unwrap_or(0))));
    let rows: Vec<MessageRow> =
        on_both!(connection, |conn| latest.select(MessageRow::as_select()).load(conn))?;
    let mut messages: Vec<_> = rows.into_iter().map(Message::from).collect();
    if let Some(last) = last_cut {
        let count = sizes.iter().filter(|(number, _)| number.0 <= last).count();
        messages.extend(openings(connection, session, last, SHORTEST_OPENING.max(WHOLE / count))?);
    }
    super::add_messages(connection, &mut found, messages)?;
    // A concern about a refused text is matched by the whole text, which an opening is not.
    let has_concern =
        |number: u32| found.concerns.iter().any(|it| it.turn_number == i64::from(number));
    if let Some(messages) = &mut found.messages {
        messages.retain(|it| Some(it.turn_number) > last_cut || !has_concern(it.turn_number));
    }
    Ok(Some(found))
}

/// The messages up to turn `last`, each cut to `length` characters and then marked as cut.
fn openings(
    connection: &mut Connection,
    session: SessionId,
    last: u32,
    length: usize,
) -> DbResult<Vec<Message>> {
    let query =
        chat_messages.filter(session_id.eq(DbId::of(session)).and(turn_number.le(DbCount(last))));
    let opening = substr(content, 1, i32::try_from(length + 1).unwrap_or(i32::MAX));
    let rows: Vec<(_, _, _, _, _, _, NotesRow)> = on_both!(connection, |conn| {
        query
            .select((id, session_id, turn_number, role, created_at, opening, NotesRow::as_select()))
            .load(conn)
    })?;
    let message = |(key, session, turn, speaker, at, text, notes)| {
        let mut message = Message::from(MessageRow {
            id: key,
            session_id: session,
            turn_number: turn,
            role: speaker,
            created_at: at,
            content: text,
            notes,
        });
        message.content = excerpt(&message.content, length);
        message
    };
    Ok(rows.into_iter().map(message).collect())
}
