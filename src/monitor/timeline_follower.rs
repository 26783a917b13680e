//! Follows the end of the timelines, for the websockets' events.
//!
//! On PostgreSQL a line can commit after one with a higher position. So a position that has no line
//! is asked for again, for as long as its transaction can still be running.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::persistence::monitoring::feed::{self, TimelineFeedRow};
use crate::persistence::{Connection, DbResult};

const LINES_AT_ONCE: i64 = 2000;

/// Further behind than this, the tail skips to the end, so that watching costs the saves little.
const FURTHEST_BEHIND: i64 = 20_000;

const LONGEST_TRANSACTION: Duration = Duration::from_secs(10);

/// The fields of a line that an event has. None of them holds anything that a person wrote.
const FIELDS: [&str; 8] =
    ["destination", "from", "to", "reason", "turn_number", "role", "retry_count", "next_retry_at"];

#[derive(Debug, Clone, Default)]
pub(super) struct TimelineFollower {
    /// The highest position that was asked for.
    position: Option<i64>,
    /// Lower ones that had no line, and since when.
    gaps: Vec<(i64, Instant)>,
}

impl TimelineFollower {
    pub(super) fn has_begun(&self) -> bool {
        self.position.is_some()
    }

    /// The JSON of each new event. With no audience it only moves to the end.
    pub(super) fn advance(
        &mut self,
        db: &mut Connection,
        has_audience: bool,
    ) -> DbResult<Vec<String>> {
        let end = feed::end(db)?;
        // After an erasure the end can lie behind the tail.
        let start = self.position.filter(|_| has_audience).unwrap_or(end).min(end);
        if end - start > FURTHEST_BEHIND {
            *self = Self { position: Some(end), gaps: Vec::new() };
            let missed = json!({ "type": "event", "event": "missed", "count": end - start });
            return Ok(vec![missed.to_string()]);
        }
        let (last, now) = (end.min(start + LINES_AT_ONCE), Instant::now());
        self.gaps.retain(|(_, since)| has_audience && now - *since < LONGEST_TRANSACTION);
        self.gaps.drain(..self.gaps.len().saturating_sub(LINES_AT_ONCE as usize));
        self.gaps.extend((start + 1..=last).map(|position| (position, now)));
        self.position = Some(last);

        let wanted: Vec<_> = self.gaps.iter().map(|(position, _)| *position).collect();
        let lines = feed::lines(db, &wanted)?;
        self.gaps.retain(|(gap, _)| lines.binary_search_by_key(gap, |line| line.position).is_err());
        Ok(lines.into_iter().map(event).collect())
    }
}

fn event(TimelineFeedRow { session_id, item, .. }: TimelineFeedRow) -> String {
    let mut event =
        json!({ "type": "event", "event": item.kind, "session_id": session_id, "at": item.at });
    if let (Some(event), Value::Object(data)) = (event.as_object_mut(), item.data) {
        event.extend(data.into_iter().filter(|(name, _)| FIELDS.contains(&name.as_str())));
    }
    event.to_string()
}
