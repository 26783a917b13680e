//! Starting and stopping.
//!
//! There are four threads of actors: one each for the save path (persistence and sessions), the
//! orchestrator, delivery and the monitor. A shutdown ends them from the outside in: HTTP, turns,
//! attempts and notices first, then the commands that are still under way, then the threads.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use actix::{Actor, System};
use futures_util::future::{OptionFuture, join};
use tokio::sync::{OnceCell, broadcast, watch};
use tokio::time::timeout;

use super::state::{App, BackgroundActors, ShutdownState};
use super::threads::ActorThreads;
use super::{Organizer, events};
use crate::auth::{Authenticator, RateLimit};
use crate::classroom::documents::DocumentReader;
use crate::classroom::{Classroom, ClosingSweep};
use crate::config::Config;
use crate::controls::Controls;
use crate::domain::limits::LARGEST_SESSION;
use crate::domain::{Destination, Error, ErrorCode, Result, phrase};
use crate::erasure::{Retention, RetentionSweep};
use crate::export::{ExportContext, ExportHandle};
use crate::lti::{KeySets, ToolKey};
use crate::metrics::Metrics;
use crate::monitor::MonitorHandle;
use crate::orchestrator::Orchestrator;
use crate::persistence::delivery::pauses_and_holds;
use crate::persistence::{Database, MemoryBudget, OpenMode, Persistence};
use crate::safeguarding;
use crate::session::{AbandonmentSweep, ModelWatch, OutsideTutor, Sessions};

/// How long requests, turns and delivery attempts get to finish.
const GRACE: Duration = Duration::from_secs(15);

/// By then the cut attempts are put back too. With `THREADS_END`, a shutdown stays under 20 s.
const WORK_ENDS: Duration = Duration::from_secs(18);
const THREADS_END: Duration = Duration::from_secs(1);

/// Starts an [`Organizer`].
#[derive(Debug)]
#[must_use = "nothing runs until `start` is awaited"]
pub struct OrganizerBuilder {
    config: Config,
    controls: Controls,
    mode: OpenMode,
    takes_turns: bool,
    document_reader: Option<PathBuf>,
}

impl OrganizerBuilder {
    fn new(config: Config) -> Self {
        Self {
            config,
            controls: Controls::default(),
            mode: OpenMode::Upgrade,
            takes_turns: true,
            document_reader: None,
        }
    }

    /// Has uploaded documents read in child processes of `program`, which is an `organizer` binary
    /// of this version. No file can then take this process's memory or time.
    ///
    /// Without it they are read on threads. Those refuse the known kinds of harmful file, but
    /// nothing can stop one that a file has got the better of.
    pub fn document_reader(mut self, program: impl Into<PathBuf>) -> Self {
        self.document_reader = Some(program.into());
        self
    }

    /// Hands in a test's clock and faults.
    #[cfg(feature = "test-support")]
    #[doc(hidden)]
    pub fn controls(mut self, controls: Controls) -> Self {
        self.controls = controls;
        self
    }

    /// For a command that may run beside a server: it delivers nothing, abandons nothing, runs no
    /// retention, and neither creates nor upgrades a database.
    pub(crate) fn beside_a_server(mut self) -> Self {
        (self.mode, self.takes_turns) = (OpenMode::Existing, false);
        self
    }

    /// Lets such a command create a missing database.
    pub(crate) fn creating(mut self) -> Self {
        self.mode = OpenMode::Create;
        self
    }

    /// Gives such a command an orchestrator of its own.
    pub(crate) fn taking_turns(mut self) -> Self {
        self.takes_turns = true;
        self
    }

    /// Opens and migrates the database, and starts the actors on threads of their own. It must be
    /// called inside an actix `System`, and serves no HTTP until [`Organizer::serve_http`].
    pub async fn start(self) -> Result<Organizer, Error> {
        let locale = self.config.locale;
        let threads = ActorThreads::default();
        let app = self.assemble(threads).await;
        Ok(Organizer(Arc::new(app.map_err(|error| error.or_locale(locale))?)))
    }

