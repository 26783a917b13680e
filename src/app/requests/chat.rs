//! All that the student's page shows, from one snapshot of the database.

use serde::Serialize;

use super::{App, Caller, HandleRequest, Permission};
use crate::classroom::StudentTerms;
use crate::domain::classroom::Marking;
use crate::domain::{
    AgentCall, Artifact, Concern, Error, FixedReply, Locale, Message, NextStep, Result, Session,
    SessionId, SessionMark, Step, StudentSession, Time, Tutor,
};
use crate::persistence::{research, sessions};
use crate::safeguarding::caring_words;

#[derive(Debug)]
pub(crate) struct GetChat {
    session_id: SessionId,
    with_chapter_text: bool,
}

impl GetChat {
    pub(crate) fn own(caller: &Caller, with_chapter_text: bool) -> Result<Self> {
        Ok(Self { session_id: caller.own_session()?, with_chapter_text })
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct ChatPage {
    session: StudentSession,
    /// One that was chosen for this session, and so comes before the browser's.
    language: Option<Locale>,
    is_trial: bool,
    is_launched: bool,
    marking: Marking,
    /// Null where none binds this session.
    closes_at: Option<Time>,
    is_closed: bool,
    /// The student's mark, where it was given for another attempt.
    earlier_mark: Option<SessionMark>,
    has_model: bool,
    readers: MessageReaders,
    /// Caring words, where the latest concern's message has had no caring reply: it was refused, or an
    /// outside agent saved it.
    support: Option<String>,
    turns: Vec<TurnNotes>,
    artifacts: Vec<Artifact>,
}

/// Who gets the student's words, beside the school.
#[derive(Debug, Serialize)]
struct MessageReaders {
    /// The host of a company's model. A model at any other address is the school's to name.
    provider: Option<String>,
    analyst: bool,
    literature: bool,
}

#[derive(Debug, Serialize)]
struct TurnNotes {
    turn_number: u32,
    next_step: NextStep,
    reasoning: String,
    agent_call: Option<AgentCall>,
    options: Vec<String>,
    backstage: Vec<Step>,
}

impl HandleRequest for GetChat {
    type Reply = ChatPage;

    fn access(&self) -> Permission {
        Permission::StudentReads(self.session_id)
    }

    fn reads_whole(&self) -> Option<SessionId> {
        Some(self.session_id)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<ChatPage> {
        let read = app.persistence.read(move |db| {
            let id = self.session_id;
            let Some(mut session) = sessions::find_with_messages(db, id)? else { return Ok(None) };
            if self.with_chapter_text {
                sessions::chapter_texts::load(db, &mut session.details)?;
            }
            Ok(Some((StudentTerms::of(db, &session)?, session, research::load(db, id)?)))
        });
        let (terms, session, research) = read.await?.ok_or_else(Error::session_not_found)?;
        let (config, state, model) = (&app.config, &session.state, app.config.model.chosen());
        let is_builtin = state.tutor == Tutor::Builtin;
        let hosted = model.as_ref().filter(|model| model.is_hosted && is_builtin);
        let turns = research.turns.into_iter().map(|(turn_number, record)| TurnNotes {
            turn_number,
            next_step: record.answer.next_step,
            reasoning: record.answer.reasoning,
            agent_call: record.answer.agent_call,
            options: record.answer.options,
            backstage: record.answer.backstage,
        });
        let is_caring_reply = |to: &Concern, message: &Message| {
            (to.refused_text.is_none() && to.turn_number == i64::from(message.turn_number))
                && FixedReply::of(&message.metadata) == Some(FixedReply::Concern)
        };
        let unanswered = session
            .concerns
            .last()
            .filter(|it| !session.messages.iter().flatten().any(|m| is_caring_reply(it, m)));
        Ok(ChatPage {
            language: state.own_locale(config.locale),
            support: unanswered
                .map(|_| caring_words(config, caller.language_or(state.locale), false)),
            is_trial: state.is_trial,
            is_launched: state.activity.is_some(),
            marking: terms.marking,
            closes_at: terms.closes_at,
            is_closed: terms.is_closed,
            earlier_mark: terms.earlier_mark,
            has_model: model.is_some(),
            readers: MessageReaders {
                provider: hosted.and_then(|model| model.endpoint.host_str()).map(Into::into),
                analyst: is_builtin && config.analyst.url.is_some() && !state.is_trial,
                literature: is_builtin
                    && state.mode.has_specialists()
                    && config.literature.url.is_some(),
            },
            turns: turns.collect(),
            artifacts: research.artifacts,
            session: Session { revealed_answer: terms.revealed_answer, ..caller.view(session) }
                .into(),
        })
    }
}
