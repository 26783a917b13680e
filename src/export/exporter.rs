//! The actor that makes the attempts at one destination.

use std::cell::OnceCell;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use actix::prelude::*;
use futures_util::FutureExt;
use tokio::sync::watch;
use tokio::time::{sleep_until, timeout};

use super::ExportContext;
use super::destination_client::DestinationClient;
use crate::controls::Fault;
use crate::domain::{
    AttemptOutcome, Claim, ConfirmedDelivery, Destination, Error, ErrorCode, ExportPayload,
    Failure, phrase,
};
use crate::moodle::WriteInDoubt;
use crate::persistence::{MemoryBudget, sessions};

/// Makes one attempt.
#[derive(Message)]
#[rtype(result = "AttemptOutcome")]
pub(super) struct Deliver {
    pub claim: Claim,
    /// Counted from the claim, so that a node which was held up cannot write after its lease.
    pub deadline: Instant,
    /// Read after the claim, so a correction or a late finding is in it. Where that read failed,
    /// or the session is large, the attempt makes its own.
    pub payload: Option<ExportPayload>,
    pub message_bytes: usize,
}

/// Asks the destination whether it is there.
#[derive(Message)]
#[rtype(result = "Result<(), Failure>")]
pub(super) struct MakeProbe;

/// Sent by an Exporter that is gone, whether it stopped or panicked.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct ExporterDown(pub Destination);

/// An attempt panicked, so the client's state is no longer trusted.
#[derive(Message)]
#[rtype(result = "()")]
struct RetireExporter;

pub(super) struct Exporter {
    pub destination: Destination,
    pub attempts: Rc<AttemptRunner>,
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
    type Result = ResponseFuture<AttemptOutcome>;

    /// The attempt is a task of its own, so it outlives this actor if another attempt retires it.
    fn handle(&mut self, order: Deliver, ctx: &mut Context<Self>) -> Self::Result {
        let (attempts, exporter) = (self.attempts.clone(), ctx.address());
        if attempts.context.controls.strikes(Fault::ExporterStops) {
            ctx.stop();
        }
        Box::pin(async move { attempts.make(order, || exporter.do_send(RetireExporter)).await })
    }
}

impl Handler<MakeProbe> for Exporter {
    type Result = ResponseFuture<Result<(), Failure>>;

    fn handle(&mut self, _: MakeProbe, _: &mut Context<Self>) -> Self::Result {
        let attempts = self.attempts.clone();
        Box::pin(async move {
            let (client, limit) = (&attempts.client, attempts.context.config.export.timeout);
            timeout(limit, client.probe()).await.unwrap_or_else(|_| Err(client.timed_out(limit)))
        })
    }
}

impl Handler<RetireExporter> for Exporter {
    type Result = ();

    fn handle(&mut self, _: RetireExporter, ctx: &mut Context<Self>) {
        ctx.stop();
    }
}

pub(super) struct AttemptRunner {
    pub context: ExportContext,
    pub client: DestinationClient,
    /// Turns true when a shutdown can wait no longer.
    pub cut_short: watch::Receiver<bool>,
}

impl AttemptRunner {
    async fn make(&self, order: Deliver, on_panic: impl FnOnce()) -> AttemptOutcome {
        let Deliver { claim, deadline, payload, message_bytes } = order;
        if Instant::now() >= deadline {
            let failure = Failure::new(ErrorCode::Database, phrase!("export-started-late"));
            return AttemptOutcome::Failed { failure, recipient: None, payload: None };
        }
        let (payload, doubt) = (
            payload.map(|it| OnceCell::from(Arc::new(it))).unwrap_or_default(),
            WriteInDoubt::default(),
        );
        let attempt = AssertUnwindSafe(self.deliver(claim, &payload, &doubt)).catch_unwind();
        let mut cut_short = self.cut_short.clone();
        // The deadline comes first: after the process was suspended, the attempt takes no next step.
        let failure = tokio::select! {
            biased;
            () = sleep_until(deadline.into()) => self.client.timed_out(self.context.config.export.timeout),
            result = attempt => match result {
                Ok(Ok(delivery)) => return AttemptOutcome::Delivered(delivery),
                Ok(Err(failure)) => failure,
                Err(_panic) => {
                    on_panic();
                    Failure::new(ErrorCode::Internal, phrase!("export-panicked"))
                }
            },
            _ = cut_short.wait_for(|is_cut| *is_cut) => {
                return AttemptOutcome::Interrupted { may_have_landed: doubt.get() };
            }
        };
        AttemptOutcome::Failed {
            failure: failure.may_have_landed(doubt.get()),
            recipient: payload.get().map(|payload| self.client.recipient(payload)),
            // To store a large one at each failure would hold up every save.
            payload: payload
                .get()
                .filter(|_| !MemoryBudget::is_large(message_bytes))
                .and_then(|payload| serde_json::to_value(&**payload).ok())
                .map(Arc::new),
        }
    }

    async fn deliver(
        &self,
        claim: Claim,
        kept: &OnceCell<Arc<ExportPayload>>,
        doubt: &WriteInDoubt,
    ) -> Result<ConfirmedDelivery, Failure> {
        let ExportContext { config, persistence, controls, .. } = &self.context;
        controls.panic_on(Fault::AttemptPanics);
        let payload = match kept.get() {
            Some(payload) => payload,
            None => {
                let read = persistence.read(move |db| sessions::payloads(db, &[claim.session_id]));
                let payload = read.await?.pop().ok_or_else(Error::session_not_found)?;
                kept.get_or_init(|| payload.into())
            }
        };
        Ok(ConfirmedDelivery {
            receipt: self.client.deliver(payload, config.timezone, doubt).await?,
            recipient: self.client.recipient(payload),
        })
    }
}