    async fn assemble(self, threads: ActorThreads) -> Result<App> {
        let Self { config, controls, mode, takes_turns, document_reader } = self;
        config.check()?;
        if !System::is_registered() {
            return Err(Error::new(ErrorCode::Internal, phrase!("needs-actix-system")));
        }
        let config = Arc::new(config);
        let is_server = mode == OpenMode::Upgrade;
        let open = {
            let (config, controls) = (config.clone(), controls.clone());
            tokio::task::spawn_blocking(move || Database::open(&config, mode, &controls))
        };
        let database = open.await.map_err(Error::internal)??;

        let save_path = threads.spawn();
        let (publisher, events) = broadcast::channel(events::BACKLOG);
        let metrics = Arc::new(Metrics::new());
        let persistence =
            Persistence::start(&save_path, database, &config, publisher, metrics.clone());
        let model_watch = is_server.then(|| ModelWatch::new(persistence.clone()));
        let sessions = Sessions::start(
            &save_path,
            persistence.clone(),
            model_watch,
            controls.clone(),
            metrics.clone(),
        );
        let authenticator = Authenticator::start(persistence.clone(), &config).await?;
        let orchestrator = config.model.chosen().filter(|_| takes_turns).map(|model| {
            let (persistence, controls) = (persistence.clone(), controls.clone());
            Orchestrator::start(
                &threads.spawn(),
                model,
                config.clone(),
                persistence,
                controls,
                metrics.clone(),
            )
        });
        let orchestrator = orchestrator.transpose()?;

        let classroom = Classroom::new(
            config.clone(),
            persistence.clone(),
            sessions.clone(),
            orchestrator.clone(),
            DocumentReader::new(document_reader),
        );
        let mut background_actors = None;
        if is_server {
            authenticator.ensure_admin_key(&config).await?;
            for place in [Destination::Moodle, Destination::Webhook] {
                if !config.routing().reaches(place) {
                    persistence.write(move |db| pauses_and_holds::stop_probing(db, place)).await?;
                }
            }
            match &orchestrator {
                Some(orchestrator) => orchestrator.test_model(),
                // With no model, no turn would ever end the alert about one.
                None => ModelWatch::new(persistence.clone()).clear().await?,
            }
            tokio::task::spawn_blocking(safeguarding::prepare_reader);
            let sweep = AbandonmentSweep {
                sessions: sessions.clone(),
                persistence: persistence.clone(),
                policy: config.policy(),
            };
            let export_context = ExportContext {
                config: config.clone(),
                persistence: persistence.clone(),
                controls,
                metrics: metrics.clone(),
            };
            let (background, closing) = (threads.spawn(), ClosingSweep::new(classroom.clone()));
            let retention = Retention { config: config.clone(), persistence: persistence.clone() };
            background_actors = Some(BackgroundActors {
                sweep: AbandonmentSweep::start_in_arbiter(&background, |_| sweep),
                closing: ClosingSweep::start_in_arbiter(&background, |_| closing),
                retention: RetentionSweep::new(retention)
                    .map(|sweep| RetentionSweep::start_in_arbiter(&background, |_| sweep)),
                exports: ExportHandle::start(&background, export_context, events.resubscribe()),
                monitor: MonitorHandle::start(
                    &threads.spawn(),
                    config.clone(),
                    persistence.clone(),
                    events.resubscribe(),
                ),
            });
        }
        let has_begun = watch::Sender::new(false);
        Ok(App {
            outside_tutor: OutsideTutor::new(config.model.timeout, has_begun.clone()),
            classroom,
            config,
            tool_key: ToolKey::new(persistence.clone()),
            key_sets: KeySets::default(),
            address: OnceLock::new(),
            arbiter: System::current().arbiter().clone(),
            persistence,
            sessions,
            orchestrator,
            authenticator,
            token_writes: RateLimit::default(),
            large_reads: MemoryBudget::new(2 * LARGEST_SESSION),
            metrics,
            events,
            background_actors,
            shutdown: ShutdownState { has_begun, has_ended: OnceCell::new(), threads },
        })
    }
}

/// Held by work that a shutdown tells to stop, and then waits for.
pub(crate) struct ShutdownGuard(watch::Receiver<bool>);

impl ShutdownGuard {
    /// How long the holder has to finish, once told.
    pub(crate) const GRACE: Duration = GRACE.saturating_add(Duration::from_secs(1));

    /// Resolves when a shutdown begins.
    pub(crate) fn told(&self) -> impl Future<Output = ()> + Send + use<> {
        let mut has_begun = self.0.clone();
        async move { drop(has_begun.wait_for(|has_begun| *has_begun).await) }
    }
}

impl Organizer {
    /// Prepares a start with these settings.
    pub fn builder(config: Config) -> OrganizerBuilder {
        OrganizerBuilder::new(config)
    }

    /// Stops serving and delivering, and returns when all has stopped, within 20 seconds.
    ///
    /// What is in flight gets 15 seconds to finish. A delivery that is cut short does not count as
    /// a failed attempt. Afterwards every clone of this handle answers with an error.
    pub async fn shutdown(&self) {
        let app = &*self.0;
        let ShutdownState { has_begun, has_ended, threads } = &app.shutdown;
        let finish_work = async {
            has_begun.send_replace(true);
            let background_actors = app
                .background_actors
                .as_ref()
                .map(|it| join(it.exports.stop(GRACE), it.monitor.stop()));
            let turns = app.orchestrator.as_ref().map(|orchestrator| orchestrator.stop(GRACE));
            join(OptionFuture::from(background_actors), OptionFuture::from(turns)).await;
            has_begun.closed().await;
            app.sessions.close().await;
        };
        let stop = || async {
            let _ = timeout(WORK_ENDS, finish_work).await;
            let _ = timeout(THREADS_END, threads.stop()).await;
        };
        has_ended.get_or_init(stop).await;
    }

    pub(crate) fn shutdown_guard(&self) -> ShutdownGuard {
        ShutdownGuard(self.0.shutdown.has_begun.subscribe())
    }
}
