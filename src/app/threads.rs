//! The threads that the actors run on.

use std::sync::{Mutex, PoisonError};

use actix::Arbiter;

/// The actors' threads. They end with the last handle, or with a start that fails half way.
#[derive(Default)]
pub(super) struct ActorThreads(Mutex<Vec<Arbiter>>);

impl ActorThreads {
    pub(super) fn spawn(&self) -> actix::ArbiterHandle {
        let arbiter = Arbiter::new();
        let handle = arbiter.handle();
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(arbiter);
        handle
    }

    /// Tells each to stop, the latest first.
    fn take_stopping(&self) -> Vec<Arbiter> {
        let arbiters = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        for arbiter in arbiters.iter().rev() {
            arbiter.stop();
        }
        arbiters
    }

    /// A thread of its own does the waiting: a runtime waits for its blocking tasks when it is
    /// dropped, so a query that hangs would hold up the program's exit.
    pub(super) async fn stop(&self) {
        let arbiters = self.take_stopping();
        let (joined, are_joined) = tokio::sync::oneshot::channel();
        std::thread::spawn(move || {
            arbiters.into_iter().for_each(|arbiter| drop(arbiter.join()));
            let _ = joined.send(());
        });
        let _ = are_joined.await;
    }
}

impl Drop for ActorThreads {
    fn drop(&mut self) {
        self.take_stopping();
    }
}
