//! The actor that claims due rows, keeps the retry timers, and keeps an Exporter running for each
//! destination.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use actix::prelude::*;
use futures_util::future::OptionFuture;
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::{broadcast, oneshot, watch};

use super::courier::Courier;
use super::exporter::{Attempts, Deliver, Exporter, ExporterDown, MakeProbe};
use super::lane::{Lane, MOST_UNRECORDED};
use super::{Surroundings, claims, hold};
use crate::domain::{AttemptOutcome, Destination, Event, Named, Probe, SessionId};
use crate::metrics::Restarted;
use crate::persistence::queue::{ClaimRequest, Claimed};

/// Other nodes queue rows and lose leases too, and nothing tells this one.
const POLL: Duration = Duration::from_millis(900);

/// A due row that another transaction holds is not asked for more often than this.
const SHORTEST_TIMER: Duration = Duration::from_millis(10);

/// A claim costs the same for one row as for eight, so attempts that end together share one.
const GATHERING: Duration = Duration::from_millis(2);

#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct GoFirst {
    pub session: SessionId,
    pub destination: Destination,
}

#[derive(Message)]
#[rtype(result = "bool")]
pub(super) struct IsHealthy;

#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Stop {
    pub grace: Duration,
    pub done: oneshot::Sender<()>,
}

pub(super) struct ExportSupervisor {
    surroundings: Surroundings,
    lanes: HashMap<Destination, Lane>,
    cut_short: watch::Sender<bool>,
    /// A probe is worth no wait, so it is cut short as soon as a stop is asked for.
    cut_probes: watch::Sender<bool>,
    /// Set by `Stop`. Its senders are dropped once nothing runs.
    stopping: Option<Vec<oneshot::Sender<()>>>,
}

impl ExportSupervisor {
    pub(super) fn new(
        surroundings: Surroundings,
        events: broadcast::Receiver<Event>,
        ctx: &mut Context<Self>,
    ) -> Self {
        ctx.add_stream(queued_destinations(events));
        Self {
            surroundings,
            lanes: HashMap::new(),
            cut_short: watch::Sender::new(false),
            cut_probes: watch::Sender::new(false),
            stopping: None,
        }
    }

    fn start_exporter(&mut self, destination: Destination, ctx: &mut Context<Self>) {
        let Some(courier) = Courier::new(destination, &self.surroundings) else {
            return;
        };
        let exporter = Exporter {
            destination,
            supervisor: ctx.address().recipient(),
            attempts: Rc::new(Attempts {
                surroundings: self.surroundings.clone(),
                courier,
                cut_short: self.cut_short.subscribe(),
            }),
        };
        self.lane(destination).exporter = Some((exporter.start(), Instant::now()));
        self.claim(destination, ctx);
    }

    /// Claims as many due rows as there is room for.
    fn claim(&mut self, destination: Destination, ctx: &mut Context<Self>) {
        let settings = &self.surroundings.config.export;
        let Some(lane) = self.lanes.get_mut(&destination) else {
            return;
        };
        let limit = lane.room(settings.concurrency);
        lane.look_again = lane.is_claiming;
        if lane.is_claiming || limit == 0 || lane.exporter.is_none() || self.stopping.is_some() {
            return;
        }
        (lane.is_claiming, lane.is_gathering) = (true, false);
        lane.timer.take().map(|timer| ctx.cancel_future(timer));
        let request = ClaimRequest {
            destination,
            first: lane.first.drain(..limit.min(lane.first.len())).collect(),
            limit,
            lease: settings.lease(),
        };
        let claim = claims::take(self.surroundings.clone(), request);
        ctx.spawn(claim.into_actor(self).map(move |(orders, claimed), supervisor, ctx| {
            for order in orders {
                supervisor.attempt(order, ctx);
            }
            if let Some(probe) = claimed.probe {
                supervisor.probe(probe, ctx);
            }
            supervisor.claimed(destination, &claimed, ctx);
        }));
    }

    fn claim_soon(&mut self, destination: Destination, ctx: &mut Context<Self>) {
        let lane = self.lane(destination);
        if lane.is_claiming {
            lane.look_again = true;
        } else if !std::mem::replace(&mut lane.is_gathering, true) {
            self.claim_after(GATHERING, destination, ctx);
        }
    }

    fn claim_after(&mut self, wait: Duration, destination: Destination, ctx: &mut Context<Self>) {
        let timer = ctx.run_later(wait, move |supervisor, ctx| {
            let lane = supervisor.lane(destination);
            (lane.timer, lane.is_gathering) = (None, false);
            supervisor.claim(destination, ctx);
        });
        self.lane(destination).timer.replace(timer).map(|earlier| ctx.cancel_future(earlier));
    }

    fn claimed(&mut self, destination: Destination, claimed: &Claimed, ctx: &mut Context<Self>) {
        let wait = claimed.next_due_in.unwrap_or(POLL).clamp(SHORTEST_TIMER, POLL);
        self.claim_after(wait, destination, ctx);
        let lane = self.lane(destination);
        (lane.is_claiming, lane.is_barred) = (false, claimed.is_barred);
        if std::mem::take(&mut lane.look_again) {
            self.claim(destination, ctx);
        }
        self.finish_stopping();
    }

