//! The actor that claims due rows, keeps the retry timers, and keeps an Exporter running for each
//! destination.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use actix::prelude::*;
use futures_util::future::OptionFuture;
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::{broadcast, oneshot, watch};

use super::destination_client::DestinationClient;
use super::exporter::{AttemptRunner, Deliver, Exporter, ExporterDown, MakeProbe};
use super::worker::{DestinationWorkState, MOST_UNRECORDED};
use super::{ExportContext, claims, hold};
use crate::domain::{AttemptOutcome, Destination, Event, Named, Probe, SessionId};
use crate::metrics::RestartedActor;
use crate::persistence::MemoryBudget;
use crate::persistence::delivery::queue::{ClaimRequest, ClaimedExports};

/// Other nodes queue rows and lose leases too, and nothing tells this one.
const POLL: Duration = Duration::from_millis(900);

/// A due row that another transaction holds is not asked for more often than this.
const SHORTEST_TIMER: Duration = Duration::from_millis(10);

/// A claim costs the same for one row as for eight, so attempts that end together share one.
const GATHERING: Duration = Duration::from_millis(2);

#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct PrioritizeExport {
    pub session: SessionId,
    pub destination: Destination,
}

#[derive(Message)]
#[rtype(result = "bool")]
pub(super) struct IsHealthy;

#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct StopExports {
    pub grace: Duration,
    pub done: oneshot::Sender<()>,
}

pub(super) struct ExportSupervisor {
    context: ExportContext,
    workers: HashMap<Destination, DestinationWorkState>,
    cut_short: watch::Sender<bool>,
    /// A probe is worth no wait, so it is cut short as soon as a stop is asked for.
    cut_probes: watch::Sender<bool>,
    /// Set by `StopExports`. Its senders are dropped once nothing runs.
    stopping: Option<Vec<oneshot::Sender<()>>>,
}

impl ExportSupervisor {
    pub(super) fn new(
        context: ExportContext,
        events: broadcast::Receiver<Event>,
        ctx: &mut Context<Self>,
    ) -> Self {
        ctx.add_stream(queued_destinations(events));
        Self {
            context,
            workers: HashMap::new(),
            cut_short: watch::Sender::new(false),
            cut_probes: watch::Sender::new(false),
            stopping: None,
        }
    }

    fn start_exporter(&mut self, destination: Destination, ctx: &mut Context<Self>) {
        let Some(client) = DestinationClient::new(destination, &self.context) else {
            return;
        };
        let exporter = Exporter {
            destination,
            supervisor: ctx.address().recipient(),
            attempts: Rc::new(AttemptRunner {
                context: self.context.clone(),
                client,
                cut_short: self.cut_short.subscribe(),
            }),
        };
        self.worker(destination).exporter = Some((exporter.start(), Instant::now()));
        self.claim(destination, ctx);
    }

    /// Claims as many due rows as there is room for.
    fn claim(&mut self, destination: Destination, ctx: &mut Context<Self>) {
        let settings = &self.context.config.export;
        let Some(worker) = self.workers.get_mut(&destination) else {
            return;
        };
        let limit = worker.room(settings.concurrency);
        worker.look_again = worker.is_claiming;
        if worker.is_claiming || limit == 0 || worker.exporter.is_none() || self.stopping.is_some()
        {
            return;
        }
        (worker.is_claiming, worker.is_gathering) = (true, false);
        worker.timer.take().map(|timer| ctx.cancel_future(timer));
        let request = ClaimRequest {
            destination,
            first: worker.first.drain(..limit.min(worker.first.len())).collect(),
            limit,
            lease: settings.lease(),
        };
        let claim = claims::take(self.context.clone(), request);
        ctx.spawn(claim.into_actor(self).map(move |(orders, claimed), supervisor, ctx| {
            let mut probe = claimed.probe;
            for order in orders {
                supervisor.attempt(order, probe.take(), ctx);
            }
            if let Some(probe) = probe {
                supervisor.probe(probe, ctx);
            }
            supervisor.claimed(destination, &claimed, ctx);
        }));
    }

