//! A call for help from a student whose last message still has no reply.

use serde::Serialize;

use super::{App, Caller, HandleRequest, Permission, SaveMessage};
use crate::domain::rules::NewMessage;
use crate::domain::{ErrorCode, Result};
use crate::safeguarding::{caring_words, read_message};

/// Reads a draft for danger. It fills no slot, and only one that raises a concern is stored.
#[derive(Debug)]
pub(crate) struct ScreenDraft(SaveMessage);

impl ScreenDraft {
    pub(crate) fn own(caller: &Caller, message: NewMessage) -> Result<Self> {
        Ok(Self(SaveMessage { session_id: caller.own_session()?, message }))
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct ScreenedDraft {
    /// The caring words, where it raised a concern.
    support: Option<String>,
}

impl HandleRequest for ScreenDraft {
    type Reply = ScreenedDraft;

    fn access(&self) -> Permission {
        self.0.access()
    }

    async fn handle(mut self, app: &App, caller: &Caller) -> Result<ScreenedDraft> {
        let Some(disclosure) = read_message(&self.0.message.content).await? else {
            return Ok(ScreenedDraft { support: None });
        };
        self.0.message.concern = Some(disclosure.kind);
        let state = self.0.keep_concern(app, caller, ErrorCode::InvalidTurn).await?.state;
        let locale = caller.language_or(state.locale);
        Ok(ScreenedDraft { support: Some(caring_words(&app.config, locale, state.is_trial)) })
    }
}