    /// A row that no Exporter took goes back to the queue, uncounted.
    fn attempt(&mut self, order: Deliver, ctx: &mut Context<Self>) {
        let (surroundings, claim) = (self.surroundings.clone(), order.claim);
        let lane = self.lane(claim.destination);
        lane.attempts += 1;
        let sent = lane.exporter.as_ref().map(|(exporter, _)| exporter.send(order));
        let (streak, persistence) = (lane.streak.clone(), surroundings.persistence.clone());
        let outcome = async move {
            let answer = OptionFuture::from(sent).await.and_then(Result::ok);
            let outcome = answer.unwrap_or(AttemptOutcome::Interrupted { may_have_landed: false });
            streak.note(&persistence, claim, &outcome).await;
            outcome
        };
        let recorded = outcome.into_actor(self).then(move |outcome, supervisor, ctx| {
            let lane = supervisor.lane(claim.destination);
            (lane.attempts, lane.unrecorded) = (lane.attempts - 1, lane.unrecorded + 1);
            match lane.attempts {
                0 => supervisor.claim(claim.destination, ctx),
                _ => supervisor.claim_soon(claim.destination, ctx),
            }
            claims::record(surroundings, claim, outcome).into_actor(supervisor)
        });
        ctx.spawn(recorded.map(move |(), supervisor, ctx| {
            let lane = supervisor.lane(claim.destination);
            lane.unrecorded -= 1;
            // The outcomes may have set new due times, or this one has made room.
            if lane.unrecorded == 0 || lane.unrecorded >= MOST_UNRECORDED {
                supervisor.claim_soon(claim.destination, ctx);
            }
            supervisor.finish_stopping();
        }));
    }

    fn probe(&mut self, probe: Probe, ctx: &mut Context<Self>) {
        let (surroundings, mut cut) = (self.surroundings.clone(), self.cut_probes.subscribe());
        let lane = self.lane(probe.destination);
        lane.attempts += 1;
        let sent = lane.exporter.as_ref().map(|(exporter, _)| exporter.send(MakeProbe));
        let settled = async move {
            let answer = tokio::select! {
                answer = OptionFuture::from(sent) => answer.and_then(Result::ok),
                _ = cut.wait_for(|is_cut| *is_cut) => None,
            };
            // If this is lost, the probe's lease runs out, and it is made again.
            let _ = hold::settle(&surroundings, probe, answer).await;
        };
        ctx.spawn(settled.into_actor(self).map(move |(), supervisor, ctx| {
            supervisor.lane(probe.destination).attempts -= 1;
            supervisor.claim(probe.destination, ctx);
            supervisor.finish_stopping();
        }));
    }

    fn expire_leases(&mut self, ctx: &mut Context<Self>) {
        let expire = claims::expire(self.surroundings.persistence.clone());
        ctx.spawn(expire.into_actor(self).map(|(), _, ctx| {
            ctx.run_later(POLL, Self::expire_leases);
        }));
    }

    fn finish_stopping(&mut self) {
        let is_quiet = self.lanes.values().all(Lane::is_quiet);
        if let Some(waiters) = self.stopping.as_mut().filter(|_| is_quiet) {
            waiters.clear();
        }
    }

    fn lane(&mut self, destination: Destination) -> &mut Lane {
        self.lanes.entry(destination).or_default()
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
        if self.lanes.get(&destination).is_some_and(|lane| !lane.is_barred) {
            self.claim(destination, ctx);
        }
    }
}

impl Handler<GoFirst> for ExportSupervisor {
    type Result = ();

    fn handle(&mut self, GoFirst { session, destination }: GoFirst, ctx: &mut Context<Self>) {
        if let Some(lane) = self.lanes.get_mut(&destination)
            && !lane.first.contains(&session)
        {
            lane.first.push(session);
            self.claim(destination, ctx);
        }
    }
}

impl Handler<ExporterDown> for ExportSupervisor {
    type Result = ();

    fn handle(&mut self, ExporterDown(destination): ExporterDown, ctx: &mut Context<Self>) {
        let pause = self.lane(destination).lose_exporter();
        log::error!(destination:%, pause_ms = pause.as_millis(); "exporter_restarting");
        self.surroundings.metrics.count_restart(Restarted::Exporter);
        ctx.run_later(pause, move |supervisor, ctx| {
            supervisor.start_exporter(destination, ctx);
        });
    }
}

impl Handler<IsHealthy> for ExportSupervisor {
    type Result = bool;

    fn handle(&mut self, _: IsHealthy, _: &mut Context<Self>) -> bool {
        self.lanes.values().all(Lane::has_exporter)
    }
}

impl Handler<Stop> for ExportSupervisor {
    type Result = ();

    fn handle(&mut self, Stop { grace, done }: Stop, ctx: &mut Context<Self>) {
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
