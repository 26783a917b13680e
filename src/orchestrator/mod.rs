//! Holds the conversation, where a school brings no agents of its own.
//!
//! ```text
//! SessionActor --ComposeReply--> OrchestratorActor --> Admission --> tutor | research --> Model
//!      |   ^----------- events, then the reply ----------------'
//!      '---------AskAnalyst----> OrchestratorActor --> Analyst --> Persistence
//! ```
//!
//! What a turn is stands in `session` and in `domain::rules`. Here a mode makes a reply of a
//! conversation. A kill here loses only work: the student's message is stored, and is sent again.

mod actor;
mod admission;
mod analyst;
mod chapter;
mod conversation;
pub(crate) mod fit;
mod grouping;
mod model;
mod model_concern;
mod preparation;
mod prompts;
mod quote;
mod research;
mod turn_context;
pub(crate) mod tutor;
mod usage;

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::{Actor, Addr, ArbiterHandle};
use tokio::sync::{Semaphore, TryAcquireError, watch};

pub(crate) use actor::TurnPermit;
use actor::{
    AskAnalyst, ComposeReply, FindSameIdea, ObserveTurn, OrchestratorActor, OrchestratorState,
    PLACES, Ping, ShutdownPhase, TestModel,
};
pub(crate) use admission::TurnOwner;
pub(crate) use analyst::Analyst;
pub(crate) use model::{ContextSize, ContextSource, Model, ModelCall, ModelError, Prompt};
use preparation::PreparationLimit;
pub(crate) use preparation::{
    AnswerUnsaved, Preparation, SampleAnswers, SearchForLeak, SuggestQuestions, Suggestions,
    UnsavedSession, WriteSampleAnswers,
};
pub(crate) use prompts::{PromptFile, Prompts};
pub(crate) use quote::PromptTag;
use research::Facilitator;
pub(crate) use research::{LiteratureSearch, specialist_names};
pub(crate) use turn_context::{TurnContext, TurnEventSender};
pub(crate) use tutor::ModelTest;
use tutor::ModelTrust;
pub(crate) use usage::Account;
use usage::{Spender, UsageMeter};

use crate::config::{ChosenModel, Config};
use crate::controls::Controls;
use crate::domain::rules::NewReply;
use crate::domain::{Error, Locale, Result, SessionId, SessionState};
use crate::metrics::Metrics;
use crate::persistence::Persistence;

/// The way to the orchestrator, from any thread.
#[derive(Clone)]
pub(crate) struct Orchestrator {
    actor: Addr<OrchestratorActor>,
    turns: Arc<Semaphore>,
    background: Arc<Semaphore>,
    preparations: Arc<PreparationLimit>,
    shutdown: watch::Sender<ShutdownPhase>,
    /// How long the analyst may take, where there is one.
    pub analyst_time: Option<Duration>,
    pub trust: ModelTrust,
    pub usage: UsageMeter,
}

impl Orchestrator {
    pub(crate) fn start(
        arbiter: &ArbiterHandle,
        model: ChosenModel,
        config: Arc<Config>,
        persistence: Persistence,
        controls: Controls,
        metrics: Arc<Metrics>,
    ) -> Result<Self> {
        let prompts = Prompts::load(config.orchestrator.prompts_dir.as_deref())?;
        for file in &prompts.strays {
            log::warn!(file:% = file.display(); "unknown_prompt_ignored");
        }
        let ((shutdown, hears), analyst) =
            (watch::channel(ShutdownPhase::No), config.analyst.clone());
        let analyst_time = analyst.url.as_ref().map(|_| analyst.timeout);
        for agent in research::agents().chain(tutor::AGENTS).chain([grouping::GROUPING]) {
            metrics.expect_model_calls(agent);
        }
        let (literature, delegation) = (config.literature.clone(), config.orchestrator.delegation);
        let trust = ModelTrust::new(&model, &prompts, persistence.clone());
        let actors_trust = trust.clone();
        let usage = UsageMeter::new(model.name.clone(), config.clone(), persistence.clone());
        let actors_usage = usage.clone();
        arbiter.spawn(usage.clone().keep_storing());
        let actor = OrchestratorActor::start_in_arbiter(arbiter, move |_| {
            let literature = LiteratureSearch::new(&literature);
            OrchestratorActor(Rc::new(OrchestratorState {
                model: Model::new(model, metrics.clone()),
                trust: actors_trust,
                usage: actors_usage,
                config,
                analyst: Analyst::new(&analyst),
                facilitator: Facilitator {
                    persistence: persistence.clone(),
                    literature,
                    delegation,
                },
                prompts,
                persistence,
                controls,
                metrics,
                shutdown: hears,
                admission: Default::default(),
                unusable: Default::default(),
            }))
        });
        let places = || Arc::new(Semaphore::new(PLACES as usize));
        Ok(Self {
            actor,
            turns: places(),
            background: places(),
            preparations: PreparationLimit::new().into(),
            shutdown,
            analyst_time,
            trust,
            usage,
        })
    }