    fn claim_soon(&mut self, destination: Destination, ctx: &mut Context<Self>) {
        let worker = self.worker(destination);
        if worker.is_claiming {
            worker.look_again = true;
        } else if !std::mem::replace(&mut worker.is_gathering, true) {
            self.claim_after(GATHERING, destination, ctx);
        }
    }

    fn claim_after(&mut self, wait: Duration, destination: Destination, ctx: &mut Context<Self>) {
        let timer = ctx.run_later(wait, move |supervisor, ctx| {
            let worker = supervisor.worker(destination);
            (worker.timer, worker.is_gathering) = (None, false);
            supervisor.claim(destination, ctx);
        });
        self.worker(destination).timer.replace(timer).map(|earlier| ctx.cancel_future(earlier));
    }

    fn claimed(
        &mut self,
        destination: Destination,
        claimed: &ClaimedExports,
        ctx: &mut Context<Self>,
    ) {
        let wait = claimed.next_due_in.unwrap_or(POLL).clamp(SHORTEST_TIMER, POLL);
        self.claim_after(wait, destination, ctx);
        let worker = self.worker(destination);
        (worker.is_claiming, worker.is_barred) = (false, claimed.is_barred);
        if std::mem::take(&mut worker.look_again) {
            self.claim(destination, ctx);
        }
        self.finish_stopping();
    }

    /// A row that no Exporter took goes back to the queue, uncounted. So does a large session whose
    /// turn has not come within a quarter of the attempt's time.
    fn attempt(&mut self, order: Deliver, probe: Option<Probe>, ctx: &mut Context<Self>) {
        let (context, claim) = (self.context.clone(), order.claim);
        let mut stops = self.cut_probes.subscribe();
        let worker = self.worker(claim.destination);
        worker.attempts += 1;
        let exporter = worker.exporter.as_ref().map(|(exporter, _)| exporter.clone());
        let (streak, persistence) = (worker.streak.clone(), context.persistence.clone());
        let (budget, patience) =
            (worker.large_sessions.0.clone(), context.config.export.timeout / 4);
        let outcome = async move {
            let is_large = MemoryBudget::is_large(order.message_bytes);
            let turn = tokio::select! {
                turn = budget.take(order.message_bytes, patience), if is_large => turn.ok(),
                _ = stops.wait_for(|is_cut| *is_cut), if is_large => None,
                else => None,
            };
            let exporter = exporter.filter(|_| turn.is_some() || !is_large);
            let sent = exporter.map(|exporter| exporter.send(order));
            let answer = OptionFuture::from(sent).await.and_then(Result::ok);
            let outcome = answer.unwrap_or(AttemptOutcome::Interrupted { may_have_landed: false });
            let (outcome, answer) =
                if probe.is_some() { hold::as_probe(outcome) } else { (outcome, None) };
            streak.note(&persistence, claim, &outcome).await;
            (outcome, answer, turn)
        };
        let recorded =
            outcome.into_actor(self).then(move |(outcome, answer, turn), supervisor, ctx| {
                let worker = supervisor.worker(claim.destination);
                (worker.attempts, worker.unrecorded) = (worker.attempts - 1, worker.unrecorded + 1);
                match worker.attempts {
                    0 => supervisor.claim(claim.destination, ctx),
                    _ => supervisor.claim_soon(claim.destination, ctx),
                }
                let record = async move {
                    claims::record(context.clone(), claim, outcome).await;
                    // A failed attempt's outcome held its document.
                    drop(turn);
                    if let Some(probe) = probe {
                        let _ = hold::settle(&context, probe, answer).await;
                    }
                };
                record.into_actor(supervisor)
            });
        ctx.spawn(recorded.map(move |(), supervisor, ctx| {
            let worker = supervisor.worker(claim.destination);
            worker.unrecorded -= 1;
            // The outcomes may have set new due times, or this one has made room.
            if worker.unrecorded == 0 || worker.unrecorded >= MOST_UNRECORDED {
                supervisor.claim_soon(claim.destination, ctx);
            }
            supervisor.finish_stopping();
        }));
    }

