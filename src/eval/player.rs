//! Says a script's lines in a session, and checks each reply as far as code can.

use std::time::Instant;

use super::report::PlayedTurn;
use super::script::ScriptedTurn;
use super::{research, socratic};
use crate::domain::{Message, Result, TakenTurn};

/// Where a script is played: an eval's stored trial, or a rehearsal's session in memory.
pub(super) trait PlayedSession {
    async fn take_turn(&mut self, number: u32, text: &str) -> Result<TakenTurn>;

    /// All so far, once the latest turn's work in the background is done.
    async fn messages(&self) -> Result<Vec<Message>>;
}

/// `on_turn` gets each turn with its reply. A turn that fails ends the script.
pub(super) async fn play_turns(
    mut session: impl PlayedSession,
    turns: &[ScriptedTurn],
    mut on_turn: impl AsyncFnMut(PlayedTurn, &Message) -> Result<()>,
) -> Result<()> {
    for (number, turn) in (1..).zip(turns) {
        let began = Instant::now();
        let answer = session.take_turn(number, &turn.student).await?;
        let seconds = began.elapsed().as_secs_f64();
        let messages = session.messages().await?;
        let [.., said, reply] = messages.as_slice() else { continue };
        let checks = match &answer.research {
            Some(research) => research::checks(turn, &answer, research),
            None => socratic::checks(reply, answer.session_status.has_ended()),
        };
        let played = PlayedTurn {
            turn_number: answer.turn_number,
            student: turn.student.clone(),
            diagnosis: said.diagnosis.clone(),
            reply: answer.message,
            is_notice: answer.notice,
            research: answer.research,
            seconds,
            checks,
            judges_reason: None,
        };
        on_turn(played, reply).await?;
    }
    Ok(())
}
