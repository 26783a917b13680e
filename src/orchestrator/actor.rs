//! The actor that turns a conversation into its next reply. Each message becomes a task of its own,
//! so the turns of different sessions run at the same time.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use actix::prelude::*;
use futures_util::FutureExt;
use tokio::sync::{OwnedSemaphorePermit, watch};
use tokio::time::Instant;

use super::admission::{Admission, REVIEW_EVERY, TurnOwner};
use super::conversation::{Conversation, ReplyDraft};
use super::research::Facilitator;
use super::tutor::{self, ModelTest, ModelTrust};
use super::usage::{Account, Spender, UsageMeter};
use super::{Analyst, Model, Prompts, TurnContext, TurnEventSender, chapter, grouping};
use crate::config::{Config, DiagnosisSetting};
use crate::controls::{Controls, Fault};
use crate::domain::rules::{Action, Command, NewReply};
use crate::domain::{
    self, DiagnosisTrust, Error, Failure, Locale, Mode, Result, SessionId, TurnEvent, phrase,
};
use crate::metrics::{Metrics, TurnResult};
use crate::persistence::Persistence;
use crate::persistence::sessions::{self, ReadShortSession};
use crate::safeguarding::caring_reply;

/// Turns that may run or wait for the model at once. As many tasks may run in the background.
pub(super) const PLACES: u32 = 50_000;

/// How many turns are remembered to have failed for an unusable reply.
const MOST_UNUSABLE: usize = 1024;

const FIRST_RETEST: Duration = Duration::from_secs(5);
const SLOWEST_RETEST: Duration = Duration::from_mins(10);

/// The right to run one turn, or one task in the background.
pub(crate) type TurnPermit = OwnedSemaphorePermit;

/// Works out the reply to a turn whose student message is stored. It stores nothing.
#[derive(Message)]
#[rtype(result = "Result<NewReply>")]
pub(super) struct ComposeReply {
    pub session_id: SessionId,
    pub turn: u32,
    pub owner: TurnOwner,
    pub account: Result<Account>,
    /// The language to answer in.
    pub locale: Locale,
    pub event_sender: TurnEventSender,
}

/// Asks the analyst in the background, and stores what comes of it.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct AskAnalyst {
    pub session_id: SessionId,
    pub turn: u32,
    pub text: String,
    /// Without one, the analyst is not asked, and the wait for it ends.
    pub place: Result<TurnPermit>,
    /// Held until the findings are stored.
    pub _in_use: Arc<dyn Send + Sync>,
}

/// Has the Observer look at a research turn that was just stored.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct ObserveTurn {
    pub session_id: SessionId,
    pub turn: u32,
    pub _place: TurnPermit,
}

/// Asks which of a class's ideas a misconception's wording means.
#[derive(Message)]
#[rtype(result = "Result<Option<String>>")]
pub(super) struct FindSameIdea {
    pub spender: Spender,
    pub label: String,
    pub ideas: Vec<String>,
}

/// Tests the model's diagnoses in the background, unless a result is stored.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct TestModel;

#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Ping;

pub(super) struct OrchestratorActor(pub Rc<OrchestratorState>);

/// What the actor's tasks share.
pub(crate) struct OrchestratorState {
    pub(super) model: Model,
    pub(super) admission: Admission,
    pub(super) trust: ModelTrust,
    pub(super) usage: UsageMeter,
    pub(super) config: Arc<Config>,
    pub(super) prompts: Prompts,
    pub(super) analyst: Option<Analyst>,
    pub(super) facilitator: Facilitator,
    pub(super) persistence: Persistence,
    pub(super) controls: Controls,
    pub(super) metrics: Arc<Metrics>,
    pub(super) shutdown: watch::Receiver<ShutdownPhase>,
    /// The latest turns that failed for a cut-off or unreadable reply.
    pub(super) unusable: RefCell<VecDeque<(SessionId, u32)>>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum ShutdownPhase {
    No,
    Begun,
    WaitsNoLonger,
}

impl Actor for OrchestratorActor {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        ctx.run_interval(REVIEW_EVERY, |Self(shared), _| shared.admission.review(&shared.model));
    }
}

impl Handler<ComposeReply> for OrchestratorActor {
    type Result = ResponseFuture<Result<NewReply>>;

