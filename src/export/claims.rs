//! A claim's way through the database: taking it, recording its outcome, or letting it expire.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use tokio::time::timeout;

use super::ExportContext;
use super::exporter::Deliver;
use crate::domain::limits::LARGEST_SESSION;
use crate::domain::rules::{Action, Command};
use crate::domain::{AttemptOutcome, ChangedBy, Claim, ErrorCode};
use crate::persistence::delivery::queue::{self, ClaimRequest, ClaimedExports};
use crate::persistence::{MemoryBudget, Persistence, sessions};

const RECORDING_PAUSE: Duration = Duration::from_millis(250);

/// Claims rows, and reads the documents of all but the large sessions. A claim that fails has taken nothing.
pub(super) async fn take(
    context: ExportContext,
    request: ClaimRequest,
) -> (Vec<Deliver>, ClaimedExports) {
    let ExportContext { config, persistence, .. } = context;
    let claimed = persistence.write(move |db| queue::claim_due_exports(db, &request)).await;
    let claimed = claimed.unwrap_or_default();
    let ids: Vec<_> = claimed.claims.iter().map(|(claim, _)| claim.session_id).collect();
    let (mut sizes, mut payloads) = (HashMap::new(), HashMap::new());
    if !ids.is_empty() {
        let read = persistence.read(move |db| {
            let sizes = sessions::sizes::of(db, &ids)?;
            let small = sizes.iter().filter(|(_, bytes)| !MemoryBudget::is_large(**bytes));
            let small: Vec<_> = small.map(|(id, _)| *id).collect();
            Ok((sizes, sessions::payloads(db, &small)?))
        });
        let found;
        (sizes, found) = read.await.unwrap_or_default();
        payloads.extend(found.into_iter().map(|payload| (payload.session_id, payload)));
    }
    let order = |(claim, since): (Claim, Instant)| Deliver {
        claim,
        deadline: since + config.export.timeout,
        payload: payloads.remove(&claim.session_id),
        message_bytes: sizes.get(&claim.session_id).copied().unwrap_or(LARGEST_SESSION),
    };
    (claimed.claims.iter().copied().map(order).collect(), claimed)
}

/// Stores an attempt's result. While the database is away it tries again, for as long as the lease
/// can still be running; after that the lease's expiry takes over.
pub(super) async fn record(context: ExportContext, claim: Claim, outcome: AttemptOutcome) {
    let command = Command {
        session_id: claim.session_id,
        actor: ChangedBy::System,
        action: Action::RecordAttempt(claim, Box::new(outcome)),
    };
    let write = || context.persistence.write_session(command.clone());
    let keep_trying = async {
        while write().await.is_err_and(|error| error.code() == ErrorCode::Database) {
            tokio::time::sleep(RECORDING_PAUSE).await;
        }
    };
    let _ = timeout(context.config.export.lease(), keep_trying).await;
}

/// Counts each lease that has run out as a failed attempt. What this misses, the next call finds.
pub(super) async fn expire(persistence: Persistence) {
    let expired = persistence.read(queue::expired_claims).await.unwrap_or_default();
    let commands = expired.into_iter().map(|claim| Command {
        session_id: claim.session_id,
        actor: ChangedBy::System,
        action: Action::ExpireLease(claim),
    });
    let write = |command| async { drop(persistence.write_session(command).await) };
    futures_util::stream::iter(commands).for_each_concurrent(64, write).await;
}