    pub(crate) fn test_model(&self) {
        self.actor.do_send(TestModel);
    }

    /// A turn holds it from before its student's message is stored until its reply is. `None` if all are taken.
    pub(crate) fn place_for_turn(&self) -> Result<Option<TurnPermit>> {
        match self.turns.clone().try_acquire_owned() {
            Err(TryAcquireError::Closed) => Err(Error::stopped()),
            place => Ok(place.ok()),
        }
    }

    /// Fails where a budget is used up. That fails the turn's reply, and never its message.
    pub(crate) async fn account_for_turn(&self, session_id: SessionId) -> Result<Account> {
        self.usage.admit(Spender::Session(session_id)).await
    }

    pub(crate) async fn compose(
        &self,
        session_id: SessionId,
        turn: u32,
        (owner, locale): (TurnOwner, Locale),
        account: Result<Account>,
        event_sender: TurnEventSender,
    ) -> Result<NewReply> {
        self.actor
            .send(ComposeReply { session_id, turn, owner, account, locale, event_sender })
            .await
            .map_err(|_| Error::stopped())?
    }

    /// `caller` is whom the limits count it against, and `course` is where its tokens are counted.
    pub(crate) fn prepare(&self, caller: String, course: Option<String>) -> Result<Preparation> {
        let _permit = self.preparations.admit(caller, Instant::now())?;
        Ok(Preparation { actor: self.actor.clone(), spender: Spender::Course(course), _permit })
    }

    /// `in_use` is dropped once the outcome is stored.
    pub(crate) fn analyse(
        &self,
        session_id: SessionId,
        turn: u32,
        text: String,
        in_use: Arc<dyn Send + Sync>,
    ) {
        let place = take_place(&self.background);
        self.actor.do_send(AskAnalyst { session_id, turn, text, place, _in_use: in_use });
    }

    /// Starts what a mode does after a reply is stored. With no place free, a later turn makes up for it.
    pub(crate) fn follow_up(&self, state: &SessionState, turn: u32) {
        if state.mode.has_specialists()
            && let Ok(place) = take_place(&self.background)
        {
            self.actor.do_send(ObserveTurn { session_id: state.id, turn, _place: place });
        }
    }

    /// The one of `ideas` that a misconception's wording means, if any. Students' turns go first.
    pub(crate) async fn same_idea(
        &self,
        course: &str,
        label: String,
        ideas: Vec<String>,
    ) -> Result<Option<String>> {
        let _place = take_place(&self.background)?;
        let spender = Spender::Course(Some(course.into()));
        self.actor
            .send(FindSameIdea { spender, label, ideas })
            .await
            .map_err(|_| Error::stopped())?
    }

    /// Resolves when nothing runs in the background.
    pub(crate) async fn settle(&self) {
        drop(self.background.acquire_many(PLACES).await);
    }

    pub(crate) async fn is_alive(&self) -> bool {
        self.actor.send(Ping).await.is_ok()
    }

    /// Takes no more turns, and gives those that run and the analyst `grace` to finish.
    pub(crate) async fn stop(&self, grace: Duration) {
        self.shutdown.send_replace(ShutdownPhase::Begun);
        let mut drained = std::pin::pin!(async {
            for places in [&self.turns, &self.background] {
                let _all = places.acquire_many(PLACES).await;
                places.close();
            }
        });
        if tokio::time::timeout(grace, &mut drained).await.is_err() {
            self.shutdown.send_replace(ShutdownPhase::WaitsNoLonger);
            drained.await;
        }
        self.usage.close().await;
    }
}

fn take_place(places: &Arc<Semaphore>) -> Result<TurnPermit> {
    places.clone().try_acquire_owned().map_err(|refusal| match refusal {
        TryAcquireError::Closed => Error::stopped(),
        TryAcquireError::NoPermits => Error::overloaded(),
    })
}
