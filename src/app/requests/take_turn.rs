//! A turn: the student speaks, and the orchestrator or an outside tutor answers.

use futures_util::future::{OptionFuture, join};
use serde_json::{Value, json};

use super::{App, Caller, HandleRequest, Permission, Request, SaveMessage};
use crate::domain::rules::{Action, Effect, NewReply, TurnOpening};
use crate::domain::{
    Analysis, Error, ErrorCode, FixedReply, Locale, Result, Role, SessionId, SessionState,
    TakenTurn, TurnRecord, Tutor, phrase,
};
use crate::persistence::{research, sessions};
use crate::safeguarding::{caring_reply, caring_words};
use crate::session::{Answerer, NewTurn, TurnListener};

/// Stores the student's message, and answers with the reply of the session's [`Tutor`].
///
/// It is safe to send again: a finished turn gives its stored answer, a running one is joined, and
/// a failed one is resumed. The turn goes on if its future is dropped.
#[derive(Debug, Clone, actix::Message)]
#[rtype(result = "Result<TakenTurn, Error>")]
#[must_use = "a message does nothing until it is sent"]
pub struct TakeTurn(pub(crate) SaveMessage);

impl TakeTurn {
    /// What the student says in turn `turn_number`. A new turn must be the session's `next_turn`.
    pub fn new(session_id: SessionId, turn_number: u32, content: impl Into<String>) -> Self {
        Self(SaveMessage::new(session_id, turn_number, Role::Student, content))
    }

    /// Adds findings that the caller already has, so that `analyst.url` is not asked.
    pub fn analysis(self, analysis: Analysis) -> Self {
        Self(self.0.analysis(analysis))
    }

    /// Adds a value of the caller's own, which is stored with the student's message.
    pub fn metadata(self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        Self(self.0.metadata(key, value))
    }
}

impl Request for TakeTurn {}

impl HandleRequest for TakeTurn {
    type Reply = TakenTurn;

    fn access(&self) -> Permission {
        self.0.access()
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<TakenTurn> {
        let (listener, locale) = FollowTurn(self).handle(app, caller).await?;
        listener.answer().await.map_err(|error| error.or_locale(locale))
    }
}

/// The same turn, answered as soon as the student's message is stored, with the session's language.
#[derive(Debug)]
pub(crate) struct FollowTurn(pub TakeTurn);

impl HandleRequest for FollowTurn {
    type Reply = (TurnListener, Locale);

    fn access(&self) -> Permission {
        self.0.access()
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Self::Reply> {
        let Self(TakeTurn(mut save)) = self;
        let disclosure = save.screen(app, caller).await?;
        // Asked together, the two reads share a transaction.
        let id = save.session_id;
        let start = app.persistence.read_in_group(sessions::ReadTurnStart(id));
        let budget = app.orchestrator.as_ref().map(|orchestrator| async move {
            (orchestrator.clone(), orchestrator.account_for_turn(id).await)
        });
        let (start, orchestrator) = join(start, OptionFuture::from(budget)).await;
        let sessions::TurnStart { state, student_id, course_id, next_turn } =
            start?.ok_or_else(Error::session_not_found)?;
        // Whoever discloses in another language than the server's is surely at home in that one.
        let written_in = disclosure.map(|it| it.locale).filter(|it| *it != app.config.locale);
        let chosen = state.own_locale(app.config.locale).or(written_in);
        let locale = chosen.unwrap_or(caller.language_or(state.locale));
        let mut opening = TurnOpening {
            message: save.message,
            next_turn,
            analyst_time: None,
            caring_reply: None,
        };
        let begin = async {
            let answerer = if state.tutor == Tutor::External {
                let support = disclosure.map(|_| caring_words(&app.config, locale, state.is_trial));
                Answerer::Outside(app.outside_tutor.clone(), support)
            } else if disclosure.is_some() {
                return answer_disclosure(app, caller, &state, opening, locale).await;
            } else {
                let (orchestrator, account) = orchestrator.ok_or_else(model_not_configured)?;
                opening.analyst_time = orchestrator.analyst_time.filter(|_| !state.is_trial);
                Answerer::Orchestrator(orchestrator, account)
            };
            let turn = NewTurn {
                actor: caller.principal.actor(),
                opening,
                student_id,
                course_id,
                locale,
                answerer,
            };
            app.sessions.take_turn(state.id, turn).await
        };
        Ok((begin.await.map_err(|error| error.or_locale(state.locale))?, state.locale))
    }
}

/// Stores the message, its concern and the caring reply in one commit. It needs no orchestrator, so
/// it works while the model is down, busy or not set up.
async fn answer_disclosure(
    app: &App,
    caller: &Caller,
    state: &SessionState,
    opening: TurnOpening,
    locale: Locale,
) -> Result<TurnListener> {
    let (id, text) = (state.id, caring_reply(&app.config, locale, state.is_trial));
    let metadata = [(FixedReply::KEY.into(), json!(FixedReply::Concern))].into_iter().collect();
    let mut reply = NewReply::new(opening.message.turn, text, metadata);
    if state.mode.has_specialists() {
        let last = app.persistence.read(move |db| research::latest_record(db, id)).await?;
        reply.research = Some(TurnRecord::unchanged(last.as_ref()));
    }
    let open = Action::OpenTurn(Box::new(TurnOpening { caring_reply: Some(reply), ..opening }));
    let Effect::TurnAnswered(turn) = app.sessions.execute(caller.command(id, open)).await?.effect
    else {
        return Err(Error::internal("the rules stored no caring reply"));
    };
    let answer = app.persistence.read(move |db| sessions::taken_turn(db, id, turn)).await?;
    answer.map(TurnListener::of_finished).ok_or_else(Error::session_not_found)
}

pub(crate) fn model_not_configured() -> Error {
    Error::new(ErrorCode::ModelNotConfigured, phrase!("model-not-configured"))
}
