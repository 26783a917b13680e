//! Starts a session's actor on demand, and lets it go when it is idle.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use actix::prelude::*;

use super::actor::{ExecuteWork, RoutedWork, SessionActor};
use super::model_watch::ModelWatch;
use crate::controls::{Controls, Fault};
use crate::domain::SessionId;
use crate::metrics::{Metrics, RestartedActor};
use crate::persistence::Persistence;

/// An actor with no command for one whole period is stopped. It costs about a microsecond to start.
const IDLE_PERIOD: Duration = Duration::from_secs(1);

#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Ping;

pub(super) struct SessionRegistry {
    persistence: Persistence,
    model_watch: Option<ModelWatch>,
    controls: Controls,
    metrics: Arc<Metrics>,
    live: HashMap<SessionId, LiveSession>,
}

struct LiveSession {
    actor: Addr<SessionActor>,
    /// Each command and each turn under way holds a clone.
    in_use: Arc<()>,
    was_used: bool,
}

impl SessionRegistry {
    pub(super) fn new(
        persistence: Persistence,
        model_watch: Option<ModelWatch>,
        controls: Controls,
        metrics: Arc<Metrics>,
    ) -> Self {
        Self { persistence, model_watch, controls, metrics, live: HashMap::new() }
    }

    /// An actor stops when its last address is dropped. Only the registry hands out commands, so
    /// none can be on its way to one that is let go.
    fn release_idle(&mut self, _: &mut Context<Self>) {
        self.live.retain(|_, live| {
            std::mem::take(&mut live.was_used) || Arc::strong_count(&live.in_use) > 1
        });
    }
}

impl Actor for SessionRegistry {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        ctx.run_interval(IDLE_PERIOD, Self::release_idle);
    }
}

impl Handler<ExecuteWork> for SessionRegistry {
    type Result = ();

    fn handle(&mut self, execute: ExecuteWork, _: &mut Context<Self>) {
        self.controls.panic_on(Fault::RegistryPanics);
        let id = execute.session_id;
        let start =
            || SessionActor::new(id, self.persistence.clone(), self.model_watch.clone()).start();
        let live = self.live.entry(id).or_insert_with(|| LiveSession {
            actor: start(),
            in_use: Arc::default(),
            was_used: true,
        });
        if !live.actor.connected() {
            live.actor = start();
            self.metrics.count_restart(RestartedActor::Session);
        }
        live.was_used = true;
        live.actor.do_send(RoutedWork(execute, live.in_use.clone()));
    }
}

impl Handler<Ping> for SessionRegistry {
    type Result = ();

    fn handle(&mut self, _: Ping, _: &mut Context<Self>) {}
}
