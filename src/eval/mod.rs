//! Plays scripted students against the configured model, so that a school can judge it first.
//!
//! Each script is a trial: a real session, under the real prompts and checks, that is never delivered.
//! A teacher's `rehearsal` has the same player, and stores nothing.

mod judge;
pub(crate) mod labelled;
mod player;
mod proportion;
mod rehearsal;
mod report;
mod research;
mod script;
mod socratic;
mod trial;

pub(crate) use judge::{Judge, JudgeAccuracy};
use player::{PlayedSession, play_turns};
pub(crate) use rehearsal::{Rehearsal, rehearse};
pub(crate) use report::{CheckOutcome, CheckTotal, Labeller, PlayedScript, PlayedTurn, totals};
pub(crate) use script::Script;

use crate::app::Organizer;
use crate::app::requests::{CreateSession, GetSessionStatus, TakeTurn};
use crate::domain::{Chapter, Error, Message, Question, Result, SessionId, TakenTurn};

/// A turn that fails ends the script, and its error is part of the result.
pub(crate) async fn play(
    organizer: &Organizer,
    script: &Script,
    judge: Option<&Judge>,
) -> Result<PlayedScript> {
    let session_id = organizer.ask(session_of(script)).await?.session.session_id;
    let mut turns = Vec::new();
    let session = StoredTrial { organizer, session_id };
    let keep = async |played, _: &Message| {
        turns.push(played);
        Ok(())
    };
    let end = play_turns(session, &script.turns, keep).await;
    let error = end.err().map(|failure| {
        let cause = failure.detail().unwrap_or(failure.phrase()).clone();
        Error::new(failure.code(), cause).with_locale(organizer.config().locale)
    });
    if let Some(judge) = judge {
        for played in turns.iter_mut().filter(|played| !played.is_notice) {
            judge.label(script, played).await;
        }
    }
    Ok(PlayedScript { script: script.name.clone(), session_id, turns, error })
}

struct StoredTrial<'a> {
    organizer: &'a Organizer,
    session_id: SessionId,
}

impl PlayedSession for StoredTrial<'_> {
    async fn take_turn(&mut self, number: u32, text: &str) -> Result<TakenTurn> {
        self.organizer.ask(TakeTurn::new(self.session_id, number, text)).await
    }

    async fn messages(&self) -> Result<Vec<Message>> {
        self.organizer.settle().await;
        let read = GetSessionStatus::new(self.session_id).include_messages(true);
        Ok(self.organizer.ask(read).await?.messages.unwrap_or_default())
    }
}

fn session_of(script: &Script) -> CreateSession {
    let Script { question, expected_answer, chapter, .. } = script.clone();
    trial::trial(&script.name)
        .chapter(Chapter { content: chapter, ..Chapter::new(&script.name) })
        .question(Question { text: question, expected_answer, ..Question::default() })
        .mode(script.mode)
        .locale(script.locale)
        .max_turns(script.turns.len() as u32)
}
