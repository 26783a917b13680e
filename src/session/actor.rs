//! The actor of one live session.
//!
//! ```text
//! a new turn --> commit the student's message --> compose --> commit the reply --> tell the listeners
//!                '-- the mailbox waits --'     (it does not)  '- it waits -'
//! ```
//!
//! A kill between the two commits leaves a student's message with no reply. The same turn, sent
//! again to any node, starts from there. With an outside tutor, a wait for its reply takes the place
//! of the second and third step.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use actix::prelude::*;
use futures_util::future::{OptionFuture, join};
use tokio::sync::{OwnedSemaphorePermit, oneshot, watch};

use super::model_watch::ModelWatch;
use super::outside_tutor::OutsideTutor;
use super::running_turn::{RunningTurn, TurnListener};
use crate::domain::rules::{Action, Command, CommandOutcome, Effect, NewReply, TurnOpening};
use crate::domain::{
    self, Error, ErrorCode, Locale, Result, SessionId, TakenTurn, TurnEvent, phrase,
};
use crate::orchestrator::{Account, Orchestrator, TurnOwner, TurnPermit};
use crate::persistence::{Persistence, sessions};

const RETRY_WHEN_FULL: Duration = Duration::from_secs(30);

#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct ExecuteWork {
    pub session_id: SessionId,
    pub work: SessionWork,
    /// Held until the answer, so that the bound counts work and not callers.
    pub permit: OwnedSemaphorePermit,
    pub since: Instant,
}

/// A caller who has left sends it again, and gets the same result.
pub(super) enum SessionWork {
    Write(Command, oneshot::Sender<Result<CommandOutcome>>),
    Turn(Box<NewTurn>, oneshot::Sender<Result<TurnListener>>),
}

pub(crate) struct NewTurn {
    pub actor: domain::ChangedBy,
    pub opening: TurnOpening,
    pub student_id: String,
    pub course_id: Option<String>,
    /// The language to answer in.
    pub locale: Locale,
    pub answerer: Answerer,
}

pub(crate) enum Answerer {
    Orchestrator(Orchestrator, Result<Account>),
    /// With the caring words, where the student's message raises a concern.
    Outside(OutsideTutor, Option<String>),
}

/// Work, with a token that tells the registry that the session is in use.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct RoutedWork(pub ExecuteWork, pub Arc<()>);

/// What a turn holds until it ends.
struct TurnResources {
    turn: u32,
    owner: TurnOwner,
    locale: Locale,
    orchestrator: Orchestrator,
    _place: TurnPermit,
    _in_use: Arc<()>,
}

/// Runs one session's commands, one at a time and in the order they came.
///
/// It keeps nothing that is stored, since another node may write the same session.
pub(super) struct SessionActor {
    session_id: SessionId,
    persistence: Persistence,
    /// `None` in a command, whose model may not be the server's.
    model_watch: Option<ModelWatch>,
    /// By turn. There are two only where another node has answered the earlier one.
    running_turns: HashMap<u32, RunningTurn>,
    /// By turn, the requests to the analyst. One that runs keeps the session in use.
    analyst_calls: HashMap<u32, Weak<Arc<()>>>,
    /// Tells a turn that waits for an outside tutor of each write.
    written: Option<watch::Sender<()>>,
}

impl Actor for SessionActor {
    type Context = Context<Self>;
}

impl Handler<RoutedWork> for SessionActor {
    type Result = ();

    fn handle(&mut self, RoutedWork(execute, in_use): RoutedWork, ctx: &mut Context<Self>) {
        let ExecuteWork { work, permit, since, .. } = execute;
        match work {
            SessionWork::Write(command, answer) => {
                let (persistence, written) = (self.persistence.clone(), self.written.clone());
                let write = async move {
                    let result = persistence.write_session_since(command, since).await;
                    if let Some(written) = written {
                        written.send_replace(());
                    }
                    drop((permit, in_use));
                    let _ = answer.send(result);
                };
                ctx.wait(write.into_actor(self));
            }
            SessionWork::Turn(turn, answer) => match self.admit(&turn) {
                Ok(place) => {
                    ctx.wait(self.open(*turn, since, place, in_use).map(|listener, _, _| {
                        drop(permit);
                        let _ = answer.send(listener);
                    }))
                }
                Err(refusal) => drop(answer.send(Err(refusal))),
            },
        }
    }
}

