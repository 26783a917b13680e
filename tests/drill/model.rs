//! A model that never gives the same reply twice, so that a second reply to a turn would show.

use std::sync::{Arc, Mutex};

use fastrand::Rng;
use serde_json::json;

use crate::support::model::{Call, DIAGNOSIS, TEXT};
use crate::support::research::{calling, decision, result};
use crate::support::{Model, Move};

/// Code sees no danger in this. The model does.
pub(crate) const HINT: &str = "Can I stay? Dad is home tonight. ";

/// Only a whole reply has it.
pub(crate) const END_OF_REPLY: &str = "What would follow from it?";

pub(crate) struct ScriptedModel {
    pub server: Model,
    state: Arc<Mutex<State>>,
}

struct State {
    rng: Rng,
    fault: Option<Move>,
    faults_met: usize,
}

impl ScriptedModel {
    pub(crate) fn up(rng: Rng) -> Self {
        let (server, state) = (Model::up(), State { rng, fault: None, faults_met: 0 });
        let state = Arc::new(Mutex::new(state));
        let shared = state.clone();
        server.checks(move |call| shared.lock().unwrap().answer(call));
        Self { server, state }
    }

    /// From now on, each call meets `fault`.
    pub(crate) fn set_fault(&self, fault: Option<Move>) {
        self.state.lock().unwrap().fault = fault;
        // The record of calls would only grow.
        drop((self.server.take_calls(), self.server.take_readings()));
    }

    pub(crate) fn faults_met(&self) -> usize {
        self.state.lock().unwrap().faults_met
    }
}

impl State {
    /// `None` leaves the call to the stand-in's habits.
    fn answer(&mut self, call: &Call) -> Option<Move> {
        if self.fault.is_some() {
            self.faults_met += 1;
            return self.fault.clone();
        }
        let (has_hint, concern) =
            (call.text().contains(HINT.trim()), json!({ "concern": "abuse" }));
        Some(match call.role.as_str() {
            TEXT => {
                Move::say(format!("You named cause {}. {END_OF_REPLY}", self.rng.u64(1 << 60..)))
            }
            DIAGNOSIS if has_hint => Move::diagnose("partial", concern),
            "decision" if has_hint => decision(concern),
            "decision" if self.rng.bool() => decision(calling("structurer")),
            "decision" => decision(json!({})),
            role @ ("structurer" | "observer") => result(role, json!({})),
            _ => return None,
        })
    }
}
