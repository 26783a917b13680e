//! `organizer chat`: a conversation in the terminal, on an orchestrator of its own.
//!
//! Every message is stored before it is answered, so leaving at any moment loses nothing.

mod delivery;
mod keyboard;
mod opening;
mod screen;
mod turn;

use std::path::PathBuf;

use keyboard::{Keyboard, TypedLine};
pub(super) use opening::Arguments;
use screen::Screen;

use super::output::{ProgressLine, print, tell, wrapped};
use crate::app::Organizer;
use crate::app::requests::{
    FinalizeSession, GetSessionStatus, ListArtifacts, TakeTurn, model_not_configured,
};
use crate::config::Config;
use crate::domain::{
    Artifact, Conflict, ErrorCode, Message, ResearchTurn, Result, Role, Session, SessionId, phrase,
};

const PROMPT: &str = "> ";

pub(super) async fn run(config: Config, arguments: Arguments) -> Result<()> {
    config.model.chosen().ok_or_else(model_not_configured)?;
    let (screen, article) = (Screen(config.locale), arguments.article.clone());
    let organizer = super::start_conversing(config).await?;
    let mut keyboard = Keyboard::new();
    let chat = async {
        match opening::session(&organizer, arguments, &mut keyboard).await? {
            Some(id) => {
                TerminalChat { organizer: &organizer, id, keyboard: &mut keyboard, screen, article }
                    .run()
                    .await
            }
            None => Ok(()),
        }
    };
    let result = chat.await;
    // A turn or the analyst may still be at work.
    tokio::select! {
        () = ProgressLine::during(screen.say(&phrase!("chat-finishing")), organizer.shutdown()) => {}
        () = keyboard.interrupted() => {}
    }
    result
}

struct TerminalChat<'a> {
    organizer: &'a Organizer,
    id: SessionId,
    keyboard: &'a mut Keyboard,
    screen: Screen,
    article: Option<PathBuf>,
}

enum AfterLine {
    GoOn,
    Leave,
}

