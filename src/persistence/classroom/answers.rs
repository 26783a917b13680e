//! The beginnings of what students wrote, for a class's insights.

use std::collections::HashMap;

use diesel::dsl::{exists, not};
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Integer, Text};

use crate::domain::{Role, SessionId};
use crate::persistence::columns::{DbCount, DbEnum, DbId, DbText, in_chunks};
use crate::persistence::schema::{chat_messages, concerns};
use crate::persistence::{Connection, DbResult};

diesel::define_sql_function!(fn substr(text: Text, from: Integer, length: Integer) -> Text);

/// The first `length` characters of each student message, with its turn, in order. A message that
/// raised a concern is left out, since it is for nobody to come upon by chance.
pub(crate) fn beginnings(
    connection: &mut Connection,
    ids: &[SessionId],
    length: u16,
) -> DbResult<HashMap<SessionId, Vec<(u32, String)>>> {
    use chat_messages::{content, role, session_id, turn_number};
    let rows: Vec<(DbId, DbCount, DbText)> = in_chunks(ids, |ids| {
        let raised = concerns::table
            .filter(concerns::session_id.eq(session_id))
            .filter(concerns::turn_number.eq(turn_number.cast::<BigInt>()));
        let query = chat_messages::table
            .filter(session_id.eq_any(ids).and(role.eq(DbEnum(Role::Student))))
            .filter(not(exists(raised)))
            .order((session_id, turn_number))
            .select((session_id, turn_number, substr(content, 1, i32::from(length))));
        on_both!(connection, |conn| query.load(conn))
    })?;
    let mut found = HashMap::<_, Vec<_>>::new();
    for (id, turn, text) in rows {
        found.entry(id.id()).or_default().push((turn.0, text.0));
    }
    Ok(found)
}
