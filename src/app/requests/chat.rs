//! All that the student's page shows, from one snapshot of the database.

use serde::Serialize;

use super::{Access, App, Caller, Handle};
use crate::app::permissions::not_for_students;
use crate::app::{Disclose, StudentReply};
use crate::auth::Holder;
use crate::domain::{Artifact, Error, Locale, Mode, Result, SessionId, Step, StudentSession};
use crate::persistence::classroom::activities;
use crate::persistence::{research, sessions};

#[derive(Debug)]
pub(crate) struct GetChat(SessionId);

impl GetChat {
    /// The page has only its token.
    pub(crate) fn own(caller: &Caller) -> Result<Self> {
        match caller.holder {
            Holder::Student(id, _) => Ok(Self(id)),
            _ => Err(not_for_students()),
        }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Chat {
    session: StudentSession,
    /// One that was chosen for this session, and so comes before the browser's.
    language: Option<Locale>,
    is_trial: bool,
    is_launched: bool,
    is_scored: bool,
    has_model: bool,
    readers: Readers,
    turns: Vec<TurnNotes>,
    artifacts: Vec<Artifact>,
}

/// Who gets the student's words, beside the school.
#[derive(Debug, Serialize)]
struct Readers {
    /// The host of a company's model. A model at any other address is the school's to name.
    provider: Option<String>,
    analyst: bool,
    literature: bool,
}

#[derive(Debug, Serialize)]
struct TurnNotes {
    turn_number: u32,
    options: Vec<String>,
    backstage: Vec<Step>,
}

impl Handle for GetChat {
    type Reply = Chat;

    fn access(&self) -> Access {
        Access::StudentReads(self.0)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Chat> {
        let read = app.persistence.read(move |db| {
            let Some(session) = sessions::find_with_messages(db, self.0)? else { return Ok(None) };
            let origin =
                activities::origins(db, [&session.state].into_iter())?.into_values().next();
            Ok(Some((session, origin, research::load(db, self.0)?)))
        });
        let (session, origin, research) = read.await?.ok_or_else(Error::session_not_found)?;
        let (config, state, model) = (&app.config, &session.state, app.config.model.chosen());
        let hosted = model.as_ref().filter(|model| model.is_hosted);
        let turns = research.turns.into_iter().map(|(turn_number, record)| TurnNotes {
            turn_number,
            options: record.answer.options,
            backstage: record.answer.backstage,
        });
        Ok(Chat {
            language: Some(state.locale).filter(|own| origin.is_some() || *own != config.locale),
            is_trial: state.is_trial,
            is_launched: origin.is_some(),
            is_scored: origin.is_some_and(|origin| origin.sends_marks()),
            has_model: model.is_some(),
            readers: Readers {
                provider: hosted.and_then(|model| model.endpoint.host_str()).map(Into::into),
                analyst: config.analyst.url.is_some() && !state.is_trial,
                literature: state.mode == Mode::Research && config.literature.url.is_some(),
            },
            turns: turns.collect(),
            artifacts: research.artifacts,
            session: caller.view(session).into(),
        })
    }
}

impl Disclose for Chat {
    fn for_student(self) -> Option<StudentReply> {
        Some(StudentReply::Chat(Box::new(self)))
    }
}