    fn handle(&mut self, compose: ComposeReply, _: &mut Context<Self>) -> Self::Result {
        let (shared, session_id, turn_number) = (self.0.clone(), compose.session_id, compose.turn);
        Box::pin(async move {
            let reply =
                shared.guard(ShutdownPhase::WaitsNoLonger, shared.compose(compose)).await.flatten();
            shared.metrics.count_turn(match &reply {
                Ok(reply) if reply.notice().is_some() => TurnResult::FixedReply,
                Ok(_) => TurnResult::Answered,
                Err(error) if error.is_turned_away() => TurnResult::TurnedAway,
                Err(_) => TurnResult::Failed,
            });
            reply.inspect_err(|error| match error.code() {
                _ if error.is_turned_away() => log::info!(session_id:%, turn_number; "turn_turned_away"),
                code => log::error!(session_id:%, turn_number, code:%, cause = cause_of(error); "turn_failed"),
            })
        })
    }
}

impl Handler<AskAnalyst> for OrchestratorActor {
    type Result = ();

    fn handle(&mut self, analyse: AskAnalyst, _: &mut Context<Self>) {
        let shared = self.0.clone();
        actix::spawn(async move { shared.analyse(analyse).await });
    }
}

impl Handler<ObserveTurn> for OrchestratorActor {
    type Result = ();

    fn handle(&mut self, observe: ObserveTurn, _: &mut Context<Self>) {
        let (shared, session_id, turn_number) = (self.0.clone(), observe.session_id, observe.turn);
        actix::spawn(async move {
            // Nobody waits for it at a shutdown: the next turn's observation makes up for it.
            if let Ok(Err(error)) =
                shared.guard(ShutdownPhase::Begun, shared.observe(observe)).await
            {
                log::warn!(session_id:%, turn_number, cause = cause_of(&error); "observer_failed");
            }
        });
    }
}

impl Handler<FindSameIdea> for OrchestratorActor {
    type Result = ResponseFuture<Result<Option<String>>>;

    fn handle(
        &mut self,
        FindSameIdea { spender, label, ideas }: FindSameIdea,
        _: &mut Context<Self>,
    ) -> Self::Result {
        let shared = self.0.clone();
        Box::pin(async move {
            let account = shared.usage.admit(spender).await?;
            let context =
                TurnContext::new(&shared.model, &shared.prompts, None).await.in_background();
            let context = context.charging(account);
            let ask = async || {
                grouping::same_idea(&context, (&label, &ideas), shared.config.locale).await
            };
            Ok(shared.guard(ShutdownPhase::Begun, context.fitted(ask)).await??)
        })
    }
}

impl Handler<TestModel> for OrchestratorActor {
    type Result = ();

    fn handle(&mut self, _: TestModel, _: &mut Context<Self>) {
        let shared = self.0.clone();
        actix::spawn(async move { shared.guard(ShutdownPhase::Begun, shared.test_model()).await });
    }
}

impl Handler<Ping> for OrchestratorActor {
    type Result = ();

    fn handle(&mut self, _: Ping, _: &mut Context<Self>) {}
}

impl OrchestratorState {
    async fn compose(
        &self,
        ComposeReply { session_id, turn, owner, account, locale, event_sender }: ComposeReply,
    ) -> Result<NewReply> {
        self.controls.panic_on(Fault::TurnPanics);
        let deadline = Instant::now() + self.model.settings.timeout;
        let account = account?;
        let admit = self
            .admission
            .admit(&self.model, (owner, deadline), || event_sender(TurnEvent::Queued));
        // One that still waits at a shutdown is better sent again, to a server that stays.
        let admitted = self.guard(ShutdownPhase::Begun, admit).await??;
        let context = TurnContext::new(&self.model, &self.prompts, Some(event_sender))
            .await
            .until(deadline)
            .charging(account);
        context.met_unusable.set(self.unusable.borrow().contains(&(session_id, turn)));
        let draft =
            context.fitted(async || self.draft(&context, session_id, turn, locale).await).await;
        admitted.end(context.model_time.get());
        if draft.is_err() && context.met_unusable.get() {
            let mut unusable = self.unusable.borrow_mut();
            unusable.push_front((session_id, turn));
            unusable.truncate(MOST_UNUSABLE);
        }
        let ReplyDraft { text, mut metadata, research, diagnosis, concern } = draft?;
        metadata.insert("model".into(), self.model.settings.name.as_str().into());
        let reply = NewReply::new(turn.into(), text, metadata);
        Ok(NewReply { backstage: context.backstage(), research, diagnosis, concern, ..reply })
    }

    async fn draft(
        &self,
        context: &TurnContext<'_>,
        session_id: SessionId,
        turn: u32,
        locale: Locale,
    ) -> Result<ReplyDraft> {
        let mut conversation = self.conversation(session_id, turn).await?;
        conversation.state.locale = locale;
        self.reply_to(context, conversation).await
    }

