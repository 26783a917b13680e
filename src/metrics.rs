//! One node's counters, for Prometheus.

use std::time::Duration;

use prometheus_client::encoding::prometheus_text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use crate::domain::{
    Agent, AlertKind, AttemptResult, Destination, ExportStatus, MonitorFigures, Named, TokenUsage,
    named_enum,
};

pub(crate) use prometheus_text::CONTENT_TYPE;

type Labels<const N: usize> = [(&'static str, &'static str); N];

const SAVE_SECONDS: [f64; 12] =
    [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0];

named_enum! {
    pub(crate) enum SaveResult {
        Stored = "stored",
        Repeated = "repeated",
        /// By the session's rules.
        Refused = "refused",
        /// The caller is to send it again.
        Failed = "failed",
    }
}

named_enum! {
    /// The actors that are started again after they stop or panic.
    pub(crate) enum RestartedActor {
        Exporter = "exporter",
        Session = "session",
    }
}

named_enum! {
    /// Why a request to the model brought no reply.
    pub(crate) enum ModelFailure {
        /// No connection, a busy or broken server, or a reply that broke off.
        Unavailable = "unavailable",
        Timeout = "timeout",
        /// The key, the model's name or the request.
        Refused = "refused",
        /// At the limit on its length.
        CutOff = "cut_off",
        Declined = "declined",
    }
}

named_enum! {
    pub(crate) enum TurnResult {
        Answered = "answered",
        FixedReply = "notice",
        TurnedAway = "turned_away",
        Failed = "failed",
    }
}

pub(crate) struct Metrics {
    registry: Registry,
    saves: Family<Labels<1>, Counter>,
    save_seconds: Histogram,
    batch_size: Histogram,
    attempts: Family<Labels<2>, Counter>,
    restarts: Family<Labels<1>, Counter>,
    turns: Family<Labels<1>, Counter>,
    model_calls: Family<Labels<1>, Counter>,
    model_failures: Family<Labels<1>, Counter>,
    model_tokens: Family<Labels<1>, Counter>,
    analyst_calls: Family<Labels<1>, Counter>,
}

impl Metrics {
    /// Every series starts at zero, so that its first rise shows as one.
    pub(crate) fn new() -> Self {
        let mut registry = Registry::with_prefix("organizer");
        let r = &mut registry;
        let mut histogram = |name, help, histogram| register(r, name, help, histogram);
        let save_seconds = histogram(
            "save_duration_seconds",
            "Time from a save's request to its commit",
            Histogram::new(SAVE_SECONDS),
        );
        let batch_sizes = Histogram::new(exponential_buckets(1.0, 2.0, 9));
        let batch_size = histogram("batch_size", "Session writes in one transaction", batch_sizes);
        let attempts = register(r, "export_attempts", "Delivery attempts", Family::default());
        let mut counters = |name, help| register(r, name, help, Family::default());
        let metrics = Self {
            saves: counters("saves", "Messages sent to be saved"),
            restarts: counters("actor_restarts", "Actors started again"),
            turns: counters("turns", "Turns that the orchestrator worked on"),
            model_calls: counters("model_calls", "Requests to the model"),
            model_failures: counters(
                "model_failures",
                "Requests to the model that brought no reply",
            ),
            model_tokens: counters("model_tokens", "Tokens, as the provider counts them"),
            analyst_calls: counters("analyst_calls", "Requests to the analyst"),
            save_seconds,
            batch_size,
            attempts,
            registry,
        };
        let start = |family, label, values: &[&'static str]| {
            values.iter().for_each(|it| add(family, label, it, 0))
        };
        start(&metrics.saves, "outcome", SaveResult::NAMES);
        start(&metrics.restarts, "actor", RestartedActor::NAMES);
        start(&metrics.turns, "outcome", TurnResult::NAMES);
        start(&metrics.model_failures, "kind", ModelFailure::NAMES);
        start(&metrics.model_tokens, "direction", &["input", "output"]);
        start(&metrics.analyst_calls, "outcome", &["answered", "failed"]);
        for &destination in Destination::ALL {
            AttemptResult::ALL.iter().for_each(|&end| drop(metrics.attempts(destination, end)));
        }
        metrics
    }

    pub(crate) fn count_save(&self, result: SaveResult, took: Duration) {
        add(&self.saves, "outcome", result.name(), 1);
        self.save_seconds.observe(took.as_secs_f64());
    }