impl TerminalChat<'_> {
    async fn run(mut self) -> Result<()> {
        let mut session = self.session().await?;
        self.recap(&session).await?;
        while let Some(turn) = session.next_turn {
            let next = self.turn(&session, turn).await;
            if !matches!(next, Ok(AfterLine::GoOn)) {
                self.screen.note(&phrase!("chat-left"));
                print(format_args!("  organizer chat --resume {}", self.id));
                return next.map(drop);
            }
            session = self.session().await?;
        }
        delivery::report(self.organizer, self.id, self.screen).await
    }

    async fn recap(&self, session: &Session) -> Result<()> {
        let screen = self.screen;
        print(screen.say(&phrase!("chat-session", session = self.id)));
        if self.keyboard.has_person() && session.next_turn.is_some() {
            print(wrapped(&screen.say(&phrase!("chat-help")), ""));
        }
        if let Some(question) = session.question.as_ref().and_then(|it| it.text.as_ref()) {
            screen.speech(&phrase!("transcript-question"), question);
        }
        for message in session.messages.iter().flatten() {
            match message.role {
                Role::Student => screen.speech(&phrase!("chat-you"), &message.content),
                Role::Tutor => screen.speech(&session.mode.speaker(), &message.content),
            }
        }
        let artifacts = self.organizer.ask(ListArtifacts::new(self.id)).await?;
        Artifact::latest_of_each_kind(artifacts).iter().for_each(|it| self.present(it, false));
        if let Some(state) = session.research.as_ref().filter(|_| session.next_turn.is_some()) {
            self.ask_for_decisions(state.conflict.as_ref(), state.end_proposed);
        }
        Ok(())
    }

    /// A message that is stored and was never answered is sent again, not asked for again.
    async fn turn(&mut self, session: &Session, turn: u32) -> Result<AfterLine> {
        let is_pending = |it: &&Message| (it.turn_number, it.role) == (turn, Role::Student);
        if let Some(pending) = session.messages.iter().flatten().find(is_pending) {
            return self.answer(session, TakeTurn::new(self.id, turn, &pending.content)).await;
        }
        self.screen.heading(&match session.max_turns {
            Some(of) => phrase!("chat-your-turn", turn = turn, of = of + session.extra_turns),
            None => phrase!("chat-you"),
        });
        loop {
            match self.keyboard.input(PROMPT)? {
                TypedLine::Blank => {}
                TypedLine::Unknown => self.screen.note(&phrase!("chat-help")),
                TypedLine::Quit => return Ok(AfterLine::Leave),
                TypedLine::End => return self.end().await,
                TypedLine::Message(text) => {
                    return self.answer(session, TakeTurn::new(self.id, turn, text)).await;
                }
            }
        }
    }

    async fn answer(&mut self, session: &Session, turn: TakeTurn) -> Result<AfterLine> {
        loop {
            let answer = tokio::select! {
                answer = turn::follow(self.organizer, turn.clone(), session.mode, self.screen) => answer,
                () = self.keyboard.interrupted() => return Ok(AfterLine::Leave),
            };
            let error = match answer {
                Ok(answer) => {
                    answer.research.iter().for_each(|research| self.show(research));
                    return Ok(AfterLine::GoOn);
                }
                Err(error) if self.keyboard.has_person() => error,
                Err(error) => return Err(error),
            };
            tell(wrapped(&error.to_string(), ""));
            if !error.is_retryable() && error.code() != ErrorCode::ModelError {
                return Ok(AfterLine::GoOn);
            }
            if let Some(next) = self.unless_tried_again().await? {
                return Ok(next);
            }
        }
    }

    async fn unless_tried_again(&mut self) -> Result<Option<AfterLine>> {
        loop {
            match self
                .keyboard
                .input(&format!("{} ", self.screen.say(&phrase!("chat-try-again"))))?
            {
                TypedLine::Blank => return Ok(None),
                TypedLine::Quit => return Ok(Some(AfterLine::Leave)),
                TypedLine::End => return self.end().await.map(Some),
                TypedLine::Message(_) | TypedLine::Unknown => {
                    self.screen.note(&phrase!("chat-answer-first"))
                }
            }
        }
    }

    fn show(&self, research: &ResearchTurn) {
        research.artifact.iter().for_each(|artifact| self.present(artifact, true));
        self.screen.steps(&research.backstage);
        self.ask_for_decisions(research.conflict.as_ref(), research.end_proposed);
    }

    fn ask_for_decisions(&self, conflict: Option<&Conflict>, end_proposed: bool) {
        conflict.into_iter().for_each(|conflict| self.screen.conflict(conflict));
        if end_proposed {
            self.screen.note(&phrase!("chat-end-proposed"));
        }
    }

    /// What is only shown again replaces no file: the student may have edited it.
    fn present(&self, artifact: &Artifact, is_new: bool) {
        self.screen.artifact(artifact);
        let own = || format!("article-{}-v{}.md", self.id, artifact.version).into();
        let path = self.article.clone().unwrap_or_else(own);
        if artifact.kind == Artifact::ARTICLE && (is_new || !path.exists()) {
            self.screen.note(&match std::fs::write(&path, artifact.markdown()) {
                Ok(()) => phrase!("chat-article-saved", file = path.display()),
                Err(cause) => phrase!("file-unwritable", file = path.display(), cause = cause),
            });
        }
    }

    async fn end(&self) -> Result<AfterLine> {
        match self.organizer.ask(FinalizeSession::new(self.id)).await {
            Err(error) if error.code() == ErrorCode::SessionEmpty => Ok(AfterLine::Leave),
            ended => ended.map(|_| AfterLine::GoOn),
        }
    }

    async fn session(&self) -> Result<Session> {
        self.organizer.ask(GetSessionStatus::new(self.id).include_messages(true)).await
    }
}
