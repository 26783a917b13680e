//! Sessions' sizes, so that a reader can bound its memory before it reads any message.

use std::collections::HashMap;

use diesel::prelude::*;

use crate::domain::{ExportPayload, SessionId, groups_by_size};
use crate::persistence::columns::{DbId, in_chunks};
use crate::persistence::schema::{MessageBytesColumn, chat_sessions};
use crate::persistence::{Connection, DbResult};

/// The bytes of each one's messages. A session that does not exist is left out.
pub(crate) fn of(
    connection: &mut Connection,
    ids: &[SessionId],
) -> DbResult<HashMap<SessionId, usize>> {
    let rows: Vec<(DbId, i64)> = in_chunks(ids, |ids| {
        let sessions = chat_sessions::table.filter(chat_sessions::id.eq_any(ids));
        on_both!(connection, |conn| sessions
            .select((chat_sessions::id, MessageBytesColumn))
            .load(conn))
    })?;
    Ok(rows.into_iter().map(|(id, bytes)| (id.id(), bytes.try_into().unwrap_or(0))).collect())
}

/// `ids` in order, in groups that may be read whole at once.
pub(crate) fn groups(
    connection: &mut Connection,
    ids: &[SessionId],
) -> DbResult<Vec<Vec<SessionId>>> {
    let sizes = of(connection, ids)?;
    Ok(groups_by_size(ids.iter().map(|id| (*id, sizes.get(id).copied().unwrap_or(0)))))
}

/// The export payloads with their figures, and without their conversations and artifacts.
pub(crate) fn summaries(
    connection: &mut Connection,
    ids: &[SessionId],
) -> DbResult<Vec<ExportPayload>> {
    let mut summaries = Vec::new();
    for group in groups(connection, ids)? {
        let payloads = super::payloads(connection, &group)?.into_iter();
        summaries.extend(payloads.map(|it| ExportPayload {
            conversation: Vec::new(),
            artifacts: None,
            ..it
        }));
    }
    Ok(summaries)
}