impl SessionActor {
    pub(super) fn new(
        session_id: SessionId,
        persistence: Persistence,
        model_watch: Option<ModelWatch>,
    ) -> Self {
        Self {
            session_id,
            persistence,
            model_watch,
            running_turns: HashMap::new(),
            analyst_calls: HashMap::new(),
            written: None,
        }
    }

    /// `None` where the node holds all the turns that it can. The message is stored all the same.
    fn admit(&self, NewTurn { opening, answerer, .. }: &NewTurn) -> Result<Option<TurnPermit>> {
        let running = opening.next_turn.filter(|next| self.running_turns.contains_key(next));
        // The rules refuse it too, but they keep its concern.
        let running = running.filter(|_| opening.message.concern.is_none());
        if let Some(turn) = running.filter(|turn| opening.message.turn > (*turn).into()) {
            return Err(Error::new(
                ErrorCode::TurnInProgress,
                phrase!("turn-in-progress", turn = turn),
            ));
        }
        match answerer {
            Answerer::Orchestrator(orchestrator, _) => orchestrator.place_for_turn(),
            Answerer::Outside(tutor, _) => Ok(tutor.place_for_turn()),
        }
    }

    /// Commits the student's message, and then starts the turn, joins it, or finds its answer.
    fn open(
        &mut self,
        NewTurn { actor, mut opening, student_id, course_id, locale, answerer }: NewTurn,
        since: Instant,
        place: Option<TurnPermit>,
        in_use: Arc<()>,
    ) -> impl ActorFuture<Self, Output = Result<TurnListener>> + use<> {
        self.analyst_calls.retain(|_, marker| marker.strong_count() > 0);
        let is_under_way =
            |turn| self.running_turns.contains_key(&turn) || self.analyst_calls.contains_key(&turn);
        opening
            .analyst_time
            .take_if(|_| u32::try_from(opening.message.turn).is_ok_and(is_under_way));
        let text = opening.analyst_time.map(|_| opening.message.content.clone());
        let (session_id, persistence) = (self.session_id, self.persistence.clone());
        let command = Command { session_id, actor, action: Action::OpenTurn(Box::new(opening)) };
        let write = async move { persistence.write_session_since(command, since).await };

        write.into_actor(self).map(move |outcome, this, ctx| match outcome? {
            CommandOutcome { effect: Effect::TurnOpen { turn, asks_analyst }, state, .. } => {
                if let Some(text) = text.filter(|_| asks_analyst)
                    && let Answerer::Orchestrator(orchestrator, _) = &answerer
                {
                    let marker = Arc::new(in_use.clone());
                    this.analyst_calls.insert(turn, Arc::downgrade(&marker));
                    orchestrator.analyse(session_id, turn, text, marker);
                }
                if let Some(running) = this.running_turns.get(&turn) {
                    return Ok(running.listener());
                }
                let _place = place.ok_or_else(|| Error::turned_away(RETRY_WHEN_FULL))?;
                let (orchestrator, account) = match answerer {
                    Answerer::Orchestrator(orchestrator, account) => (orchestrator, account),
                    Answerer::Outside(tutor, support) => {
                        return Ok(this.await_reply(turn, tutor, support, (_place, in_use), ctx));
                    }
                };
                let owner = TurnOwner {
                    student: student_id,
                    course: course_id,
                    since: state.last_activity_at,
                };
                Ok(this.start_turn(
                    TurnResources { turn, owner, locale, orchestrator, _place, _in_use: in_use },
                    account,
                    ctx,
                ))
            }
            CommandOutcome { effect: Effect::TurnAnswered(turn), .. } => {
                let (running_turn, persistence) =
                    (RunningTurn::default(), this.persistence.clone());
                let listener = running_turn.listener();
                actix::spawn(async move {
                    running_turn.end(stored_answer(&persistence, session_id, turn).await);
                    drop(place);
                });
                Ok(listener)
            }
            _ => Err(Error::internal("the rules opened no turn")),
        })
    }

