//! How many suggestions and rehearsals may be asked of this node.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::domain::{Error, ErrorCode, Result, phrase};

/// A rehearsal holds several copies of its chapter, so this bounds the memory too.
const AT_ONCE: usize = 16;

/// It takes some seconds to notice that a caller has left one, so a third leaves room for that.
const AT_ONCE_FOR_A_CALLER: usize = 3;

const STARTS: usize = 60;
const WINDOW: Duration = Duration::from_hours(1);

pub(in crate::orchestrator) struct PreparationLimit {
    places: Arc<Semaphore>,
    callers: Mutex<HashMap<String, RecentUse>>,
}

struct RecentUse {
    places: Arc<Semaphore>,
    /// Oldest first.
    starts: Vec<Instant>,
}

/// A place of the node's, and one of the caller's.
pub(in crate::orchestrator) type PreparationPermit = [OwnedSemaphorePermit; 2];

impl PreparationLimit {
    pub(in crate::orchestrator) fn new() -> Self {
        Self { places: Semaphore::new(AT_ONCE).into(), callers: Mutex::default() }
    }

    pub(in crate::orchestrator) fn admit(
        &self,
        caller: String,
        now: Instant,
    ) -> Result<PreparationPermit> {
        let mut callers = self.callers.lock().unwrap_or_else(PoisonError::into_inner);
        callers.retain(|_, recent| {
            recent.starts.retain(|at| now.duration_since(*at) < WINDOW);
            !recent.starts.is_empty() || recent.places.available_permits() < AT_ONCE_FOR_A_CALLER
        });
        let recent = callers.entry(caller).or_insert_with(|| RecentUse {
            places: Semaphore::new(AT_ONCE_FOR_A_CALLER).into(),
            starts: Vec::new(),
        });
        if let Some(oldest) = recent.starts.first().filter(|_| recent.starts.len() >= STARTS) {
            let wait = WINDOW - now.duration_since(*oldest);
            let count = wait.as_secs().div_ceil(60).max(1);
            let words = phrase!("preparation-too-often", most = STARTS, count = count);
            return Err(Error::new(ErrorCode::RateLimited, words).with_retry_after(wait));
        }
        let own = recent.places.clone().try_acquire_owned().map_err(|_| {
            let words = phrase!("preparation-too-many", most = AT_ONCE_FOR_A_CALLER);
            Error::new(ErrorCode::RateLimited, words)
        })?;
        let place = self.places.clone().try_acquire_owned().map_err(|_| Error::overloaded())?;
        recent.starts.push(now);
        Ok([place, own])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sixty_first_start_waits_until_the_first_is_an_hour_old() {
        let (limit, start) = (PreparationLimit::new(), Instant::now());
        let admit = |caller: &str, second| {
            limit.admit(caller.into(), start + Duration::from_secs(second)).map(drop)
        };
        (0..60).for_each(|second| admit("a", second).unwrap());
        assert_eq!(admit("a", 600).unwrap_err().retry_after(), Some(Duration::from_secs(3000)));
        admit("b", 600).unwrap();
        admit("a", 3600).unwrap();
        admit("a", 3600).unwrap_err();
    }

    #[test]
    fn a_node_runs_sixteen_at_once() {
        let limit = PreparationLimit::new();
        let admit = |caller: u32| limit.admit(caller.to_string(), Instant::now());
        let mut running: Vec<_> = (0..16).map(|caller| admit(caller).unwrap()).collect();
        assert_eq!(admit(16).unwrap_err().code(), ErrorCode::Overloaded);
        running.pop();
        drop(admit(16).unwrap());
    }
}
