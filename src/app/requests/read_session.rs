//! Reading sessions. Reads go straight to the database, past the session's actor.

use serde::Deserialize;

use super::{App, Caller, HandleRequest, Permission, Request};
use crate::classroom::StudentTerms;
use crate::domain::{
    Error, ExportPayload, Failure, Locale, Page, PageRequest, Result, Session, SessionId,
    TimelineItem, limits,
};
use crate::persistence::SlowRead;
use crate::persistence::sessions::{self, SessionFilter};

/// Reads a session.
#[derive(Debug, Clone, actix::Message)]
#[rtype(result = "Result<Session, Error>")]
#[must_use = "a message does nothing until it is sent"]
pub struct GetSessionStatus {
    session_id: SessionId,
    include_messages: bool,
    include_chapter_text: bool,
}

impl GetSessionStatus {
    /// Reads this session, without its messages.
    pub fn new(session_id: SessionId) -> Self {
        Self { session_id, include_messages: false, include_chapter_text: true }
    }

    /// Chooses whether the messages come too.
    pub fn include_messages(self, include_messages: bool) -> Self {
        Self { include_messages, ..self }
    }

    /// Chooses whether the chapter's text comes too. It does unless this says otherwise.
    pub fn include_chapter_text(self, include_chapter_text: bool) -> Self {
        Self { include_chapter_text, ..self }
    }
}

impl Request for GetSessionStatus {}

impl HandleRequest for GetSessionStatus {
    type Reply = Session;

    fn access(&self) -> Permission {
        Permission::StudentReads(self.session_id)
    }

    fn reads_whole(&self) -> Option<SessionId> {
        self.include_messages.then_some(self.session_id)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Session> {
        let session = app
            .read_session(self.session_id, self.include_messages, self.include_chapter_text)
            .await?;
        if !caller.is_student() || session.state.activity.is_none() {
            return Ok(caller.view(session));
        }
        let read = app.persistence.read(move |db| Ok((StudentTerms::of(db, &session)?, session)));
        let (StudentTerms { revealed_answer, .. }, session) = read.await?;
        Ok(Session { revealed_answer, ..caller.view(session) })
    }
}

/// The export payload, in any state of the session.
#[derive(Debug)]
pub(crate) struct GetTranscript(pub SessionId);

impl HandleRequest for GetTranscript {
    type Reply = ExportPayload;

    fn access(&self) -> Permission {
        Permission::StudentReads(self.0)
    }

    fn reads_whole(&self) -> Option<SessionId> {
        Some(self.0)
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<ExportPayload> {
        app.payload(self.0).await
    }
}

#[derive(Debug)]
pub(crate) struct ListSessions {
    pub filter: SessionFilter,
    pub page: PageRequest,
    pub with_chapter_text: bool,
}

impl HandleRequest for ListSessions {
    type Reply = Page<Session>;

    fn access(&self) -> Permission {
        Permission::Agent
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Page<Session>> {
        limits::check_id("search", self.filter.search.as_deref())?;
        let page = app.persistence.read_slowly(SlowRead::Search, move |db| {
            let page = sessions::list(db, &self.filter, self.page)?;
            if self.with_chapter_text { sessions::with_chapter_texts(db, page) } else { Ok(page) }
        });
        Ok(page.await?.map(|session| caller.view(session)))
    }
}

#[derive(Debug)]
pub(crate) struct GetTimeline {
    pub session_id: SessionId,
    pub page: PageRequest<i64>,
}

impl HandleRequest for GetTimeline {
    type Reply = Page<TimelineItem>;

    fn access(&self) -> Permission {
        Permission::AgentOn(self.session_id)
    }

    /// It has the text of refused messages.
    fn shows_work(&self) -> Option<SessionId> {
        Some(self.session_id)
    }

    async fn handle(self, app: &App, caller: &Caller) -> Result<Page<TimelineItem>> {
        let page =
            app.persistence.read(move |db| sessions::timeline(db, self.session_id, self.page));
        let page = page.await?.ok_or_else(Error::session_not_found)?;
        let locale = caller.language_or(app.config.locale);
        Ok(page.map(|item| put_error_into_words(item, locale)))
    }
}

fn put_error_into_words(mut item: TimelineItem, locale: Locale) -> TimelineItem {
    if let Some(error) = item.data.get_mut("error")
        && let Ok(failure) = Failure::deserialize(&*error)
    {
        *error = serde_json::json!(failure.view(|phrase| locale.say(phrase)));
    }
    item
}
