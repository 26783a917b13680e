//! The bound on calls to the model. Work in the background uses only the places that no turn wants.

use std::cell::Cell;
use std::time::Duration;

use tokio::sync::{Notify, Semaphore};

const POLL: Duration = Duration::from_millis(50);

pub(super) struct CallLimiter {
    free: Semaphore,
    lent: Cell<usize>,
    wanted_back: Notify,
}

impl CallLimiter {
    pub(super) fn new(count: usize) -> Self {
        Self { free: Semaphore::new(count), lent: Cell::new(0), wanted_back: Notify::new() }
    }

    /// Does `work` when it is this caller's turn for a place.
    pub(super) async fn hold<T>(&self, work: impl Future<Output = T>) -> T {
        if self.free.available_permits() == 0 && self.lent.get() > 0 {
            self.wanted_back.notify_one();
        }
        let _place = self.free.acquire().await;
        work.await
    }

    /// Does `work` on a free place, and starts it again each time that a turn takes the place back.
    pub(super) async fn borrow<T>(&self, work: impl AsyncFn() -> T) -> T {
        loop {
            // To queue for a place would put this ahead of a later turn.
            if let Ok(_place) = self.free.try_acquire() {
                let _loan = BorrowedPermit::of(&self.lent);
                tokio::select! {
                    done = work() => return done,
                    () = self.wanted_back.notified() => {}
                }
            }
            tokio::time::sleep(POLL).await;
        }
    }
}

struct BorrowedPermit<'a>(&'a Cell<usize>);

impl<'a> BorrowedPermit<'a> {
    fn of(lent: &'a Cell<usize>) -> Self {
        lent.update(|count| count + 1);
        Self(lent)
    }
}

impl Drop for BorrowedPermit<'_> {
    fn drop(&mut self) {
        self.0.update(|count| count - 1);
    }
}