    /// `held` is dropped when the wait ends.
    fn await_reply(
        &mut self,
        turn: u32,
        tutor: OutsideTutor,
        support: Option<String>,
        held: (TurnPermit, Arc<()>),
        ctx: &mut Context<Self>,
    ) -> TurnListener {
        let running_turn = self.running_turns.entry(turn).or_default();
        let (listener, tell) = (running_turn.listener(), running_turn.event_sender());
        tell(TurnEvent::Waiting(support));
        let (session_id, persistence) = (self.session_id, self.persistence.clone());
        let written = self.written.get_or_insert_default().subscribe();
        let reply = async move { tutor.reply(&persistence, (session_id, turn), written).await };
        ctx.spawn(reply.into_actor(self).map(move |end, this, _| {
            if let Ok(answer) = &end {
                tell(TurnEvent::Delta(answer.message.clone()));
            }
            if let Some(running_turn) = this.running_turns.remove(&turn) {
                running_turn.end(end);
            }
            drop(held);
        }));
        listener
    }

    fn start_turn(
        &mut self,
        running: TurnResources,
        account: Result<Account>,
        ctx: &mut Context<Self>,
    ) -> TurnListener {
        let (session_id, turn, orchestrator) =
            (self.session_id, running.turn, running.orchestrator.clone());
        let running_turn = self.running_turns.entry(turn).or_default();
        let (listener, event_sender) = (running_turn.listener(), running_turn.event_sender());
        let reader = (running.owner.clone(), running.locale);
        let compose = async move {
            orchestrator.compose(session_id, turn, reader, account, event_sender).await
        };
        ctx.spawn(compose.into_actor(self).map(move |reply, this, ctx| {
            let noted = this.model_watch.clone().map(|watch| watch.note(&reply));
            let commit = commit(
                this.persistence.clone(),
                running.orchestrator.clone(),
                session_id,
                turn,
                reply,
            );
            let commit = async move { join(commit, OptionFuture::from(noted)).await.0 };
            ctx.wait(commit.into_actor(this).map(move |end, this, _| {
                if let Some(running_turn) = this.running_turns.remove(&turn) {
                    running_turn.end(end);
                }
                drop(running);
            }));
        }));
        listener
    }
}

async fn commit(
    persistence: Persistence,
    orchestrator: Orchestrator,
    session_id: SessionId,
    turn: u32,
    reply: Result<NewReply>,
) -> Result<TakenTurn> {
    let reply = reply?;
    let (message, research) = (reply.message.clone(), reply.research.clone().map(|it| it.answer));
    let action = Action::Reply(Box::new(reply));
    match persistence
        .write_session(Command { session_id, actor: domain::ChangedBy::System, action })
        .await
    {
        Ok(CommandOutcome { state, effect: Effect::Saved(_), .. }) => {
            orchestrator.follow_up(&state, turn);
            Ok(TakenTurn::new(&state, turn, message.content, &message.metadata, research))
        }
        Err(error) if error.code() == ErrorCode::SessionNotActive => {
            Err(Error::new(error.code(), phrase!("turn-after-the-end")))
        }
        Err(error) if error.code() != ErrorCode::DuplicateMessage => {
            log::error!(session_id:%, turn_number = turn, code:% = error.code(); "reply_not_stored");
            Err(error)
        }
        // Another node was first, and its reply stands.
        _ => stored_answer(&persistence, session_id, turn).await,
    }
}

async fn stored_answer(
    persistence: &Persistence,
    session_id: SessionId,
    turn: u32,
) -> Result<TakenTurn> {
    let answer = persistence.read(move |db| sessions::taken_turn(db, session_id, turn)).await?;
    answer.ok_or_else(Error::session_not_found)
}