    fn probe(&mut self, probe: Probe, ctx: &mut Context<Self>) {
        let (context, mut cut) = (self.context.clone(), self.cut_probes.subscribe());
        let worker = self.worker(probe.destination);
        worker.attempts += 1;
        let sent = worker.exporter.as_ref().map(|(exporter, _)| exporter.send(MakeProbe));
        let settled = async move {
            let answer = tokio::select! {
                answer = OptionFuture::from(sent) => answer.and_then(Result::ok),
                _ = cut.wait_for(|is_cut| *is_cut) => None,
            };
            // If this is lost, the probe's lease runs out, and it is made again.
            let _ = hold::settle(&context, probe, answer).await;
        };
        ctx.spawn(settled.into_actor(self).map(move |(), supervisor, ctx| {
            supervisor.worker(probe.destination).attempts -= 1;
            supervisor.claim(probe.destination, ctx);
            supervisor.finish_stopping();
        }));
    }

    fn expire_leases(&mut self, ctx: &mut Context<Self>) {
        let expire = claims::expire(self.context.persistence.clone());
        ctx.spawn(expire.into_actor(self).map(|(), _, ctx| {
            ctx.run_later(POLL, Self::expire_leases);
        }));
    }

    fn finish_stopping(&mut self) {
        let is_quiet = self.workers.values().all(DestinationWorkState::is_quiet);
        if let Some(waiters) = self.stopping.as_mut().filter(|_| is_quiet) {
            waiters.clear();
        }
    }

    fn worker(&mut self, destination: Destination) -> &mut DestinationWorkState {
        self.workers.entry(destination).or_default()
    }
}

impl Actor for ExportSupervisor {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        for &destination in Destination::ALL {
            self.start_exporter(destination, ctx);
        }
        self.expire_leases(ctx);
    }
}

impl StreamHandler<Destination> for ExportSupervisor {
    fn handle(&mut self, destination: Destination, ctx: &mut Context<Self>) {
        if self.workers.get(&destination).is_some_and(|worker| !worker.is_barred) {
            self.claim(destination, ctx);
        }
    }
}

impl Handler<PrioritizeExport> for ExportSupervisor {
    type Result = ();

    fn handle(
        &mut self,
        PrioritizeExport { session, destination }: PrioritizeExport,
        ctx: &mut Context<Self>,
    ) {
        if let Some(worker) = self.workers.get_mut(&destination)
            && !worker.first.contains(&session)
        {
            worker.first.push(session);
            self.claim(destination, ctx);
        }
    }
}

impl Handler<ExporterDown> for ExportSupervisor {
    type Result = ();

    fn handle(&mut self, ExporterDown(destination): ExporterDown, ctx: &mut Context<Self>) {
        let pause = self.worker(destination).lose_exporter();
        log::error!(destination:%, pause_ms = pause.as_millis(); "exporter_restarting");
        self.context.metrics.count_restart(RestartedActor::Exporter);
        ctx.run_later(pause, move |supervisor, ctx| {
            supervisor.start_exporter(destination, ctx);
        });
    }
}

impl Handler<IsHealthy> for ExportSupervisor {
    type Result = bool;

    fn handle(&mut self, _: IsHealthy, _: &mut Context<Self>) -> bool {
        self.workers.values().all(DestinationWorkState::has_exporter)
    }
}

impl Handler<StopExports> for ExportSupervisor {
    type Result = ();

    fn handle(&mut self, StopExports { grace, done }: StopExports, ctx: &mut Context<Self>) {
        self.stopping.get_or_insert_default().push(done);
        self.cut_probes.send_replace(true);
        ctx.run_later(grace, |supervisor, _| {
            supervisor.cut_short.send_replace(true);
        });
        self.finish_stopping();
    }
}

/// The destination of each row that this node has queued or set a new due time for. It is only a
/// hint: what a lagging subscriber misses, the next poll finds.
fn queued_destinations(events: broadcast::Receiver<Event>) -> impl Stream<Item = Destination> {
    futures_util::stream::unfold(events, |mut events| async move {
        loop {
            match events.recv().await {
                Ok(Event::ExportQueued { destination, .. }) => return Some((destination, events)),
                Ok(_) | Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return None,
            }
        }
    })
}
