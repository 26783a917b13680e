//! A tutor's session that exists only in memory, under the same prompts and checks as a stored one.

use chrono::Utc;
use uuid::Uuid;

use super::task::PreparationTask;
use crate::domain::{
    Analysis, Error, FixedReply, JsonObject, Locale, Message, Mode, Result, Role, SessionDetails,
    SessionState, SessionStatus, TakenTurn,
};
use crate::orchestrator::actor::OrchestratorState;
use crate::orchestrator::chapter;
use crate::orchestrator::conversation::{Conversation, ReplyDraft};
use crate::orchestrator::turn_context::TurnContext;
use crate::safeguarding::{caring_reply, read_message};

#[derive(Clone)]
pub(crate) struct UnsavedSession {
    state: SessionState,
    details: SessionDetails,
    pub messages: Vec<Message>,
}

impl UnsavedSession {
    pub(crate) fn new(details: SessionDetails, max_turns: u32, locale: Locale) -> Self {
        let (id, now) = (Uuid::now_v7().into(), Utc::now());
        let state = SessionState {
            is_trial: true,
            ..SessionState::new(id, Mode::Socratic, locale, Some(max_turns), now)
        };
        Self { state, details, messages: Vec::new() }
    }

    /// As in a stored session, a notice mostly costs no turn.
    fn use_turn(&mut self, notice: Option<FixedReply>) {
        let state = &mut self.state;
        match notice.and_then(|notice| state.extra_turns.after(notice)) {
            Some(more) => state.extra_turns = more,
            None => {
                state.interactions_remaining =
                    state.interactions_remaining.map(|left| left.saturating_sub(1));
            }
        }
        if state.interactions_remaining == Some(0) {
            state.status = SessionStatus::Completed;
        }
    }
}

/// Has the tutor answer one message. It gives the session as it then stands.
pub(crate) struct AnswerUnsaved {
    pub session: UnsavedSession,
    pub turn: u32,
    pub text: String,
}

impl PreparationTask for AnswerUnsaved {
    type Output = (UnsavedSession, TakenTurn);

    async fn run(
        &self,
        shared: &OrchestratorState,
        context: &TurnContext<'_>,
    ) -> Result<Self::Output> {
        let (mut session, turn) = (self.session.clone(), self.turn);
        let message = |role, content, metadata| Message {
            id: Uuid::now_v7().into(),
            turn_number: turn,
            role,
            content,
            created_at: Utc::now(),
            analysis: Analysis::default(),
            metadata,
            diagnosis: None,
        };
        let said = message(Role::Student, self.text.clone(), JsonObject::new());
        let ReplyDraft { text, metadata, diagnosis, .. } = match read_message(&self.text).await? {
            Some(disclosure) => ReplyDraft {
                text: caring_reply(&shared.config, session.state.locale, session.state.is_trial),
                ..ReplyDraft::concern(disclosure.kind)
            },
            None => {
                let UnsavedSession { state, details, mut messages } = session.clone();
                messages.push(said.clone());
                let text = details.chapter.content.as_deref().unwrap_or_default();
                let chapter = chapter::indexed(text).await?;
                let conversation = Conversation::new(state, details, chapter, messages, &[], turn);
                shared.reply_to(context, conversation.ok_or_else(Error::session_not_found)?).await?
            }
        };
        session.use_turn(FixedReply::of(&metadata));
        let answer = TakenTurn::new(&session.state, turn, text.clone(), &metadata, None);
        session
            .messages
            .extend([Message { diagnosis, ..said }, message(Role::Tutor, text, metadata)]);
        Ok((session, answer))
    }
}