    pub(super) async fn reply_to(
        &self,
        context: &TurnContext<'_>,
        conversation: Conversation,
    ) -> Result<ReplyDraft> {
        let (locale, is_trial) = (conversation.state.locale, conversation.state.is_trial);
        let draft = match conversation.state.mode {
            Mode::Socratic => {
                let is_trusted = self.trust.current().await? == DiagnosisTrust::Trusted;
                tutor::reply(context, conversation, is_trusted).await?
            }
            Mode::Research => self.facilitator.reply(context, conversation).await?,
        };
        Ok(match draft.concern {
            Some(_) => ReplyDraft { text: caring_reply(&self.config, locale, is_trial), ..draft }
                .sent(context),
            None => draft,
        })
    }

    /// While the model does not answer, it tries again after ever longer pauses.
    async fn test_model(&self) {
        if self.model.settings.diagnosis != DiagnosisSetting::Check {
            return;
        }
        let test = ModelTest {
            model: &self.model,
            prompts: &self.prompts,
            persistence: Some(&self.persistence),
            usage: Some(&self.usage),
        };
        let mut pause = FIRST_RETEST;
        loop {
            match test.stored_or_run().await {
                Ok(result) if result.has_passed() => {
                    return log::info!(result:serde; "model_test_passed");
                }
                Ok(result) => return log::warn!(result:serde; "model_test_failed"),
                Err(error) => log::warn!(cause = cause_of(&error); "model_test_postponed"),
            }
            tokio::time::sleep(pause).await;
            pause = SLOWEST_RETEST.min(2 * pause);
        }
    }

    async fn observe(&self, ObserveTurn { session_id, turn, _place }: ObserveTurn) -> Result<()> {
        let account = self.usage.admit(Spender::Session(session_id)).await?;
        let context = TurnContext::new(&self.model, &self.prompts, None).await.charging(account);
        let observed = context.fitted(async || match self.conversation(session_id, turn).await? {
            conversation if conversation.is_withheld => Ok(None),
            conversation => self.facilitator.observe(&context, conversation).await.map(Some),
        });
        let Some(observed) = observed.await? else { return Ok(()) };
        self.record(session_id, Action::Observe(Box::new(observed))).await
    }

    async fn conversation(&self, session_id: SessionId, turn: u32) -> Result<Conversation> {
        let persistence = &self.persistence;
        let session = match persistence.read_in_group(ReadShortSession(session_id)).await? {
            None => {
                persistence.read(move |db| sessions::find_for_turn(db, session_id, turn)).await?
            }
            short => short,
        };
        let session = session.ok_or_else(Error::session_not_found)?;
        let chapter = chapter::stored(persistence, session.details.chapter_hash.as_ref()).await?;
        Conversation::at_turn(session, chapter, turn).ok_or_else(Error::session_not_found)
    }

    async fn record(&self, session_id: SessionId, action: Action) -> Result<()> {
        let command = Command { session_id, actor: domain::ChangedBy::System, action };
        self.persistence.write_session(command).await.map(drop)
    }

    async fn analyse(&self, AskAnalyst { session_id, turn, text, place, _in_use }: AskAnalyst) {
        let findings = match (&self.analyst, &place) {
            (Some(analyst), Ok(_)) => {
                self.guard(ShutdownPhase::WaitsNoLonger, analyst.examine(session_id, turn, &text))
                    .await
            }
            _ => Err(Error::overloaded()),
        };
        let cut_short =
            |error: Error| Err(Failure::new(error.code(), phrase!("analyst-not-awaited")));
        let findings = findings.unwrap_or_else(cut_short);
        self.metrics.count_analyst_call(findings.is_ok());

        if let Err(error) =
            self.record(session_id, Action::RecordFindings(turn, Box::new(findings))).await
        {
            log::warn!(session_id:%, turn_number = turn, code:% = error.code(); "findings_not_stored");
        }
    }

    /// Ends `work` when a shutdown comes that far, and keeps its panic from the other tasks.
    pub(super) async fn guard<T>(
        &self,
        until: ShutdownPhase,
        work: impl Future<Output = T>,
    ) -> Result<T> {
        let mut shutdown = self.shutdown.clone();
        tokio::select! {
            biased;
            done = AssertUnwindSafe(work).catch_unwind() => done.map_err(|_| Error::internal("a task panicked")),
            _ = shutdown.wait_for(|now| *now >= until) => Err(Error::stopped()),
        }
    }
}

pub(super) fn cause_of(error: &Error) -> String {
    Locale::En.say(error.detail().unwrap_or(error.phrase()))
}
