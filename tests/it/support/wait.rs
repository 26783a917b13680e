//! Tests wait for a condition, never for a time.

use std::time::{Duration, Instant};

/// Long enough for a loaded machine. Only a failing test waits this long.
pub(super) const PATIENCE: Duration = Duration::from_secs(60);

/// Asks `probe` again and again, until it has something.
pub(crate) async fn until<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = probe().await {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}