    pub(crate) fn count_batch(&self, writes: usize) {
        self.batch_size.observe(writes as f64);
    }

    pub(crate) fn count_attempt(&self, destination: Destination, result: AttemptResult) {
        self.attempts(destination, result).inc();
    }

    pub(crate) fn count_restart(&self, actor: RestartedActor) {
        add(&self.restarts, "actor", actor.name(), 1);
    }

    pub(crate) fn count_turn(&self, result: TurnResult) {
        add(&self.turns, "outcome", result.name(), 1);
    }

    /// Starts the agent's series at zero.
    pub(crate) fn expect_model_calls(&self, agent: Agent) {
        add(&self.model_calls, "agent", agent.0, 0);
    }

    pub(crate) fn count_model_call(&self, agent: Agent) {
        add(&self.model_calls, "agent", agent.0, 1);
    }

    pub(crate) fn count_model_failure(&self, kind: ModelFailure) {
        add(&self.model_failures, "kind", kind.name(), 1);
    }

    pub(crate) fn count_tokens(&self, tokens: TokenUsage) {
        add(&self.model_tokens, "direction", "input", tokens.input_tokens);
        add(&self.model_tokens, "direction", "output", tokens.output_tokens);
    }

    pub(crate) fn count_analyst_call(&self, has_answered: bool) {
        add(&self.analyst_calls, "outcome", if has_answered { "answered" } else { "failed" }, 1);
    }

    /// The counters, and the queue's gauges where the database gave its `figures`.
    pub(crate) fn encode(&self, figures: Option<&MonitorFigures>) -> String {
        let mut gauges = Registry::with_prefix("organizer");
        let is_up: Gauge = Gauge::default();
        register(&mut gauges, "database_up", "Whether the database answers", is_up)
            .set(figures.is_some().into());
        if let Some(figures) = figures {
            describe_queue(&mut gauges, figures);
        }
        let mut text = String::new();
        for registry in [&self.registry, &gauges] {
            // Writing to a `String` does not fail.
            let _ = prometheus_text::encode(&mut text, registry);
        }
        text
    }

    fn attempts(&self, destination: Destination, result: AttemptResult) -> Counter {
        let labels = [("destination", destination.name()), ("outcome", result.name())];
        self.attempts.get_or_create_owned(&labels)
    }
}

fn add(family: &Family<Labels<1>, Counter>, label: &'static str, value: &'static str, amount: u64) {
    family.get_or_create(&[(label, value)]).inc_by(amount);
}

fn describe_queue(registry: &mut Registry, figures: &MonitorFigures) {
    let mut gauge = |name, help| register(registry, name, help, Family::<Vec<_>, Gauge>::default());
    let depth = gauge("queue_depth", "Rows of the export queue");
    let age = gauge("queue_oldest_age_seconds", "Age of the oldest row that is still to go");
    let paused = gauge("destination_paused", "Whether the destination is paused");
    let held = gauge("destination_held", "Whether the destination is held");
    let alerts = gauge("alert_open", "Whether the alert is open");
    for of in &figures.destinations {
        let set = |gauge: &Family<_, Gauge>, label: Option<(&'static str, &'static str)>, value| {
            let labels = [("destination", of.destination.name())].into_iter().chain(label);
            gauge.get_or_create(&labels.collect()).set(value);
        };
        let mut rows = of.rows;
        for &status in ExportStatus::ALL {
            set(&depth, Some(("status", status.name())), rows.of(status).cast_signed());
        }
        let oldest = of.oldest_queued_at.map(|at| (figures.now - at).num_seconds());
        set(&age, None, oldest.unwrap_or(0).max(0));
        set(&paused, None, of.pause_and_hold.paused.into());
        set(&held, None, of.pause_and_hold.hold.is_some().into());
        for kind in AlertKind::OF_A_DESTINATION {
            let is_open = figures.alert(kind, Some(of.destination)).is_some();
            set(&alerts, Some(("kind", kind.name())), is_open.into());
        }
    }
    for kind in AlertKind::OF_THE_INSTALLATION {
        let is_open = figures.alert(kind, None).is_some();
        alerts.get_or_create(&vec![("kind", kind.name())]).set(is_open.into());
    }
}

fn register<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}
