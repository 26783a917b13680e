//! The actor that makes the attempts at one destination.

use std::cell::OnceCell;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::time::Duration;

use actix::prelude::*;
use futures_util::FutureExt;
use tokio::sync::watch;
use tokio::time::timeout;

use super::Surroundings;
use super::courier::Courier;
use crate::controls::Fault;
use crate::domain::rules::{Action, Command};
use crate::domain::{
    self, AttemptOutcome, Claim, Delivery, Destination, Error, ErrorCode, ExportPayload, Failure,
    phrase,
};
use crate::moodle::WriteInDoubt;
use crate::persistence::sessions;

const RECORDING_PAUSE: Duration = Duration::from_millis(250);

/// Makes one attempt and records its result.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Deliver(pub Claim);

/// Sent by an Exporter that is gone, whether it stopped or panicked.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct ExporterDown(pub Destination);

/// An attempt panicked, so the client's state is no longer trusted.
#[derive(Message)]
#[rtype(result = "()")]
struct Retire;

pub(super) struct Exporter {
    pub destination: Destination,
    pub attempts: Rc<Attempts>,
    pub supervisor: Recipient<ExporterDown>,
}

impl Actor for Exporter {
    type Context = Context<Self>;
}

/// actix tells nobody of an actor that panics, but it does drop it.
impl Drop for Exporter {
    fn drop(&mut self) {
        self.supervisor.do_send(ExporterDown(self.destination));
    }
}

impl Handler<Deliver> for Exporter {
    type Result = ResponseFuture<()>;

    /// The attempt is a task of its own, so it outlives this actor if another attempt retires it.
    fn handle(&mut self, Deliver(claim): Deliver, ctx: &mut Context<Self>) -> Self::Result {
        let (attempts, exporter) = (self.attempts.clone(), ctx.address());
        if attempts.surroundings.controls.strikes(Fault::ExporterStops) {
            ctx.stop();
        }
        Box::pin(async move {
            let outcome = attempts.make(claim, || exporter.do_send(Retire)).await;
            record(&attempts.surroundings, claim, outcome).await;
        })
    }
}

impl Handler<Retire> for Exporter {
    type Result = ();

    fn handle(&mut self, _: Retire, ctx: &mut Context<Self>) {
        ctx.stop();
    }
}

pub(super) struct Attempts {
    pub surroundings: Surroundings,
    pub courier: Courier,
    /// Turns true when a shutdown can wait no longer.
    pub cut_short: watch::Receiver<bool>,
}

impl Attempts {
    async fn make(&self, claim: Claim, on_panic: impl FnOnce()) -> AttemptOutcome {
        let (payload, doubt) = (OnceCell::new(), WriteInDoubt::default());
        let limit = self.surroundings.config.export.timeout;
        let attempt = AssertUnwindSafe(self.deliver(claim, &payload, &doubt)).catch_unwind();
        let mut cut_short = self.cut_short.clone();
        let result = tokio::select! {
            biased;
            result = timeout(limit, attempt) => result,
            _ = cut_short.wait_for(|is_cut| *is_cut) => {
                return AttemptOutcome::Interrupted { may_have_landed: doubt.get() };
            }
        };
        let failure = match result {
            Ok(Ok(Ok(delivery))) => return AttemptOutcome::Delivered(delivery),
            Ok(Ok(Err(failure))) => failure,
            Ok(Err(_panic)) => {
                on_panic();
                Failure::new(ErrorCode::Internal, phrase!("export-panicked"))
            }
            Err(_elapsed) => self.courier.timed_out(limit),
        };
        AttemptOutcome::Failed {
            failure: failure.may_have_landed(doubt.get()),
            recipient: payload.get().map(|payload| self.courier.recipient(payload)),
            payload: payload.get().and_then(|payload| serde_json::to_value(payload).ok()),
        }
    }

    /// The document is built from what is stored now, so a correction or a late finding is in it.
    async fn deliver(
        &self,
        claim: Claim,
        kept: &OnceCell<ExportPayload>,
        doubt: &WriteInDoubt,
    ) -> Result<Delivery, Failure> {
        let Surroundings { config, persistence, controls } = &self.surroundings;
        controls.panic_on(Fault::AttemptPanics);
        let session =
            persistence.read(move |db| sessions::find_with_messages(db, claim.session_id));
        let session = session.await?.ok_or_else(Error::session_not_found)?;
        let payload = kept.get_or_init(|| session.into_payload());
        Ok(Delivery {
            receipt: self.courier.deliver(payload, config.timezone, doubt).await?,
            recipient: self.courier.recipient(payload),
        })
    }
}

/// Stores an attempt's result. While the database is away it tries again, for as long as the lease
/// can still be running; after that the lease's expiry takes over.
pub(super) async fn record(surroundings: &Surroundings, claim: Claim, outcome: AttemptOutcome) {
    let command = Command {
        session_id: claim.session_id,
        actor: domain::Actor::System,
        action: Action::RecordAttempt(claim, Box::new(outcome)),
    };
    let write = || surroundings.persistence.write_session(command.clone());
    let keep_trying = async {
        while write().await.is_err_and(|error| error.code() == ErrorCode::Database) {
            tokio::time::sleep(RECORDING_PAUSE).await;
        }
    };
    let _ = timeout(surroundings.config.export.lease(), keep_trying).await;
}
