//! How often a session token may write to this node.
//!
//! It counts the writes of the last minute exactly. A token bucket would let through nearly twice
//! the limit in a first minute.

use std::collections::{HashMap, VecDeque};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::domain::{Error, ErrorCode, Result, SessionId, phrase};

const WRITES: usize = 30;
const WINDOW: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct RateLimit(Mutex<HashMap<SessionId, VecDeque<Instant>>>);

impl RateLimit {
    pub(crate) fn admit(&self, session: SessionId, now: Instant) -> Result<()> {
        let is_recent = |at: &Instant| now.duration_since(*at) < WINDOW;
        let mut sessions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // The quiet sessions go whenever the map would otherwise grow.
        if sessions.len() == sessions.capacity() {
            sessions.retain(|_, writes| writes.back().is_some_and(is_recent));
            let kept = sessions.len();
            sessions.reserve(kept);
        }
        let writes = sessions.entry(session).or_default();
        writes.retain(is_recent);
        if let Some(oldest) = writes.front().filter(|_| writes.len() >= WRITES) {
            let error = Error::new(ErrorCode::RateLimited, phrase!("rate-limited", most = WRITES));
            return Err(error.with_retry_after(WINDOW - now.duration_since(*oldest)));
        }
        writes.push_back(now);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_thirty_first_write_waits_until_the_first_is_a_minute_old() {
        let (limit, start) = (RateLimit::default(), Instant::now());
        let session = uuid::Uuid::now_v7().into();
        let at = |second| start + Duration::from_secs(second);
        for second in 0..30 {
            limit.admit(session, at(second)).unwrap();
        }
        let refusal = limit.admit(session, at(45)).unwrap_err();
        assert_eq!(refusal.retry_after(), Some(Duration::from_secs(15)));
        limit.admit(uuid::Uuid::now_v7().into(), at(45)).unwrap();
        limit.admit(session, at(60)).unwrap();
        limit.admit(session, at(60)).unwrap_err();
    }
}
