//! All sessions' timelines as one stream, so that a node hears of what the others commit.

use diesel::dsl::max;
use diesel::prelude::*;

use crate::domain::{SessionId, TimelineItem};
use crate::persistence::rows::EventRow;
use crate::persistence::schema::session_events::{self, id, kind};
use crate::persistence::{Connection, DbResult};

/// These hold what people wrote, which can be large.
const LEFT_OUT: [&str; 2] = ["message_refused", "session_corrected"];

pub(crate) struct TimelineFeedRow {
    pub position: i64,
    pub session_id: SessionId,
    pub item: TimelineItem,
}

/// The position of the latest line.
pub(crate) fn end(connection: &mut Connection) -> DbResult<i64> {
    let query = session_events::table.select(max(id));
    let last: Option<i64> = on_both!(connection, |conn| query.get_result(conn))?;
    Ok(last.unwrap_or(0))
}

/// The lines that exist at these positions, in order.
pub(crate) fn lines(
    connection: &mut Connection,
    positions: &[i64],
) -> DbResult<Vec<TimelineFeedRow>> {
    if positions.is_empty() {
        return Ok(Vec::new());
    }
    let query = session_events::table.filter(id.eq_any(positions).and(kind.ne_all(LEFT_OUT)));
    let rows: Vec<(i64, EventRow)> = on_both!(connection, |conn| {
        query.order(id).select((id, EventRow::as_select())).load(conn)
    })?;
    let line = |(position, row): (i64, EventRow)| TimelineFeedRow {
        position,
        session_id: row.session_id.id(),
        item: row.into(),
    };
    Ok(rows.into_iter().map(line).collect())
}
