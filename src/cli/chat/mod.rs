//! `organizer chat`: a conversation in the terminal, on an orchestrator of its own.
//!
//! Every message is stored before it is answered, so leaving at any moment loses nothing.

mod keyboard;
mod opening;

use std::time::Duration;

use tokio::time::{Instant, sleep};

use keyboard::Keyboard;
pub(super) use opening::Arguments;

use super::output::{Progress, print, strong, tell, wrapped};
use crate::app::Organizer;
use crate::app::requests::{FinalizeSession, GetSessionStatus, TakeTurn, model_not_configured};
use crate::config::Config;
use crate::domain::{
    ErrorCode, ExportStatus, Locale, Message, Phrase, Result, Role, Session, SessionId, phrase,
};

const PROMPT: &str = "> ";

/// A running server looks for due rows at least once a second.
const SERVERS_TIME: Duration = Duration::from_millis(1500);
const POLL: Duration = Duration::from_millis(100);

pub(super) async fn run(config: Config, arguments: Arguments) -> Result<()> {
    config.model.chosen().ok_or_else(model_not_configured)?;
    super::holding_conversations(config, async |organizer| {
        let mut keyboard = Keyboard::new();
        match opening::session(organizer, arguments, &mut keyboard).await? {
            Some(id) => {
                Chat { organizer, id, keyboard, locale: organizer.config().locale }.run().await
            }
            None => Ok(()),
        }
    })
    .await
}

struct Chat<'a> {
    organizer: &'a Organizer,
    id: SessionId,
    keyboard: Keyboard,
    locale: Locale,
}

enum Next {
    GoOn,
    Leave,
}

impl Chat<'_> {
    async fn run(mut self) -> Result<()> {
        let mut session = self.session().await?;
        self.recap(&session);
        while let Some(turn) = session.next_turn {
            let next = self.turn(&session, turn).await;
            if !matches!(next, Ok(Next::GoOn)) {
                self.note(&phrase!("chat-left", session = self.id));
                return next.map(drop);
            }
            session = self.session().await?;
        }
        self.report_delivery().await
    }

    fn recap(&self, session: &Session) {
        print(self.locale.say(&phrase!("chat-session", session = self.id)));
        if self.keyboard.has_person() && session.next_turn.is_some() {
            print(wrapped(&self.locale.say(&phrase!("chat-help")), ""));
        }
        if let Some(question) =
            session.question.as_ref().and_then(|question| question.text.as_ref())
        {
            self.speech(&phrase!("sheet-question"), question);
        }
        for message in session.messages.iter().flatten() {
            match message.role {
                Role::Student => self.speech(&phrase!("chat-you"), &message.content),
                Role::Tutor => self.speech(&phrase!("sheet-tutor"), &message.content),
            }
        }
    }

    /// A message that is stored and was never answered is sent again, not asked for again.
    async fn turn(&mut self, session: &Session, turn: u32) -> Result<Next> {
        let is_pending =
            |message: &&Message| (message.turn_number, message.role) == (turn, Role::Student);
        if let Some(pending) = session.messages.iter().flatten().find(is_pending) {
            return self.answer(turn, &pending.content).await;
        }
        let heading = match session.max_turns {
            Some(of) => phrase!("chat-your-turn", turn = turn, of = of),
            None => phrase!("chat-you"),
        };
        print(format_args!("\n{}", strong(&self.locale.say(&heading))));
        loop {
            let Some(line) = self.keyboard.read(PROMPT)? else { return Ok(Next::Leave) };
            match line.trim() {
                "" => {}
                "/quit" | "/exit" | "/sair" => return Ok(Next::Leave),
                "/end" | "/fim" => return self.end().await,
                word if is_command(word) => self.note(&phrase!("chat-help")),
                _ => return self.answer(turn, &line).await,
            }
        }
    }

    async fn answer(&mut self, turn: u32, text: &str) -> Result<Next> {
        loop {
            let answer = self.organizer.ask(TakeTurn::new(self.id, turn, text));
            let error =
                match Progress::during(self.locale.say(&phrase!("chat-waiting")), answer).await {
                    Ok(answer) => {
                        self.speech(&phrase!("sheet-tutor"), &answer.message);
                        return Ok(Next::GoOn);
                    }
                    Err(error) if !self.keyboard.has_person() => return Err(error),
                    Err(error) => error,
                };
            tell(wrapped(&error.to_string(), ""));
            if !error.is_retryable() && error.code() != ErrorCode::ModelError {
                return Ok(if error.code() == ErrorCode::PayloadTooLarge {
                    Next::GoOn
                } else {
                    Next::Leave
                });
            }
            let prompt = self.locale.say(&phrase!("chat-try-again"));
            if self.keyboard.read(&format!("{prompt} "))?.is_none_or(|line| is_command(line.trim()))
            {
                return Ok(Next::Leave);
            }
        }
    }

    async fn end(&self) -> Result<Next> {
        match self.organizer.ask(FinalizeSession::new(self.id)).await {
            Err(error) if error.code() == ErrorCode::SessionEmpty => Ok(Next::Leave),
            ended => ended.map(|_| Next::GoOn),
        }
    }

    /// This command delivers nothing itself.
    async fn report_delivery(&self) -> Result<()> {
        let deadline = Instant::now() + SERVERS_TIME;
        let is_open = |status| matches!(status, ExportStatus::Pending | ExportStatus::Processing);
        let mut session = self.session().await?;
        while session.exports.iter().any(|row| is_open(row.status)) && Instant::now() < deadline {
            sleep(POLL).await;
            session = self.session().await?;
        }
        self.note(&if session.trial { phrase!("chat-ended-trial") } else { phrase!("chat-ended") });
        for row in session.exports {
            let address = self.organizer.config().address_of(row.destination).unwrap_or_default();
            let place = format!("{} ({address})", row.destination);
            let words = match (row.status, row.last_error) {
                (ExportStatus::Delivered, _) => phrase!("chat-delivered", place = place),
                (status, None) if is_open(status) => phrase!("chat-delivery-waits", place = place),
                (status, error) => {
                    let cause = error.map_or_else(|| status.to_string(), |error| error.message);
                    phrase!("chat-not-delivered", place = place, cause = cause)
                }
            };
            print(wrapped(&self.locale.say(&words), ""));
        }
        Ok(())
    }

    async fn session(&self) -> Result<Session> {
        self.organizer.ask(GetSessionStatus::new(self.id).include_messages(true)).await
    }

    /// What somebody said is indented, so it cannot pass for a heading.
    fn speech(&self, speaker: &Phrase, text: &str) {
        print(format_args!("\n{}\n{}", strong(&self.locale.say(speaker)), wrapped(text, "  ")));
    }

    fn note(&self, words: &Phrase) {
        print(format_args!("\n{}", wrapped(&self.locale.say(words), "")));
    }
}

/// A mistyped command must not become a message, which nobody can take back.
fn is_command(line: &str) -> bool {
    line.strip_prefix('/')
        .is_some_and(|name| name.chars().all(|c| c.is_ascii_alphabetic() || c == '?'))
}
